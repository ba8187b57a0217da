"""Fixed tokens: `test:NAME` is a player of that name."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from piggery_engine import Refusal
from piggery_schema.codecs.reading import read
from piggery_schema.contract.players import Name
from piggery_service.players import refusals
from piggery_service.players.authentication import Authenticator, bearer_token
from piggery_service.players.caller import Caller
from piggery_service.players.store import Player

_PREFIX = "test:"


@dataclass
class FixedTokens(Authenticator):
    # Maps each name to the real token of the player who was made for it.
    _tokens: dict[str, str] = field(init=False, default_factory=dict)
    _creating: asyncio.Lock = field(init=False, default_factory=asyncio.Lock)

    def forget_all(self) -> None:
        self._tokens.clear()

    async def authenticate(self, caller: Caller) -> None:
        known = caller.player
        # A stream checks its token repeatedly. If its player is deleted, it must end and not make a new one.
        if known is None and (name := _name_in(bearer_token(caller.authorization) or "")):
            await self._create_if_missing(name)
        await super().authenticate(caller)
        if known and known.id != caller.id:
            caller.player = known
            raise refusals.wrong_token()

    async def player_of(self, token: str) -> Player | None:
        return await super().player_of(self._tokens.get(_name_in(token), token))

    async def _create_if_missing(self, name: str) -> None:
        async with self._creating:
            exists = name in self._tokens and await self.players.by_token(self._tokens[name])
            if not exists and (created := await self.players.create(name)):
                self._tokens[name] = created[1]


def _name_in(token: str) -> str:
    """The name in `test:NAME`. It is empty for any other token, and for a name that is not allowed."""
    if not token.startswith(_PREFIX):
        return ""
    # Headers are read as Latin-1, but clients send names in UTF-8.
    with suppress(UnicodeError):
        token = token.encode("latin-1").decode()
    with suppress(Refusal):
        return read(Name, {"name": token.removeprefix(_PREFIX)}).name
    return ""
