"""Playing a record again by the rules alone."""

from collections.abc import Mapping
from typing import Any

from piggery_engine.game import AnyGame, Refusal, SetupError
from piggery_engine.match import Match
from piggery_engine.records import (
    ABANDON,
    ABANDONED_RECORD_FORMAT,
    Move,
    Mover,
    Record,
    UnreadableRecord,
    WrongRecord,
)
from piggery_engine.registry import games
from piggery_engine.result import Result
from piggery_engine.saved_records import Source, read_record
from piggery_engine.text import Voice
from piggery_engine.validation import LENIENT, TYPENAME, InvalidValue


def load_record(source: Source, move: int | None = None) -> Match:
    """Open a record at its end, or after its first `move` moves. A negative number counts from the end.

    The source is a dict, JSON as text or bytes, a `pathlib.Path`, or an open file.
    The whole record is checked against the rules, and RecordError names the first fault.
    """
    match = _replay(read_record(source))
    if move is not None:
        length = len(match.moves)
        if not -length <= move <= length:
            raise ValueError(f"The record has {length} moves, so it can't be opened at move {move}.")
        for _ in range(length)[move:]:
            match.undo()
    return match


def describe_result(result: Result | None) -> str:
    """A result in words, with nothing left out."""
    if result is None:
        return "no result yet"
    standings = "; ".join(
        f"seat {s.seat}: rank {s.rank}, score {s.score}, tie-break {s.tie_break}" for s in result.standings
    )
    return f"{result.reason} with winners {list(result.winners)} ({standings})"


def _replay(record: Record) -> Match:
    match = _deal(games()[record.game], record)
    abandoned_at = None
    if record.format == ABANDONED_RECORD_FORMAT:
        if not record.moves or (record.moves[-1].code, record.moves[-1].by) != (ABANDON, Mover.CLOCK):
            raise WrongRecord(f"moves: a record of format {record.format} ends with {ABANDON} by CLOCK.")
        abandoned_at = len(record.moves) - 1
    for index, move in enumerate(record.moves):
        if why := _play(match, move, record.result, abandons=index == abandoned_at):
            raise WrongRecord(f"moves.{index}: seat {move.seat} can't play “{move.code}”. {why}")
    if match.result != record.result:
        replayed, claimed = describe_result(match.result), describe_result(record.result)
        raise WrongRecord(f"result: the moves give {replayed}, but the record has {claimed}.")
    return match


def _deal(game: AnyGame, record: Record) -> Match:
    options = _under_key(game, game.options_type, record.options, "options")
    setup = _under_key(game, game.setup_type, record.setup, "setup")
    if options is None:
        raise UnreadableRecord(f"options.{game.key}: This field is required.")
    if record.seats not in game.seats:
        raise WrongRecord(f"seats: {game.id} takes {game.seats[0]} to {game.seats[-1]}, not {record.seats}.")
    if record.first_seat >= record.seats:
        raise WrongRecord(f"firstSeat: the seats are 0 to {record.seats - 1}, not {record.first_seat}.")
    try:
        return Match(game, record.seats, record.seed, options, setup, record.first_seat)
    except SetupError as error:
        raise WrongRecord(f"setup.{game.key}.{error.path}: {error.detail(Voice('en'))}") from None


def _under_key(game: AnyGame, kind: type, keyed: object, path: str) -> Any:
    """The options or the set-up, if there are any. An unknown field is refused: it could change the rules."""
    if keyed is None:
        return None
    if not isinstance(keyed, Mapping):
        raise UnreadableRecord(f"{path}: This must be an object.")
    for key, value in keyed.items():
        if value is not None and key not in (game.key, TYPENAME):
            raise WrongRecord(f"{path}: the key must be {game.key}, not {key}.")
    given = keyed.get(game.key)
    try:
        return None if given is None else LENIENT.read(kind, given, (path, game.key))
    except InvalidValue as error:
        raise UnreadableRecord(str(error)) from None


def _play(match: Match, move: Move, claimed: Result | None, abandons: bool) -> str | None:
    """Make the move, or say why it can't be made."""
    if match.result:
        return "The game is already over."
    if move.seat >= match.seats:
        return f"The seats are 0 to {match.seats - 1}."
    if move.seat in match.resigned:
        return "That seat has resigned."
    try:
        if abandons:
            # In a record of release 0.2.0, every seat of an abandoned match scores 0.
            standings = claimed.standings if claimed else ()
            match._abandon(move, is_scored=any(one.score or one.tie_break for one in standings))
        else:
            match._play(move.seat, move.code, move.by)
    except Refusal as refusal:
        return f"{refusal.detail(Voice('en'))} ({refusal.code})"
    return None
