"""Each player's two lists of matches: all that they have joined, and those that are not over.

The matches lie in other shards. A match is listed before its seat is taken, so after a crash a list
may name too many matches, but never too few.
"""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass

from piggery_service.common.clock import MINUTE
from piggery_service.common.paging import time_at
from piggery_service.common.settings import Settings
from piggery_service.matches import refusals
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.players.channels import home_channel
from piggery_service.players.events import PlayerActive
from piggery_service.players.refusals import wrong_token
from piggery_service.players.store import PlayerStore
from piggery_service.storage.keys import Key, key
from piggery_service.storage.unit_of_work import Storage, UnitOfWork

# A list names a new match a moment before it exists.
_CREATION_TIME = MINUTE
# Matches that a player has left or resigned stay in their open list until they start or end.
MOST_LEFT = 1000
_PAGE = 100


def _list(player_id: str, only_open: bool) -> Key:
    return key("open" if only_open else "matches", player_id)


@dataclass
class PlayerMatches:
    storage: Storage
    players: PlayerStore
    matches: MatchRepository
    settings: Settings

    async def add(self, player_id: str, match: StoredMatch) -> None:
        """List a match in which the player is about to take a seat, or refuse if a quota is used up."""
        most_open, most_stored = (
            self.settings.open_matches_per_player,
            self.settings.stored_matches_per_player,
        )
        if await self._add(player_id, match, most_open, most_stored):
            return
        if not await self.players.exists(player_id):
            raise wrong_token()
        everything = _list(player_id, only_open=False)
        if await self.storage.redis.call("ZSCORE", everything, match.sort_key) is not None:
            # An earlier try has listed this match, so it must not count against itself.
            most_stored += 1
        # What has ended or is gone is dropped from the lists only when a quota seems to be used up.
        if await self.storage.redis.call("ZCARD", everything) >= most_stored:
            oldest = await self.storage.redis.call("ZRANGE", everything, 0, _PAGE)
            await self.load(player_id, [sort_key.decode() for sort_key in oldest], only_open=False)
            if await self.storage.redis.call("ZCARD", everything) >= most_stored:
                raise refusals.too_many_stored(most=self.settings.stored_matches_per_player)
        sort_keys = await self.sort_keys(player_id, only_open=True, count=-1)
        listed = (await self.load(player_id, sort_keys, only_open=True)).values()
        taken = sum(other.counts_against(player_id) for other in listed)
        if taken >= most_open or not await self._add(player_id, match, most_open + MOST_LEFT, most_stored):
            raise refusals.too_many_matches(most=most_open)

    async def _add(self, player_id: str, match: StoredMatch, most_open: int, most_stored: int) -> bool:
        work = self.players.begin(player_id)
        for only_open, most in (True, most_open), (False, most_stored):
            listed = _list(player_id, only_open)
            if self.settings.rate_limit:
                work.expect_fewer("ZCARD", listed, most)
            work.write("ZADD", listed, 0, match.sort_key).write("PEXPIRE", listed, self.players.lifetime)
        # The player's other devices start to watch the match, and so hear when the seat is taken.
        return await work.write("SPUBLISH", home_channel(player_id), "").commit()

    def renew(self, work: UnitOfWork, event: PlayerActive) -> None:
        for only_open in (True, False):
            work.write("PEXPIRE", _list(event.player_id, only_open), event.lifetime)

    async def sort_keys(
        self, player_id: str, *, only_open: bool, count: int, below: str | None = None
    ) -> list[str]:
        """The sort keys of the listed matches, newest first."""
        span = (f"({below or '~'}", "-", "BYLEX", "REV", "LIMIT", 0, count)
        return [
            one.decode()
            for one in await self.storage.redis.call("ZRANGE", _list(player_id, only_open), *span)
        ]

    async def every_sort_key(self, player_id: str) -> AsyncIterator[str]:
        below = None
        while sort_keys := await self.sort_keys(player_id, only_open=False, below=below, count=_PAGE):
            for below in sort_keys:
                yield below

    async def load(
        self, player_id: str, sort_keys: Sequence[str], *, only_open: bool
    ) -> dict[str, StoredMatch]:
        """Load these listed matches, and drop from the list any that no longer belong in it."""
        now = self.storage.clock.now()
        found = await self.matches.load_listed(sort_keys, now)
        for sort_key, match in found.items():
            if match is None and time_at(sort_key) < now - _CREATION_TIME:
                await self.remove(player_id, sort_key)
            elif match and only_open and not match.is_open_for(player_id):
                await self.storage.redis.call("ZREM", _list(player_id, only_open=True), sort_key)
        return {sort_key: match for sort_key, match in found.items() if match}

    async def remove(self, player_id: str, sort_key: str) -> None:
        for only_open in (True, False):
            await self.storage.redis.call("ZREM", _list(player_id, only_open), sort_key)

    async def erase(self, player_id: str) -> None:
        for only_open in (True, False):
            await self.storage.redis.call("UNLINK", _list(player_id, only_open))
