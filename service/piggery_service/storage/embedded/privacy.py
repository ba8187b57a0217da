"""Keeping the data folder from other users, and erased data out of Redis's files."""

import shutil
import stat
import time
from contextlib import suppress
from pathlib import Path

from piggery_service.common.logs import log
from piggery_service.storage.embedded.process import send

_REWRITE_SECONDS = 3600
_OWN_FILES = ("appendonly*", "archive.sqlite3*", "redis.log", "redis.lock", "server.lock", "sizes.json")
# A Redis that is killed while it writes a copy of its data leaves one of these, and never removes it.
_LEFTOVERS = ("temp-rewriteaof-*.aof", "temp-[0-9]*.rdb", "appendonlydir/temp-*")


def make_private(folder: Path) -> None:
    """Close the folder to other users. The files are closed too, in case the folder is not ours to close."""
    # The sticky bit marks a folder that everybody shares, such as /tmp.
    is_shared = folder.stat().st_mode & stat.S_ISVTX
    files = [file for pattern in _OWN_FILES for file in folder.glob(pattern) if not file.is_symlink()]
    for path in files if is_shared else [folder, *files]:
        # A mounted volume may belong to another user, and not every file system has modes.
        with suppress(OSError):
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~0o077)


def remove_leftovers(folder: Path) -> None:
    """Call this only while no Redis runs on the folder."""
    for pattern in _LEFTOVERS:
        for file in folder.glob(pattern):
            file.unlink(missing_ok=True)


def rewrite_if_old(folder: Path, socket: Path) -> None:
    """Have Redis rewrite its append-only file, which until then holds everything that has been deleted."""
    files = [file.stat() for file in folder.glob("appendonlydir/*") if file.suffix in (".aof", ".rdb")]
    # The oldest file dates from the last rewrite, so a restart doesn't put the next one off.
    if all(abs(time.time() - file.st_mtime) < _REWRITE_SECONDS for file in files):
        return
    if shutil.disk_usage(folder).free > sum(file.st_size for file in files):
        send(socket, "BGREWRITEAOF")
    else:
        log.warning("Deleted data stays in %s until there is room for a second copy of Redis's files", folder)
