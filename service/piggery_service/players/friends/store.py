"""Friendships in Redis. One record for each pair of players is the truth, and changes in one commit.

Two players lie in different shards, so each has lists that say which pairs to read. Every commit to a pair
emits `PairChanged`, whose handler brings the lists into line. A list may lag, but never decides anything.
"""

import asyncio
from dataclasses import dataclass
from enum import StrEnum

from pydantic import TypeAdapter

from piggery_service.common.clock import SECOND
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.players.blocks import Blocks
from piggery_service.players.channels import home_channel
from piggery_service.players.events import NameChosen, PlayerBanChanged, PlayerDeleted, PlayerRenamed
from piggery_service.players.friends.pair import Pair, Request
from piggery_service.players.people_lists import ListChanged, PeopleList
from piggery_service.players.store import PlayerStore
from piggery_service.storage.keys import Key, digest, key
from piggery_service.storage.unit_of_work import Storage, UnitOfWork

_PAIR = TypeAdapter(Pair)
_FOR_GOOD = "+inf"
# A place in a player's list is reserved for this long, in which the pair's commit must follow.
_RESERVED_FOR = 60 * SECOND
_ERASED_AT_ONCE = 100


class FriendList(StrEnum):
    """A sorted set of other players' ids, each with the time until which it counts."""

    # The player's friends, and those whom they have asked. The limit on friends counts these.
    CHOSEN = "friends"
    ASKING = "friend-requests"
    # Everybody with whom the player has a pair, so that their deletion finds each one.
    ALL = "friend-pairs"

    def of(self, player_id: str) -> Key:
        return key(self.value, player_id)


@dataclass(frozen=True)
class PairChanged:
    """The pair of these two players has changed, or something has that bears on it, such as a block."""

    a: str
    b: str


@dataclass(frozen=True)
class PairAges:
    """A scheduled event: a request between these two players ends now."""

    a: str
    b: str


@dataclass(frozen=True)
class PlaceReserved:
    """A scheduled event that frees the place which `a` has reserved for `b`, if no commit has followed."""

    a: str
    b: str


@dataclass(frozen=True)
class FriendRequested:
    """A player is shown a new request. It is never stored, so only in-commit handlers can take it."""

    player_id: str
    request: Request
    at: int


@dataclass
class LoadedPair:
    """A pair as it was read, less its expired requests. Change `pair`, and then store it."""

    players: tuple[str, str]
    stored: bytes
    pair: Pair


def _name(a: str, b: str) -> str:
    return digest(" ".join(sorted((a, b))))


