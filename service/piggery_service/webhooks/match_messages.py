"""The webhooks about a match."""

from collections.abc import Iterable
from dataclasses import dataclass

from piggery_schema.codecs.writing import write
from piggery_schema.contract.matches import Status
from piggery_service.common.clock import HOUR, SECOND, rfc3339
from piggery_service.matches import events
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.signals import Change, MatchRemoved
from piggery_service.matches.store.writes import expect_unchanged
from piggery_service.storage.unit_of_work import Storage, UnitOfWork
from piggery_service.webhooks.queue import WebhookQueue

_TIME_LOW = "match.time_low"


@dataclass(frozen=True)
class TimeMayBeLow:
    """A scheduled event: check whether the turn is still running, and if so send `match.time_low`."""

    match_id: str


@dataclass
class MatchMessages:
    queue: WebhookQueue
    storage: Storage
    matches: MatchRepository

    def on_change(self, work: UnitOfWork, change: Change) -> None:
        before, match, entry = change
        everybody = range(len(match.seats))
        recipients: dict[str, Iterable[int]] = {}
        if before.state is None and match.state is not None:
            recipients["match.started"] = everybody
        if late := [event.seat or 0 for event in entry.events if type(event) is events.TimedOut]:
            recipients["match.timed_out"] = late
        if match.turn != before.turn:
            recipients["match.your_turn"] = match.humans_to_move
        if match.status is Status.FINISHED and before.status is not Status.FINISHED:
            recipients["match.finished"] = everybody
        for kind, seats in recipients.items():
            self._send(work, match, kind, match.commit, entry.at, seats)
        if match.deadline != before.deadline and _has_long_clock(match) and self.queue.wants(_TIME_LOW):
            if match.deadline:
                work.emit(match.id, TimeMayBeLow(match.id), at=_warning_time(match))
            else:
                work.retract(match.id, TimeMayBeLow(match.id))

    def on_removal(self, work: UnitOfWork, event: MatchRemoved) -> None:
        if event.match.deadline:
            work.retract(event.match.id, TimeMayBeLow(event.match.id))

    async def warn_of_time(self, event: TimeMayBeLow) -> int | None:
        while (match := await self.matches.load_active(event.match_id)) and match.deadline:
            if (now := self.storage.clock.now()) < _warning_time(match):
                return _warning_time(match)
            work = expect_unchanged(self.storage.begin(), match).retract(match.id, event)
            # The message id includes the turn, so a receiver can recognize a second warning as a duplicate.
            self._send(work, match, _TIME_LOW, f"{match.id}-{match.turn}", now, match.humans_to_move)
            if now >= match.deadline or await work.commit():
                break
        return None

    def _send(
        self, work: UnitOfWork, match: StoredMatch, kind: str, unique: str, at: int, seats: Iterable[int]
    ) -> None:
        # Seats without a name are skipped: they are free, or belong to a bot or a deleted player.
        players = list(dict.fromkeys(match.seats[seat].player for seat in seats if match.seats[seat].name))
        if players and self.queue.wants(kind):
            message_id = f"msg_{unique}_{kind.removeprefix('match.')}"
            self.queue.add(work, match.id, message_id, kind, at, match_data(match) | {"playerIds": players})


def match_data(match: StoredMatch) -> dict[str, object]:
    """The fields that every webhook about a match has in its `data`."""
    return {
        "matchId": match.id,
        "game": match.settings.game.id,
        "tag": match.settings.tag,
        "version": match.version,
        "seats": [
            {
                "seat": number,
                "playerId": seat.player,
                "name": seat.name,
                "bot": seat.bot,
                "automated": seat.automated,
            }
            for number, seat in enumerate(match.seats)
        ],
        "deadline": match.deadline and rfc3339(match.deadline),
        "result": (result := match.result) and write(result),
    }


def _has_long_clock(match: StoredMatch) -> bool:
    return (match.settings.turn_seconds or 0) * SECOND >= HOUR


def _warning_time(match: StoredMatch) -> int:
    """The moment when a tenth of the turn's time is left."""
    return (match.deadline or 0) - (match.settings.turn_seconds or 0) * SECOND // 10
