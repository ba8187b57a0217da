"""Reading and writing archived matches. The archive stores what it is given, and decodes none of it."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, bindparam, delete, func, insert, select, update

from piggery_service.archive.database import Database
from piggery_service.archive.tables import heads, listings, matches, parts, seats
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.storage.keys import digest

# The fields of a match's Redis hash, by their names.
Parts = Mapping[str, bytes]

_PARTS = select(parts).where(parts.c.match_id.in_(bindparam("ids")))
_LISTED = (
    select(listings.c.sort_key)
    .where(listings.c.list == bindparam("list"), listings.c.sort_key < bindparam("below"))
    .order_by(listings.c.sort_key.desc())
)
_RECORDS = (
    select(matches.c.record_score, matches.c.shard, matches.c.id)
    .where(matches.c.shard == bindparam("shard"), matches.c.record_score > bindparam("score"))
    .order_by(matches.c.record_score)
)


class Head(NamedTuple):
    """What the archive has of a match. The version is 0 if it has nothing, or the match was deleted."""

    version: int = 0
    commit: str | None = None
    record_score: int | None = None


@dataclass(frozen=True)
class Copy:
    """One version of a match, as the rows to write. See `tables.py`."""

    version: int
    match: dict[str, Any]
    seats: list[dict[str, Any]]
    parts: Parts
    lists: set[str]


@dataclass
class MatchArchive:
    """Each method raises ArchiveUnavailable if the database fails. With no archive, reads find nothing."""

    database: Database

    async def load(self, match_ids: Sequence[str]) -> dict[str, Parts]:
        found: dict[str, dict[str, bytes]] = {}
        # PostgreSQL refuses text with a NUL character, and a client may send anything as an id.
        ids = [one for one in match_ids if one.isascii() and one.isalnum()]
        for match_id, name, data in await self._read(_PARTS, ids=ids) if ids else ():
            found.setdefault(match_id, {})[name] = data
        return dict(found)

    async def listed(self, name: str, below: str | None = None, count: int | None = None) -> list[str]:
        """The sort keys in a list, newest first. A match that is in Redis too may have changed since."""
        return [row[0] for row in await self._read(_LISTED.limit(count), list=name, below=below or "~")]

    async def count_listed(self, name: str) -> int:
        return sum(row[0] for row in await self._read(select(func.count()).where(listings.c.list == name)))

    async def id_with_invite(self, code: str) -> str | None:
        query = select(matches.c.id).where(matches.c.invite == code).order_by(matches.c.sort_key.desc())
        return next((row[0] for row in await self._read(query)), None)

    async def ids_above(self, match_id: str, count: int) -> list[str]:
        query = select(matches.c.id).where(matches.c.id > match_id).order_by(matches.c.id)
        return [row[0] for row in await self._read(query.limit(count))]

    async def ids_copied_since(self, shard: int, moment: int) -> list[str]:
        query = select(matches.c.id).where(matches.c.shard == shard, matches.c.copied_at >= moment)
        return [row[0] for row in await self._read(query.order_by(matches.c.copied_at))]

    async def records_above(self, scores: Sequence[int], count: int) -> list[tuple[int, int, str]]:
        """The score, shard and id of each shard's first finished matches above that shard's score."""

        def read(connection: Connection) -> list[Any]:
            ranges = ({"shard": shard, "score": min(score, 2**63 - 1)} for shard, score in enumerate(scores))
            return [row for one in ranges for row in connection.execute(_RECORDS.limit(count), one)]

        return [(row[0], row[1], row[2]) for row in await self._run_read(read)]

    async def head(self, match_id: str) -> Head:
        score = select(matches.c.record_score).where(matches.c.id == match_id).scalar_subquery()
        query = select(heads.c.version, heads.c.commit_id, score).where(heads.c.digest == digest(match_id))
        return next((Head(*row) for row in await self._read(query)), Head())

    async def save(self, copy: Copy, replacing: Head) -> None:
        """Store a match, or raise Conflict if the archive no longer has what `replacing` says."""
        match_id, sort_key = copy.match["id"], copy.match["sort_key"]

        def write(connection: Connection) -> None:
            _replace(connection, match_id, replacing, copy.version, copy.parts["commit"].decode())
            connection.execute(insert(matches), copy.match)
            connection.execute(insert(seats), copy.seats)
            _insert_parts(connection, match_id, copy.parts)
            if copy.lists:
                connection.execute(
                    insert(listings), [{"list": one, "sort_key": sort_key} for one in copy.lists]
                )

        await self.database.run(write)

    async def add_parts(self, match_id: str, commit: str, more: Parts) -> None:
        """Add fields to a match, or raise Conflict unless the archive has it at this commit."""

        def write(connection: Connection) -> None:
            # The update changes nothing, but locks the head, so that a deletion can't miss the new rows.
            lock = update(heads).where(heads.c.digest == digest(match_id), heads.c.commit_id == commit)
            if not connection.execute(lock.values(commit_id=commit)).rowcount:
                raise Conflict
            connection.execute(delete(parts).where(parts.c.match_id == match_id, parts.c.name.in_([*more])))
            _insert_parts(connection, match_id, more)

        await self.database.run(write)

    @retry_on_conflict
    async def delete(self, match_id: str) -> None:
        """Delete a match's rows, and make any copy of it that is still on its way fail."""
        if await self.database.may_hold_matches():
            head = await self.head(match_id)
            await self.database.run(lambda sql: _replace(sql, match_id, head, 0, secrets.token_hex(4)))

    async def _read(self, query: Executable, **parameters: object) -> Sequence[Any]:
        return await self._run_read(lambda connection: connection.execute(query, parameters).all())

    async def _run_read(self, read: Callable[[Connection], Sequence[Any]]) -> Sequence[Any]:
        return await self.database.run(read) if await self.database.may_hold_matches() else ()


def _insert_parts(connection: Connection, match_id: str, fields: Parts) -> None:
    rows = [{"match_id": match_id, "name": name, "data": data} for name, data in fields.items()]
    connection.execute(insert(parts), rows)


def _replace(connection: Connection, match_id: str, old: Head, version: int, commit: str) -> None:
    """Set the match's head, which also locks it against other writers, and delete its other rows."""
    head = {"digest": digest(match_id), "version": version, "commit_id": commit}
    if old.commit is None:
        connection.execute(insert(heads), head)
        return
    unchanged = update(heads).where(heads.c.digest == head["digest"], heads.c.commit_id == old.commit)
    if not connection.execute(unchanged.values(head)).rowcount:
        raise Conflict
    sort_key = select(matches.c.sort_key).where(matches.c.id == match_id).scalar_subquery()
    connection.execute(delete(listings).where(listings.c.sort_key == sort_key))
    for column in (parts.c.match_id, seats.c.match_id, matches.c.id):
        connection.execute(delete(column.table).where(column == match_id))
