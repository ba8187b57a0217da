"""`piggery archive`: moving the archive to PostgreSQL, and going on without one that is lost."""

import asyncio
from typing import Annotated

import typer

from piggery_service.cli.stores import (
    DatabaseUrl,
    DataDir,
    RedisUrl,
    find_archive,
    find_redis,
    settings_from,
    with_archive,
)
from piggery_service.common.settings import Settings, StartupError

archive = typer.Typer(help="Move the archive to PostgreSQL, or give up a lost one.", no_args_is_help=True)


@archive.command()
def move(
    to: Annotated[str, typer.Option(metavar="URL", help="An empty PostgreSQL database.")],
    database_url: DatabaseUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Copy the SQLite archive into PostgreSQL. No server can use the SQLite file afterwards."""
    # The service's modules are imported here, so that the other commands start without them.
    from piggery_service.archive import copying

    with settings_from(database_url=database_url, data_dir=data_dir) as settings:
        source = find_archive(settings)
        if not (source and (file := copying.sqlite_file(source))):
            raise StartupError(
                "There is no SQLite archive to move. Name it with --data-dir or --database-url."
            )
        count = copying.move(source, to)
    typer.echo(f"Moved {count} matches. Restart with the new PIGGERY_DATABASE_URL, and then delete {file}.")


@archive.command()
def forget(
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
    data_dir: DataDir = None,
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False,
) -> None:
    """Let Redis go on without an archive that is lost for good. Stop every replica first."""
    flags = {"redis_url": redis_url, "database_url": database_url, "data_dir": data_dir}
    with settings_from(**flags) as settings, find_redis(settings) as url:
        if not yes:
            typer.confirm("Every match that only the archive holds will be gone. Forget it?", abort=True)
        asyncio.run(_forget(with_archive(settings), url))
    typer.echo("Redis has forgotten its archive. Start the service with an empty database, or with none.")


async def _forget(settings: Settings, url: str) -> None:
    from piggery_service.archive.database import IDENTITY, ArchiveUnavailable
    from piggery_service.archive.schema import MovedArchive, WrongArchive
    from piggery_service.common.refusals import Unavailable
    from piggery_service.server.handlers import build_service

    service = build_service(settings, url)
    database = service.archiving.archive.database
    try:
        if not await database.may_hold_matches():
            raise StartupError("This Redis has no archive to forget.")
        try:
            await database.attach()
        except MovedArchive:
            raise
        except (WrongArchive, ArchiveUnavailable):
            await service.archiving.storage.redis.call("HDEL", IDENTITY, "archive")
        else:
            raise StartupError("The archive is not lost: it answers, and belongs to this Redis.")
    except Unavailable:
        raise StartupError("Redis is unavailable. Check its URL, and run this again.") from None
    finally:
        await service.close()
