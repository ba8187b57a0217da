"""Matches in Redis: a snapshot in a hash, and beside it a log with one entry for each version."""

import asyncio
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from piggery_schema.contract.matches import Status
from piggery_service.common.paging import id_at
from piggery_service.common.refusals import Unavailable, UnknownFormat
from piggery_service.matches import events
from piggery_service.matches.model import Entry, Position, StoredMatch
from piggery_service.matches.signals import Change, GameEnded, MatchRemoved
from piggery_service.matches.store import codec
from piggery_service.matches.store.codec import MATCH, PACKED, PACKED_FIELDS
from piggery_service.matches.store.log import log_key, pack_log, read_rows
from piggery_service.matches.store.packed import Row
from piggery_service.storage.client import Redis
from piggery_service.storage.idempotency import receipts_key
from piggery_service.storage.keys import Key
from piggery_service.storage.link import Argument
from piggery_service.storage.unit_of_work import UnitOfWork

MOST_CACHED = 4096
# Every so many versions, the position is kept in a field of the snapshot, so that a replay can start there.
KEYFRAME_INTERVAL = 128
# A keyframe is missing if release 0.1.0 stored its version, so several are asked for at once.
_KEYFRAMES_TRIED = 16
# This field of the snapshot is set when GameEnded is emitted.
ANNOUNCED = "announced"
# After its end, a match that 0.1.0 stored has a version for each rematch offer and each erased name.
_VERSIONS_AFTER_END = 20


