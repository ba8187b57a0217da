"""The webhooks about a match."""

from collections.abc import Iterable
from dataclasses import dataclass

from piggery_schema.codecs.writing import write
from piggery_schema.contract.matches import Status
from piggery_service.common.clock import HOUR, SECOND, rfc3339
from piggery_service.matches import events
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository, expect_unchanged
from piggery_service.matches.signals import Change, MatchRemoved
from piggery_service.storage.unit_of_work import Storage, UnitOfWork
from piggery_service.webhooks.queue import WebhookQueue

_TIME_LOW = "match.time_low"


@dataclass(frozen=True)
class TimeMayBeLow:
    match_id: str


@dataclass
class MatchMessages:
    queue: WebhookQueue
    storage: Storage
    matches: MatchRepository

    def on_change(self, work: UnitOfWork, change: Change) -> None:
        before, match, entry = change
        everybody = range(len(match.seats))
        seats_told: dict[str, Iterable[int]] = {}
        if before.state is None and match.state is not None:
            seats_told["match.started"] = everybody
        if late := [event.seat or 0 for event in entry.events if type(event) is events.TimedOut]:
            seats_told["match.timed_out"] = late
        if match.turn != before.turn:
            seats_told["match.your_turn"] = match.humans_to_move
        if match.status is Status.FINISHED and before.status is not Status.FINISHED:
            seats_told["match.finished"] = everybody
        for kind, seats in seats_told.items():
            self._send(work, match, kind, match.commit, entry.at, seats)
        if match.deadline != before.deadline and _has_long_clock(match) and self.queue.wants(_TIME_LOW):
            if match.deadline:
                work.emit(match.id, TimeMayBeLow(match.id), at=_low_at(match))
            else:
                work.retract(match.id, TimeMayBeLow(match.id))

    def on_removal(self, work: UnitOfWork, event: MatchRemoved) -> None:
        if event.match.deadline:
            work.retract(event.match.id, TimeMayBeLow(event.match.id))

    async def warn_of_time(self, event: TimeMayBeLow) -> int | None:
        while (match := await self.matches.load(event.match_id)) and match.deadline:
            if (now := self.storage.clock.now()) < _low_at(match):
                return _low_at(match)
            work = expect_unchanged(self.storage.begin(), match).retract(match.id, event)
            # The id names the turn, so a receiver can tell a second warning of it as a repeat.
            self._send(work, match, _TIME_LOW, f"{match.id}-{match.turn}", now, match.humans_to_move)
            if now >= match.deadline or await work.commit():
                break
        return None

    def _send(
        self, work: UnitOfWork, match: StoredMatch, kind: str, name: str, at: int, seats: Iterable[int]
    ) -> None:
        # A seat with a player but no name is a deleted player's.
        players = list(dict.fromkeys(match.seats[seat].player for seat in seats if match.seats[seat].name))
        if players and self.queue.wants(kind):
            message_id = f"msg_{name}_{kind.removeprefix('match.')}"
            self.queue.add(work, match.id, message_id, kind, at, about(match) | {"playerIds": players})


def about(match: StoredMatch) -> dict[str, object]:
    """What every message about a match holds."""
    return {
        "matchId": match.id,
        "game": match.settings.game.id,
        "version": match.version,
        "seats": [
            {"seat": number, "playerId": seat.player, "name": seat.name, "bot": seat.bot}
            for number, seat in enumerate(match.seats)
        ],
        "deadline": match.deadline and rfc3339(match.deadline),
        "result": (result := match.result) and write(result),
    }


def _has_long_clock(match: StoredMatch) -> bool:
    return (match.settings.turn_seconds or 0) * SECOND >= HOUR


def _low_at(match: StoredMatch) -> int:
    """When a tenth of the turn's time is left."""
    return (match.deadline or 0) - (match.settings.turn_seconds or 0) * SECOND // 10
