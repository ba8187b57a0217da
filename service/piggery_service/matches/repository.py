"""The one way to load and save matches. Each has a snapshot, and a log with an entry for each version."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from functools import partial

from cachetools import LRUCache

from piggery_schema.contract.matches import Status
from piggery_service.common.paging import id_at
from piggery_service.common.refusals import Unavailable, UnknownFormat
from piggery_service.matches.jobs.schedule import TIMERS
from piggery_service.matches.model import Entry, Position, StoredMatch
from piggery_service.matches.signals import Change, GameEnded, MatchRemoved
from piggery_service.matches.store import codec
from piggery_service.matches.store.codec import MATCH, PACKED_FIELDS
from piggery_service.matches.store.log import log_key, pack_log, read_rows
from piggery_service.matches.store.packed import Row
from piggery_service.storage.client import Redis
from piggery_service.storage.idempotency import receipts_key
from piggery_service.storage.keys import Key
from piggery_service.storage.records import FORMAT
from piggery_service.storage.scan import scan_members
from piggery_service.storage.unit_of_work import UnitOfWork

MOST_CACHED = 4096
# Every so many versions, the position is stored as a keyframe, so that a replay can start from there.
KEYFRAME_INTERVAL = 128
# A keyframe may be missing, so this many earlier ones are asked for in the same read.
_KEYFRAMES_TRIED = 16


class MatchRepository:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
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
        row = await self._redis.call("HMGET", MATCH.key(match_id), "format", *MATCH.fields)
        if row[0] is None:
            self._cache.pop(match_id, None)
            return None
        match = self._cache.get(match_id)
        if match is None or row[:2] != [FORMAT.encode(), match.commit.encode()]:
            self.remember(match := MATCH.read(match_id, row, partial(codec.load_match, match_id)))
        return match

    async def load_if_readable(self, match_id: str) -> StoredMatch | None:
        with suppress(UnknownFormat):
            return await self.load(match_id)
        return None

    async def commit_id(self, match_id: str) -> str:
        """The id of the match's last commit, or "" if there is no such match. It is cheaper than `load`."""
        found: bytes | None = await self._redis.call("HGET", MATCH.key(match_id), "commit")
        return (found or b"").decode()

    async def load_since(self, known: StoredMatch, most: int) -> tuple[StoredMatch, list[Entry]] | None:
        """The present match and the entries since `known`, read in one round trip.

        It is None if the match is gone, has lost the known version, or is more than `most` versions on.
        """
        match, rows = await asyncio.gather(
            self.load(known.id), read_rows(self._redis, known.id, known.version - 1, known.version + most)
        )
        if match is None or not 0 <= match.version - known.version < len(rows):
            return None
        rows = rows[: match.version - known.version + 1]
        if not (rows[0].is_of(known.commit) and rows[-1].is_of(match.commit)):
            return None
        return match, [_entry(match, row) for row in rows[1:]]

    async def load_listed(self, sort_keys: Sequence[str], now: int) -> dict[str, StoredMatch | None]:
        """The matches that a list names, with None for one that is gone. An unreadable one is left out."""
        loaded = await asyncio.gather(*(self.load(id_at(one)) for one in sort_keys), return_exceptions=True)
        found: dict[str, StoredMatch | None] = {}
        for sort_key, match in zip(sort_keys, loaded, strict=True):
            if not isinstance(match, BaseException):
                # A failed attempt at creating the match leaves its id in the list, with another time.
                exists = match and match.sort_key == sort_key and match.expires_at > now
                found[sort_key] = match if exists else None
            elif not isinstance(match, UnknownFormat):
                raise match
        return found

    def every_id(self) -> AsyncIterator[str]:
        """Every match's id, at least once. They are read from the timers, since each match has one."""
        return scan_members(self._redis, TIMERS.key)

    async def entries(self, match: StoredMatch, after: int = 0, last: int | None = None) -> list[Entry]:
        """The log's entries above version `after`, up to `last` or else the match's version."""
        return [_entry(match, row) for row in await self._rows(match, after, last)]

    async def outline(self, match: StoredMatch, after: int = 0, last: int | None = None) -> list[Entry]:
        """Like `entries`, with all the moves but few of the events, which is much quicker to decode."""
        return [_entry(match, row, outline=True) for row in await self._rows(match, after, last)]

    async def keyframe(self, match: StoredMatch, last: int) -> tuple[int, Position]:
        """The newest version up to `last` whose position is stored, and that position."""
        versions = range(last - last % KEYFRAME_INTERVAL, 0, -KEYFRAME_INTERVAL)[:_KEYFRAMES_TRIED]
        fields = [f"keyframe:{version}" for version in versions]
        stored = await self._redis.call("HMGET", MATCH.key(match.id), *fields) if fields else ()
        for version, data in zip(versions, stored, strict=True):
            if data:
                return version, codec.load_keyframe(match.settings.game, data)
        return 0, Position()

    async def _rows(self, match: StoredMatch, after: int, last: int | None) -> list[Row]:
        last = match.version if last is None else last
        if after == last:
            return []
        rows = await read_rows(self._redis, match.id, after, last)
        if len(rows) != last - after or (last == match.version and not rows[-1].is_of(match.commit)):
            # The match was deleted, or a failover took versions back, since its snapshot was read.
            raise Unavailable
        return rows

    def save(self, work: UnitOfWork, change: Change) -> None:
        """Add the writes for a new version. The commit fails unless the stored match is `change.before`."""
        before, match, entry = change
        snapshot, log = MATCH.key(match.id), log_key(match.id)
        fields: list[str | bytes] = ["commit", match.commit, "progress", codec.dump_progress(match)]
        fields += ("state", codec.dump_state(match))
        # A finished match may be packed. The packed bytes go, so that no erased name stays in them.
        if may_be_packed := before.status is Status.FINISHED:
            work.write("HDEL", snapshot, "packed")
        if may_be_packed or not before.version or match.settings is not before.settings:
            fields += ("format", FORMAT, "settings", codec.dump_settings(match.settings))
        if match.version % KEYFRAME_INTERVAL == 0:
            fields += (f"keyframe:{match.version}", codec.dump_keyframe(match))
        if match.undos != before.undos:
            entry = entry._replace(keyframe=codec.dump_keyframe(match))
        expect_unchanged(work.unless_logged(log, match.version, match.commit), before)
        work.write("HSET", snapshot, *fields)
        work.write("XADD", log, match.version, match.commit, codec.dump_entry(match.settings, entry))
        work.write("SPUBLISH", match_channel(match.id), match.commit)
        work.emit(match.id, change)
        if change.ends_game:
            work.emit(match.id, GameEnded(match.id))

    async def pack(self, work: UnitOfWork, match: StoredMatch) -> None:
        """Add the writes that compress a finished match. This changes no answer, so it is no new version."""
        pack_log(work, match.id, await self._rows(match, 0, match.version))
        expect_unchanged(work, match).write("HDEL", MATCH.key(match.id), *PACKED_FIELDS)
        work.write("HSET", MATCH.key(match.id), "packed", codec.dump_packed(match))

    def close(self, work: UnitOfWork, match: StoredMatch) -> StoredMatch:
        """Add the write that makes the match expire at once, and return the match as it will then be."""
        closed = match.copy()
        closed.commit, closed.expires_at = "expired", 0
        fields = ("commit", closed.commit, "progress", codec.dump_progress(closed))
        expect_unchanged(work, match).write("HSET", MATCH.key(match.id), *fields)
        return closed

    def remove(self, work: UnitOfWork, match: StoredMatch) -> None:
        expect_unchanged(work, match).emit(match.id, MatchRemoved(match))
        self.remove_keys(work, match.id)

    def remove_keys(self, work: UnitOfWork, match_id: str) -> None:
        """Add the writes that delete the match's own keys. The commit fails if it is in an unknown format."""
        work.expect(MATCH.key(match_id), "format", FORMAT)
        for own in (MATCH.key(match_id), log_key(match_id), receipts_key(match_id)):
            work.write("UNLINK", own)
        work.write("SPUBLISH", match_channel(match_id), "")
        self._cache.pop(match_id, None)


def match_channel(match_id: str) -> Key:
    """The pub/sub channel that gets each commit's id, and an empty message when the match is removed."""
    return MATCH.key(match_id)


def expect_unchanged(work: UnitOfWork, match: StoredMatch) -> UnitOfWork:
    """Make the commit fail unless this is still the match's newest version."""
    return work.expect(MATCH.key(match.id), "commit", match.commit)


def _entry(match: StoredMatch, row: Row, outline: bool = False) -> Entry:
    try:
        return codec.load_entry(match.settings, row.version, row.commit.decode(), row.data, outline)
    except Exception as error:
        raise MATCH.unreadable(match.id, error) from error
