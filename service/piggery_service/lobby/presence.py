"""Whether those who wait in a quick match are still there.

Only a waiting player has the field `waits` in their hash. It is read with their token, so the requests of
all other players cost nothing more.
"""

from dataclasses import dataclass
from typing import NamedTuple

import orjson

from piggery_schema.contract.matches import Status
from piggery_service.common.clock import DAY, SECOND
from piggery_service.common.settings import Settings
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.signals import Change, MatchRemoved
from piggery_service.players.authentication import Authenticator
from piggery_service.players.store import PLAYER, Player, PlayerStore
from piggery_service.storage.unit_of_work import Storage, UnitOfWork

ABSENT_AFTER = 30 * SECOND
_NOTED_EVERY = SECOND
_FIELD = "waits"


@dataclass(frozen=True)
class WaitEnded:
    player_id: str
    match_id: str


class _Waits(NamedTuple):
    seen_at: int
    # The ids of the quick matches, each with whether the player's request named a clock.
    matches: dict[str, bool]


def _read(player: Player) -> _Waits:
    return _Waits(*orjson.loads(player.waits)[:2]) if player.waits else _Waits(0, {})


def _needs_presence(match: StoredMatch) -> bool:
    """Nobody stays online to wait for a match with a day for each turn."""
    slow = (match.settings.turn_seconds or 0) * SECOND >= DAY
    return match.settings.quick and match.status is Status.WAITING and not slow


@dataclass
class Presence:
    storage: Storage
    players: PlayerStore
    matches: MatchRepository
    authenticator: Authenticator
    settings: Settings

    def __post_init__(self) -> None:
        self.authenticator.on_waiter = self._note

    async def begin(self, player_id: str, match: StoredMatch, named_clock: bool) -> None:
        """If the player has sat down to wait in a quick match, note their requests from now on."""
        while _needs_presence(match) and (player := await self.players.load(player_id)):
            waits = _Waits(self.storage.clock.now(), _read(player).matches | {match.id: named_clock})
            if await self._write(player, waits):
                # The wait may have ended before it was stored.
                return await self.end(WaitEnded(player_id, match.id))
        return None

    async def is_absent(self, player_id: str, match: StoredMatch) -> bool:
        if not _needs_presence(match):
            return False
        if (player := await self.players.load(player_id)) is None:
            return True
        waits = _read(player)
        if match.id not in waits.matches:
            # The seat was taken just now, or through release 0.1.0, so the player's requests aren't noted.
            return False
        if self.settings.webhook_url and not waits.matches[match.id]:
            # An app that was written for 0.1.0 may be closed, and waiting for a push message.
            return False
        silent = self.storage.clock.now() - waits.seen_at >= ABSENT_AFTER
        return silent and not await self._has_reader(player_id)

    async def _has_reader(self, player_id: str) -> bool:
        """Each open poll or stream listens on its player's channel, to hear of a revoked token."""
        redis = self.storage.redis
        # Without pub/sub, readers check their tokens twice a second, which is noted like any request.
        return redis.has_pubsub and bool(await redis.call("SPUBLISH", PLAYER.key(player_id), ""))

    def on_change(self, work: UnitOfWork, change: Change) -> None:
        before, match, _ = change
        if _needs_presence(before):
            for player_id in sorted(before.humans - (match.humans if _needs_presence(match) else set())):
                work.emit(match.id, WaitEnded(player_id, match.id))

    def on_removal(self, work: UnitOfWork, event: MatchRemoved) -> None:
        for player_id in sorted(event.match.humans) if _needs_presence(event.match) else ():
            work.emit(event.match.id, WaitEnded(player_id, event.match.id))

    async def end(self, event: WaitEnded) -> None:
        while (player := await self.players.load(event.player_id)) and player.waits:
            if await self._write(player, await self._still_waiting(player.id, _read(player))):
                return

    async def _note(self, player: Player) -> None:
        waits, now = _read(player), self.storage.clock.now()
        if now - waits.seen_at >= _NOTED_EVERY:
            # If this fails, another request has noted the player meanwhile.
            await self._write(player, await self._still_waiting(player.id, _Waits(now, waits.matches)))

    async def _still_waiting(self, player_id: str, waits: _Waits) -> _Waits:
        """The matches themselves are asked, since release 0.1.0 starts one without an event."""
        still = {}
        for match_id, named_clock in waits.matches.items():
            match = await self.matches.load_if_readable(match_id)
            if match and _needs_presence(match) and player_id in match.humans:
                still[match_id] = named_clock
        return _Waits(waits.seen_at, still)

    async def _write(self, player: Player, waits: _Waits) -> bool:
        stored = PLAYER.key(player.id)
        work = self.players.begin(player.id).expect(stored, _FIELD, (player.waits or b"").decode())
        if waits.matches:
            work.write("HSET", stored, _FIELD, orjson.dumps(tuple(waits)))
        else:
            work.write("HDEL", stored, _FIELD)
        return await work.commit(when_full=True)
