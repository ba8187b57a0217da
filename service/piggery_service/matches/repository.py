"""The one way to load a match and its log. A read tries Redis first, and falls through to the archive."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from functools import partial

from cachetools import LRUCache

from piggery_service.archive.matches import MatchArchive, Parts
from piggery_service.common.paging import id_at
from piggery_service.common.refusals import Unavailable, UnknownFormat
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.matches.jobs.schedule import TIMERS, schedule_restored
from piggery_service.matches.model import Entry, Position, StoredMatch
from piggery_service.matches.retention import Retention
from piggery_service.matches.stand_in import stand_in
from piggery_service.matches.store import codec, writes
from piggery_service.matches.store.codec import KEYFRAME_INTERVAL, MATCH
from piggery_service.matches.store.log import packed_blocks, read_rows, rows_in_blocks
from piggery_service.matches.store.packed import Row
from piggery_service.matches.store.shares import as_share_id, match_shared_as
from piggery_service.storage.records import FORMAT
from piggery_service.storage.scan import scan_members
from piggery_service.storage.unit_of_work import Storage

MOST_CACHED = 4096
# A keyframe may be missing, so this many earlier ones are asked for in the same read.
_KEYFRAMES_TRIED = 16
_FIELDS = ("format", *MATCH.fields)


class MatchRepository:
    def __init__(self, storage: Storage, archive: MatchArchive, retention: Retention) -> None:
        self._storage, self._redis, self._archive, self._retention = (
            storage,
            storage.redis,
            archive,
            retention,
        )
        self._cache: LRUCache[str, StoredMatch] = LRUCache(MOST_CACHED)

    def cached(self, match_id: str) -> StoredMatch | None:
        """The match as this process last saw it. It may be stale, so use it only in a checked commit."""
        return self._cache.get(match_id)

    def remember(self, match: StoredMatch) -> None:
        self._cache[match.id] = match

    def forget_all(self) -> None:
        self._cache.clear()

    async def load(self, match_id: str) -> StoredMatch | None:
        """The present match, even if it has expired and is about to be removed."""
        return await self.load_active(match_id) or await self.load_archived(match_id)

    async def load_to_show(self, any_id: str) -> StoredMatch | None:
        """Like `load`, but a share's id gives that share's stand-in. Only reads may take such an id."""
        match = await self.load(await self.real_id(any_id))
        return stand_in(match, share_id) if match and (share_id := as_share_id(any_id)) else match

    async def real_id(self, any_id: str) -> str:
        """The id of the match that a share's id is indexed under. Any other id is returned as it is."""
        share_id = as_share_id(any_id)
        return (share_id and await match_shared_as(self._redis, self._archive, share_id)) or any_id

    async def load_active(self, match_id: str) -> StoredMatch | None:
        """The match, if it is in Redis. One that waits for players, a clock or a bot always is."""
        row = await self._redis.call("HMGET", MATCH.key(match_id), *_FIELDS)
        if row[0] is None:
            self._cache.pop(match_id, None)
            return None
        match = self._cache.get(match_id)
        if match is None or row[:2] != [FORMAT.encode(), match.commit.encode()]:
            self.remember(match := await self._decode(match_id, row))
        return match

    async def load_active_if_readable(self, match_id: str) -> StoredMatch | None:
        with suppress(UnknownFormat):
            return await self.load_active(match_id)
        return None

    async def load_archived(self, match_id: str) -> StoredMatch | None:
        """The archive's copy of the match, which is out of date if Redis has a later version."""
        parts = (await self._archive.load([match_id])).get(match_id)
        return await self._decode_archived(match_id, parts) if parts else None

    async def _decode(self, match_id: str, row: Sequence[bytes | None]) -> StoredMatch:
        match = MATCH.read(match_id, row, partial(codec.load_match, match_id))
        await self._retention.extend(match)
        return match

    async def _decode_archived(self, match_id: str, parts: Parts) -> StoredMatch:
        match = await self._decode(match_id, [parts.get(name) for name in _FIELDS])
        match.archived = parts
        return match

    async def commit_id(self, match_id: str) -> str:
        """The id of the match's last commit, or "" if it is not in Redis. It is cheaper than `load`."""
        found: bytes | None = await self._redis.call("HGET", MATCH.key(match_id), "commit")
        return (found or b"").decode()

    async def load_since(self, known: StoredMatch, most: int) -> tuple[StoredMatch, list[Entry]] | None:
        """The present match and the entries since `known`, read in one round trip.

        It is None if the match is not in Redis, has lost the known version, or is over `most` versions on.
        """
        match, rows = await asyncio.gather(
            self.load_active(known.id),
            read_rows(self._redis, known.id, known.version - 1, known.version + most),
        )
        if match is None or not 0 <= match.version - known.version < len(rows):
            return None
        rows = rows[: match.version - known.version + 1]
        if not (rows[0].is_of(known.commit) and rows[-1].is_of(match.commit)):
            return None
        return match, [_entry(match, row) for row in rows[1:]]

    async def load_listed(
        self, sort_keys: Sequence[str], now: int, *, archived_too: bool = True
    ) -> dict[str, StoredMatch | None]:
        """The matches that a list names, with None for one that is gone. An unreadable one is left out."""
        loaded: dict[str, StoredMatch | None] = {}

        async def load(sort_key: str) -> None:
            with suppress(UnknownFormat):
                loaded[sort_key] = await self.load_active(id_at(sort_key))

        await asyncio.gather(*map(load, sort_keys))
        missing = [sort_key for sort_key, match in loaded.items() if archived_too and match is None]
        archived = await self._archive.load([*map(id_at, missing)])
        for sort_key in missing:
            if parts := archived.get(id_at(sort_key)):
                del loaded[sort_key]
                with suppress(UnknownFormat):
                    loaded[sort_key] = await self._decode_archived(id_at(sort_key), parts)
        # A failed attempt at creating a match leaves its id listed with another time, so keys must match.
        alive = {match.sort_key: match for match in loaded.values() if match and match.expires_at > now}
        return {sort_key: alive.get(sort_key) for sort_key in sort_keys if sort_key in loaded}

    def active_ids(self) -> AsyncIterator[str]:
        """The id of every match in Redis, and perhaps others. They are read from the matches' timers."""
        return scan_members(self._redis, TIMERS.key)

    async def every_id(self) -> AsyncIterator[str]:
        """The id of every match in either store, at least once."""
        async for match_id in self.active_ids():
            yield match_id
        last = ""
        while ids := await self._archive.ids_above(last, 1000):
            for last in ids:
                yield last

    async def entries(self, match: StoredMatch, after: int = 0, last: int | None = None) -> list[Entry]:
        """The log's entries above version `after`, up to `last` or else the match's version."""
        return [_entry(match, row) for row in await self.rows(match, after, last)]

    async def outline(self, match: StoredMatch, after: int = 0, last: int | None = None) -> list[Entry]:
        """Like `entries`, with all the moves but few of the events, which is much quicker to decode."""
        return [_entry(match, row, outline=True) for row in await self.rows(match, after, last)]

    async def rows(self, match: StoredMatch, after: int = 0, last: int | None = None) -> list[Row]:
        """Like `entries`, but not decoded."""
        match, last = match.real, match.version if last is None else last
        if after == last:
            return []
        rows = [] if match.archived else await read_rows(self._redis, match.id, after, last)
        if len(rows) != last - after:
            # The match may have left Redis since it was loaded.
            parts = match.archived or (await self._archive.load([match.id])).get(match.id, {})
            rows = rows_in_blocks(match.id, parts, after, last)
        if len(rows) != last - after or (last == match.version and not rows[-1].is_of(match.commit)):
            # The match was deleted, or a failover took versions back, since it was loaded.
            raise Unavailable
        return rows

    async def keyframe(self, match: StoredMatch, last: int) -> tuple[int, Position]:
        """The newest version up to `last` whose position is stored, and that position."""
        versions = range(last - last % KEYFRAME_INTERVAL, 0, -KEYFRAME_INTERVAL)[:_KEYFRAMES_TRIED]
        for name, data in (await self._keyframes(match.real, versions)).items():
            return int(name.partition(":")[2]), codec.load_keyframe(match.settings.game, data)
        return 0, Position()

    async def _keyframes(self, match: StoredMatch, versions: range) -> dict[str, bytes]:
        names = [f"keyframe:{version}" for version in versions]
        if match.archived or not names:
            found = [(match.archived or {}).get(name) for name in names]
        else:
            found = await self._redis.call("HMGET", MATCH.key(match.id), *names)
        return {name: data for name, data in zip(names, found, strict=True) if data}

    async def export(self, match: StoredMatch) -> tuple[list[Entry], Parts]:
        """The outline of the match's log, and all of the match as packed fields, for the archive."""
        rows = await self.rows(match)
        keyframes = await self._keyframes(
            match, range(KEYFRAME_INTERVAL, match.version + 1, KEYFRAME_INTERVAL)
        )
        head = {
            "format": FORMAT.encode(),
            "commit": match.commit.encode(),
            "packed": codec.dump_packed(match),
        }
        return [_entry(match, row, outline=True) for row in rows], head | packed_blocks(rows) | keyframes

    @retry_on_conflict
    async def bring_back(self, match_id: str, *, when_full: bool = False) -> None:
        """Copy an archived match into Redis, where alone it can change. Its rows stay in the archive."""
        departures = await self._redis.call("GET", writes.departures_key(match_id))
        if (match := await self.load(match_id)) and match.archived:
            work = self._storage.begin()
            writes.restore(work, match, departures)
            schedule_restored(work, match, self._storage.clock.now())
            if not await work.commit(when_full=when_full):
                raise Conflict


def _entry(match: StoredMatch, row: Row, outline: bool = False) -> Entry:
    try:
        return codec.load_entry(match.settings, row.version, row.commit.decode(), row.data, outline)
    except Exception as error:
        raise MATCH.unreadable(match.id, error) from error
