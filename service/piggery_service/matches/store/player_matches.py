"""Each player's two lists of matches: all that they have joined, and those that are not over.

The matches lie in other shards. A match is listed before its seat is taken, so after a crash a list may name
too many matches, but never too few. Each list has a part in Redis and a part in the archive.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from piggery_service.archive.database import ArchiveUnavailable
from piggery_service.archive.matches import MatchArchive
from piggery_service.common.clock import MINUTE
from piggery_service.common.paging import time_at
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.signals import Change
from piggery_service.matches.store.archived import player_list
from piggery_service.players import quotas
from piggery_service.players.channels import home_channel
from piggery_service.players.events import PlayerActive, PlayersBegan, PlayerSeated
from piggery_service.players.limits import UNLIMITED, Limits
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


def _archived_flag(only_open: bool) -> str:
    """A player has this flag once the archive holds part of their list. Without it, no read waits for SQL."""
    return "archived-open" if only_open else "archived"


def _is_new_to(player_id: str, match: StoredMatch) -> bool:
    return all(seat.player != player_id for seat in (*match.seats, *match.departed))


@dataclass
class PlayerMatches:
    storage: Storage
    players: PlayerStore
    matches: MatchRepository
    archive: MatchArchive
    limits: Limits

    async def add(self, player_id: str, match: StoredMatch) -> None:
        """List a match in which the player is about to take a seat, or refuse if a quota is used up."""
        if _is_new_to(player_id, match):
            await self.limits.require_unspent(quotas.DAILY_MATCHES, player_id)
        most_open, most_stored = map(self.limits.most, (quotas.OPEN_MATCHES, quotas.STORED_MATCHES))
        archived_open = await self._count_archived(player_id, True, most_open)
        most_stored -= await self._count_archived(player_id, False, most_stored)
        if await self._add(player_id, match, most_open - archived_open, most_stored):
            return
        await self.players.require_exists(player_id)
        everything, redis = _list(player_id, only_open=False), self.storage.redis
        if await redis.call("ZSCORE", everything, match.sort_key) is not None:
            # An earlier attempt has listed this match, so it must not count against itself.
            most_stored += 1
        # What has ended or is gone is dropped from the lists only when a quota seems to be used up.
        if await redis.call("ZCARD", everything) >= most_stored:
            oldest = await redis.call("ZRANGE", everything, 0, _PAGE)
            await self.load(player_id, [one.decode() for one in oldest], only_open=False, archived_too=False)
            if await redis.call("ZCARD", everything) >= most_stored:
                raise self.limits.refusal(quotas.STORED_MATCHES)
        sort_keys = await self.sort_keys(player_id, only_open=True, archived_too=archived_open > 0)
        listed = await self.load(player_id, sort_keys, only_open=True, archived_too=archived_open > 0)
        self.limits.check(quotas.OPEN_MATCHES, sum(one.counts_against(player_id) for one in listed.values()))
        if not await self._add(player_id, match, most_open + MOST_LEFT, most_stored):
            raise self.limits.refusal(quotas.OPEN_MATCHES)

    async def add_arranged(self, player_id: str, match: StoredMatch) -> bool:
        """Like `add`, but no quota refuses it. False if the player is gone."""
        return await self._add(player_id, match, UNLIMITED, UNLIMITED)

    def on_change(self, work: UnitOfWork, change: Change) -> None:
        """Tell the players' shards of a new seat and of the start. Only a stored change ever gets here."""
        before, match, _ = change
        if before.state is not None:
            return
        if self.limits.most(quotas.DAILY_MATCHES) < UNLIMITED and not match.settings.arranged:
            for player_id in match.humans:
                if _is_new_to(player_id, before):
                    work.emit(match.id, PlayerSeated(player_id, match.id))
        if match.state is not None:
            work.emit(match.id, PlayersBegan(tuple(sorted(match.humans)), match.id))

    async def count_new(self, event: PlayerSeated) -> None:
        """Spend the daily quota only now, so that a repeat, a refusal or a lost race costs nothing."""
        await self.limits.record(quotas.DAILY_MATCHES, event.player_id)

    async def _count_archived(self, player_id: str, only_open: bool, most: int) -> int:
        """Count what only the archive lists. While it is down that is nothing, so that play goes on."""
        with suppress(ArchiveUnavailable):
            if most < UNLIMITED and (archived := await self.in_archive(player_id, only_open)):
                return len({*archived} - {*await self.in_redis(player_id, only_open)})
        return 0

    async def _add(self, player_id: str, match: StoredMatch, most_open: int, most_stored: int) -> bool:
        work = self.players.begin(player_id)
        for only_open, most in (True, most_open), (False, most_stored):
            listed = _list(player_id, only_open)
            work.expect_fewer("ZCARD", listed, most)
            work.write("ZADD", listed, 0, match.sort_key)
            self.players.expiry.restart(work, player_id, listed)
        # The player's other devices start to watch the match, and so hear when the seat is taken.
        return await work.write("SPUBLISH", home_channel(player_id), "").commit()

    def renew(self, work: UnitOfWork, event: PlayerActive) -> None:
        for only_open in (True, False):
            self.players.expiry.restart(work, event.player_id, _list(event.player_id, only_open))

    async def sort_keys(
        self,
        player_id: str,
        *,
        only_open: bool,
        below: str | None = None,
        count: int | None = None,
        archived_too: bool = True,
    ) -> list[str]:
        """The sort keys of the listed matches, newest first."""
        in_redis = await self.in_redis(player_id, only_open, below, count)
        # The archive is read second, so a match that moves there meanwhile is found in one of the two.
        archived = await self.in_archive(player_id, only_open, below, count) if archived_too else []
        return sorted({*in_redis, *archived}, reverse=True)[:count]

    async def in_redis(
        self, player_id: str, only_open: bool, below: str | None = None, count: int | None = None
    ) -> list[str]:
        span = (f"({below or '~'}", "-", "BYLEX", "REV", "LIMIT", 0, count or -1)
        return [
            one.decode()
            for one in await self.storage.redis.call("ZRANGE", _list(player_id, only_open), *span)
        ]

    async def in_archive(
        self, player_id: str, only_open: bool, below: str | None = None, count: int | None = None
    ) -> list[str]:
        if await self.players.lacks_flag(player_id, _archived_flag(only_open)):
            return []
        return await self.archive.listed(player_list(player_id, only_open), below, count)

    async def load(
        self, player_id: str, sort_keys: Sequence[str], *, only_open: bool, archived_too: bool = True
    ) -> dict[str, StoredMatch]:
        """Load these listed matches, and drop from the list in Redis any that no longer belong in it."""
        now = self.storage.clock.now()
        found = await self.matches.load_listed(sort_keys, now, archived_too=False)
        missing = [sort_key for sort_key, match in found.items() if match is None]
        if missing and archived_too and not await self.players.lacks_flag(player_id, _archived_flag(False)):
            found |= await self.matches.load_listed(missing, now)
        for sort_key, match in found.items():
            if match is None and time_at(sort_key) < now - _CREATION_TIME:
                await self.remove(player_id, sort_key)
            elif match and only_open and not match.is_open_for(player_id):
                await self.storage.redis.call("ZREM", _list(player_id, only_open=True), sort_key)
        return {sort_key: match for sort_key, match in found.items() if match}

    async def leave_to_archive(self, match: StoredMatch) -> None:
        """Let the archive alone list this match for its players. Call it before the match leaves Redis."""
        for player_id in match.named_players:
            flags = {_archived_flag(False), _archived_flag(match.is_open_for(player_id))}
            await self.players.set_flags(player_id, flags)
            await self.remove(player_id, match.sort_key)

    async def remove(self, player_id: str, sort_key: str) -> None:
        work = self.storage.begin()
        for only_open in (True, False):
            work.write("ZREM", _list(player_id, only_open), sort_key)
        await work.commit(when_full=True)

    async def erase(self, player_id: str) -> None:
        for only_open in (True, False):
            await self.storage.redis.call("UNLINK", _list(player_id, only_open))
