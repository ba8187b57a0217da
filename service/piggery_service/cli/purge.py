"""`piggery purge`: removing old finished matches straight from Redis, with or without a running server."""

import asyncio
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from piggery_service.common.clock import DAY, HOUR, MINUTE, SECOND
from piggery_service.common.settings import Settings, StartupError, load_settings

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
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count the matches.")] = False,
    redis_url: Annotated[
        str | None, typer.Option(help="The service's Redis.", show_default="the embedded Redis")
    ] = None,
    data_dir: Annotated[
        Path | None,
        typer.Option(help="Where the embedded Redis keeps its data.", show_default="the user's data folder"),
    ] = None,
) -> None:
    """Delete old finished and cancelled matches for good. It works on a full Redis too.

    It finds Redis as `serve` does, so PIGGERY_REDIS_URL and PIGGERY_DATA_DIR apply.
    """
    flags = {"redis_url": redis_url, "data_dir": data_dir}
    try:
        settings = load_settings({name: value for name, value in flags.items() if value is not None})
        # Otherwise a URL in the environment would silently override --data-dir, and purge another Redis.
        if data_dir and settings.redis_url:
            raise StartupError("Give --data-dir or a Redis URL, not both. PIGGERY_REDIS_URL counts too.")
        with _find_redis(settings) as url:
            typer.echo(asyncio.run(_purge(settings, url, older_than, dry_run)))
    except StartupError as error:
        typer.echo(f"piggery: {error}", err=True)
        raise typer.Exit(1) from None


@contextmanager
def _find_redis(settings: Settings) -> Iterator[str]:
    """Yield the URL of the configured Redis, or of the embedded one, which is started if it isn't running."""
    # These imports are here, so that the other commands start without them.
    from piggery_service.storage.embedded.durable import embedded_redis
    from piggery_service.storage.embedded.process import send

    folder = settings.data_dir.expanduser()
    if settings.redis_url:
        yield settings.redis_url.get_secret_value()
    elif send(socket := Path(os.path.realpath(folder / "redis.sock")), "PING"):
        yield f"unix://{socket}"
    elif os.access(folder / "appendonlydir", os.F_OK):
        with embedded_redis(folder) as url:
            yield url
    else:
        raise StartupError(f"There are no games in {folder}. Give --data-dir or --redis-url.")


async def _purge(settings: Settings, url: str, age: int, dry_run: bool) -> str:
    from piggery_schema.contract.matches import Status
    from piggery_service.common import logs
    from piggery_service.common.refusals import Unavailable
    from piggery_service.migrations.runner import migrate
    from piggery_service.server.handlers import build_service

    logs.set_up(plain=True)
    await migrate(settings, url)
    service = build_service(settings, url)
    try:
        counts = await service.purge.run(service.clock.now() - age, dry_run=dry_run)
    except Unavailable:
        raise StartupError("The purge could not finish. It is safe to run it again.") from None
    finally:
        # The removals' follow-up jobs stay in the outbox, and the next server to run does them.
        await service.close()
    done = "Would delete" if dry_run else "Deleted"
    return f"{done} {counts[Status.FINISHED]} finished and {counts[Status.CANCELLED]} cancelled matches."
