"""The operations on a player and their tokens."""

from dataclasses import dataclass

from piggery_schema.contract import players as contract
from piggery_schema.contract.common import Nothing, Page
from piggery_service.common import paging
from piggery_service.common.clock import rfc3339
from piggery_service.players import refusals
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits
from piggery_service.players.store import PlayerStore
from piggery_service.storage.keys import digest


@dataclass
class Accounts:
    players: PlayerStore
    limits: Limits

    async def create_player(self, caller: Caller, asked: contract.Name) -> contract.SignedIn:
        await self.limits.sign_up(caller)
        await self.limits.require_memory()
        player_id, token = await self.players.create(asked.name)
        return contract.SignedIn(contract.Player(player_id, asked.name), token)

    async def me(self, caller: Caller, _: Nothing) -> contract.Player:
        return contract.Player(caller.me.id, caller.me.name)

    async def rename(self, caller: Caller, asked: contract.Name) -> contract.Player:
        if not await self.players.rename(caller.me.id, asked.name):
            raise refusals.wrong_token()
        return contract.Player(caller.me.id, asked.name)

    async def delete(self, caller: Caller, _: Nothing) -> None:
        await self.players.delete(caller.me)

    async def my_tokens(self, caller: Caller, page: Page) -> contract.TokenPage:
        below = paging.start(page)
        sort_keys = [paging.position(*token) for token in await self.players.tokens(caller.me.id)]
        sort_keys = [sort_key for sort_key in sort_keys if below is None or sort_key < below]
        items = [
            contract.Token(
                paging.id_at(sort_key),
                rfc3339(paging.time_at(sort_key)),
                sort_key.endswith(caller.me.token_id),
            )
            for sort_key in sort_keys[: page.limit]
        ]
        return contract.TokenPage(items, paging.next_cursor(sort_keys, page))

    async def create_token(self, caller: Caller, _: Nothing) -> contract.NewToken:
        caller.require_lasting_token()
        if token := await self.players.add_token(caller.me.id, self.limits.tokens):
            return contract.NewToken(digest(token), token)
        if await self.players.exists(caller.me.id):
            raise refusals.too_many_tokens(most=self.limits.tokens)
        raise refusals.wrong_token()

    async def revoke_token(self, caller: Caller, asked: contract.OneToken) -> None:
        if all(token_id != asked.id for _, token_id in await self.players.tokens(caller.me.id)):
            raise refusals.no_such_token()
        await self.players.revoke(caller.me.id, asked.id)
