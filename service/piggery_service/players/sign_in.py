"""Trading an app's own sign-in for a player's token, and the operations on a player's sign-ins."""

from dataclasses import dataclass

from piggery_schema.contract import players as contract
from piggery_schema.contract.common import Page
from piggery_service.common import paging
from piggery_service.common.refusals import Unavailable
from piggery_service.players import refusals
from piggery_service.players.caller import Caller
from piggery_service.players.id_tokens import IdTokens
from piggery_service.players.identities import Credential, Identities
from piggery_service.players.limits import Limits
from piggery_service.players.store import Player, PlayerStore
from piggery_service.storage.unit_of_work import TRIES

UNNAMED = "Player"
IDENTITIES_PER_PLAYER = 20


@dataclass
class SignIn:
    players: PlayerStore
    identities: Identities
    id_tokens: IdTokens
    limits: Limits

    async def sign_in(self, caller: Caller, asked: contract.SignIn) -> contract.SignedIn:
        return await self.admit(await self._check(caller, asked), asked.name)

    async def admit(
        self, credential: Credential, name: str | None, *, for_a_day: bool = False
    ) -> contract.SignedIn:
        """A new token for the player whom the sign-in gives. Its first use creates that player."""
        for _ in TRIES:
            holder = await self.identities.holder(credential)
            if player := holder.player:
                if token := await self._token_for(player, for_a_day):
                    return contract.SignedIn(contract.Player(player.id, player.name), token)
                continue
            await self.limits.require_memory()
            player_id, work = self.identities.begin_player(name or UNNAMED, holder, credential.issuer)
            token = self.players.write_token(work, player_id, for_a_day=for_a_day)
            if await work.commit():
                return contract.SignedIn(contract.Player(player_id, name or UNNAMED), token)
        raise Unavailable

    async def _token_for(self, player: Player, for_a_day: bool) -> str | None:
        """A new token for the player, or None if the sign-in must be tried again."""
        if self.players.needs_renewal(player):
            await self.players.renew(player)
        if player.banned:
            raise refusals.banned()
        if for_a_day:
            work = self.players.begin(player.id)
            day_token = self.players.write_token(work, player.id, for_a_day=True)
            return day_token if await work.commit() else None
        if token := await self.players.add_token(player.id, self.limits.tokens):
            return token
        # Somebody who has lost every device must still get in, so the oldest token makes room.
        for _, oldest in (await self.players.tokens(player.id))[-1:]:
            await self.players.revoke(player.id, oldest)
        return None

    async def link(self, caller: Caller, asked: contract.LinkIdentity) -> contract.Identity:
        caller.require_lasting_token()
        credential, most = await self._check(caller, asked), IDENTITIES_PER_PLAYER if self.limits.on else None
        return (await self.identities.link(caller.me, credential, most)).shown()

    async def my_identities(self, caller: Caller, page: Page) -> contract.IdentityPage:
        below, own = paging.start(page), await self.identities.of(caller.me)
        by_sort_key = {paging.position(one.created_at, one.subject): one for one in own}
        sort_keys = [sort_key for sort_key in by_sort_key if below is None or sort_key < below]
        items = [by_sort_key[sort_key].shown() for sort_key in sort_keys[: page.limit]]
        return contract.IdentityPage(items, paging.next_cursor(sort_keys, page))

    async def unlink(self, caller: Caller, asked: contract.OneIdentity) -> None:
        caller.require_lasting_token()
        await self.identities.unlink(caller.me, asked.id)

    async def _check(self, caller: Caller, asked: contract.SignIn | contract.LinkIdentity) -> Credential:
        self.id_tokens.require_provider()
        await self.limits.sign_up(caller)
        return await self.id_tokens.check(asked.id_token, asked.nonce)
