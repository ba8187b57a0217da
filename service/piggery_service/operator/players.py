"""The operator's operations on players."""

from dataclasses import dataclass

from piggery_schema.contract import operator as contract
from piggery_schema.contract.exports import PlayerData
from piggery_schema.contract.matches import MatchPage
from piggery_schema.contract.players import SignedIn
from piggery_service.exports.player_data import Exports
from piggery_service.matches.operations.lists import MyMatches
from piggery_service.matches.views.match_view import show_match
from piggery_service.operator.audit import log_change
from piggery_service.operator.moderation import Moderation
from piggery_service.players.caller import Caller
from piggery_service.players.identities import Credential
from piggery_service.players.refusals import no_player
from piggery_service.players.sign_in import SignIn
from piggery_service.players.store import Player, PlayerStore
from piggery_service.storage.keys import digest

ISSUER = "operator"


@dataclass
class OperatorPlayers:
    players: PlayerStore
    sign_ins: SignIn
    moderation: Moderation
    my_matches: MyMatches
    exports: Exports

    async def sign_in(self, _: Caller, asked: contract.OperatorSignIn) -> SignedIn:
        # An ID token's subject is the digest of a pair, so no provider can name one of these.
        credential = Credential(ISSUER, [digest(f"{ISSUER}:{asked.subject!a}")])
        signed_in = await self.sign_ins.admit(credential, asked.name, for_a_day=True)
        log_change(contract.SIGN_IN, playerId=signed_in.player.id)
        return signed_in

    async def player(self, _: Caller, asked: contract.OperatorPlayerId) -> contract.OperatorPlayer:
        return await self._show(asked.id)

    async def matches(self, caller: Caller, asked: contract.OperatorMatchFilter) -> MatchPage:
        matches, cursor = await self.my_matches.page((await self._find(asked.id)).id, asked)
        return MatchPage([show_match(match, None, caller.language) for match in matches], cursor)

    async def export(self, caller: Caller, asked: contract.OperatorExport) -> PlayerData:
        return await self.exports.of(await self._find(asked.id), asked, caller.language, is_own=False)

    async def change(self, _: Caller, asked: contract.OperatorPlayerChange) -> contract.OperatorPlayer:
        await self._find(asked.id)
        work = await self.moderation.change(asked.id, asked.name, asked.banned)
        log_change(contract.CHANGE_PLAYER, playerId=asked.id, renamed=bool(asked.name), banned=asked.banned)
        await work.handled()
        return await self._show(asked.id)

    async def delete(self, _: Caller, asked: contract.OperatorPlayerId) -> None:
        await self.players.delete(await self._find(asked.id))
        log_change(contract.DELETE_PLAYER, playerId=asked.id)

    async def _show(self, player_id: str) -> contract.OperatorPlayer:
        player = await self._find(player_id)
        return contract.OperatorPlayer(player.id, player.name, player.banned)

    async def _find(self, player_id: str) -> Player:
        if player := await self.players.load(player_id):
            return player
        raise no_player()
