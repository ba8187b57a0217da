"""Trading an app's own sign-in for a player's token, and the operations on a player's sign-ins."""

from dataclasses import dataclass

from piggery_schema.contract import players as contract
from piggery_schema.contract.common import Page
from piggery_schema.contract.problems import Rejection
from piggery_service.common import paging
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.players import quotas
from piggery_service.players.bans import Bans
from piggery_service.players.caller import Caller
from piggery_service.players.id_tokens import IdTokens
from piggery_service.players.identities import Credential, Identities
from piggery_service.players.limits import Limits
from piggery_service.players.store import Player, PlayerStore
from piggery_service.storage import admission

UNNAMED = "Player"
# While storage is short, a player with this many tokens gets a new one only in place of the oldest.
_TOKENS_WHEN_SHORT = 20


@dataclass
class SignIn:
    players: PlayerStore
    bans: Bans
    identities: Identities
    id_tokens: IdTokens
    limits: Limits

    async def sign_in(self, caller: Caller, asked: contract.SignIn) -> contract.SignedIn:
        return await self.issue_token(await self._check(caller, asked), asked.name)

    @retry_on_conflict
    async def issue_token(
        self, credential: Credential, name: str | None, *, for_a_day: bool = False
    ) -> contract.SignedIn:
        """A new token for the identity's player. An identity's first use creates that player."""
        found = await self.identities.look_up(credential)
        if player := found.player:
            return await self.returning(player, for_a_day=for_a_day)
        player_id, work = self.identities.begin_player(name or UNNAMED, found, credential.issuer)
        token = self.players.write_token(work, player_id, for_a_day=for_a_day)
        if not await work.commit():
            raise Conflict
        # The new player must inherit their blocks before they get a token.
        await work.handled()
        return contract.SignedIn(
            contract.Player(player_id, name or UNNAMED, automated=False), token, created=True
        )

    async def returning(self, player: Player, *, for_a_day: bool = False) -> contract.SignedIn:
        """A new token for a player who has proved who they are. On Conflict, load them and call it again."""
        token = await self._token_for(player, for_a_day)
        return contract.SignedIn(player.shown(), token, created=False)

    async def _token_for(self, player: Player, for_a_day: bool) -> str:
        if self.players.needs_renewal(player):
            await self.players.renew(player)
        if player.banned:
            await self.bans.refuse_if_ongoing(player.id)
        most = self.limits.most(quotas.TOKENS)
        try:
            await admission.admit()
        except Rejection:
            # Neither a spent budget nor the memory guard may keep a known player out.
            admission.waive()
            most = _TOKENS_WHEN_SHORT
        if for_a_day:
            work = self.players.begin(player.id)
            day_token = self.players.write_token(work, player.id, for_a_day=True)
            if not await work.commit():
                raise Conflict
            return day_token
        if token := await self.players.add_token(player.id, most):
            return token
        # Somebody who has lost every device must still get in, so the oldest token makes room.
        for _, oldest in (await self.players.tokens(player.id))[-1:]:
            await self.players.revoke(player.id, oldest)
        raise Conflict

    async def link(self, caller: Caller, asked: contract.LinkIdentity) -> contract.Identity:
        caller.require_lasting_token()
        return (await self.identities.link(caller.me, await self._check(caller, asked))).shown()

    async def my_identities(self, caller: Caller, page: Page) -> contract.IdentityPage:
        own = await self.identities.of(caller.me)
        by_sort_key = {paging.position(one.created_at, one.subject): one.shown() for one in own}
        return contract.IdentityPage(*paging.newest_first(by_sort_key, page))

    async def unlink(self, caller: Caller, asked: contract.OneIdentity) -> None:
        caller.require_lasting_token()
        await self.identities.unlink(caller.me, asked.id)

    async def _check(self, caller: Caller, asked: contract.SignIn | contract.LinkIdentity) -> Credential:
        self.id_tokens.require_provider()
        await self.limits.spend(quotas.SIGN_UPS, caller.network)
        return await self.id_tokens.check(asked.id_token, asked.nonce)
