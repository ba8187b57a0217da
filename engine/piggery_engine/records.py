"""A match's record: the seed and every move, from which the rules give the whole match again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from piggery_engine.declare import ANY_NUMBER, Term
from piggery_engine.result import Result
from piggery_engine.shapes import Scalar

RECORD_FORMAT = 1
# A record has this format if its match was abandoned. Its last move is then ABANDON.
ABANDONED_RECORD_FORMAT = 2

# The codes of the two moves that are no command of any game.
RESIGN = "RESIGN"
ABANDON = "ABANDON"


class Mover(Term):
    """Who made a move."""

    PLAYER = "PLAYER", "The seat's player."
    BOT = "BOT", "The seat's bot."
    CLOCK = "CLOCK", "The service, for a player whose time ran out."


@dataclass(frozen=True, slots=True)
class Move:
    """One command in a record."""

    seat: Annotated[int, "Whose move it was."]
    code: Annotated[str, "The command's code, `RESIGN`, or `ABANDON`."]
    by: Annotated[Mover, "Who made it."]


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """The fields of a record that a replay needs. Options and set-up are JSON, under their game's key."""

    format: Annotated[int, "The version of this format: 1, or 2 if the match was abandoned."]
    game: Annotated[str, "The game's id."]
    seats: Annotated[int, "The number of seats."]
    options: Annotated[Any, Scalar("json"), "The options."]
    seed: Annotated[str, ANY_NUMBER, "The text from which every shuffle follows."]
    setup: Annotated[Any, Scalar("json"), "The scripted set-up."] = None
    first_seat: Annotated[int, "The seat that began."]
    moves: Annotated[Sequence[Move], ANY_NUMBER, "Every move, in order."]
    result: Annotated[Result | None, "Null before the end."] = None


class RecordError(ValueError):
    """A record can't be opened. The message names the cause."""


class UnreadableRecord(RecordError):
    """What was given is no record that this release can replay."""


class WrongRecord(RecordError):
    """The record disagrees with the rules. The message starts with the place, as in `moves.12: `."""
