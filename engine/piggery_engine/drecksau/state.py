"""A game in progress. This is the stored format: add a field only at the end, with a default."""

from typing import NamedTuple

from piggery_engine.result import Reason


class State(NamedTuple):
    yards: tuple[tuple[int, ...], ...]  # each seat's pigs; none once it has resigned
    hands: tuple[str, ...]  # sorted
    pile: str  # top card first
    discards: str  # oldest first
    mover: int
    turns: int  # commands played
    turn: int  # also grows when the mover resigns
    key: str  # of the reshuffles
    ending: Reason | None = None
