"""The commands of docs/backups.md, as they are written, on real stores."""

import os
import re
import signal
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC
from pathlib import Path

import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from piggery_service.archive import tables
from piggery_service.archive.engine import open_engine
from piggery_service.cli.commands import app
from piggery_service.common import logs
from piggery_service.matches.store.codec import MATCH
from piggery_service.storage.embedded.binary import redis_server
from piggery_service.storage.embedded.durable import embedded_redis
from piggery_service.storage.embedded.process import send
from tests.harness.players import finished, play_on, refused, seat
from tests.harness.postgres import programs
from tests.harness.processes import RedisServer, environment, eventually
from tests.harness.threads import ThreadServer

MANUAL = (Path(__file__).parents[3] / "docs/backups.md").read_text(encoding="utf-8")


@pytest.fixture
def data(tmp_path):
    # This is far longer than the path of a socket may be.
    return tmp_path / ("long path " * 15)


@pytest.fixture
def follow(tmp_path, data):
    """Run the manual's block of commands that holds these words."""

    def run(words, answer="", **variables):
        [commands] = [one for one in re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL) if words in one]
        if redis_server().name == "valkey-server":
            commands = commands.replace("redis-cli", "valkey-cli")
        path = f"{Path(sys.executable).parent}:{redis_server().parent}:{programs()}:{os.environ['PATH']}"
        env = environment() | {"PATH": path, "DATA": data} | variables
        subprocess.run(["sh", "-ec", commands], cwd=tmp_path, env=env, input=answer.encode(), check=True)

    return run


