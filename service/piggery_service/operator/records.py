"""The list of all finished matches' records, from which a backend can copy every one."""

import struct
from base64 import b64decode, urlsafe_b64encode
from dataclasses import dataclass

from piggery_schema.contract import operator as contract
from piggery_schema.contract.common import Page
from piggery_service.common import paging
from piggery_service.matches.operations.reads import Reads
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.store.finished import FinishedMatches
from piggery_service.players.caller import Caller
from piggery_service.storage.keys import SHARDS

# A cursor is one score for each shard. `FinishedMatches` says what the scores are.
_CURSOR = struct.Struct(f">{SHARDS}Q")


@dataclass
class RecordList:
    finished: FinishedMatches
    matches: MatchRepository
    reads: Reads

    async def page(self, _: Caller, page: Page) -> contract.RecordPage:
        scores = _scores_in(cursor) if (cursor := paging.cursor_of(page, _scores_in)) else [0] * SHARDS
        entries = await self.finished.above(scores, page.limit + 1)
        records = []
        for score, shard, match_id in entries[: page.limit]:
            scores[shard] = score
            # A match that this replica can't read refuses the page, since skipping it would lose its record.
            match = await self.matches.load(match_id)
            # A match whose `expires_at` is 0 is being removed.
            if match and match.expires_at:
                records.append(await self.reads.record_of(match))
        cursor = urlsafe_b64encode(_CURSOR.pack(*scores)).decode().rstrip("=")
        return contract.RecordPage(records, cursor if len(entries) > page.limit else None, cursor)


def _scores_in(cursor: str) -> list[int]:
    """The cursor's score for each shard, or an empty list if it is malformed."""
    try:
        return list(_CURSOR.unpack(b64decode(cursor + "=" * (-len(cursor) % 4), "-_", validate=True)))
    except (ValueError, struct.error):
        return []
