"""One SQLAlchemy engine factory for SQLite and PostgreSQL."""

from math import ceil
from pathlib import Path
from sqlite3 import Connection as SqliteConnection

import orjson
from pydantic import SecretStr
from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from piggery_service.common.settings import Settings, StartupError

CONNECTIONS = 8
SQLITE_FILE = "archive.sqlite3"

_SQLITE_PRAGMAS = (
    # A match's rows fill most of the default 4 KB page, and the rest of each would be wasted.
    "page_size = 16384",
    # Readers then never wait for a writer.
    "journal_mode = WAL",
    # A match leaves Redis once its copy is committed, so the commit must be on disk.
    "synchronous = FULL",
    # Erased names must not stay in free pages.
    "secure_delete = ON",
)


def with_sqlite_in(folder: Path, settings: Settings) -> Settings:
    """The settings, with an archive in this folder unless they name one."""
    url = URL.create("sqlite", database=str(folder.expanduser().absolute() / SQLITE_FILE))
    return settings.model_copy(update={"database_url": settings.database_url or SecretStr(str(url))})


def parse_url(text: str) -> URL:
    """The URL with the service's own driver. An error never quotes it, since it may hold a password."""
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        url = URL.create("")
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise StartupError("The database URL must be postgresql://user:password@host/name or sqlite:///path.")


def open_engine(text: str, timeout: float) -> Engine:
    """An engine on which nothing waits much longer than `timeout` seconds. It connects at its first use."""
    url = parse_url(text)
    is_sqlite = url.drivername == "sqlite"
    # libpq's own limits end the attempts that would otherwise hold a connection for minutes.
    limits = {
        "connect_timeout": ceil(timeout),
        "tcp_user_timeout": ceil(timeout * 1000),
        "keepalives_idle": 5,
    }
    engine = create_engine(
        url,
        connect_args={"timeout": timeout} if is_sqlite else limits | dict(url.query),
        pool_size=CONNECTIONS,
        max_overflow=0,
        pool_timeout=timeout,
        pool_pre_ping=not is_sqlite,
        hide_parameters=True,
        json_serializer=lambda value: orjson.dumps(value).decode(),
    )
    if is_sqlite:
        event.listen(engine, "connect", _set_pragmas)
    return engine


def _set_pragmas(connection: SqliteConnection, _: object) -> None:
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
