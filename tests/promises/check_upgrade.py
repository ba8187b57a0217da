"""`make upgrade`: from each real earlier release, built from git history, to this one."""

import subprocess
from pathlib import Path

import pytest

from tests.harness.players import Client, finished, play_on, seat
from tests.harness.processes import PIGGERY, environment, eventually
from tests.promises.samples import as_known_to
from tests.shipping.shipped import ROOT, UV, run

RELEASES = {"0.1.0": "51ee8a4", "0.2.0": "386cc11"}
KEY = "an-operator-key-of-32-characters"


@pytest.fixture(scope="session", params=RELEASES)
def old_program(request, tmp_path_factory):
    folder, commit = tmp_path_factory.mktemp("release"), RELEASES[request.param]
    source = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x"], cwd=folder, input=source, check=True)
    run(UV, "sync", "--frozen", "--no-dev", cwd=folder)
    program = Path(folder, ".venv/bin/piggery")
    assert run(program, "--version") == f"piggery {request.param}\n"
    return [program]


def test_the_upgrade_waits_for_the_old_release_and_then_keeps_everything(redis, serve, connect, old_program):
    old = serve(redis_url=redis.url, program=old_program)
    players = ada, _ = connect(old).crowd(2)
    ended = [finished(players) for _ in range(8)]
    running = play_on(players, seat(players, "happy-pigs", bots=["HARD"], turnSeconds=600), moves=10)
    running = ada.wait_for(running, lambda now: 2 not in now["toMove"])
    before = [(ada.history(match), ada.match(id=match["id"])["seats"]) for match in (*ended, running)]

    refused = subprocess.run(
        [*PIGGERY, "serve"], env=environment(redis_url=redis.url, port=0), capture_output=True, text=True
    )
    assert (refused.returncode, "Stop all of its replicas" in refused.stderr) == (1, True)
    assert ada.me()["id"] == ada.id
    old.stop()
    transport = connect(serve(redis_url=redis.url, operator_keys=KEY)).transport
    players = ada, bob = [player.through(transport) for player in players]

    after = [(ada.history(match), ada.match(id=match["id"])["seats"]) for match in (*ended, running)]
    assert [[*map(as_known_to, *pair)] for pair in zip(before, after, strict=True)] == [*map(list, before)]
    records = Client(transport, KEY).operatorRecords()["items"]
    assert [record["matchId"] for record in records] == [match["id"] for match in ended]
    eventually(lambda: [one["id"] for one in ada.myOpponents()["items"]] == [bob.id])
    assert play_on(players, ada.match(id=running["id"]))["result"]["reason"] == "COMPLETED"
