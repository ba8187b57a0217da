"""Removing the traces of erased data from an SQLite archive's files.

`secure_delete` is not enough. The write-ahead log keeps old pages, and a page that was once split keeps
copies of the rows that moved out of it. Only VACUUM removes those.
"""

import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from piggery_service.archive.engine import parse_url
from piggery_service.common.logs import log
from piggery_service.common.settings import Settings

_CHECK_SECONDS = 600
_VACUUM_HOURS = 12


@contextmanager
def scrubbing(settings: Settings) -> Iterator[None]:
    """Scrub the archive in a thread for as long as this block lasts, if it is an SQLite file."""
    url = parse_url(settings.database_url.get_secret_value()) if settings.database_url else None
    stopping = threading.Event()
    if url and url.drivername == "sqlite":
        # SQLite rolls back a VACUUM that the end of the process cuts short, so nothing waits for the thread.
        threading.Thread(
            target=_keep_scrubbing, args=(Path(str(url.database)), stopping), daemon=True
        ).start()
    try:
        yield
    finally:
        stopping.set()


def _keep_scrubbing(file: Path, stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            scrub(file)
        except (sqlite3.Error, OSError) as error:
            log.warning("Deleted data stays in %s for now: %s", file, error)
        stopping.wait(_CHECK_SECONDS)


def scrub(file: Path) -> None:
    """Rebuild the file if that is due, and empty its write-ahead log. Reads go on meanwhile."""
    file, hour = file.absolute(), int(time.time() // 3600)
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=rw", 1, isolation_level=None, uri=True)) as sql:
        # `user_version` holds the hour of the last VACUUM, so a restart doesn't put the next one off.
        if abs(hour - sql.execute("PRAGMA user_version").fetchone()[0]) >= _VACUUM_HOURS:
            # Filling the disk would stop the embedded Redis too.
            if shutil.disk_usage(file.parent).free < 3 * file.stat().st_size:
                raise OSError("rebuilding it needs three times its size in free space")
            # The temporary copy would otherwise go to /tmp, which is small in a container.
            folder = str(file.parent).replace("'", "''")
            sql.executescript(
                f"PRAGMA temp_store_directory = '{folder}'; VACUUM; PRAGMA user_version = {hour}"
            )
        sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
