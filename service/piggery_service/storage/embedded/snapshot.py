"""Taking an RDB snapshot of the embedded Redis, and making a data folder from one."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from piggery_service.common.progress import Progress
from piggery_service.common.settings import StartupError
from piggery_service.storage.embedded.binary import redis_server
from piggery_service.storage.embedded.durable import embedded_redis

RDB_STARTS = (b"REDIS", b"VALKEY")
# Redis keeps all its data in this folder.
DATA = "appendonlydir"
# A Redis with `appendonly yes` ignores `dump.rdb`, but it adopts a snapshot that has this name.
SEED = "appendonly.aof"

# A snapshot ends with the byte FF and a checksum. `redis-cli --rdb -` leaves 40 hex digits after that.
_END = re.compile(rb"\xff.{8}(?P<mark>[0-9a-f]{40})?\Z", re.DOTALL)


def take(redis_url: str, target: Path) -> None:
    """Redis sends the snapshot over its socket, so this works when the data folder's disk is full."""
    server, progress = redis_server(), Progress("Saving Redis")
    client = server.with_name(server.name.replace("server", "cli"))
    command = [str(client), "-s", redis_url.removeprefix("unix://"), "--rdb", str(target)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        output = ""
        while process.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                output = process.communicate(timeout=1)[0]
            progress(target.stat().st_size if target.exists() else 0)
    if process.returncode:
        raise StartupError(f"Can't take a snapshot of Redis: {' '.join(output.splitlines()[-1:])}")
    _trim(target)


@contextmanager
def loaded(folder: Path) -> Iterator[str]:
    """Run Redis on a folder that holds only SEED, and give its URL. Redis checks it, and turns it to DATA."""
    _trim(folder / SEED)
    Progress("Loading the snapshot into Redis")
    with ExitStack() as stack:
        try:
            url = stack.enter_context(embedded_redis(folder))
        except StartupError:
            if not (log := folder / "redis.log").exists():
                raise
            text = log.read_text(errors="replace")
            if "Can't handle RDB format version" in text:
                raise StartupError("A newer Redis made this snapshot. Put that version on PATH.") from None
            cause = re.search(r"# (?!WARNING)(.+)", text)
            raise StartupError(
                f"The snapshot is damaged, or Redis can't load it: {cause[1] if cause else 'Redis crashed'}"
            ) from None
        yield url


def _trim(snapshot: Path) -> None:
    """Check that the snapshot has its end, and cut off the end mark if there is one."""
    with snapshot.open("r+b") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - 49))
        if not (end := _END.search(file.read())):
            raise StartupError("The snapshot is cut off: its end is missing.")
        file.truncate(size - len(end["mark"] or b""))
        os.fsync(file.fileno())
