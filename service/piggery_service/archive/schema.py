"""Creating and upgrading the archive's tables, and checking that it belongs to this Redis."""

import secrets
import threading

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, func, insert, inspect, select

from piggery_service.archive import tables
from piggery_service.common.settings import StartupError

# Alembic keeps its state in globals, so a process may run only one upgrade at a time.
_ALEMBIC = threading.Lock()
# The number of the PostgreSQL advisory lock under which replicas take turns.
_UPGRADE_LOCK = int.from_bytes(b"piggery")
# `piggery archive move` puts this before the name of each table that it leaves behind.
MOVED = "moved_"
IF_LOST = "If the archive is lost for good, run `piggery archive forget`."


class WrongArchive(StartupError):
    """The database can be reached, but must not be used with this Redis."""


class MovedArchive(WrongArchive):
    """The database was this Redis's archive until `piggery archive move` copied it to another."""


def upgrade(connection: Connection) -> None:
    """Bring the tables up to date in the connection's transaction, so a kill leaves none half made."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "piggery_service.archive:revisions")
    try:
        with _ALEMBIC:
            command.upgrade(config, "head")
    except CommandError:
        raise WrongArchive(
            "The database holds the tables of a newer release, or of another program."
        ) from None


def attach(connection: Connection, redis_id: str, archive_id: str | None) -> str:
    """Prepare the database for this Redis and return its id. `archive_id` is the one that Redis expects."""
    if connection.dialect.name == "sqlite":
        # Python's driver would begin the transaction only at the first INSERT.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(select(func.pg_advisory_xact_lock(_UPGRADE_LOCK)))
    names = set(inspect(connection).get_table_names())
    if MOVED + tables.identity.name in names:
        raise MovedArchive("This archive has moved to PostgreSQL. Set PIGGERY_DATABASE_URL to its new place.")
    found = connection.execute(select(tables.identity)).first() if tables.identity.name in names else None
    if archive_id and not (found and found.archive_id == archive_id):
        raise WrongArchive(
            "This is not the archive of this Redis's matches. Check PIGGERY_DATABASE_URL, or restore it. "
            + IF_LOST
        )
    if found and found.redis_id != redis_id:
        raise WrongArchive(
            "This archive belongs to another Redis. Check PIGGERY_REDIS_URL, or restore that Redis's backup."
        )
    if tables.identity.name not in names and (taken := names & tables.metadata.tables.keys()):
        raise WrongArchive(f"The database already has a table named {min(taken)}. Give the archive its own.")
    upgrade(connection)
    if found:
        return str(found.archive_id)
    archive_id = secrets.token_hex(16)
    connection.execute(insert(tables.identity).values(only_row=1, archive_id=archive_id, redis_id=redis_id))
    return archive_id
