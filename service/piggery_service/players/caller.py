"""Who is asking, over REST or GraphQL."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from piggery_engine.text import Language
from piggery_service.common.preconditions import Preconditions
from piggery_service.players import refusals
from piggery_service.players.store import Player


@dataclass(slots=True)
class Caller:
    authorization: str | None
    language: Language
    address: str
    # Returns once the client has hung up. It is None on a WebSocket, whose end cancels its operations.
    until_gone: Callable[[], Coroutine[None, None, None]] | None = None
    player: Player | None = None
    # Whether `after` came from the header `Last-Event-ID`, and so beats a checkpoint.
    resumes: bool = False
    # The request's `If-Match` and `If-None-Match`, for a handler that must check them as it writes.
    preconditions: Preconditions | None = None
    # False for a stranger's web page in test mode, whose operator key everybody knows.
    may_be_operator: bool = True

    @property
    def id(self) -> str | None:
        return self.player.id if self.player else None

    @property
    def me(self) -> Player:
        if self.player is None:
            raise refusals.no_token()
        return self.player

    def require_lasting_token(self) -> None:
        """A day token must not gain a way in that outlasts it, nor change how its player signs in."""
        if self.me.has_day_token:
            raise refusals.day_token()

    @property
    def network(self) -> str:
        """The address as rate limits count it: for IPv6 the /64, since one customer has all of that."""
        try:
            address = ip_address(self.address)
        except ValueError:
            return self.address
        if isinstance(address, IPv6Address):
            return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
        return self.address


@lru_cache(maxsize=256)
def language_of(accept_language: str) -> Language:
    best: Language = "en"
    best_weight = 0.0
    for choice in accept_language.lower().replace(" ", "").replace("_", "-").split(","):
        tag, _, quality = choice.partition(";q=")
        language = tag.partition("-")[0]
        try:
            weight = float(quality or 1)
        except ValueError:
            continue
        if language in ("en", "zh") and weight > best_weight:
            best, best_weight = ("zh" if language == "zh" else "en"), weight
    return best
