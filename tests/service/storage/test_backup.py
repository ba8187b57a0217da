"""The backup and the restore of docs/redis.md, as they are written."""

import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

from piggery_service.storage.embedded.binary import redis_server
from piggery_service.storage.embedded.durable import embedded_redis
from tests.harness.players import play_on, seat
from tests.harness.threads import ThreadServer

MANUAL = (Path(__file__).parents[3] / "docs/redis.md").read_text(encoding="utf-8")


def test_a_backup_of_a_running_server_is_restored_as_the_manual_says(connect, tmp_path):
    # Far longer than the path of a socket may be.
    folder = tmp_path / ("long path " * 15)

    def follow(start):
        [commands] = re.findall(rf"```sh\n({start}.*?)\n(?:piggery serve.*?\n)?```", MANUAL, re.DOTALL)
        variables = {"PATH": f"{redis_server().parent}:/usr/bin:/bin", "DATA": folder}
        if redis_server().name == "valkey-server":
            commands = commands.replace("redis-cli", "valkey-cli")
        subprocess.run(["sh", "-ec", commands], cwd=tmp_path, env=variables, check=True)

    @contextmanager
    def running():
        with embedded_redis(folder) as url, ThreadServer(tmp_path, redis_url=url) as server:
            yield connect(server)

    with running() as api:
        players = ada, _ = api.crowd(2)
        match = play_on(players, seat(players, seed="saved"), moves=4)
        saved, history = ada.match(id=match["id"]), ada.history(match)
        follow("redis-cli")
        play_on(players, saved, moves=2)

    follow("mv")
    with running() as api:
        players = ada, _ = [player.through(api.transport) for player in players]
        assert (ada.match(id=saved["id"]), ada.history(saved)) == (saved, history)
        assert play_on(players, saved, moves=2)["version"] == saved["version"] + 2

    # Redis converted the file as it started.
    with running() as api:
        assert ada.through(api.transport).match(id=saved["id"])["version"] == saved["version"] + 2
