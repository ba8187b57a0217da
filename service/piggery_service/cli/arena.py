"""`piggery arena`: bots play each other, with no server."""

import gc
import inspect
import os
import signal
import sys
import time
import traceback
from collections.abc import Sequence
from dataclasses import fields
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any, NamedTuple, NoReturn, get_type_hints

import typer
from pydantic import ValidationError

from piggery_engine import Bot, Level, Refusal, registry
from piggery_engine.bots.custom import as_bot
from piggery_engine.bots.general import baseline
from piggery_engine.bots.turn import bot_for, whole_turn
from piggery_engine.deal import deal
from piggery_engine.declare import camel
from piggery_engine.game import AnyGame
from piggery_engine.snapshot import adapter
from piggery_engine.validation import LENIENT, InvalidValue

RANDOM = "RANDOM"
PLAYERS = (RANDOM, *Level)


class PlayerResult(NamedTuple):
    """How one player did in one game."""

    win: float  # 1 for a win, divided by the number of winners.
    score: int
    turns: int
    seconds: float  # CPU time for all of its turns.
    slowest: float  # CPU time for its slowest turn.


class BotFailed(Exception):
    """A bot raised an error or played an illegal command. It holds only text, so it can be pickled."""


def arena(
    game: Annotated[str, typer.Argument(help="The game's id.")],
    levels: Annotated[
        list[str],
        typer.Argument(help=f"One for each seat: {', '.join(PLAYERS)}, or your own bot as module:function."),
    ],
    games: Annotated[int, typer.Option(help="How many games to play.")] = 200,
    seed: Annotated[str, typer.Option(help="The same seed gives the same games.")] = "arena",
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="One of the game's options; repeatable.")
    ] = None,
    processes: Annotated[int | None, typer.Option(help="By default, one for each core.")] = None,
) -> None:
    """Play bots against each other, with seats rotated, and print their win rates."""
    try:
        rules = registry.games().get(game)
    except registry.BrokenGame as error:
        _usage_error(str(error))
    if rules is None:
        _usage_error(f"There is no game {game!r}. Choose from: {', '.join(registry.games())}.")
    levels = [_checked_player(level) for level in levels]
    if len(levels) not in rules.seats:
        _usage_error(
            f"Give one level for each of {rules.seats[0]} to {rules.seats[-1]} seats, not {len(levels)}."
        )
    for flag, number in ("--games", games), ("--processes", processes):
        if number is not None and number < 1:
            _usage_error(f"{flag} must be at least 1, not {number}.")
    if any("\ud800" <= character <= "\udfff" for character in seed):
        _usage_error("--seed is not valid UTF-8.")
    play = partial(play_game, game, levels, _options(rules, option or []), seed)
    workers = min(processes or _cores(), games)
    # The pool is started before the progress bar, because forking is unsafe once the bar's thread runs.
    with Pool(workers, _prepare_worker) as pool:
        # Imported here, since its libraries would slow the start of every other command.
        from piggery_service.cli import arena_report

        try:
            played = arena_report.with_progress(pool.imap(play, range(games)), games)
        except BotFailed as failure:
            typer.echo(failure, err=True)
            raise typer.Exit(1) from None
    arena_report.print_table(levels, played)


def play_game(
    game_id: str, levels: Sequence[str], options: object, seed: str, number: int
) -> list[PlayerResult]:
    """Play one game, and return each player's result.

    Players move one seat along with every game, and seat 0 always starts.
    """
    game, seats, seed = registry.games()[game_id], len(levels), f"{seed} {number}"
    seated = [levels[(seat - number) % seats] for seat in range(seats)]
    bots = [_bot(game, level) for level in seated]
    times: list[list[float]] = [[] for _ in seated]
    state, _ = deal(game, seats, seed, options, first_seat=0)
    while (result := game.result(state)) is None:
        seat, began = game.to_move(state)[0], time.process_time()
        try:
            state, _ = whole_turn(game, bots[seat], state, seat, options, seed)
        except (Exception, SystemExit) as error:
            where = (
                f"{seated[seat]}, at seat {seat} in turn {game.turn(state)} of the game with seed {seed!r}"
            )
            if isinstance(error, Refusal):
                raise BotFailed(f"{where}, played an illegal command. {error}") from None
            raise BotFailed(f"{where}, failed:\n{traceback.format_exc().rstrip()}") from None
        times[seat].append(time.process_time() - began)
    gc.collect(0)
    results = {}
    for standing in result.standings:
        win, spent = (standing.rank == 1) / len(result.winners), times[standing.seat]
        results[standing.seat] = PlayerResult(
            win, standing.score, len(spent), sum(spent), max(spent, default=0)
        )
    return [results[(player + number) % seats] for player in range(seats)]


def _checked_player(name: str) -> str:
    """Return a level in capitals, or a user's `module:function` once it is known to load. Otherwise exit."""
    if name.upper() in PLAYERS:
        return name.upper()
    if ":" not in name:
        _usage_error(
            f"There is no level {name!r}. Choose from: {', '.join(PLAYERS)}. Or give module:function."
        )
    try:
        function = _load_function(name)
    except Exception as error:
        _usage_error(f"The bot {name} can't be loaded. {type(error).__name__}: {error}")
    try:
        inspect.signature(function).bind("sight", "chance")
    except (TypeError, ValueError):
        _usage_error(f"The bot {name} must be a function of two arguments: the sight and a chance.")
    return name


def _bot(game: AnyGame, name: str) -> Bot[Any, Any]:
    if name == RANDOM:
        return baseline(game)
    return bot_for(game, Level(name)) if name in PLAYERS else as_bot(_load_function(name))


def _load_function(name: str) -> Any:
    """Find `module:function`, looking in the current folder first, or `folder/file.py:function`."""
    module, _, function = name.rpartition(":")
    folder = Path.cwd()
    if module.endswith(".py"):
        folder, module = folder / Path(module).parent, Path(module).stem
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    return resolve_name(f"{module}:{function}")


def _options(game: AnyGame, settings: Sequence[str]) -> object:
    """Build the game's options from `--option NAME=VALUE` flags, or exit with the first fault."""
    names = {camel(field.name): field.name for field in fields(game.options_type)}
    hints = get_type_hints(game.options_type)
    values: dict[str, Any] = {}
    for setting in settings:
        name, equals, text = setting.partition("=")
        if not equals:
            _usage_error(f"Write an option as NAME=VALUE, not {setting!r}.")
        if name not in names:
            _usage_error(f"{game.id} has no option {name!r}. It has: {', '.join(names) or 'none'}.")
        try:
            values[name] = adapter(hints[names[name]]).validate_python(text)
        except ValidationError as error:
            _usage_error(f"{name} can't be {text!r}. {error.errors()[0]['msg']}.")
    try:
        return LENIENT.read(game.options_type, values)
    except InvalidValue as error:
        _usage_error(str(error))


def _prepare_worker() -> None:
    # Workers ignore Ctrl-C, since the parent process handles it and stops them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Garbage is collected between games, or a long collection would count as some bot's slowest turn.
    gc.disable()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _usage_error(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(2)
