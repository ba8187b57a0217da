"""A match's record as the API gives it. It adds the match's id, names and times to the engine's record."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_engine import records
from piggery_engine.records import ABANDON, ABANDONED_RECORD_FORMAT, RECORD_FORMAT, RESIGN, Move, Mover
from piggery_engine.shapes import Keyed, Scalar
from piggery_schema.contract import by_game

__all__ = ["ABANDON", "ABANDONED_RECORD_FORMAT", "RECORD_FORMAT", "RESIGN", "Move", "Mover", "Record"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Record(records.Record):
    """All that it takes to replay a match, with `piggery verify`."""

    options: Annotated[Keyed, by_game.options, "The options."]
    setup: Annotated[Keyed | None, by_game.setup, "The scripted set-up."] = None
    match_id: Annotated[str | None, Scalar("id"), "The match's id."] = None
    names: Annotated[Sequence[str | None] | None, "Each seat's name; null for a seat without one."] = None
    started_at: Annotated[str | None, Scalar("time"), "When the match started."] = None
    finished_at: Annotated[str | None, Scalar("time"), "When it finished; null before the end."] = None