class MatchRepository:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._cache: OrderedDict[str, StoredMatch] = OrderedDict()

    def cached(self, match_id: str) -> StoredMatch | None:
        """The match as this process last saw it: good for trying a commit, never for an answer."""
        return self._cache.get(match_id)

    def remember(self, match: StoredMatch) -> None:
        self._cache[match.id] = match
        self._cache.move_to_end(match.id)
        if len(self._cache) > MOST_CACHED:
            self._cache.popitem(last=False)

    def forget_all(self) -> None:
        self._cache.clear()

    async def load(self, match_id: str) -> StoredMatch | None:
        """The match, even if it has expired and is about to be removed."""
        row = await self._redis.call("HMGET", MATCH.key(match_id), "format", *MATCH.fields)
        if row[0] is None:
            self._cache.pop(match_id, None)
            return None
        match = self._cache.get(match_id)
        if match is None or (match.format, match.commit.encode()) != (MATCH.format_of(row[0]), row[1]):
            match = MATCH.read(match_id, row, partial(codec.load_match, match_id))
            if match.status is Status.FINISHED and match.finished_at is None:
                match.finished_at = await self._find_end(match)
            self.remember(match)
        return match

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
        if match is None or len(rows) <= match.version - known.version or match.version < known.version:
            return None
        first, *newer = rows[: match.version - known.version + 1]
        ends = (known, first), (match, newer[-1] if newer else first)
        if not all(one.commit.encode().startswith(row.commit) for one, row in ends):
            return None
        return match, [self._entry(match, row) for row in newer]

    async def load_if_readable(self, match_id: str) -> StoredMatch | None:
        with suppress(UnknownFormat):
            return await self.load(match_id)
        return None

    async def load_listed(self, sort_keys: Sequence[str], now: int) -> dict[str, StoredMatch | None]:
        """The matches that a list names; None for one that is gone. One that can't be read is left out."""
        loaded = await asyncio.gather(
            *(self.load(id_at(sort_key)) for sort_key in sort_keys), return_exceptions=True
        )
        found = {}
        for sort_key, match in zip(sort_keys, loaded, strict=True):
            if not isinstance(match, BaseException):
                # A try at creating the match that was not stored has left a place with another time.
                found[sort_key] = (
                    match if match and match.sort_key == sort_key and match.expires_at > now else None
                )
            elif isinstance(match, Unavailable):
                raise match
            elif not isinstance(match, UnknownFormat):
                MATCH.unreadable(id_at(sort_key), match)
        return found

    async def _find_end(self, match: StoredMatch) -> int:
        """When a match ended, which 0.1.0 kept only in the log."""
        after = max(0, match.version - _VERSIONS_AFTER_END)
        for row in await read_rows(self._redis, match.id, after, match.version):
            entry = self._entry(match, row, outline=True)
            if any(isinstance(event, events.MatchFinished) for event in entry.events):
                return entry.at
        return match.changed_at

    async def entries(self, match: StoredMatch, after: int = 0, last: int | None = None) -> list[Entry]:
        """The log's entries above version `after`, up to `last` or else the match's version."""
        return [self._entry(match, row) for row in await self._rows(match, after, last)]

    async def outline(self, match: StoredMatch, after: int = 0, last: int | None = None) -> list[Entry]:
        """The same entries, with their moves but few of their events, which is much quicker to read."""
        return [self._entry(match, row, outline=True) for row in await self._rows(match, after, last)]

    async def keyframe(self, match: StoredMatch, last: int) -> tuple[int, Position]:
        """The newest version up to `last` whose position is known, and that position."""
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
        # The match was deleted, or a failover took versions back, since its snapshot was read.
        if len(rows) != last - after:
            raise Unavailable
        if last == match.version and not match.commit.encode().startswith(rows[-1].commit):
            raise Unavailable
        return rows

    def _entry(self, match: StoredMatch, row: Row, outline: bool = False) -> Entry:
        try:
            return codec.load_entry(match.settings, row.version, row.commit.decode(), row.data, outline)
        except Exception as error:
            raise MATCH.unreadable(match.id, error) from error

    def save(self, work: UnitOfWork, change: Change) -> None:
        before, match, entry = change
        snapshot, log = MATCH.key(match.id), log_key(match.id)
        if match.format == 1 and codec.needs_format_2(change):
            match.format = 2
        if ends := match.status is Status.FINISHED and before.status is not Status.FINISHED:
            match.final_result = match.result
        fields: list[Argument] = ["commit", match.commit, "table", codec.dump_table(match)]
        fields += ("state", codec.dump_state(match), "extras", codec.dump_extras(match))
        if not before.version or match.format != before.format:
            fields += ("format", match.format)
        # The match may have been packed. Its snapshot is stored anew, so no erased name stays in the old one.
        if unpacks := before.final_result is not None:
            work.write("HDEL", snapshot, PACKED)
        if unpacks or not before.version or match.settings is not before.settings:
            fields += ("plan", codec.dump_settings(match.settings))
        if match.version % KEYFRAME_INTERVAL == 0:
            fields += (f"keyframe:{match.version}", codec.dump_keyframe(match))
        if match.undos != before.undos:
            entry = entry._replace(keyframe=codec.dump_keyframe(match))
        expect_unchanged(work.unless_logged(log, match.version, match.commit), before)
        work.write("HSET", snapshot, *fields)
        work.write("XADD", log, match.version, match.commit, codec.dump_entry(match.settings, entry))
        work.write("SPUBLISH", snapshot, match.commit)
        work.emit(match.id, change)
        if ends:
            announce_end(work, GameEnded(match.id))

    async def pack(self, work: UnitOfWork, match: StoredMatch) -> StoredMatch:
        """Add the writes that pack a finished match, and give it as it will be then. It is no new version."""
        snapshot, packed, rows = MATCH.key(match.id), match.copy(), await self._rows(match, 0, match.version)
        if any(row.unknown for row in rows):
            # A block has no room for them, and they must not be lost.
            return match
        packed.format = 2
        expect_unchanged(work, match).write("HDEL", snapshot, *PACKED_FIELDS)
        work.write("HSET", snapshot, "format", packed.format, PACKED, codec.dump_packed(packed))
        pack_log(work, match.id, rows)
        return packed

    def remove(self, work: UnitOfWork, match: StoredMatch) -> None:
        expect_unchanged(work, match).emit(match.id, MatchRemoved(match))
        self.remove_keys(work, match.id)

    def remove_keys(self, work: UnitOfWork, match_id: str) -> None:
        for own in (MATCH.key(match_id), log_key(match_id), receipts_key(match_id)):
            work.write("UNLINK", own)
        work.write("SPUBLISH", MATCH.key(match_id), "")
        self._cache.pop(match_id, None)


def match_channel(match_id: str) -> Key:
    """The pub/sub channel that gets each commit's id, and an empty message when the match is removed."""
    return MATCH.key(match_id)


def expect_unchanged(work: UnitOfWork, match: StoredMatch) -> UnitOfWork:
    if match.final_result:
        # Packing raises the format, and with it moves the timer, but leaves the commit id as it is.
        work.expect(MATCH.key(match.id), "format", str(match.format))
    return work.expect(MATCH.key(match.id), "commit", match.commit)


def announce_end(work: UnitOfWork, ended: GameEnded) -> None:
    work.write("HSET", MATCH.key(ended.match_id), ANNOUNCED, 1).emit(ended.match_id, ended)
