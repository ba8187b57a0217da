"""Finding the player whom a request's token belongs to."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from piggery_service.players import refusals
from piggery_service.players.bans import Bans
from piggery_service.players.caller import Caller
from piggery_service.players.store import Player, PlayerStore


def bearer_token(authorization: str | None) -> str | None:
    """None if the header is missing or blank. Stock clients send a bare `Bearer` until they have a token."""
    scheme, _, token = (authorization or "").strip().partition(" ")
    if scheme.lower() not in ("", "bearer"):
        raise refusals.wrong_token()
    return token.strip() or None


@dataclass
class Authenticator:
    players: PlayerStore
    bans: Bans

    def __post_init__(self) -> None:
        # The lobby sets this, to hear of each request by a player who waits in a quick match.
        self.on_waiter: Callable[[Player], Awaitable[None]] | None = None

    async def authenticate(self, caller: Caller) -> None:
        """Set `caller.player`. A wrong token is refused, never taken for a spectator."""
        if (token := bearer_token(caller.authorization)) is None:
            return
        player = await self.player_of(token)
        if player is None:
            raise refusals.wrong_token()
        caller.player = player
        if self.players.needs_renewal(player):
            await self.players.renew(player)
        # A banned player is renewed first, so that their record and its ban last while they keep trying.
        if player.banned:
            await self.bans.refuse_if_ongoing(player.id)
        if player.waits and self.on_waiter:
            await self.on_waiter(player)

    def player_of(self, token: str) -> Awaitable[Player | None]:
        return self.players.by_token(token)
