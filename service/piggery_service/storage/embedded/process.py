"""A real Redis in a child process, on a Unix socket that only this user can reach."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from piggery_service.common.settings import StartupError
from piggery_service.storage.embedded import capacity, watchdog
from piggery_service.storage.embedded.binary import redis_server

# The path of a Unix socket can be about 100 bytes long.
_LONGEST_SOCKET_FOLDER = 60


@contextmanager
def temporary_redis() -> Iterator[str]:
    """Run a Redis that keeps nothing on disk, and give its URL."""
    with socket_path() as path:
        options = {"dir": path.parent, "appendonly": "no", "loglevel": "warning", "logfile": "redis.log"}
        with launch(redis_server(), path, options) as process:
            if not wait_until_ready(process, path):
                log = path.with_name("redis.log")
                lines = log.read_text(errors="replace").splitlines() if log.exists() else []
                raise StartupError(" ".join(["The embedded Redis could not start.", *lines[-1:]]))
            yield f"unix://{path}"


@contextmanager
def socket_path() -> Iterator[Path]:
    """A short path for Redis's socket, in a private folder that is removed afterwards."""
    parent = None if len(os.fsencode(tempfile.gettempdir())) < _LONGEST_SOCKET_FOLDER else "/tmp"
    with tempfile.TemporaryDirectory(prefix="piggery-", dir=parent) as folder:
        yield Path(folder, "redis")


def launch(
    program: Path, path: Path, options: dict[str, object], lock: IO[str] | None = None
) -> subprocess.Popen[bytes]:
    """Start Redis under a watchdog. Leaving the result's `with` block stops both, and waits for them.

    Both inherit `lock`, so it stays locked for as long as either runs.
    """
    memory = {"maxmemory": capacity.maxmemory(), "maxmemory-policy": "noeviction"}
    options = {"port": 0, "unixsocket": path, "save": ""} | memory | options
    flags = [word for name, value in options.items() for word in (f"--{name}", str(value))]
    return subprocess.Popen(
        [sys.executable, "-I", "-S", watchdog.__file__, path.parent, program, *flags],
        stdin=subprocess.PIPE,
        stdout=lock or subprocess.DEVNULL,
        # Redis refuses to start if the environment names a locale that isn't installed.
        env=os.environ | {"LC_ALL": "C"},
        # Ctrl-C must reach only the server, which lets requests finish before it stops Redis.
        start_new_session=True,
        umask=0o077,
    )


def wait_until_ready(process: subprocess.Popen[bytes], path: Path) -> bool:
    """Wait until Redis has loaded its data. False if it ends first."""
    # A Redis that can't write to its disk answers MISCONF, and still serves reads.
    while not send(path, "PING").startswith((b"+PONG", b"-MISCONF")):
        if process.poll() is not None:
            return False
        time.sleep(0.003)
    return True


def send(path: Path, command: str) -> bytes:
    """The start of Redis's answer to a command; empty if there is none."""
    with suppress(OSError), socket.socket(socket.AF_UNIX) as client:
        client.settimeout(5)
        client.connect(str(path))
        client.sendall(f"{command}\r\n".encode())
        return client.recv(4096)
    return b""
