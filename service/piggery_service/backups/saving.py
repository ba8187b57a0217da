"""Taking a backup. It holds Redis first, since the service can catch up with an archive that is ahead."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from redis import Redis, RedisError

from piggery_service.archive.copying import save_copy, sqlite_file
from piggery_service.archive.database import IDENTITY
from piggery_service.archive.engine import SQLITE_FILE
from piggery_service.backups.file import SNAPSHOT, is_replaceable, pack, sync
from piggery_service.common.settings import StartupError
from piggery_service.storage.embedded import snapshot


def save(redis_url: str, database_url: str | None, file: Path | None) -> bool:
    """Write a backup to the file, or else to standard output. Return whether it holds an archive."""
    if file and file.exists() and not is_replaceable(file):
        raise StartupError(f"{file} exists and is not a backup, so it is not replaced. Give another name.")
    # A rename is atomic only within one file system, so the work is done beside the file.
    with TemporaryDirectory(prefix=".piggery-backup-", dir=file and file.parent) as name:
        folder = Path(name)
        members = _collect(redis_url, database_url, folder)
        if file:
            (whole := folder / "backup").touch(0o600)
            with whole.open("wb") as output:
                pack(members, output)
            sync(whole)
            whole.replace(file)
            sync(file.parent)
        else:
            pack(members, sys.stdout.buffer)
    return len(members) > 1


def archive_id(redis_url: str) -> str | None:
    """The id of the archive that an embedded Redis keeps its matches in, if it has one."""
    try:
        with Redis.from_url(redis_url, protocol=2) as redis:
            found = redis.hget(IDENTITY.name, "archive")
    except RedisError as error:
        raise StartupError(f"Redis is unavailable: {error}") from None
    return found.decode() if isinstance(found, bytes) else None


def _collect(redis_url: str, database_url: str | None, folder: Path) -> list[Path]:
    expected = archive_id(redis_url)
    snapshot.take(redis_url, folder / SNAPSHOT)
    if archive_id(redis_url) != expected:
        raise StartupError("Redis got another archive while it was saved. Take the backup again.")
    if not (expected and database_url):
        return [folder / SNAPSHOT]
    source = sqlite_file(database_url)
    if not source or save_copy(source, folder / SQLITE_FILE) != expected:
        raise StartupError(
            "This Redis's archive is not in the SQLite file, so the backup would lack matches. If it is in "
            "another file, give --database-url. If it is in PostgreSQL, give --redis-only, then run pg_dump."
        )
    return [folder / SNAPSHOT, folder / SQLITE_FILE]
