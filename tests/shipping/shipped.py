"""What every way of shipping the service is held to."""

import json
import os
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path

from piggery_engine.registry import games
from tests.harness.players import Client, play_on, seat
from tests.harness.processes import environment
from tests.harness.transports import GraphQL, Rest

ROOT = Path(__file__).parents[2]
UV = os.environ.get("UV") or shutil.which("uv") or ROOT / ".tools/bin/uv"


def run(*command, **more):
    """The output of a command that must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, **more)
    assert done.returncode == 0, f"{command}\n{done.stdout[-4000:]}\n{done.stderr[-4000:]}"
    return done.stdout


def play_every_game(url):
    """One of each against a bot, through a transport each. Gives the player's token and the last match."""
    with Rest(url) as rest, GraphQL(url) as graphql:
        ada = Client(rest).sign_up()
        for game, transport, bot in (("happy-pigs", rest, "EASY"), ("drecksau", graphql, "HARD")):
            player = ada.through(transport)
            match = play_on(
                [player], seat([player], game, bots=[bot] * (min(games()[game].seats) - 1), seed="shipped")
            )
            assert match["result"]["reason"] == "COMPLETED"
    return ada.token, match


def open_every_page(url):
    web = ROOT / "service/piggery_service/web"
    with Rest(url) as transport:
        for path in ("/", "/docs", "/graphql"):
            assert transport.request("GET", path).headers["content-type"].startswith("text/html"), path
        # The console's files are served only where there are operator keys.
        has_console = transport.request("GET", "/operator").is_success
        for file in filter(Path.is_file, web.rglob("*")):
            if file.is_relative_to(web / "console") and not has_console:
                continue
            assert (
                transport.request("GET", f"/static/{file.relative_to(web)}").content == file.read_bytes()
            ), file


def try_installed(venv):
    """Run the `piggery` command of an environment outside the checkout."""
    piggery, folder = venv / "bin/piggery", venv.parent
    variables = environment(port=0, data_dir=folder / "data")
    variables.pop("PYTHONPATH", None)
    outside = {"cwd": folder, "env": variables}
    assert run(piggery, "--version", **outside) == f"piggery {version('piggery')}\n"
    with subprocess.Popen([piggery, "serve"], stderr=subprocess.PIPE, **outside) as server:
        try:
            url = next(json.loads(line)["url"] for line in server.stderr if b'"url"' in line)
            token, match = play_every_game(url)
            open_every_page(url)
            with Rest(url) as transport:
                record = Client(transport, token).record(matchId=match["id"])
        finally:
            server.terminate()
        assert (server.wait(30), server.stderr.read()) == (0, b"")
    assert run(piggery, "verify", "-", input=json.dumps(record), **outside).startswith("Verified")
