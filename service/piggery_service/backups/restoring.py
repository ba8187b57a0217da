"""Filling an empty data folder from a backup, or from a plain snapshot of Redis."""

import fcntl
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from redis import Redis

from piggery_service.archive.engine import SQLITE_FILE
from piggery_service.backups.file import SNAPSHOT, ZIP_START, copy, sync, unpack
from piggery_service.backups.saving import archive_id
from piggery_service.common.settings import StartupError
from piggery_service.storage.embedded import snapshot

# The folder may be a mount point, which can't be renamed, so the work is done in this folder inside it.
_STAGE = ".restoring"
_LOCK = "server.lock"


def restore(source: IO[bytes], folder: Path) -> bool:
    """Return False if the restored Redis has an archive which the backup doesn't hold."""
    with _staging(folder) as stage:
        start = source.read(6)
        if not start.startswith((ZIP_START, *snapshot.RDB_STARTS)):
            what = "neither a piggery backup nor a snapshot of Redis" if start else "empty"
            raise StartupError(f"The file is {what}.")
        # A zip is read from its end, which a pipe doesn't allow.
        with (stage / "input").open("w+b") as whole:
            whole.write(start)
            copy(source, whole, "Reading the backup")
            if is_zip := start.startswith(ZIP_START):
                unpack(whole, stage)
        (stage / (SNAPSHOT if is_zip else "input")).rename(stage / snapshot.SEED)
        with snapshot.loaded(stage) as url, Redis.from_url(url, protocol=2) as redis:
            if not is_zip and not any(redis.scan_iter("piggery:*", count=1000)):
                raise StartupError("This snapshot of Redis has none of piggery's data in database 0.")
            needs_archive = archive_id(url) is not None
        # The archive goes first: a server refuses it without its Redis, should this process be killed here.
        if has_archive := (stage / SQLITE_FILE).exists():
            (stage / SQLITE_FILE).rename(folder / SQLITE_FILE)
        (stage / snapshot.DATA).rename(folder / snapshot.DATA)
        sync(folder)
    return has_archive or not needs_archive


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """Keep servers out of the empty folder, and give a place to work in that is removed afterwards."""
    with ExitStack() as stack:
        if not folder.exists():
            folder.mkdir(mode=0o700, parents=True)
            stack.callback(_remove_if_empty, folder)
        # A restore that was killed leaves the first two names, and a new disk has the third.
        if found := {path.name for path in folder.iterdir()} - {_STAGE, _LOCK, "lost+found"}:
            raise StartupError(
                f"{folder} is not empty: it holds {min(found)}. Move it away, or give another."
            )
        try:
            fcntl.flock(stack.enter_context((folder / _LOCK).open("w")), fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise StartupError(f"A server or another restore is using {folder}.") from None
        stack.callback((folder / _LOCK).unlink)
        # A mounted volume may belong to another user, who then decides who can read it.
        with suppress(PermissionError):
            folder.chmod(0o700)
        shutil.rmtree(folder / _STAGE, ignore_errors=True)
        (folder / _STAGE).mkdir(mode=0o700)
        stack.callback(shutil.rmtree, folder / _STAGE)
        yield folder / _STAGE


def _remove_if_empty(folder: Path) -> None:
    if not any(folder.iterdir()):
        folder.rmdir()
