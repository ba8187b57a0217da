"""The names of Redis keys. All keys of one script must share a shard, which is one slot of a Cluster."""

from functools import lru_cache
from hashlib import blake2b
from itertools import count
from typing import NamedTuple
from zlib import crc32

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

# This number is part of the stored format, since a match's or player's shard is computed from its id.
SHARDS = 32


def _tag(shard: int) -> str:
    """The shard's hash tag. The tags' slots are spread evenly, so that the nodes get even loads."""
    width = REDIS_CLUSTER_HASH_SLOTS // SHARDS
    return next(tag for tag in map(str, count()) if key_slot(tag.encode()) // width == shard)


TAGS = [_tag(shard) for shard in range(SHARDS)]
SLOTS = [key_slot(tag.encode()) for tag in TAGS]
_PREFIXES = [f"piggery:{{{tag}}}:" for tag in TAGS]


class Key(NamedTuple):
    shard: int
    name: str


def shard_of(text: str) -> int:
    return crc32(text.encode()) % SHARDS


@lru_cache(maxsize=4096)
def key(kind: str, owner: str, *more: str) -> Key:
    """A key in the shard of the id that owns it."""
    shard = shard_of(owner)
    return Key(shard, _PREFIXES[shard] + ":".join((kind, owner, *more)))


@lru_cache(maxsize=1024)
def index(kind: str, shard: int) -> Key:
    """A key that each shard has one of."""
    return Key(shard, _PREFIXES[shard] + kind)


def key_named(name: bytes) -> Key | None:
    """The key that Redis knows by this name, or None if it is not one of the service's."""
    text = name.decode(errors="replace")
    return next((Key(shard, text) for shard, start in enumerate(_PREFIXES) if text.startswith(start)), None)


def digest(text: str) -> str:
    """A short hash, to use in a key or field in place of a secret or of text of any length."""
    return blake2b(text.encode(), digest_size=16).hexdigest()