@dataclass
class Friendships:
    storage: Storage
    players: PlayerStore
    blocks: Blocks

    async def load(self, a: str, b: str) -> LoadedPair:
        stored = await self.storage.redis.call("GET", key("friendship", _name(a, b))) or b""
        pair = _PAIR.validate_json(stored) if stored else Pair()
        pair.requests = [one for one in pair.requests if one.expires_at > self.storage.clock.now()]
        return LoadedPair((min(a, b), max(a, b)), stored, pair)

    async def store(self, loaded: LoadedPair) -> None:
        """Commit a changed pair and wait for its lists, or raise Conflict."""
        if work := await self._commit(loaded):
            await work.handled()

    async def _commit(self, loaded: LoadedPair) -> UnitOfWork | None:
        """None if the pair is unchanged. A full store never refuses this, since `reserve` comes first."""
        pair, name = loaded.pair, _name(*loaded.players)
        data = b"" if pair == Pair() else _PAIR.dump_json(pair)
        if data == loaded.stored:
            return None
        record, ages = key("friendship", name), PairAges(*loaded.players)
        work = self.storage.begin().expect_text(record, loaded.stored.decode())
        if data:
            work.write("SET", record, data)
        else:
            work.write("DEL", record)
        if pair.requests:
            work.emit(name, ages, at=min(one.expires_at for one in pair.requests))
        else:
            work.retract(name, ages)
        if not await work.emit(name, PairChanged(*loaded.players)).commit(when_full=True):
            raise Conflict
        return work

    async def are_friends(self, a: str, b: str) -> bool:
        return (await self.load(a, b)).pair.friends_since is not None

    async def pairs(self, player_id: str, *kinds: FriendList) -> dict[str, LoadedPair]:
        """The pairs that the player's lists name, by the other player's id."""
        others = {one for kind in kinds for one in await self._listed(kind, player_id)}
        return dict(
            zip(others, await asyncio.gather(*(self.load(player_id, one) for one in others)), strict=True)
        )

    async def friend_ids(self, player_id: str) -> set[str]:
        """The friends in the player's list, banned ones too. It reads no pair, so it is cheap."""
        span = (_FOR_GOOD, _FOR_GOOD, "BYSCORE")
        found = await self.storage.redis.call("ZRANGE", FriendList.CHOSEN.of(player_id), *span)
        return {one.decode() for one in found}

    async def count(self, kind: FriendList, player_id: str) -> int:
        return int(await self.storage.redis.call("ZCOUNT", kind.of(player_id), self._after_now(), "+inf"))

    async def reserve(self, me: str, other: str, most: int) -> bool:
        """Take one of the player's `most` places for the other. False if none is free, or they are gone."""
        chosen, until = FriendList.CHOSEN.of(me), self.storage.clock.now() + _RESERVED_FOR
        work = self.players.begin_watched(me).expect_fewer("ZCOUNT", chosen, most, self._after_now(), "+inf")
        work.write("ZADD", chosen, "GT", until, other)
        work.write("ZADD", FriendList.ALL.of(me), _FOR_GOOD, other)
        return await work.emit(me, PlaceReserved(me, other), at=until).commit()

    async def has_place(self, me: str, other: str) -> bool:
        return await self.storage.redis.call("ZSCORE", FriendList.CHOSEN.of(me), other) is not None

    async def apply_blocks(self, loaded: LoadedPair) -> bool:
        """Change the pair as the blocks between its players demand. True if there is any."""
        found = False
        for blocker, other in (loaded.players, loaded.players[::-1]):
            if await self.blocks.has_blocked(blocker, other):
                loaded.pair.apply_block(
                    blocker, other, is_known=await self.blocks.knows_of_block(blocker, other)
                )
                found = True
        return found

    def on_list_change(self, work: UnitOfWork, change: ListChanged) -> None:
        if change.kind in (PeopleList.BLOCKS, PeopleList.INHERITED_BLOCKS):
            for other in change.others:
                work.emit(change.owner, PairChanged(change.owner, other))

    @retry_on_conflict
    async def settle(self, event: PairChanged | PairAges | PlaceReserved) -> None:
        """Apply blocks, deletions and expiry to a pair, and then bring both players' lists into line."""
        a, b = event.a, event.b
        loaded = await self.load(a, b)
        if loaded.stored:
            await self.apply_blocks(loaded)
            if not (await self.players.exists(a) and await self.players.exists(b)):
                loaded.pair = Pair()
            await self._commit(loaded)
        await asyncio.gather(self._list(a, b, loaded.pair), self._list(b, a, loaded.pair))
        # The handler of a later change may have overtaken this one, whose writes then undid its work.
        if (await self.load(a, b)).pair != loaded.pair:
            raise Conflict

    async def _list(self, me: str, other: str, pair: Pair) -> None:
        received, asking = pair.shown_from(other), FriendList.ASKING.of(me)
        sent_until = max((one.expires_at for one in pair.sent_by(me)), default=None)
        wanted = {
            FriendList.CHOSEN: sent_until if pair.friends_since is None else _FOR_GOOD,
            FriendList.ASKING: received and received.expires_at,
            FriendList.ALL: None if pair == Pair() else _FOR_GOOD,
        }
        was_asking = (await self.storage.redis.call("ZSCORE", asking, other) or b"").decode()
        # If the player has been deleted since the pair was settled, this fails, and it is settled again.
        work = self.storage.begin() if pair == Pair() else self.players.begin_watched(me)
        work.expect_reply(was_asking, "ZSCORE", asking, other).retract(me, PlaceReserved(me, other))
        for kind, until in wanted.items():
            if until:
                work.write("ZADD", kind.of(me), until, other)
            else:
                work.write("ZREM", kind.of(me), other)
        if received and not was_asking:
            work.emit(me, FriendRequested(me, received, self.storage.clock.now()))
        if received or was_asking or pair.friends_since is not None:
            work.write("SPUBLISH", home_channel(me), "")
        if not await work.commit(when_full=True):
            raise Conflict

    async def wake_asked(self, event: NameChosen | PlayerRenamed | PlayerBanChanged) -> None:
        """The streams that show this player's request must show their new name, or hide it during a ban."""
        for other, loaded in (await self.pairs(event.player_id, FriendList.CHOSEN)).items():
            if loaded.pair.shown_from(event.player_id):
                await self.storage.begin().write("SPUBLISH", home_channel(other), "").commit(when_full=True)

    async def erase(self, event: PlayerDeleted) -> int | None:
        """Each run erases one batch of pairs, so that the request need not wait for all."""
        others = await self._listed(FriendList.ALL, event.player_id, _ERASED_AT_ONCE)
        await asyncio.gather(*(self.settle(PairChanged(event.player_id, other)) for other in others))
        return self.storage.clock.now() if len(others) == _ERASED_AT_ONCE else None

    async def _listed(self, kind: FriendList, player_id: str, most: int = 0) -> list[str]:
        return [
            one.decode() for one in await self.storage.redis.call("ZRANGE", kind.of(player_id), 0, most - 1)
        ]

    def _after_now(self) -> str:
        return f"({self.storage.clock.now()}"
