"""Replaying a match's log: which moves were not undone, and the states that they lead to."""

from collections.abc import Iterable
from typing import Any

from piggery_engine import codes
from piggery_engine.deal import deal
from piggery_schema.contract.records import ABANDON, RESIGN
from piggery_service.matches import events
from piggery_service.matches.model import Entry, LoggedMove, StoredMatch


def standing(entries: Iterable[Entry]) -> list[Entry]:
    """The entries with moves that have not been undone."""
    kept: list[Entry] = []
    for entry in entries:
        if entry.moves:
            kept.append(entry)
        elif entry.events and isinstance(undone := entry.events[0], events.Undone):
            while kept and kept[-1].version >= undone.version:
                kept.pop()
    return kept


def first_state(match: StoredMatch) -> Any:
    settings, seats = match.settings, len(match.seats)
    return deal(settings.game, seats, settings.seed, settings.options, settings.setup, settings.first_seat)[0]


def state_after(match: StoredMatch, state: Any, moves: Iterable[LoggedMove]) -> Any:
    game = match.settings.game
    for seat, code, _ in moves:
        if code == RESIGN:
            state = game.resign(state, seat)[0]
        elif code != ABANDON:
            state = game.apply(state, seat, codes.parse(game, code))[0]
    return state
