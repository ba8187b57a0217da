"""The operator's operations on matches. One that isn't over is only ever shown as a spectator sees it."""

from dataclasses import dataclass

from piggery_schema.contract import operator as contract
from piggery_schema.contract.following import Update
from piggery_schema.contract.frames import FramePage, ReadFrames
from piggery_schema.contract.matches import Match, MatchPage, ReadRecord, Status
from piggery_schema.contract.records import Record
from piggery_service.common.refusals import UnknownFormat
from piggery_service.matches.operations.frames import Frames
from piggery_service.matches.operations.reads import Reads
from piggery_service.matches.operations.removal import Removal
from piggery_service.matches.refusals import no_match, not_finished
from piggery_service.matches.views.match_view import show_match
from piggery_service.matches.views.updates import Updates
from piggery_service.operator.audit import log_change
from piggery_service.players.caller import Caller
from piggery_service.players.store import PlayerStore


@dataclass
class OperatorMatches:
    players: PlayerStore
    reads: Reads
    updates: Updates
    frames: Frames
    removal: Removal

    async def of_player(self, caller: Caller, asked: contract.OperatorMatchFilter) -> MatchPage:
        matches, cursor = await self.reads.matches_of((await self.players.find(asked.id)).id, asked)
        return MatchPage([show_match(match, None, caller.language) for match in matches], cursor)

    async def match(self, caller: Caller, asked: contract.OperatorMatchId) -> Match:
        return show_match(await self.reads.find(asked.id), None, caller.language)

    async def log(self, caller: Caller, asked: contract.OperatorUpdates) -> Update:
        match = await self.reads.find(asked.match_id)
        return await self.updates.since(
            caller, match, None, await self.updates.cursor(match, asked.after, None)
        )

    async def replay(self, caller: Caller, asked: ReadFrames) -> FramePage:
        match = await self.reads.find(asked.match_id)
        if asked.seat is not None and match.status is not Status.FINISHED:
            raise not_finished()
        return await self.frames.frames_of(match, caller, asked)

    async def record(self, _: Caller, asked: ReadRecord) -> Record:
        match = await self.reads.find(asked.match_id)
        if match.status is not Status.FINISHED:
            raise not_finished()
        return await self.reads.record_of(match)

    async def delete(self, caller: Caller, asked: contract.OperatorMatchId) -> None:
        try:
            if await self.reads.matches.load(asked.id) is None:
                raise no_match()
            await self.removal.remove_if(asked.id, lambda _: True)
        except UnknownFormat:
            await self.removal.remove_unreadable(asked.id)
        log_change(caller, contract.DELETE_MATCH, matchId=asked.id)
