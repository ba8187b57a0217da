"""A seat's review is one more field of its match, so it moves to the archive and is removed with it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import orjson

from piggery_engine.review import Judgement
from piggery_service.archive.matches import MatchArchive
from piggery_service.common.retries import Conflict
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.store.codec import MATCH
from piggery_service.matches.store.writes import expect_unchanged
from piggery_service.storage.unit_of_work import Storage


def _field(seat: int) -> str:
    return f"review:{seat}"


@dataclass
class ReviewStore:
    storage: Storage
    archive: MatchArchive

    async def load(self, match: StoredMatch, seat: int) -> list[Judgement] | None:
        if match.archived:
            data = match.archived.get(_field(seat))
        else:
            data = await self.storage.redis.call("HGET", MATCH.key(match.id), _field(seat))
        return None if data is None else [Judgement(*row) for row in orjson.loads(zlib.decompress(data))]

    async def save(self, match: StoredMatch, seat: int, judgements: Sequence[Judgement]) -> None:
        """Write to the store that has the match, or raise Conflict if it has changed or moved."""
        data = zlib.compress(orjson.dumps([*map(tuple, judgements)]))
        if match.archived:
            await self.archive.add_parts(match.id, match.commit, {_field(seat): data})
            return
        work = expect_unchanged(self.storage.begin(), match)
        if not await work.write("HSET", MATCH.key(match.id), _field(seat), data).commit():
            raise Conflict

    async def copy_to_archive(self, match: StoredMatch) -> None:
        """Call this before the match leaves Redis. A review is no new version, so no other copy has it."""
        names = [_field(seat) for seat in range(len(match.seats))]
        found = await self.storage.redis.call("HMGET", MATCH.key(match.id), *names)
        if reviews := {name: data for name, data in zip(names, found, strict=True) if data}:
            await self.archive.add_parts(match.id, match.commit, reviews)
