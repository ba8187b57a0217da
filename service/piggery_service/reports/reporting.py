"""Reporting a player."""

from dataclasses import dataclass

from piggery_schema.contract.reports import ReportPlayer
from piggery_service.common.clock import Clock
from piggery_service.matches.access import alive, viewer
from piggery_service.matches.repository import MatchRepository
from piggery_service.players.caller import Caller
from piggery_service.players.refusals import reports_self
from piggery_service.players.store import PlayerStore
from piggery_service.reports.events import PlayerReported
from piggery_service.reports.store import Reports
from piggery_service.storage.keys import digest


@dataclass
class Reporting:
    reports: Reports
    players: PlayerStore
    matches: MatchRepository
    clock: Clock

    async def report(self, caller: Caller, asked: ReportPlayer) -> None:
        me, now = caller.me.id, self.clock.now()
        if asked.player_id == me:
            raise reports_self()
        player = await self.players.find(asked.player_id)
        if asked.match_id is not None:
            match = alive(await self.matches.load(asked.match_id), now)
            # One who has left a private match, or was removed from it, may still report what happened there.
            if not any(seat.player == me for seat in match.departed):
                viewer(match, caller)
        # The id follows from what is reported, so that a retry stores nothing new.
        report_id = digest(f"{me} {player.id} {asked.match_id} {asked.reason} {player.name}")
        await self.reports.add(
            PlayerReported(report_id, me, player.id, player.name, asked.match_id, asked.reason, now)
        )
