"""The embedded Redis that keeps games: it has each change on disk before it answers."""

import fcntl
import os
import re
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from piggery_service.common.logs import log, warn_seldom
from piggery_service.common.settings import StartupError
from piggery_service.storage.embedded import capacity, disk, privacy
from piggery_service.storage.embedded.binary import redis_server
from piggery_service.storage.embedded.process import launch, send, socket_path, wait_until_ready
from piggery_service.storage.memory import NEARLY_FULL

_WAIT_FOR_OLD_REDIS_SECONDS = 15
_WATCH_SECONDS = 0.25
_REWRITE_CHECK_SECONDS = 600

_WRITABLE = {"appendfsync": "always", "min-replicas-to-write": "0"}
# These settings make Redis refuse every write, by demanding a replica that it doesn't have. It still
# writes expired keys to its file, and with `appendfsync always` it would exit if that write failed.
_READ_ONLY = {"appendfsync": "everysec", "min-replicas-to-write": "1"}


@contextmanager
def embedded_redis(folder: Path) -> Iterator[str]:
    """Run Redis on this data folder, start it again whenever it ends, and give its URL."""
    folder = folder.expanduser().absolute()
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not _lock(stack.enter_context((folder / "server.lock").open("w")), 1):
                raise _in_use(folder)
            path = stack.enter_context(socket_path())
            redis = _DurableRedis(folder, path)
            stack.callback(redis.stop)
            redis.start()
        except OSError as error:
            raise StartupError(f"Can't use the data folder {folder}: {error.strerror}.") from None
        stopping = threading.Event()
        watcher = threading.Thread(target=redis.watch, args=(stopping,), daemon=True)
        watcher.start()
        stack.callback(watcher.join)
        stack.callback(stopping.set)
        yield f"unix://{path}"


class _DurableRedis:
    def __init__(self, folder: Path, path: Path) -> None:
        self._folder = folder
        self._path = path
        # Backups find the socket through this link, and so does the next server if this one is killed.
        self._link = folder / "redis.sock"
        self._program = redis_server()
        self._process: subprocess.Popen[bytes] | None = None
        self._is_read_only = False

    def start(self) -> None:
        with (self._folder / "redis.lock").open("w") as lock:
            self._stop_old_redis(lock)
            privacy.remove_leftovers(self._folder)
            # Not every file system has links.
            with suppress(OSError):
                self._link.unlink(missing_ok=True)
                self._link.symlink_to(self._path)
            self._is_read_only = not self._disk_takes_writes()
            options: dict[str, object] = {"dir": self._folder, "appendonly": "yes", "logfile": "redis.log"}
            # By default Redis waits 5 seconds before it sends a backup, in case more replicas want one.
            options["repl-diskless-sync-delay"] = 0
            options |= _READ_ONLY if self._is_read_only else _WRITABLE
            with disk.warning_if_cut_off(self._folder):
                self._process = launch(self._program, self._path, options, lock)
                if not wait_until_ready(self._process, self._path):
                    raise StartupError(
                        f"The embedded Redis could not start. See {self._folder / 'redis.log'}."
                    )
        privacy.make_private(self._folder)
        self._leave_room_for_play()

    def _leave_room_for_play(self) -> None:
        """Data from a larger machine may exceed `maxmemory`, and its running games must still go on."""
        used = re.search(rb"used_memory:(\d+)", send(self._path, "INFO memory"))
        if used and int(used[1]) > capacity.maxmemory():
            send(self._path, f"CONFIG SET maxmemory {int(int(used[1]) / NEARLY_FULL)}")

    def stop(self) -> None:
        if self._process:
            # This closes the watchdog's input, and waits.
            self._process.communicate()
            self._link.unlink(missing_ok=True)
            disk.note_sizes(self._folder)

    def watch(self, stopping: threading.Event) -> None:
        next_check = time.monotonic()
        while not stopping.wait(_WATCH_SECONDS):
            if self._process and self._process.poll() is not None:
                self._restart(self._process)
            elif self._is_read_only and self._disk_takes_writes():
                self._allow_writes()
            elif time.monotonic() >= next_check:
                next_check = time.monotonic() + _REWRITE_CHECK_SECONDS
                # A rewrite that is under way may remove a file as it is looked at.
                with suppress(OSError):
                    privacy.rewrite_if_old(self._folder, self._path)

    def _restart(self, ended: subprocess.Popen[bytes]) -> None:
        warn_seldom("embedded redis ended", "The embedded Redis has ended, and is started again")
        if ended.stdin:
            ended.stdin.close()
        try:
            self.start()
        except (StartupError, OSError) as error:
            warn_seldom("embedded redis failed", "%s", error)

    def _stop_old_redis(self, lock: IO[str]) -> None:
        """Take the lock that Redis holds while it runs. A Redis that still has it has lost its watchdog."""
        if _lock(lock, 0):
            return
        send(Path(os.path.realpath(self._link)), "SHUTDOWN")
        if not _lock(lock, _WAIT_FOR_OLD_REDIS_SECONDS):
            raise _in_use(self._folder)

    def _disk_takes_writes(self) -> bool:
        if why := disk.write_error(self._folder):
            message = "Can't write to %s: %s. Games can be read, but not changed, until there is room"
            warn_seldom("embedded redis disk", message, self._folder, why)
        return not why

    def _allow_writes(self) -> None:
        settings = " ".join(f"{name} {value}" for name, value in _WRITABLE.items())
        if send(self._path, f"CONFIG SET {settings}").startswith(b"+OK"):
            self._is_read_only = False
            log.info("There is room in %s again, and games can be changed", self._folder)


def _in_use(folder: Path) -> StartupError:
    return StartupError(f"Another server is using {folder}. Stop it, or give another --data-dir.")


def _lock(file: IO[str], seconds: float) -> bool:
    give_up = time.monotonic() + seconds
    while True:
        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        if time.monotonic() >= give_up:
            return False
        time.sleep(0.02)
