"""Copying a whole SQLite archive: to a file for a backup, or into another database for good."""

import sqlite3
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection, Table, func, insert, inspect, select
from sqlalchemy.exc import DBAPIError

from piggery_service.archive import tables
from piggery_service.archive.engine import open_engine, parse_url
from piggery_service.archive.schema import MOVED, upgrade
from piggery_service.common.progress import Progress
from piggery_service.common.settings import StartupError

_TIMEOUT_SECONDS = 30
_AT_ONCE = 1000


def sqlite_file(url: str) -> Path | None:
    """The file that the URL names, or None if it names PostgreSQL or a file that doesn't exist."""
    parsed = parse_url(url)
    path = Path(parsed.database or "")
    return path if parsed.drivername == "sqlite" and path.is_file() else None


def save_copy(source: Path, target: Path) -> str | None:
    """Copy an archive that may be in use, check the copy, and return its id if it has one."""
    progress = Progress("Saving the archive")
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
            # Outside a read transaction, the copy would start again each time that a server writes.
            live.execute("BEGIN")
            if not live.execute("SELECT 1 FROM sqlite_master WHERE name = 'archive_identity'").fetchall():
                return None
            live.backup(copy, pages=_AT_ONCE, progress=lambda _, left, total: progress(total - left, total))
            live.rollback()
            Progress("Checking the copy")
            if (fault := copy.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(f"it is damaged ({fault.splitlines()[-1]})")
            return next((row[0] for row in copy.execute("SELECT archive_id FROM archive_identity")), None)
    except sqlite3.Error as error:
        raise StartupError(f"Can't save the archive {source}: {error}.") from None


def move(source_url: str, target_url: str) -> int:
    """Copy every table into an empty database, retire the source, and return the number of matches."""
    engines = [open_engine(url, _TIMEOUT_SECONDS) for url in (source_url, target_url)]
    try:
        with ExitStack() as stack:
            for engine in engines:
                stack.callback(engine.dispose)
            source, target = (stack.enter_context(engine.connect()) for engine in engines)
            return _move(source, target)
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise StartupError(f"Can't move the archive: {cause}. It is still where it was.") from None


def _move(source: Connection, target: Connection) -> int:
    if target.dialect.name == "sqlite":
        raise StartupError("--to takes a PostgreSQL URL, as in postgresql://user:password@host/name.")
    if taken := inspect(target).get_table_names():
        raise StartupError(f"The new database must be empty, but it has a table named {min(taken)}.")
    # This lock keeps every server from writing to the source until the source is retired.
    source.exec_driver_sql("BEGIN IMMEDIATE")
    if not inspect(source).has_table(tables.identity.name):
        raise StartupError("The SQLite file holds no archive, or its archive has been moved already.")
    upgrade(source)
    upgrade(target)
    counts = {table: _copy_table(table, source, target) for table in tables.metadata.sorted_tables}
    # A server that still used the source would put matches where the new archive never sees them.
    # With the tables renamed, a running one treats it as down, and a new one refuses it.
    for table in counts:
        source.exec_driver_sql(f"ALTER TABLE {table.name} RENAME TO {MOVED}{table.name}")
    target.commit()
    source.commit()
    return counts[tables.matches]


def _copy_table(table: Table, source: Connection, target: Connection) -> int:
    count = select(func.count()).select_from(table)
    total, done, progress = source.execute(count).scalar_one(), 0, Progress(f"Copying {table.name}")
    for rows in source.execute(select(table)).mappings().partitions(_AT_ONCE):
        target.execute(insert(table), [{name: _zoned(value) for name, value in r.items()} for r in rows])
        done += len(rows)
        progress(done, total)
    if (copied := target.execute(count).scalar_one()) != total:
        raise StartupError(f"{table.name} has {total} rows, but its copy has {copied}. Nothing was moved.")
    return total


def _zoned(value: object) -> object:
    """SQLite stores times without their zone, and PostgreSQL would take them to be in its own."""
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value
