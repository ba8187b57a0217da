"""`make clients`: the Python client from a wheel, outside the checkout, plays both games through it all."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness.controls import Controls
from tests.harness.processes import environment, eventually
from tests.shipping.shipped import ROOT, UV, run

pytestmark = pytest.mark.timeout(600)

GAMES = ("drecksau", "happy-pigs")


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run(UV, "build", "--out-dir", folder, ROOT, cwd=folder)
    run(UV, "venv", "--python", sys.executable, "venv", cwd=folder)
    run(UV, "pip", "install", "--python", "venv", *folder.glob("*.whl"), cwd=folder)
    return folder / "venv"


class Player:
    """One run of `player.py`."""

    def __init__(self, stack, venv, folder, url, game):
        self.store, self.log = folder / game, folder / f"{game}.log"
        program = shutil.copy(ROOT / "tests/clients/python/player.py", folder / f"play-{game}.py")
        self.process = stack.enter_context(
            subprocess.Popen(
                [venv / "bin/python", "-I", program, url, game, self.store],
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stack.enter_context(self.log.open("w")),
                text=True,
            )
        )
        stack.callback(self.process.kill)

    def next_choice(self):
        """The version on which it is about to move."""
        line = self.process.stdout.readline()
        assert line, self.log.read_text()
        return json.loads(line)["version"]

    def move(self):
        print(file=self.process.stdin, flush=True)

    def stored_moves(self):
        return list(self.store.glob("*.move.*"))

    def finish(self):
        """Play to the end, and give its moves. It must have been told each event once and in order."""
        printed, _ = self.process.communicate()
        assert self.process.returncode == 0, self.log.read_text()
        end = json.loads(printed.splitlines()[-1])
        assert end["reason"] == "COMPLETED"
        assert end["events"] == end["history"]
        assert not self.stored_moves()
        return end["moves"]


@pytest.fixture
def player(stack, venv, tmp_path):
    return lambda server, game: Player(stack, venv, tmp_path, server.url, game)


@pytest.mark.parametrize("game", GAMES)
def test_faults_change_nothing_about_a_game(serve, venv, player, game):
    server = serve(program=[venv / "bin/piggery"], test_mode=True, data_dir="")
    undisturbed = player(server, game).finish()
    with Controls(server.url) as controls:
        controls.reset()
        for operation in ("createPlayer", "createMatch", "play", "updates", "frames"):
            for kind in ("LOST_REPLY", "UNAVAILABLE", "RATE_LIMITED", "DELAY"):
                controls.fault(operation, kind, delayMs=100)
        ada = player(server, game)
        ada.next_choice()
        # The bots answer at once, so one poll is held back until a cut ends it.
        controls.fault("updates", "DELAY", delayMs=60_000)
        with ThreadPoolExecutor(1) as threads:
            finishing = threads.submit(ada.finish)
            while not finishing.done():
                controls.fault("updates", "CUT_STREAM", delayMs=500)
    assert finishing.result() == undisturbed
    # Each of the five operations met each fault, and a cut poll is one more STORE_UNAVAILABLE.
    log = ada.log.read_text()
    assert log.count("No answer") == log.count("RATE_LIMITED") == 5 < log.count("STORE_UNAVAILABLE")


def test_both_games_survive_a_kill_of_each_side_and_a_restored_backup(serve, venv, player, tmp_path):
    def piggery(command):
        run(venv / "bin/piggery", command, tmp_path / "backup", "--data-dir", data, env=environment())

    def step(players):
        for one in players:
            one.move()
        return [one.next_choice() for one in players]

    server, data = serve(program=[venv / "bin/piggery"]), tmp_path / "data"
    players = [player(server, game) for game in GAMES]
    for one in players:
        one.next_choice()
    piggery("backup")

    # The players' moves find the server dead, and it is back while they still try.
    server.kill()
    for one in players:
        one.move()
        eventually(lambda one=one: "No answer" in one.log.read_text())
    server.start()
    before = [one.next_choice() for one in players]

    # This time the players die too, and their next runs send the stored moves.
    server.kill()
    for one in players:
        one.move()
        eventually(one.stored_moves)
        one.process.kill()
    server.start()
    players = [player(server, game) for game in GAMES]
    assert all(one.next_choice() > version for one, version in zip(players, before, strict=True))

    server.stop()
    data.rename(tmp_path / "lost")
    piggery("restore")
    server.start()
    # The moves that were chosen in the lost history are refused, and play goes on from the backup.
    assert all(now < lost for now, lost in zip(step(players), before, strict=True))
    for one in players:
        one.finish()
