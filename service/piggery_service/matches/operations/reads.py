"""A match as it is now, and its record."""

from dataclasses import dataclass

from piggery_schema.contract import matches as contract
from piggery_schema.contract.matches import Status
from piggery_schema.contract.records import ABANDONED_RECORD_FORMAT, RECORD_FORMAT, Move, Record
from piggery_schema.shapes import Keyed
from piggery_service.common.clock import Clock, rfc3339
from piggery_service.common.replies import Reply
from piggery_service.matches import events, refusals
from piggery_service.matches.access import alive, viewer
from piggery_service.matches.history import standing
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.views.match_view import show_match
from piggery_service.players.caller import Caller


def etag(match: StoredMatch, seat: int | None, caller: Caller) -> str:
    return f'"{match.commit}.{seat}.{caller.language}"'


@dataclass
class Reads:
    matches: MatchRepository
    clock: Clock

    async def match(self, caller: Caller, asked: contract.ReadMatch) -> Reply:
        match = alive(await self.matches.load(asked.id), self.clock.now())
        seat = viewer(match, caller, asked.seat)
        return Reply(show_match(match, seat, caller.language), etag(match, seat, caller))

    async def record(self, caller: Caller, asked: contract.ReadRecord) -> Record:
        match = alive(await self.matches.load(asked.match_id), self.clock.now())
        viewer(match, caller)
        # A player who is alone in a scripted match knows its secrets anyway; one who is only invited doesn't.
        own_script = match.settings.scripted and match.humans == {caller.id}
        if not (match.status is Status.FINISHED or own_script):
            raise refusals.not_finished()
        return await self.record_of(match)

    async def record_of(self, match: StoredMatch) -> Record:
        settings, game = match.settings, match.settings.game
        entries = await self.matches.outline(match)
        starts = (entry.at for entry in entries if events.MatchStarted(None) in entry.events)
        return Record(
            format=ABANDONED_RECORD_FORMAT if match.abandoned else RECORD_FORMAT,
            game=game.id,
            seats=len(match.seats),
            options=Keyed(game.key, settings.options),
            seed=settings.seed,
            setup=None if settings.setup is None else Keyed(game.key, settings.setup),
            first_seat=settings.first_seat,
            moves=[Move(*move) for entry in standing(entries) for move in entry.moves],
            result=match.result,
            match_id=match.id,
            names=tuple(seat.name for seat in match.seats),
            started_at=next(map(rfc3339, starts), None),
            finished_at=None if match.finished_at is None else rfc3339(match.finished_at),
        )
