"""`make upgrade`: from each real earlier release, built from git history, to this one."""

import asyncio
import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.benchmarks.wire import Http
from tests.harness.players import NEARLY_WON, Client, finished, play_on, seat
from tests.harness.processes import PIGGERY, environment, eventually
from tests.promises.samples import OPERATOR_KEY, as_known_to, without_prose
from tests.shipping.shipped import ROOT, UV, run

RELEASES = {"0.1.0": "51ee8a4", "0.2.0": "386cc11"}
MATCHES = int(os.environ.get("PIGGERY_UPGRADE_MATCHES", "50000"))
MATCHES_EACH = 100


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
    transport = connect(serve(redis_url=redis.url, operator_keys=OPERATOR_KEY)).transport
    players = ada, bob = [player.through(transport) for player in players]

    after = [(ada.history(match), ada.match(id=match["id"])["seats"]) for match in (*ended, running)]
    assert [[*map(as_known_to, *pair)] for pair in zip(before, after, strict=True)] == [*map(list, before)]
    records = Client(transport, OPERATOR_KEY).operatorRecords()["items"]
    assert [record["matchId"] for record in records] == [match["id"] for match in ended]
    eventually(lambda: [one["id"] for one in ada.myOpponents()["items"]] == [bob.id])
    assert play_on(players, ada.match(id=running["id"]))["result"]["reason"] == "COMPLETED"


async def store_matches(port, players):
    """Give each player hot-seat matches: in turn a finished one, and a running one of each game."""

    async def store(http):
        while players:
            http.token = players.pop().token
            for number in range(MATCHES_EACH):
                game, seats = ("happy-pigs", 3) if number % 3 == 2 else ("drecksau", 2)
                ends = number % 3 == 0
                settings = {"game": game, "seats": seats, "hotSeat": True, **(NEARLY_WON if ends else {})}
                match = await http.ask("/v1/matches", settings)
                code = "MUD 0" if ends else match["legalCommands"][0]["code"]
                await http.post(f"/v1/matches/{match['id']}/commands", {"commands": [{"code": code}]})
        http.close()

    await asyncio.gather(*[store(await Http.open(port)) for _ in range(20)])


def histories(players):
    """The lists of the players' matches, less the expiry, which the upgrade lifts."""
    lists = (player.myMatches(limit=MATCHES_EACH)["items"] for player in players)
    return [[without_prose(match) | {"expiresAt": None} for match in matches] for matches in lists]


def migrated(server):
    """How many matches the latest start has reported as migrated."""
    return int([0, *re.findall(r"match records: (\d+) of", server.log_path.read_text())][-1])


@pytest.mark.timeout(3600)
@pytest.mark.parametrize("old_program", ["0.2.0"], indirect=True)
def test_a_large_data_folder_survives_two_kills_of_its_migration(serve, connect, old_program):
    old = serve(program=old_program)
    players = connect(old).crowd(MATCHES // MATCHES_EACH)
    asyncio.run(store_matches(old.port, list(players)))
    before = histories(players)
    assert sum(map(len, before)) == MATCHES
    old.stop()

    new = serve(wait=False)
    for share in 0.2, 0.6:
        eventually(lambda share=share: migrated(new) >= share * MATCHES, 900)
        new.kill()
        print(f"Killed after {migrated(new)} of {MATCHES} matches")
        assert migrated(new) < MATCHES
        new.log_path.write_text("")
        new.start(wait=False)
    eventually(lambda: migrated(new) == MATCHES, 900)
    new.wait()

    transport = connect(new).transport
    players = [player.through(transport) for player in players]
    after = histories(players)
    assert [*map(as_known_to, before, after)] == before
    for player, matches in zip(players[::50], after[::50], strict=True):
        running = player.match(id=next(match["id"] for match in matches if match["status"] == "PLAYING"))
        assert running["expiresAt"].startswith("9999")
        assert play_on([player], running)["result"]["reason"] == "COMPLETED"
