"""The `piggery` command and its `serve` subcommand."""

import gc
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import typer

from piggery_service.cli.archive import archive
from piggery_service.cli.arena import arena
from piggery_service.cli.backup import backup, restore
from piggery_service.cli.purge import purge
from piggery_service.cli.verify import verify
from piggery_service.common.settings import StartupError, load_settings

app = typer.Typer(
    help="A game-state service for the board games Happy Pigs and Drecksau.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"piggery {version('piggery')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


@app.command()
def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="The port; 0 takes a free one.", show_default="8000")
    ] = None,
    workers: Annotated[int | None, typer.Option(help="Processes that serve.", show_default="1")] = None,
    redis_url: Annotated[
        str | None,
        typer.Option(help="A Redis, a node of a Cluster, or Sentinels.", show_default="an embedded Redis"),
    ] = None,
    database_url: Annotated[
        str | None,
        typer.Option(
            help="The archive: PostgreSQL or SQLite.", show_default="SQLite beside the embedded Redis"
        ),
    ] = None,
    data_dir: Annotated[
        Path | None,
        typer.Option(help="Where the embedded Redis keeps its data.", show_default="the user's data folder"),
    ] = None,
    ready_file: Annotated[
        Path | None, typer.Option(help="A file to write the URL to, once the server answers.")
    ] = None,
    test_mode: Annotated[
        bool | None,
        typer.Option(
            "--test-mode",
            help="Fixed tokens, a clock that moves when told, reset and faults. Not for production.",
        ),
    ] = None,
) -> None:
    """Run the service. Each flag is also a variable, such as PIGGERY_PORT, and so are further settings."""
    flags: dict[str, Any] = {name: value for name, value in locals().items() if value is not None}
    try:
        settings = load_settings(flags)
        # Start-up makes many objects and almost no garbage, so garbage collection is put off.
        # Each worker lowers the threshold again once it is ready.
        gc.set_threshold(1_000_000)
        # The server is imported here, so that other commands and bot processes don't load the web stack.
        from piggery_service.server import supervisor

        supervisor.serve(settings)
    except StartupError as error:
        typer.echo(f"piggery: {error}", err=True)
        raise typer.Exit(1) from None


app.command()(backup)
app.command()(restore)
app.add_typer(archive, name="archive")
app.command()(purge)
app.command()(verify)
app.command()(arena)


def main() -> None:
    app()
