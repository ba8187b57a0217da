"""The operator's operations on single matches. None shows more of a running match than a spectator sees."""

from dataclasses import dataclass

from piggery_schema.contract import operator as contract
from piggery_schema.contract.matches import Match, ReadRecord, Status
from piggery_schema.contract.records import Record
from piggery_service.common.clock import Clock
from piggery_service.common.refusals import Unavailable, UnknownFormat
from piggery_service.matches.access import alive
from piggery_service.matches.operations.reads import Reads
from piggery_service.matches.operations.removal import Removal
from piggery_service.matches.refusals import no_match, not_finished
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.views.match_view import show_match
from piggery_service.operator.audit import log_change
from piggery_service.players.caller import Caller
from piggery_service.storage.unit_of_work import TRIES


@dataclass
class OperatorMatches:
    matches: MatchRepository
    reads: Reads
    removal: Removal
    clock: Clock

    async def match(self, caller: Caller, asked: contract.OperatorMatchId) -> Match:
        return show_match(alive(await self.matches.load(asked.id), self.clock.now()), None, caller.language)

    async def record(self, _: Caller, asked: ReadRecord) -> Record:
        match = alive(await self.matches.load(asked.match_id), self.clock.now())
        if match.status is not Status.FINISHED:
            raise not_finished()
        return await self.reads.record_of(match)

    async def delete(self, _: Caller, asked: contract.OperatorMatchId) -> None:
        for is_retry in map(bool, TRIES):
            try:
                match = await self.matches.load(asked.id)
            except UnknownFormat:
                if not await self.removal.remove_unreadable(asked.id):
                    raise
                return log_change(contract.DELETE_MATCH, matchId=asked.id)
            if match is None and not is_retry:
                raise no_match()
            # If it is gone by now, the first try worked though its reply was lost, or an equal request won.
            if match is None or await self.removal.remove(match):
                return log_change(contract.DELETE_MATCH, matchId=asked.id)
        raise Unavailable
