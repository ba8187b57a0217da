"""Noticing that a player who waits in a quick match has gone away.

A waiting player's record says when they last made a request, and in which quick matches they wait.
Authentication reads it along with the token, so the requests of all other players cost nothing more.
"""

from dataclasses import dataclass

import orjson

from piggery_service.common.clock import DAY, SECOND, Clock
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.lobby.quick_queues import is_queued
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.signals import Change, MatchRemoved
from piggery_service.players.authentication import Authenticator
from piggery_service.players.store import Player, PlayerStore
from piggery_service.storage.outages import Outages
from piggery_service.storage.unit_of_work import UnitOfWork

ABSENT_AFTER = 30 * SECOND
_NOTED_EVERY = SECOND


@dataclass(frozen=True)
class WaitEnded:
    player_id: str
    match_id: str


def _read_waits(player: Player) -> tuple[int, list[str]]:
    """When the player was last seen, and the matches' ids, which are stored as a list or as a dict's keys."""
    seen_at, match_ids = orjson.loads(player.waits or b"[0,[]]")
    return seen_at, list(match_ids)


def _waiters(match: StoredMatch | None) -> set[str]:
    """The players who must stay online to keep their seats. With a day for each turn, nobody has to."""
    if match and is_queued(match):
        return set(match.humans) if (match.settings.turn_seconds or 0) * SECOND < DAY else set()
    return set()


@dataclass
class Presence:
    players: PlayerStore
    matches: MatchRepository
    changes: MatchChanges
    authenticator: Authenticator
    clock: Clock
    outages: Outages

    def __post_init__(self) -> None:
        self.authenticator.on_waiter = self._note_request

    @retry_on_conflict
    async def begin(self, player_id: str, match: StoredMatch) -> None:
        """If the player has sat down to wait in a quick match, note their requests from now on."""
        if player_id in _waiters(match) and (player := await self.players.load(player_id)):
            if not await self._write(player, self.clock.now(), sorted({*_read_waits(player)[1], match.id})):
                raise Conflict
            # The wait may have ended before it was stored.
            await self.end(WaitEnded(player_id, match.id))

    async def is_absent(self, player_id: str, match: StoredMatch) -> bool:
        if player_id not in _waiters(match):
            return False
        if (player := await self.players.load(player_id)) is None:
            return True
        seen_at, match_ids = _read_waits(player)
        if match.id not in match_ids:
            # The seat was taken just now, or the request that took it was cut off before `begin`.
            seen_at = match.changed_at
        now = self.clock.now()
        if now - seen_at < ABSENT_AFTER or await self.players.has_stream(player_id):
            return False
        # No request could be noted while the service was down, so that time doesn't count as absence.
        downtime = sum(end - start for start, end in await self.outages.between(player_id, seen_at, now))
        return now - seen_at - downtime >= ABSENT_AFTER

    async def unseat_absent(self, draft: Draft, player_ids: set[str]) -> None:
        for player_id in sorted(player_ids):
            if await self.is_absent(player_id, draft.match):
                draft.leave(player_id)

    def on_change(self, work: UnitOfWork, change: Change) -> None:
        for player_id in sorted(_waiters(change.before) - _waiters(change.after)):
            work.emit(change.after.id, WaitEnded(player_id, change.after.id))

    def on_removal(self, work: UnitOfWork, event: MatchRemoved) -> None:
        for player_id in sorted(_waiters(event.match)):
            work.emit(event.match.id, WaitEnded(player_id, event.match.id))

    @retry_on_conflict
    async def end(self, event: WaitEnded) -> None:
        """Forget the waits that are over. Each match is read, since the player may have sat down again."""
        if (player := await self.players.load(event.player_id)) and player.waits:
            seen_at, ids = _read_waits(player)
            waiting = [
                one for one in ids if player.id in _waiters(await self.matches.load_active_if_readable(one))
            ]
            if not await self._write(player, seen_at, waiting):
                raise Conflict

    async def _note_request(self, player: Player) -> None:
        (seen_at, match_ids), now = _read_waits(player), self.clock.now()

        async def leave_if_absent(attempt: Attempt) -> None:
            await self.unseat_absent(attempt, {player.id})
            attempt.waits_for_handlers = True

        if now - seen_at >= ABSENT_AFTER:
            # A player who comes back may be doing anything else, so a seat that has lapsed must not revive.
            for match_id in match_ids:
                await self.changes.change_if_there(match_id, leave_if_absent)
        if now - seen_at >= _NOTED_EVERY:
            # If this write fails, the wait has ended, or another request has noted the player meanwhile.
            await self._write(player, now, match_ids)

    async def _write(self, player: Player, seen_at: int, match_ids: list[str]) -> bool:
        waits = orjson.dumps((seen_at, match_ids)) if match_ids else None
        return await self.players.replace_waits(player, waits)
