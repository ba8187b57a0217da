"""The Redis that the service runs for itself."""

import os
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from redis import Redis, RedisError

from piggery_service.common import logs
from piggery_service.storage.embedded import capacity, disk, durable
from piggery_service.storage.embedded.binary import redis_server
from piggery_service.storage.embedded.durable import embedded_redis
from piggery_service.storage.embedded.process import temporary_redis
from tests.harness.processes import eventually


@pytest.fixture(autouse=True)
def warnings(caplog, monkeypatch):
    monkeypatch.setattr(logs, "_quiet_until", {})
    monkeypatch.setattr(durable, "_WATCH_SECONDS", 0.01)
    return lambda: [record.getMessage() for record in caplog.records if record.levelname == "WARNING"]


@contextmanager
def client_of(server):
    with server as url, Redis.from_url(url, protocol=2, retry=None) as client:
        yield client


def process_of(redis):
    return psutil.Process(redis.info()["process_id"])


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def succeeds(command, *arguments):
    with suppress(RedisError):
        return command(*arguments)


def test_a_temporary_redis_keeps_nothing_and_leaves_nothing():
    with client_of(temporary_redis()) as redis:
        redis.set("pig", "muddy")
        config, process = redis.config_get("appendonly", "save", "dir"), process_of(redis)

    assert (config["appendonly"], config["save"]) == ("no", "")
    assert has_ended(process) and not Path(config["dir"]).exists()


@pytest.mark.parametrize("variable", ["LANG", "LC_ALL", "LC_COLLATE"])
def test_it_starts_with_a_locale_that_is_not_installed(tmp_path, monkeypatch, variable):
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv(variable, "xx_YY.UTF-8")
    with client_of(embedded_redis(tmp_path)) as redis:
        assert redis.ping()


def test_a_killed_watchdog_leaves_no_redis_behind_and_is_replaced(tmp_path):
    with client_of(embedded_redis(tmp_path)) as redis:
        redis.set("pig", "muddy")
        first = process_of(redis)
        first.parent().kill()
        eventually(lambda: has_ended(first))
        assert eventually(lambda: succeeds(redis.get, "pig")) == b"muddy"
        second = process_of(redis)
    assert has_ended(second)


def test_a_redis_that_an_earlier_server_left_running_is_stopped(tmp_path, stack):
    with durable.socket_path() as path, (tmp_path / "redis.lock").open("w") as lock:
        assert durable._lock(lock, 0)
        flags = ["--port", "0", "--unixsocket", path, "--dir", tmp_path, "--appendonly", "yes"]
        left = stack.enter_context(subprocess.Popen([redis_server(), *flags], stdout=lock))
        stack.callback(left.kill)
        lock.close()
        (tmp_path / "redis.sock").symlink_to(path)
        with Redis(unix_socket_path=str(path), protocol=2, retry=None) as old:
            eventually(lambda: succeeds(old.set, "pig", "muddy"))

        with client_of(embedded_redis(tmp_path)) as redis:
            assert (left.wait(10), redis.get("pig")) == (0, b"muddy")


@pytest.mark.parametrize(("cut", "after_a_crash"), [(0, False), (5, True), (5, False), ("whole", False)])
def test_a_file_that_was_cut_off_is_loaded_with_a_warning(tmp_path, warnings, cut, after_a_crash):
    with client_of(embedded_redis(tmp_path)) as redis:
        redis.set("first", "move")
        [file] = tmp_path.glob("appendonlydir/*.incr.aof")
        before = file.read_bytes()
        redis.set("second", "move")
    file.write_bytes(before if cut == "whole" else file.read_bytes()[: -cut or None])
    if after_a_crash:
        (tmp_path / "sizes.json").unlink()

    for _ in range(2):
        with client_of(embedded_redis(tmp_path)) as redis:
            assert (redis.exists("first"), redis.exists("second")) == (1, not cut)
    assert ["was cut off" in warning for warning in warnings()] == [True] * bool(cut)


