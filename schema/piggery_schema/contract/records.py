"""A match's record as the API gives it. The engine has its parts, and replays it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_engine import Between, Result
from piggery_engine.declare import MAX_INT
from piggery_engine.records import ABANDON, ABANDONED_RECORD_FORMAT, RECORD_FORMAT, RESIGN, Move, Mover
from piggery_engine.shapes import Keyed, Scalar
from piggery_schema.contract import by_game

__all__ = ["ABANDON", "ABANDONED_RECORD_FORMAT", "RECORD_FORMAT", "RESIGN", "Move", "Mover", "Record"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """All that it takes to replay a match, with `piggery verify`."""

    format: Annotated[int, "The version of this format: 1, or 2 if the match was abandoned."]
    game: Annotated[str, "The game's id."]
    seats: Annotated[int, "The number of seats."]
    options: Annotated[Keyed, by_game.options, "The options."]
    seed: Annotated[str, "The text from which every shuffle follows."]
    setup: Annotated[Keyed | None, by_game.setup, "The scripted set-up."] = None
    first_seat: Annotated[int, "The seat that began."]
    moves: Annotated[Sequence[Move], Between(0, MAX_INT), "Every move, in order."]
    result: Annotated[Result | None, "Null before the end."] = None
    match_id: Annotated[str | None, Scalar("id"), "The match's id."] = None
    names: Annotated[Sequence[str | None] | None, "Each seat's name; null for a seat without one."] = None
    started_at: Annotated[str | None, Scalar("time"), "When the match started."] = None
    finished_at: Annotated[str | None, Scalar("time"), "When it finished; null before the end."] = None