@pytest.fixture
def piggery(monkeypatch):
    """Run a command in this process, which is quicker, and check its exit status."""
    monkeypatch.setattr(logs, "set_up", lambda **_: None)
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(*words, status=0, stdin=None):
        result = CliRunner().invoke(app, [*map(str, words)], input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def running(tmp_path, data, connect):
    """A server on the embedded stores, from whose Redis matches leave after a second."""

    @contextmanager
    def run(database_url=f"sqlite:///{data}/archive.sqlite3"):
        with (
            embedded_redis(data) as url,
            ThreadServer(
                tmp_path, redis_url=url, database_url=database_url, archive_after_seconds=1
            ) as server,
        ):
            yield connect(server)

    return run


def wait_until_archived(data, match):
    socket = (data / "redis.sock").resolve()
    eventually(lambda: send(socket, f"EXISTS {MATCH.key(match['id']).name}") == b":0\r\n")


def listed(player):
    ids, cursor = [], None
    while True:
        page = player.myMatches(limit=50, cursor=cursor)
        ids += [match["id"] for match in page["items"]]
        if not (cursor := page["nextCursor"]):
            return ids


def test_a_backup_taken_while_matches_move_to_the_archive_restores_each_once(running, follow, data, tmp_path):
    def play():
        match = play_on(players, seat(players), moves=2) if len(histories) % 3 == 0 else finished(players)
        histories[match["id"]] = ada.history(match)
        return match

    histories = {}
    with running() as api, ThreadPoolExecutor() as pool:
        players = ada, _ = api.crowd(2)
        wait_until_archived(data, first := play())
        for _ in range(5):
            play()
        before, backup = set(histories), pool.submit(follow, "piggery backup")
        while not backup.done() and len(histories) < 300:
            play()
        backup.result()
    assert (tmp_path / "piggery.backup").stat().st_mode & 0o777 == 0o600

    follow("piggery restore")
    with running() as api:
        players = ada, _ = [player.through(api.transport) for player in players]
        ids = listed(ada)
        assert len(ids) == len(set(ids))
        assert before <= set(ids)
        for match_id in ids:
            history = ada.history({"id": match_id})
            # Only a match that was played during the backup may be at an earlier version.
            assert history == histories[match_id][: None if match_id in before else len(history)]
        assert play_on(players, ada.match(id=first["id"]), moves=2)["version"] == first["version"] + 2


def test_a_bad_file_or_folder_is_refused_and_nothing_is_harmed(running, piggery, data, tmp_path):
    with running() as api:
        finished(api.crowd(2))
    saving = piggery("backup", "-", "--data-dir", data)
    assert saving.stderr.startswith("Saving Redis...") and "Saving the archive..." in saving.stderr
    good = saving.stdout_bytes
    (file := tmp_path / "saved").write_bytes(good)
    rdb, new = zipfile.ZipFile(file).read("redis.rdb"), tmp_path / "new"

    for cause, content in [
        ("is empty", b""),
        ("neither", b"Some notes"),
        ("cut off", good[:-30]),
        ("cut off", rdb[:-30]),
        ("damaged", good[:400] + bytes(8) + good[408:]),
        ("damaged", rdb.replace(b"piggery", b"pigsty!", 1)),
        ("newer Redis", b"REDIS0999" + rdb[9:]),
    ]:
        assert cause in piggery("restore", "-", "--data-dir", new, stdin=content, status=1).stderr
        assert not new.exists()
    assert "not empty" in piggery("restore", file, "--data-dir", data, status=1).stderr
    with zipfile.ZipFile(photos := tmp_path / "photos.zip", "w") as other:
        other.writestr("pig.jpg", "Oink")
    assert "not a piggery backup" in piggery("restore", photos, "--data-dir", new, status=1).stderr
    for taken in data / "archive.sqlite3", photos, data:
        assert "not a backup" in piggery("backup", taken, "--data-dir", data, status=1).stderr
    piggery("restore", "-", "--data-dir", new, stdin=good)
    assert sorted(path.name for path in new.iterdir()) == ["appendonlydir", "archive.sqlite3"]

    (data / "archive.sqlite3").unlink()
    assert "would lack matches" in piggery("backup", file, "--data-dir", data, status=1).stderr
    assert file.read_bytes() == good
    piggery("backup", file, "--data-dir", data, "--redis-only")
    assert "lacks this Redis's archive" in piggery("restore", file, "--data-dir", tmp_path / "part").stderr


def test_a_piped_snapshot_of_a_redis_with_no_archive_is_restored(
    redis, start, connect, running, piggery, follow, data, tmp_path
):
    redis.client.config_set("repl-diskless-sync-delay", 0)
    ada, bob = connect(start(redis_url=redis.url)).crowd(2)
    match = finished([ada, bob])
    client = redis_server().with_name(redis_server().name.replace("server", "cli"))
    (tmp_path / "piped.rdb").write_bytes(subprocess.check_output([client, "-u", redis.url, "--rdb", "-"]))

    follow("head -c")
    (own := tmp_path / "own").mkdir()
    (tmp_path / "backup.rdb").rename(own / "appendonly.aof")
    with RedisServer(own, "--appendonly", "yes") as rescued:
        assert rescued.client.exists(MATCH.key(match["id"]).name)
    piggery("restore", tmp_path / "piped.rdb", "--data-dir", data)
    assert "no archive" in piggery("backup", tmp_path / "saved", "--data-dir", data).stderr
    with running() as api:
        assert ada.through(api.transport).history(match) == ada.history(match)


def test_an_own_redis_and_postgres_are_restored(redis, postgres, start, connect, follow, stack, tmp_path):
    redis.client.config_set("repl-diskless-sync-delay", 0)
    old, new = postgres.new_database(), postgres.new_database()
    ada, bob = connect(start(redis_url=redis.url, database_url=old, archive_after_seconds=1)).crowd(2)
    match = finished([ada, bob])
    eventually(lambda: not redis.client.exists(MATCH.key(match["id"]).name))
    (folder := tmp_path / "restored").mkdir()

    follow("pg_dump", PIGGERY_REDIS_URL=redis.url, PIGGERY_DATABASE_URL=old)
    follow("pg_restore", REDIS_DIR=folder, PIGGERY_DATABASE_URL=new)

    restored = stack.enter_context(RedisServer(folder, "--appendonly", "yes"))
    api = connect(start(redis_url=restored.url, database_url=new))
    assert ada.through(api.transport).history(match) == ada.history(match)


def finished_at(url):
    engine = open_engine(url, 5)
    with engine.connect() as connection:
        moment = connection.scalar(select(tables.matches.c.finished_at))
    engine.dispose()
    return moment


def test_the_archive_moves_under_a_running_server_and_is_purged_there(
    running, follow, piggery, postgres, data
):
    url, purge = postgres.new_database(), ("purge", "--older-than", "0s", "--data-dir", data)
    with running() as api:
        ada, bob = api.crowd(2)
        wait_until_archived(data, match := finished([ada, bob]))
        history, moment = ada.history(match), finished_at(f"sqlite:///{data}/archive.sqlite3")
        assert "Would delete 1 finished" in piggery(*purge, "--dry-run").stdout
        follow("archive move", POSTGRES_URL=url, PGTZ="Asia/Taipei")
        with refused("STORE_UNAVAILABLE", 503):
            ada.history(match)
        later = finished([ada, bob])
        assert "must be empty" in piggery("archive", "move", "--to", url, "--data-dir", data, status=1).stderr
        for command in purge, ("archive", "forget", "--yes", "--data-dir", data):
            assert "has moved" in piggery(*command, status=1).stderr
        assert (
            "not the archive" in piggery(*purge, "--database-url", postgres.new_database(), status=1).stderr
        )
        assert "would lack" in piggery("backup", "-", "--data-dir", data, status=1).stderr
    assert finished_at(url) == moment.replace(tzinfo=UTC)

    with running(url) as api:
        ada = ada.through(api.transport)
        assert (listed(ada), ada.history(match)) == ([later["id"], match["id"]], history)
        assert "Deleted 2 finished" in piggery(*purge, "--database-url", url).stdout
        eventually(lambda: finished_at(url) is None)


def test_play_goes_on_once_a_lost_archive_is_forgotten(running, follow, piggery, data):
    with running() as api:
        players = api.crowd(2)
        wait_until_archived(data, finished(players))
    assert "not lost" in piggery("archive", "forget", "--yes", "--data-dir", data, status=1).stderr
    (data / "archive.sqlite3").unlink()
    piggery("archive", "forget", "--data-dir", data, stdin="n\n", status=1)
    refusal = piggery("purge", "--older-than", "1d", "--data-dir", data, status=1).stderr
    assert "needs PIGGERY_DATABASE_URL" in refusal

    follow("archive forget", answer="y\n")

    with running() as api:
        players = [player.through(api.transport) for player in players]
        wait_until_archived(data, match := finished(players))
        assert listed(players[0]) == [match["id"]]
