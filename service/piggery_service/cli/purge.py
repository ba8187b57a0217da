"""`piggery purge`: removing old finished matches from both stores, with or without a running server."""

import asyncio
import re
from typing import Annotated

import typer

from piggery_service.cli.stores import DatabaseUrl, DataDir, RedisUrl, find_redis, settings_from, with_archive
from piggery_service.common.clock import DAY, HOUR, MINUTE, SECOND
from piggery_service.common.settings import Settings, StartupError

_UNITS = {"s": SECOND, "m": MINUTE, "h": HOUR, "d": DAY}


def _age(text: str) -> int:
    if found := re.fullmatch(r"([0-9]{1,9})([smhd])", text):
        return int(found[1]) * _UNITS[found[2]]
    raise typer.BadParameter("write a whole number and then s, m, h or d, as in 7d.")


def purge(
    older_than: Annotated[
        int,
        typer.Option(parser=_age, metavar="AGE", help="How long ago a match must have ended: 7d, 12h, 30m."),
    ],
    guests: Annotated[
        bool, typer.Option("--guests", help="Also delete every guest who never played.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count what would be deleted.")] = False,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Delete old finished and cancelled matches for good, from Redis and the archive, even if Redis is full.

    Guests who never played, but hoard blocks or tokens, are deleted too.

    It finds the stores as `serve` does, so the same variables apply.
    """
    flags = {"redis_url": redis_url, "database_url": database_url, "data_dir": data_dir}
    with settings_from(**flags) as settings, find_redis(settings) as url:
        typer.echo(asyncio.run(_purge(settings, url, older_than, guests, dry_run)))


async def _purge(settings: Settings, url: str, age: int, all_guests: bool, dry_run: bool) -> str:
    # These imports are here, so that the other commands start without them.
    from piggery_schema.contract.matches import Status
    from piggery_service.common import logs
    from piggery_service.common.refusals import Unavailable
    from piggery_service.migrations.runner import migrate
    from piggery_service.operator.guests import GuestPurge
    from piggery_service.server.handlers import build_service

    logs.set_up(plain=True)
    await migrate(settings, url)
    service = build_service(with_archive(settings), url)
    database = service.archiving.archive.database
    try:
        # Only a server may give Redis its first archive. Here, a mistyped URL would lock the replicas out.
        if await database.may_hold_matches():
            await database.attach()
        elif settings.database_url:
            raise StartupError("This Redis has no archive, so the database is not its own. Check both URLs.")
        before = service.clock.now() - age
        guest_purge = GuestPurge(service.players, service.people_lists)
        guests = await guest_purge.run(before, everyone=all_guests, dry_run=dry_run)
        counts = await service.purge.run(before, dry_run=dry_run)
    except Unavailable:
        raise StartupError("The purge could not finish. It is safe to run it again.") from None
    finally:
        # The removals' follow-up jobs stay in the outbox, and the next server to run does them.
        await service.close()
    done = "Would delete" if dry_run else "Deleted"
    said = f"{done} {counts[Status.FINISHED]} finished and {counts[Status.CANCELLED]} cancelled matches."
    return f"{said} {done} {guests} guests who never played." if guests else said
