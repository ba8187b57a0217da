"""Checking the tokens of all of a change's readers in one batch, since a revoked one must get no change."""

from typing import Any, NamedTuple

from piggery_service.common.clock import DAY
from piggery_service.players.store import Player, token_field
from piggery_service.storage.client import Read


class TokenCheck(NamedTuple):
    """It is made once for each stream, and sent with each change."""

    read: Read
    lasts_a_day: bool

    @staticmethod
    def of(player: Player) -> "TokenCheck":
        return TokenCheck(Read.of("HMGET", *token_field(player), "banned"), player.has_day_token)

    def passes(self, reply: Any, now: int) -> bool:
        """False for a failed read too. The reader then authenticates in full, and learns the cause."""
        if type(reply) is not list:
            return False
        made_at, banned = reply
        return bool(made_at) and not banned and not (self.lasts_a_day and int(made_at) + DAY <= now)
