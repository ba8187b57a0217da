"""Each release's sample: its schemas, all that its stores held at one moment, and what players saw of it."""

import asyncio
import json
import sqlite3
from contextlib import closing
from itertools import chain
from pathlib import Path
from unittest.mock import patch

from piggery_service.common.settings import Settings
from piggery_service.migrations import old_replicas
from piggery_service.migrations.runner import migrate

HERE = Path(__file__).parent
RELEASES = sorted(HERE.glob("[0-9]*"))
BEFORE_THE_ARCHIVE = [release for release in RELEASES if not (release / "archive.sql").exists()]
OPERATOR_KEY = "an-operator-key-of-32-characters"


def dump(redis):
    """The commands that would rebuild its data. Unlike a snapshot, any version of Redis reads them."""
    for key in sorted(redis.scan_iter()):
        match redis.type(key):
            case b"string":
                yield "SET", key, redis.get(key)
            case b"hash":
                yield "HSET", key, *chain(*redis.hgetall(key).items())
            case b"zset":
                for member, score in redis.zrange(key, 0, -1, withscores=True):
                    yield "ZADD", key, repr(score), member
            case b"set":
                yield "SADD", key, *sorted(redis.smembers(key))
            case b"stream":
                for place, fields in redis.xrange(key):
                    yield "XADD", key, place, *chain(*fields.items())
            case other:
                raise NotImplementedError(other)
        if (life := redis.pttl(key)) > 0:
            yield "PEXPIRE", key, life


def dump_archive(file):
    with closing(sqlite3.connect(file)) as database:
        return "".join(f"{statement}\n" for statement in database.iterdump())


def load_archive(file, release):
    """The URL of a SQLite archive with the release's rows. It is empty if the release had no archive."""
    if release not in BEFORE_THE_ARCHIVE and not file.exists():
        with closing(sqlite3.connect(file)) as database:
            database.executescript((release / "archive.sql").read_text(encoding="utf-8"))
    return f"sqlite:///{file}"


def write_lines(path, rows):
    lines = (json.dumps(row, separators=(",", ":"), default=_text) + "\n" for row in rows)
    path.write_text("".join(lines))


def _text(data):
    return data.decode(errors="surrogateescape")


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def load(redis, release):
    for command in read_lines(release / "redis.jsonl"):
        name, *words = command
        redis.execute_command(name, *(str(word).encode(errors="surrogateescape") for word in words))


def load_migrated(redis, release):
    """For a service in the test's own process, which doesn't migrate as `piggery serve` does."""
    load(redis.client, release)
    with patch.object(old_replicas, "WATCH_SECONDS", 0):
        asyncio.run(migrate(Settings(), redis.url))


def at_moment(folder, moment):
    """Variables for a server whose clock starts at this moment, in seconds since 1970."""
    (folder / "sitecustomize.py").write_text(
        "import time\n"
        f"real, shift = time.time_ns, int(({moment} - time.time()) * 1e9)\n"
        "time.time_ns = lambda: real() + shift\n"
        "time.time = lambda: time.time_ns() / 1e9\n"
    )
    return {"PYTHONPATH": str(folder)}


def without_prose(value):
    """Wording is not promised, and neither is the time at which an answer is given."""
    if isinstance(value, list):
        return [without_prose(item) for item in value]
    if isinstance(value, dict):
        return {
            key: without_prose(item) for key, item in value.items() if key not in ("text", "label", "now")
        }
    return value


def as_known_to(old, new):
    """The new answer, less the fields that were added since the old one."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_known_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_known_to, old, new))
    return new
