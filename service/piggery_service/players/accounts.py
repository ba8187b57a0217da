"""The operations on a player, their settings and their tokens."""

from dataclasses import dataclass

from piggery_schema.contract import players as contract
from piggery_schema.contract.common import Nothing, Page
from piggery_schema.contract.people import ChangeSettings, PlayerSettings
from piggery_service.common import paging
from piggery_service.common.clock import rfc3339
from piggery_service.players import quotas, refusals
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits
from piggery_service.players.store import PlayerStore
from piggery_service.storage.keys import digest


@dataclass
class Accounts:
    players: PlayerStore
    limits: Limits

    async def create_player(self, caller: Caller, asked: contract.Name) -> contract.SignedIn:
        await self.limits.spend(quotas.SIGN_UPS, caller.network)
        automated = bool(asked.automated)
        player_id, token = await self.players.create(asked.name, automated=automated)
        return contract.SignedIn(contract.Player(player_id, asked.name, automated), token, created=True)

    async def me(self, caller: Caller, _: Nothing) -> contract.Player:
        return caller.me.shown()

    async def rename(self, caller: Caller, asked: contract.Name) -> contract.Player:
        if asked.automated not in (None, caller.me.automated):
            raise refusals.automated_for_good()
        await self.players.rename(caller.me.id, asked.name)
        return caller.me._replace(name=asked.name).shown()

    async def delete(self, caller: Caller, _: Nothing) -> None:
        await self.players.delete(caller.me)

    async def my_settings(self, caller: Caller, _: Nothing) -> PlayerSettings:
        return PlayerSettings(await self.players.is_open_to_invitations(caller.me.id))

    async def change_settings(self, caller: Caller, asked: ChangeSettings) -> PlayerSettings:
        if asked.open_to_invitations is not None:
            await self.players.set_open_to_invitations(caller.me.id, asked.open_to_invitations)
        return PlayerSettings(await self.players.is_open_to_invitations(caller.me.id))

    async def my_tokens(self, caller: Caller, page: Page) -> contract.TokenPage:
        tokens = {
            paging.position(at, one): contract.Token(one, rfc3339(at), one == caller.me.token_id)
            for at, one in await self.players.tokens(caller.me.id)
        }
        return contract.TokenPage(*paging.newest_first(tokens, page))

    async def create_token(self, caller: Caller, _: Nothing) -> contract.NewToken:
        caller.require_lasting_token()
        if token := await self.players.add_token(caller.me.id, self.limits.most(quotas.TOKENS)):
            return contract.NewToken(digest(token), token)
        await self.players.require_exists(caller.me.id)
        raise self.limits.refusal(quotas.TOKENS)

    async def revoke_token(self, caller: Caller, asked: contract.OneToken) -> None:
        if all(token_id != asked.id for _, token_id in await self.players.tokens(caller.me.id)):
            raise refusals.no_such_token()
        await self.players.revoke(caller.me.id, asked.id)
