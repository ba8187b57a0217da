import subprocess
import sys
from pathlib import Path

from tests.harness.players import play_on
from tests.harness.processes import environment

EXAMPLES = Path(__file__).parents[2] / "examples"
BOT = [sys.executable, EXAMPLES / "bot.py"]


def test_the_bot_joins_by_code_accepts_invitations_and_plays_them_all_at_once(rest, replicas):
    ada = rest.sign_up()
    by_code = ada.createMatch(game="drecksau", seats=2, seed="example")
    with subprocess.Popen(
        [*BOT, replicas[0], by_code["inviteCode"]], stdout=subprocess.PIPE, text=True
    ) as bot:
        try:
            invite = [bot.stdout.readline().split()[-1]]
            assert ada.player(id=invite[0])["automated"]
            pigs = ada.createMatch(game="happy-pigs", seats=3, bots=["EASY"], invite=invite)
            ada.wait_for(pigs, lambda match: match["state"])
            ada.resign(matchId=pigs["id"])
            match = by_code
            while match["status"] != "FINISHED":
                match = ada.wait_for(match, lambda match: match["legalCommands"] or match["result"])
                match = play_on([ada], match, moves=1)
            told = [bot.stdout.readline() for _ in range(2)]
        finally:
            bot.kill()

    assert match["result"]["reason"] == "COMPLETED"
    assert f"I {'won' if 1 in match['result']['winners'] else 'lost'} match {match['id']}.\n" in told
    assert pigs["id"] in str(told)


def test_the_testers_file_passes_and_leaves_no_match_behind(redis, start, tmp_path):
    server = start(redis_url=redis.url)
    copy = tmp_path / "test_copy.py"
    copy.write_bytes((EXAMPLES / "test_scripted_match.py").read_bytes())
    variables = environment(url=server.url) | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    done = subprocess.run(
        [sys.executable, "-m", "pytest", copy], cwd=tmp_path, env=variables, capture_output=True, text=True
    )

    assert "4 passed" in done.stdout, done.stdout
    assert "drecksau" not in repr(redis.contents())
