"""The lists in which the operator finds players: by the start of their name, and newest first.

Each shard lists its own players, so a page is merged from one short range of each, however many there are.
"""

import asyncio
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

import regex

from piggery_schema.codecs.names import visible_part
from piggery_schema.contract.common import Page
from piggery_service.common import paging
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.players.events import (
    NameChosen,
    PlayerCreated,
    PlayerDeleted,
    PlayerRenamed,
)
from piggery_service.players.store import PLAYER, PlayerStore
from piggery_service.storage.keys import SHARDS, index, shard_of
from piggery_service.storage.transaction import Transaction

# This sorted set holds a search key, a NUL and an id for each player. The NUL makes "ada" sort before "adam".
_BY_NAME = "players-by-name"
# This sorted set holds each player's sort key, which begins with the time of their creation.
_BY_AGE = "players-by-age"
# This hash gives each id's time and search key, so that both entries can be found once the player is gone.
_ENTRIES = "player-entries"

_ACCENT = regex.compile(r"\p{Mn}")
_PLAIN_SPELLING = str.maketrans({"æ": "ae", "œ": "oe", "ð": "d", "þ": "th", "\u0131": "i", "\u2019": "'"})
_DASH = regex.compile(r"\p{Pd}")
# One ligature can unfold to 18 letters, so a key is cut at this length.
_LONGEST_KEY = 80
_HEX = re.compile(r"(?:[0-9a-f]{2})+")


def search_key(name: str) -> str:
    """The name without its case, accents and invisible characters, as both the index and a search use it."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    letters = "".join(map(_bare_letter, _ACCENT.sub("", folded))).translate(_PLAIN_SPELLING)
    return visible_part(_DASH.sub("-", letters))[:_LONGEST_KEY]


def _bare_letter(letter: str) -> str:
    """Unicode doesn't decompose letters such as ø and ł, but it names them "O WITH STROKE" and so on."""
    base, has_mark, _ = unicodedata.name(letter, "").partition(" WITH ")
    with suppress(KeyError):
        return unicodedata.lookup(base) if has_mark else letter
    return letter


def list_player(work: Transaction, player_id: str, name: str, created_at: int) -> None:
    shard, searched = shard_of(player_id), search_key(name)
    work.write("HSET", index(_ENTRIES, shard), player_id, f"{created_at} {searched}")
    work.write("ZADD", index(_BY_NAME, shard), 0, f"{searched}\0{player_id}")
    work.write("ZADD", index(_BY_AGE, shard), 0, paging.position(created_at, player_id))


@dataclass
class Directory:
    players: PlayerStore

    def __post_init__(self) -> None:
        self._redis = self.players.storage.redis

    def add(self, work: Transaction, event: PlayerCreated) -> None:
        list_player(work, event.player_id, event.name, event.at)

    @retry_on_conflict
    async def update(self, event: NameChosen | PlayerRenamed | PlayerDeleted) -> None:
        """List the player under their present name, or take them off the lists if they are gone."""
        player_id, shard = event.player_id, shard_of(event.player_id)
        if not (entry := await self._entry(player_id)):
            return
        created_at, _, searched = entry.partition(" ")
        name = (await self._redis.call("HGET", PLAYER.key(player_id), "name") or b"").decode()
        work = Transaction(self._redis).expect(index(_ENTRIES, shard), player_id, entry)
        work.expect(PLAYER.key(player_id), "name", name)
        work.write("ZREM", index(_BY_NAME, shard), f"{searched}\0{player_id}")
        if name:
            list_player(work, player_id, name, int(created_at))
        else:
            work.write("HDEL", index(_ENTRIES, shard), player_id)
            work.write("ZREM", index(_BY_AGE, shard), paging.position(int(created_at), player_id))
        if not await work.commit(when_full=True):
            raise Conflict

    async def find(self, name: str, page: Page) -> tuple[list[str], str | None]:
        """A page of the ids of players whose name begins so, or else of the newest, and `nextCursor`."""
        limit = ("LIMIT", 0, page.limit + 1)
        if not (start := search_key(name).encode()):
            found = await self._ranges(
                _BY_AGE, f"({paging.cursor_of(page) or '~'}", "-", "BYLEX", "REV", *limit
            )
            sort_keys, cursor = paging.cut([one.decode() for one in reversed(found)], page)
            return [*map(paging.id_at, sort_keys)], cursor
        above = max(start, bytes.fromhex(paging.cursor_of(page, _HEX.fullmatch) or ""))
        # No UTF-8 text holds the byte 255, so it sorts after every name that begins so.
        found = await self._ranges(_BY_NAME, b"(" + above, b"(" + start + b"\xff", "BYLEX", *limit)
        _, cursor = paging.cut([one.hex() for one in found[: page.limit + 1]], page)
        return [one.rpartition(b"\0")[2].decode() for one in found[: page.limit]], cursor

    async def created_at(self, player_id: str) -> int | None:
        entry = await self._entry(player_id)
        return int(entry.partition(" ")[0]) if entry else None

    async def count(self) -> int:
        return sum(
            await asyncio.gather(*(self._redis.call("HLEN", index(_ENTRIES, n)) for n in range(SHARDS)))
        )

    async def _entry(self, player_id: str) -> str:
        entry: bytes | None = await self._redis.call("HGET", index(_ENTRIES, shard_of(player_id)), player_id)
        return (entry or b"").decode()

    async def _ranges(self, kind: str, *span: str | bytes | int) -> list[bytes]:
        """The same range of every shard's list, merged in ascending order."""
        reads = (self._redis.call("ZRANGE", index(kind, shard), *span) for shard in range(SHARDS))
        return sorted(chain.from_iterable(await asyncio.gather(*reads)))
