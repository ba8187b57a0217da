"""Decompressing a request's body, without ever holding more than the size limit."""

import re
import zlib

from piggery_service.api import refusals

ENCODINGS = b"gzip, deflate"

# zlib's `wbits` for each format that an encoding may mean. Some clients send deflate without its wrapper.
_FORMATS = {"gzip": (31,), "x-gzip": (31,), "deflate": (15, -15)}
# Some clients put the body's character set or media type into this header.
_NOT_COMPRESSED = re.compile(
    r"|identity|none|binary|[78]bit|(charset=)?(utf-?\d+\w*|(us-)?ascii|iso-8859-\d+)|application/json.*"
)
# These two limits bound the CPU time that one body can cost.
_MOST_LAYERS = 2
_MOST_GZIP_MEMBERS = 64


def decode(body: bytes, header: str, most: int) -> bytes:
    listed = (name.strip() for name in header.lower().split(","))
    encodings = [name for name in listed if body and not _NOT_COMPRESSED.fullmatch(name)]
    if len(encodings) > _MOST_LAYERS or not _FORMATS.keys() >= set(encodings):
        raise refusals.unknown_encoding(encoding=header[:100])
    for encoding in reversed(encodings):
        body = _undo(encoding, body, most)
    if len(body) > most:
        raise refusals.too_large()
    return body


def _undo(encoding: str, body: bytes, most: int) -> bytes:
    for wbits in _FORMATS[encoding]:
        if (decoded := _inflate(body, wbits, most)) is not None:
            return decoded
    # A proxy may have decompressed the body, and left the header.
    if body.lstrip().startswith((b"{", b"[")):
        return body
    raise refusals.broken_encoding(encoding=encoding)


def _inflate(data: bytes, wbits: int, most: int) -> bytes | None:
    """The decompressed data, or None if it is broken or cut short."""
    decoded = b""
    for _ in range(_MOST_GZIP_MEMBERS):
        inflater = zlib.decompressobj(wbits)
        try:
            decoded += inflater.decompress(data, most + 1 - len(decoded))
        except zlib.error:
            return None
        if len(decoded) > most:
            raise refusals.too_large()
        if not inflater.eof:
            return None
        if not (data := inflater.unused_data):
            return decoded
    return None
