"""Checking that the tokens of open long polls and streams are still valid."""

import asyncio

from piggery_service.common.clock import DAY, Clock
from piggery_service.players.store import PLAYER, Player, token_field
from piggery_service.storage.client import Redis
from piggery_service.storage.keys import Key


def token_channel(player_id: str) -> Key:
    """The pub/sub channel that gets a message when the player is banned or deleted, or loses a token."""
    return PLAYER.key(player_id)


async def failed_tokens(redis: Redis, players: list[Player], clock: Clock) -> set[Player]:
    """The players whose token is revoked, expired or banned, or could not be read, found in one batch."""
    replies = await asyncio.gather(
        *(redis.call("HMGET", *token_field(player), "banned") for player in players), return_exceptions=True
    )
    failed, now = set(), clock.now()
    for player, reply in zip(players, replies, strict=True):
        made_at, banned = (None, None) if isinstance(reply, BaseException) else reply
        if not made_at or banned or (player.has_day_token and int(made_at) + DAY <= now):
            failed.add(player)
    return failed
