"""A match's log in Redis: a stream of entries. Packing moves them into blocks, in fields of the snapshot.

A version that is stored after packing goes into a new stream, so the blocks hold the start of the log.
"""

from collections.abc import Sequence

from piggery_service.matches.store.codec import MATCH
from piggery_service.matches.store.packed import Row, pack_rows, unpack_rows
from piggery_service.storage.client import Redis
from piggery_service.storage.keys import Key, key
from piggery_service.storage.transaction import Transaction

# Part of the stored format. Reading a few versions of a long match unpacks only this many.
BLOCK_VERSIONS = 512


def log_key(match_id: str) -> Key:
    return key("log", match_id)


def _block_of(version: int) -> int:
    return (version - 1) // BLOCK_VERSIONS


async def read_rows(redis: Redis, match_id: str, after: int, last: int) -> list[Row]:
    """The stored entries above version `after` and up to `last`."""
    # The stream is read first, so that an entry which is packed meanwhile is found in its block.
    found = await redis.call("XRANGE", log_key(match_id), after + 1, last)
    rows = [Row(int(entry_id.partition(b"-")[0]), commit, data) for entry_id, (commit, data) in found]
    last_packed = rows[0].version - 1 if rows else last
    if last_packed == after:
        return rows
    blocks = range(_block_of(after + 1), _block_of(last_packed) + 1)
    stored = await redis.call("HMGET", MATCH.key(match_id), *(f"log:{block}" for block in blocks))
    try:
        packed = [
            row
            for block, data in zip(blocks, stored, strict=True)
            for row in (unpack_rows(data, block * BLOCK_VERSIONS + 1) if data else ())
            if after < row.version <= last_packed
        ]
    except Exception as error:
        raise MATCH.unreadable(match_id, error) from error
    return packed + rows


def pack_log(work: Transaction, match_id: str, rows: Sequence[Row]) -> None:
    """Add the writes that move the whole log, given as `rows`, into blocks."""
    for start in range(0, len(rows), BLOCK_VERSIONS):
        block = pack_rows(rows[start : start + BLOCK_VERSIONS])
        work.write("HSET", MATCH.key(match_id), f"log:{_block_of(start + 1)}", block)
    work.write("UNLINK", log_key(match_id))
