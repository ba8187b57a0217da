"""A match's log: a Redis stream of entries. Packing moves them into blocks, in fields of the snapshot.

A version that is stored after packing goes into a new stream, so the blocks hold the start of the log.
"""

from collections.abc import Mapping, Sequence

from piggery_service.matches.store.codec import MATCH
from piggery_service.matches.store.packed import Row, pack_rows, unpack_rows
from piggery_service.storage.client import Redis
from piggery_service.storage.keys import Key, key

# Part of the stored format. Reading a few versions of a long match unpacks only this many.
BLOCK_VERSIONS = 512


def log_key(match_id: str) -> Key:
    return key("log", match_id)


def _blocks(after: int, last: int) -> dict[str, int]:
    """The names of the blocks that hold these versions, each with its first version."""
    numbers = range(after // BLOCK_VERSIONS, (last - 1) // BLOCK_VERSIONS + 1)
    return {f"log:{number}": number * BLOCK_VERSIONS + 1 for number in numbers}


async def read_rows(redis: Redis, match_id: str, after: int, last: int) -> list[Row]:
    """The entries that Redis has above version `after` and up to `last`."""
    # The stream is read first, so that an entry which is packed meanwhile is found in its block.
    found = await redis.call("XRANGE", log_key(match_id), after + 1, last)
    rows = [Row(int(entry_id.partition(b"-")[0]), commit, data) for entry_id, (commit, data) in found]
    last_packed = rows[0].version - 1 if rows else last
    if last_packed == after:
        return rows
    names = _blocks(after, last_packed)
    stored = dict(zip(names, await redis.call("HMGET", MATCH.key(match_id), *names), strict=True))
    return rows_in_blocks(match_id, stored, after, last_packed) + rows


def rows_in_blocks(match_id: str, fields: Mapping[str, bytes], after: int, last: int) -> list[Row]:
    """The entries above version `after` and up to `last` that these fields of a snapshot hold."""
    try:
        blocks = [
            unpack_rows(fields[name], first)
            for name, first in _blocks(after, last).items()
            if fields.get(name)
        ]
    except Exception as error:
        raise MATCH.unreadable(match_id, error) from error
    return [row for block in blocks for row in block if after < row.version <= last]


def packed_blocks(rows: Sequence[Row]) -> dict[str, bytes]:
    """A whole log as fields of the snapshot."""
    blocks = _blocks(0, len(rows)).items()
    return {name: pack_rows(rows[first - 1 : first - 1 + BLOCK_VERSIONS]) for name, first in blocks}
