"""How the commands that work on stored data find it: as `serve` does, whether or not a server is running.

The service's modules are imported inside the functions, so that the other commands start without them.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import SecretStr

from piggery_service.common.settings import Settings, StartupError, load_settings

RedisUrl = Annotated[str | None, typer.Option(help="The service's Redis.", show_default="the embedded Redis")]
DatabaseUrl = Annotated[
    str | None, typer.Option(help="The service's archive.", show_default="SQLite beside the embedded Redis")
]
DataDir = Annotated[
    Path | None,
    typer.Option(help="The folder of the embedded stores.", show_default="the user's data folder"),
]


@contextmanager
def settings_from(**flags: Any) -> Iterator[Settings]:
    """Give the settings. A refusal or a file error in the block ends the command with one line."""
    try:
        settings = load_settings({name: value for name, value in flags.items() if value is not None})
        # Otherwise a URL in the environment would silently override --data-dir, and name another Redis.
        if flags.get("data_dir") and settings.redis_url:
            raise StartupError("Give --data-dir or a Redis URL, not both. PIGGERY_REDIS_URL counts too.")
        yield settings
    except (StartupError, OSError) as error:
        typer.echo(f"piggery: {error}", err=True)
        raise typer.Exit(1) from None


@contextmanager
def find_redis(settings: Settings) -> Iterator[str]:
    """Yield the URL of the configured Redis, or of the embedded one, which is started if it isn't running."""
    from piggery_service.storage.embedded import snapshot
    from piggery_service.storage.embedded.durable import embedded_redis
    from piggery_service.storage.embedded.process import send

    folder = settings.data_dir.expanduser()
    if settings.redis_url:
        yield settings.redis_url.get_secret_value()
    elif send(socket := Path(os.path.realpath(folder / "redis.sock")), "PING"):
        yield f"unix://{socket}"
    elif (folder / snapshot.DATA).exists() or (folder / snapshot.SEED).exists():
        with embedded_redis(folder) as url:
            yield url
    else:
        raise StartupError(f"There are no games in {folder}. Give the same stores as to `piggery serve`.")


def find_archive(settings: Settings) -> str | None:
    """The URL of the configured archive, or of the SQLite file beside the embedded Redis if there is one."""
    from piggery_service.archive.engine import SQLITE_FILE, with_sqlite_in

    if not settings.redis_url and (settings.data_dir.expanduser() / SQLITE_FILE).exists():
        settings = with_sqlite_in(settings.data_dir, settings)
    return settings.database_url.get_secret_value() if settings.database_url else None


def with_archive(settings: Settings) -> Settings:
    url = find_archive(settings)
    return settings.model_copy(update={"database_url": url and SecretStr(url)})
