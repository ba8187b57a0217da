"""`piggery backup` and `piggery restore`, for the embedded stores. All messages go to standard error."""

import signal
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from piggery_service.cli.stores import DatabaseUrl, DataDir, find_redis, settings_from
from piggery_service.common.settings import Settings, StartupError

_PIPE = Path("-")


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write, or - for standard output.")],
    data_dir: DataDir = None,
    database_url: DatabaseUrl = None,
    redis_only: Annotated[
        bool, typer.Option("--redis-only", help="Leave out the archive, to save it with pg_dump afterwards.")
    ] = False,
) -> None:
    """Save the embedded Redis and its SQLite archive in one file, whether or not a server is running."""
    # These imports are here, so that the other commands start without them.
    from piggery_service.archive.engine import with_sqlite_in
    from piggery_service.backups.saving import save

    with settings_from(data_dir=data_dir, database_url=database_url) as settings:
        _prepare(settings)
        target = None if file == _PIPE else file.expanduser().resolve()
        if target is None and sys.stdout.isatty():
            raise StartupError(
                "A backup can't go to a terminal. Redirect it, and run `docker exec` without -t."
            )
        if target and not target.parent.is_dir():
            raise StartupError(f"There is no folder {target.parent}.")
        archive = None if redis_only else with_sqlite_in(settings.data_dir, settings).database_url
        with find_redis(settings) as url:
            has_archive = save(url, archive.get_secret_value() if archive else None, target)
    saved = "Redis and the archive" if has_archive else "Redis, with no archive,"
    typer.echo(f"Saved {saved} to {target or 'standard output'}.", err=True)


def restore(
    file: Annotated[Path, typer.Argument(help="A backup or an RDB snapshot, or - for standard input.")],
    data_dir: DataDir = None,
) -> None:
    """Fill an empty or missing data folder from a backup."""
    from piggery_service.backups import restoring

    with settings_from(data_dir=data_dir) as settings:
        _prepare(settings)
        folder = settings.data_dir.expanduser().absolute()
        with nullcontext(sys.stdin.buffer) if file == _PIPE else file.expanduser().open("rb") as source:
            is_whole = restoring.restore(source, folder)
    typer.echo(f"Restored into {folder}.", err=True)
    if not is_whole:
        typer.echo(
            "The backup lacks this Redis's archive. Restore that too, and set PIGGERY_DATABASE_URL.", err=True
        )


def _prepare(settings: Settings) -> None:
    if settings.redis_url:
        raise StartupError(
            "This command is for the embedded Redis, but PIGGERY_REDIS_URL is set. See docs/backups.md."
        )
    # SIGTERM then unwinds the command as Ctrl-C does, which removes its unfinished files.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
