"""The operator's operations on players."""

import asyncio
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from piggery_schema.contract import operator as contract
from piggery_schema.contract.exports import PlayerData
from piggery_schema.contract.players import RecoveryCode, SignedIn
from piggery_service.common.clock import Clock, rfc3339
from piggery_service.exports.player_data import Exports
from piggery_service.operator import refusals
from piggery_service.operator.audit import log_change
from piggery_service.operator.moderation import Moderation
from piggery_service.players.bans import Bans
from piggery_service.players.caller import Caller
from piggery_service.players.directory import Directory
from piggery_service.players.identities import Credential
from piggery_service.players.recovery import Recovery
from piggery_service.players.refusals import no_player
from piggery_service.players.sign_in import SignIn
from piggery_service.players.store import Player, PlayerStore
from piggery_service.ratings.store import RatingStore
from piggery_service.storage.keys import digest

ISSUER = "operator"
_EPOCH = datetime.fromtimestamp(0, UTC)


@dataclass
class OperatorPlayers:
    players: PlayerStore
    directory: Directory
    bans: Bans
    sign_ins: SignIn
    recovery: Recovery
    moderation: Moderation
    ratings: RatingStore
    exports: Exports
    clock: Clock

    async def sign_in(self, caller: Caller, asked: contract.OperatorSignIn) -> SignedIn:
        # A provider's subject is the digest of a differently shaped text, so it can never equal this one.
        credential = Credential(ISSUER, [digest(f"{ISSUER}:{asked.subject!a}")])
        signed_in = await self.sign_ins.issue_token(credential, asked.name, for_a_day=True)
        log_change(caller, contract.SIGN_IN, playerId=signed_in.player.id)
        return signed_in

    async def search(self, _: Caller, asked: contract.OperatorPlayerSearch) -> contract.OperatorPlayerPage:
        ids, cursor = await self.directory.find(asked.name or "", asked)
        # A player who has just expired is still listed for a moment.
        players = filter(None, await asyncio.gather(*map(self.players.load_if_readable, ids)))
        return contract.OperatorPlayerPage(await asyncio.gather(*map(self._show, players)), cursor)

    async def player(self, _: Caller, asked: contract.OperatorPlayerId) -> contract.OperatorPlayer:
        return await self._show(await self.players.find(asked.id))

    async def export(self, caller: Caller, asked: contract.OperatorExport) -> PlayerData:
        return await self.exports.of(await self.players.find(asked.id), asked, caller.language, is_own=False)

    async def change(self, caller: Caller, asked: contract.OperatorPlayerChange) -> contract.OperatorPlayer:
        until = self._end_of_ban(asked)
        player, banned = await self.players.find(asked.id), True if until else asked.banned
        if asked.ban_reason and not (player.banned if banned is None else banned):
            raise refusals.reason_without_ban()
        work = await self.moderation.change(player.id, asked.name, banned, until, asked.ban_reason)
        log_change(
            caller,
            contract.CHANGE_PLAYER,
            playerId=player.id,
            renamed=bool(asked.name),
            banned=banned,
            bannedUntil=_time(until),
            reasonChanged=asked.ban_reason is not None,
            resetRatings=asked.reset_ratings,
        )
        await work.handled()
        # The ratings go last, since a ban's resignations change them.
        if asked.reset_ratings:
            await self.ratings.reset(player.id)
        return await self._show(await self.players.find(player.id))

    async def recovery_code(self, caller: Caller, asked: contract.OperatorPlayerId) -> RecoveryCode:
        if (code := await self.recovery.replace_code(asked.id)) is None:
            raise no_player()
        log_change(caller, contract.RECOVERY_CODE, playerId=asked.id)
        return code

    async def delete(self, caller: Caller, asked: contract.OperatorPlayerId) -> None:
        await self.players.delete(await self.players.find(asked.id))
        log_change(caller, contract.DELETE_PLAYER, playerId=asked.id)

    def _end_of_ban(self, asked: contract.OperatorPlayerChange) -> int | None:
        if asked.banned_until is None:
            return None
        if asked.banned is False:
            raise refusals.end_without_ban()
        try:
            given = datetime.fromisoformat(unicodedata.normalize("NFKC", asked.banned_until).strip().upper())
            until = (given.astimezone(UTC) - _EPOCH) // timedelta(milliseconds=1)
        except (ValueError, OverflowError):
            raise refusals.not_a_time() from None
        if given.tzinfo is None:
            raise refusals.not_a_time()
        if until <= self.clock.now():
            raise refusals.ban_in_past(now=rfc3339(self.clock.now()))
        return until

    async def _show(self, player: Player) -> contract.OperatorPlayer:
        until, reason = await self.bans.terms(player.id) if player.banned else (None, None)
        created_at = await self.directory.created_at(player.id) or player.used_at
        return contract.OperatorPlayer(
            player.id, player.name, player.banned, _time(until), reason, rfc3339(created_at), player.automated
        )


def _time(moment: int | None) -> str | None:
    return rfc3339(moment) if moment else None
