import subprocess
import sys
from pathlib import Path

from tests.harness.players import play_on
from tests.harness.processes import environment

EXAMPLES = Path(__file__).parents[2] / "examples"
BOT = [sys.executable, EXAMPLES / "bot.py"]


def test_the_bot_joins_by_invite_and_plays_to_the_end(rest, replicas):
    ada = rest.sign_up()
    match = ada.createMatch(game="drecksau", seats=2, seed="example")
    with subprocess.Popen([*BOT, replicas[0], match["inviteCode"]], stdout=subprocess.PIPE, text=True) as bot:
        try:
            while match["status"] != "FINISHED":
                match = ada.wait_for(match, lambda match: match["legalCommands"] or match["result"])
                match = play_on([ada], match, moves=1)
            told = bot.communicate(timeout=30)[0].splitlines()
        finally:
            bot.kill()

    assert bot.returncode == 0
    assert match["result"]["reason"] == "COMPLETED"
    assert told[-1] == ada.history(match)[-1]["text"]


def test_the_bot_plays_the_services_bot(replicas):
    told = subprocess.run([*BOT, replicas[0]], capture_output=True, text=True, check=True).stdout
    assert told.splitlines()[-1].startswith("The game is over.")


def test_the_testers_file_passes_and_leaves_no_match_behind(redis, serve, tmp_path):
    server = serve(redis_url=redis.url)
    copy = tmp_path / "test_copy.py"
    copy.write_bytes((EXAMPLES / "test_scripted_match.py").read_bytes())
    variables = environment(url=server.url) | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    done = subprocess.run(
        [sys.executable, "-m", "pytest", copy], cwd=tmp_path, env=variables, capture_output=True, text=True
    )

    assert "4 passed" in done.stdout, done.stdout
    assert "drecksau" not in repr(redis.contents())
