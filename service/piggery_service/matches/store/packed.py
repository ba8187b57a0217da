"""The bytes of a packed match. What a release has packed must open in every later one.

Packing only compresses what was stored, so no event or result depends on the rules of a later release.
"""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import orjson

# zlib's preset dictionary: text that most matches hold, which compression then need not store. Never change
# the file, since no packed match could be read without it. A better one needs a new stored format.
DICTIONARY = (Path(__file__).parent / "packing_dictionary.txt").read_text("ascii").encode()
# A packed version keeps only this many characters of its commit id, so a checkpoint names no more.
MARK_LENGTH = 4
# Deflate with no header and no checksum.
_RAW = -15


class Row(NamedTuple):
    """A log entry as it is stored. `data` is a JSON array that begins with the entry's time."""

    version: int
    commit: bytes
    data: bytes

    def is_of(self, commit: str) -> bool:
        """Whether this commit wrote the entry. A packed entry keeps only the start of the id."""
        return commit.encode().startswith(self.commit)


def pack_lines(lines: Iterable[bytes]) -> bytes:
    """Compress JSON values, none of which may hold a line break."""
    packer = zlib.compressobj(9, wbits=_RAW, zdict=DICTIONARY)
    return packer.compress(b"\n".join(lines)) + packer.flush()


def unpack_lines(packed: bytes) -> tuple[list[bytes], bytes]:
    """The lines that `pack_lines` compressed, and any bytes that follow them."""
    unpacker = zlib.decompressobj(_RAW, DICTIONARY)
    text = unpacker.decompress(packed)
    if not unpacker.eof:
        raise ValueError("the packed bytes are cut short")
    return text.split(b"\n"), unpacker.unused_data


def pack_rows(rows: Sequence[Row]) -> bytes:
    """Pack a line for each entry, a line of the gaps between their times, and then their commit ids' starts.

    Times and ids are kept apart, since they never repeat and would break up the text that does.
    """
    parts = [row.data[1:].partition(b",") for row in rows]
    gaps = [later - earlier for earlier, later in pairwise((0, *(int(time) for time, _, _ in parts)))]
    marks = urlsafe_b64decode(b"".join(row.commit[:MARK_LENGTH] for row in rows))
    return pack_lines([*(rest for _, _, rest in parts), orjson.dumps(gaps)]) + marks


def unpack_rows(packed: bytes, first_version: int) -> list[Row]:
    (*lines, gaps), tail = unpack_lines(packed)
    marks = urlsafe_b64encode(tail)
    return [
        Row(first_version + n, marks[n * MARK_LENGTH : (n + 1) * MARK_LENGTH], b"[%d,%b" % (time, rest))
        for n, (time, rest) in enumerate(zip(accumulate(orjson.loads(gaps)), lines, strict=True))
    ]