def test_while_the_disk_is_full_it_says_so_and_serves_reads(tmp_path, warnings, monkeypatch):
    """`make soak` fills a real disk. Here Redis is killed, since it exits when a write fails."""
    with client_of(embedded_redis(tmp_path)) as redis:
        redis.set("pig", "muddy")
        with monkeypatch.context() as patch:
            patch.setattr(disk, "write_error", lambda _: "No space left on device")
            (process := process_of(redis)).kill()
            eventually(lambda: has_ended(process))
            assert eventually(lambda: succeeds(redis.get, "pig")) == b"muddy"
            assert not succeeds(redis.delete, "pig")
        eventually(lambda: succeeds(redis.delete, "pig"))
        assert redis.config_get("appendfsync") == {"appendfsync": "always"}
    assert f"Can't write to {tmp_path}: No space left on device" in warnings()[-1]


def holds(folder, text):
    with suppress(FileNotFoundError):
        return any(text in file.read_bytes() for file in folder.rglob("*") if file.is_file())
    return True


@pytest.mark.parametrize("restarts", [False, True])
def test_what_was_deleted_leaves_the_files_after_an_hour(tmp_path, monkeypatch, stack, restarts):
    monkeypatch.setattr(durable, "_REWRITE_CHECK_SECONDS", 600 if restarts else 0.01)
    redis = stack.enter_context(client_of(embedded_redis(tmp_path)))
    redis.mset({"gone": "Zebulon", "kept": "Ada"})
    redis.delete("gone")
    assert holds(tmp_path, b"Zebulon")
    if restarts:
        stack.close()
    [base] = tmp_path.glob("appendonlydir/*.base.*")
    os.utime(base, (time.time() - 3601,) * 2)
    if restarts:
        redis = stack.enter_context(client_of(embedded_redis(tmp_path)))
    eventually(lambda: not holds(tmp_path, b"Zebulon"))
    assert redis.get("kept") == b"Ada" and holds(tmp_path, b"Ada")


def test_copies_that_a_killed_redis_left_are_removed(tmp_path):
    (tmp_path / "appendonlydir").mkdir()
    copies = (
        "temp-rewriteaof-7.aof",
        "temp-rewriteaof-bg-7.aof",
        "temp-7.rdb",
        "appendonlydir/temp-a.aof.incr",
    )
    for name in *copies, "temp-mine.rdb":
        (tmp_path / name).write_text("Zebulon")
    with embedded_redis(tmp_path):
        assert [file.name for file in tmp_path.rglob("temp-*")] == ["temp-mine.rdb"]


@pytest.mark.parametrize(("before", "after"), [(0o755, 0o700), (0o1777, 0o1777)], ids=["own", "shared"])
def test_an_existing_folder_is_closed_to_other_users(tmp_path, before, after):
    (tmp_path / "appendonlydir").mkdir(0o755)
    (tmp_path / "archive.sqlite3").touch(0o644)
    tmp_path.chmod(before)
    with embedded_redis(tmp_path):
        assert tmp_path.stat().st_mode & 0o7777 == after
        assert [file for file in tmp_path.rglob("*") if file.is_file() and file.stat().st_mode & 0o077] == []
        assert (tmp_path / "appendonlydir").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("group", "files", "mebibytes"),
    [
        ("0::/", {"memory.max": 2**29}, 128),
        ("0::/a/b", {"a/memory.max": 2**30, "a/b/memory.max": "max"}, 384),
        ("4:memory:/docker/c\n0::/", {"memory/memory.limit_in_bytes": 2**29}, 128),
        ("0::/", {"memory.max": 2**27}, 32),
        ("0::/", {"memory.max": "max"}, (psutil.virtual_memory().total // 2**20 - 256) // 2),
    ],
)
def test_maxmemory_fits_the_container_or_the_machine(tmp_path, group, files, mebibytes):
    for name, text in (
        {f"sys/fs/cgroup/{n}": t for n, t in files.items()} | {"proc/self/cgroup": group}
    ).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert capacity.maxmemory(tmp_path) // 2**20 == mebibytes


def test_games_that_outgrew_a_smaller_machine_can_still_be_played(tmp_path, monkeypatch):
    with client_of(embedded_redis(tmp_path)) as redis:
        assert redis.info()["maxmemory"] == capacity.maxmemory()
        redis.setrange("games", 20_000_000, "x")
    monkeypatch.setattr(capacity, "maxmemory", lambda: 10_000_000)
    with client_of(embedded_redis(tmp_path)) as redis:
        assert redis.set("one more", "move")
        assert 0.89 < redis.info()["used_memory"] / redis.info()["maxmemory"] < 0.95
