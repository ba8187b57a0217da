"""The operator's operations on players, matches and reports. A running match is shown as to a spectator."""

from dataclasses import dataclass

from piggery_schema.contract import operator as contract
from piggery_schema.contract.common import Page
from piggery_schema.contract.declaration import Operation
from piggery_schema.contract.exports import PlayerData
from piggery_schema.contract.matches import Match, MatchPage, ReadRecord, Status
from piggery_schema.contract.players import RecoveryCode, SignedIn
from piggery_schema.contract.records import Record
from piggery_schema.contract.reports import ReportPage
from piggery_service.common.logs import log
from piggery_service.common.refusals import UnknownFormat
from piggery_service.exports.player_data import Exports
from piggery_service.matches.operations.reads import Reads
from piggery_service.matches.operations.removal import Removal
from piggery_service.matches.refusals import no_match, not_finished
from piggery_service.matches.views.match_view import show_match
from piggery_service.operator.moderation import Moderation
from piggery_service.operator.refusals import no_report
from piggery_service.players.caller import Caller
from piggery_service.players.identities import Credential
from piggery_service.players.recovery import Recovery
from piggery_service.players.refusals import no_player
from piggery_service.players.sign_in import SignIn
from piggery_service.players.store import PlayerStore
from piggery_service.reports.store import Reports
from piggery_service.storage.keys import digest

ISSUER = "operator"


def _log_change(operation: Operation, **fields: object) -> None:
    """Write the audit line. Give it only ids and flags: never a key, a token, a subject or a name."""
    log.info("The operator made a change", extra={"fields": {"operation": operation.name, **fields}})


@dataclass
class Operator:
    players: PlayerStore
    sign_ins: SignIn
    recovery: Recovery
    moderation: Moderation
    exports: Exports
    reads: Reads
    removal: Removal
    reports: Reports

    async def sign_in(self, _: Caller, asked: contract.OperatorSignIn) -> SignedIn:
        # A provider's subject is the digest of a differently shaped text, so it can never equal this one.
        credential = Credential(ISSUER, [digest(f"{ISSUER}:{asked.subject!a}")])
        signed_in = await self.sign_ins.issue_token(credential, asked.name, for_a_day=True)
        _log_change(contract.SIGN_IN, playerId=signed_in.player.id)
        return signed_in

    async def player(self, _: Caller, asked: contract.OperatorPlayerId) -> contract.OperatorPlayer:
        player = await self.players.find(asked.id)
        return contract.OperatorPlayer(player.id, player.name, player.banned)

    async def player_matches(self, caller: Caller, asked: contract.OperatorMatchFilter) -> MatchPage:
        matches, cursor = await self.reads.matches_of((await self.players.find(asked.id)).id, asked)
        return MatchPage([show_match(match, None, caller.language) for match in matches], cursor)

    async def export(self, caller: Caller, asked: contract.OperatorExport) -> PlayerData:
        return await self.exports.of(await self.players.find(asked.id), asked, caller.language, is_own=False)

    async def change_player(self, _: Caller, asked: contract.OperatorPlayerChange) -> contract.OperatorPlayer:
        await self.players.find(asked.id)
        work = await self.moderation.change(asked.id, asked.name, asked.banned)
        _log_change(contract.CHANGE_PLAYER, playerId=asked.id, renamed=bool(asked.name), banned=asked.banned)
        await work.handled()
        return await self.player(_, contract.OperatorPlayerId(id=asked.id))

    async def recovery_code(self, _: Caller, asked: contract.OperatorPlayerId) -> RecoveryCode:
        if (code := await self.recovery.replace_code(asked.id)) is None:
            raise no_player()
        _log_change(contract.RECOVERY_CODE, playerId=asked.id)
        return code

    async def delete_player(self, _: Caller, asked: contract.OperatorPlayerId) -> None:
        await self.players.delete(await self.players.find(asked.id))
        _log_change(contract.DELETE_PLAYER, playerId=asked.id)

    async def match(self, caller: Caller, asked: contract.OperatorMatchId) -> Match:
        return show_match(await self.reads.find(asked.id), None, caller.language)

    async def record(self, _: Caller, asked: ReadRecord) -> Record:
        match = await self.reads.find(asked.match_id)
        if match.status is not Status.FINISHED:
            raise not_finished()
        return await self.reads.record_of(match)

    async def delete_match(self, _: Caller, asked: contract.OperatorMatchId) -> None:
        try:
            if await self.reads.matches.load(asked.id) is None:
                raise no_match()
            await self.removal.remove_if(asked.id, lambda _: True)
        except UnknownFormat:
            await self.removal.remove_unreadable(asked.id)
        _log_change(contract.DELETE_MATCH, matchId=asked.id)

    async def list_reports(self, _: Caller, page: Page) -> ReportPage:
        return await self.reports.page(page)

    async def delete_report(self, _: Caller, asked: contract.OperatorReportId) -> None:
        if not await self.reports.delete([asked.id]):
            raise no_report()
        _log_change(contract.DELETE_REPORT, reportId=asked.id)
