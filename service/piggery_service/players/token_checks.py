"""Checking that the tokens of open long polls and streams are still valid."""

from collections import defaultdict

from piggery_service.common.clock import DAY, Clock
from piggery_service.players.store import PLAYER, Player, token_field
from piggery_service.storage.client import Redis, Script
from piggery_service.storage.keys import Key, shard_of

# For each player's hash and token field, it gives the time when the token was made, or nil if it is invalid.
_READ_TOKENS = Script(
    """
local made_at = {}
for i, key in ipairs(KEYS) do
  local token, banned = unpack(redis.call('HMGET', key, ARGV[i], 'banned'))
  made_at[i] = not banned and token
end
return made_at
""",
    "no-writes",
)


def token_channel(player_id: str) -> Key:
    """The pub/sub channel that gets a message when the player is banned or deleted, or loses a token."""
    return PLAYER.key(player_id)


async def failed_tokens(redis: Redis, players: list[Player], clock: Clock) -> set[Player]:
    """The players whose token is revoked, expired or banned, or could not be read.

    One script reads each shard's tokens, since a command for each is slow for a large crowd.
    """
    by_shard = defaultdict(list)
    for player in players:
        by_shard[shard_of(player.id)].append(player)
    reads = []
    for group in by_shard.values():
        keys, fields = zip(*map(token_field, group), strict=True)
        reads.append(redis.run(_READ_TOKENS, list(keys), *fields))
    failed = set[Player]()
    # All the reads are under way already, so awaiting them in turn takes no longer than `asyncio.gather`.
    for group, read in zip(by_shard.values(), reads, strict=True):
        try:
            reply = await read
        except Exception:
            failed.update(group)
            continue
        for player, made_at in zip(group, reply, strict=True):
            if not made_at or (player.has_day_token and int(made_at) + DAY <= clock.now()):
                failed.add(player)
    return failed
