"""Erased data leaves an SQLite archive's files."""

import random
import re
import sqlite3
from contextlib import closing

from piggery_service.archive.engine import SQLITE_FILE
from piggery_service.archive.scrubbing import scrub
from tests.harness.processes import eventually


def test_no_deleted_row_stays_in_the_file_or_its_log(tmp_path, stack):
    """With this seed and SQLite 3.40, deleted rows stay in the log and also in the file's own pages."""
    file, chance, kept = tmp_path / "archive", random.Random(1), []
    sql = stack.enter_context(closing(sqlite3.connect(file, isolation_level=None)))
    for pragma in "page_size = 16384", "journal_mode = WAL", "secure_delete = ON", "synchronous = OFF":
        sql.execute(f"PRAGMA {pragma}")
    sql.execute("CREATE TABLE parts (id TEXT PRIMARY KEY, data BLOB)")
    for number in range(5000):
        data = b"NAME%04d" % number + chance.randbytes(chance.randint(100, 3000))
        sql.execute("INSERT INTO parts VALUES (?, ?)", (number, data))
        kept.append(number)
        if chance.random() < 0.5:
            sql.execute("DELETE FROM parts WHERE id = ?", (kept.pop(chance.randrange(len(kept))),))

    def stored():
        return {int(n) for one in tmp_path.iterdir() for n in re.findall(rb"NAME(\d{4})", one.read_bytes())}

    assert stored() > set(kept)
    scrub(file)
    assert stored() == set(kept)


def test_a_server_scrubs_its_archive_and_keeps_it_private(tmp_path, serve):
    serve(data_dir=tmp_path / "data")
    file = tmp_path / "data" / SQLITE_FILE
    with closing(sqlite3.connect(file)) as sql:
        eventually(lambda: sql.execute("PRAGMA user_version").fetchone()[0])
        assert [one.name for one in file.parent.glob("archive*") if one.stat().st_mode & 0o077] == []
