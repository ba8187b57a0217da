"""A match's record as the API gives it. It adds the match's id, names and times to the engine's record."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_engine import Level, records
from piggery_engine.declare import ANY_NUMBER
from piggery_engine.records import ABANDON, ABANDONED_RECORD_FORMAT, RECORD_FORMAT, RESIGN, Mover
from piggery_engine.shapes import Keyed, Scalar
from piggery_schema.contract import by_game
from piggery_schema.contract.common import Id, Time

__all__ = ["ABANDON", "ABANDONED_RECORD_FORMAT", "RECORD_FORMAT", "RESIGN", "Move", "Mover", "Record"]


@dataclass(frozen=True, slots=True)
class Move(records.Move):
    """One command in a record."""

    at: Annotated[Time | None, "When it was stored."] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Record(records.Record):
    """All that it takes to replay a match, with `piggery verify`."""

    options: Annotated[Keyed, by_game.options, "The options."]
    setup: Annotated[Keyed | None, by_game.setup, "The scripted set-up."] = None
    moves: Annotated[Sequence[Move], ANY_NUMBER, "Every move, in order."]
    match_id: Annotated[str | None, Scalar("id"), "The match's id."] = None
    names: Annotated[Sequence[str | None] | None, "Each seat's name; null for a seat without one."] = None
    started_at: Annotated[str | None, Scalar("time"), "When the match started."] = None
    finished_at: Annotated[str | None, Scalar("time"), "When it finished; null before the end."] = None
    player_ids: Annotated[
        Sequence[Id | None] | None, "Each seat's player; null for a bot or a deleted player."
    ] = None
    bots: Annotated[Sequence[Level | None] | None, "The level of each seat's bot; null for a person."] = None
    rated: Annotated[bool | None, "Whether it was created as a rated match."] = None
    turn_seconds: Annotated[int | None, "The time for each turn; null for no clock."] = None
    tag: Annotated[str | None, "The operator's label, if the operator arranged the match."] = None
