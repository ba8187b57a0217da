"""What a match needs when its timer is due: to expire, to meet its deadline, or a quick bot's turn."""

from dataclasses import dataclass

from piggery_engine import Level
from piggery_schema.contract.matches import Status
from piggery_schema.contract.records import Mover
from piggery_service.common import metrics
from piggery_service.common.clock import SECOND
from piggery_service.matches import events
from piggery_service.matches.changes import MatchChanges
from piggery_service.matches.draft import Draft
from piggery_service.matches.jobs.bot_turns import BotTurns
from piggery_service.matches.jobs.schedule import LOST_TIME, TIMERS, bots_to_move, timer_due
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.operations.removal import Removal
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.retention import NEVER
from piggery_service.storage.job_queue import Job
from piggery_service.storage.outages import Outages
from piggery_service.storage.unit_of_work import Storage

TIMEOUTS_TO_RESIGN = 3


@dataclass
class Timers:
    storage: Storage
    matches: MatchRepository
    changes: MatchChanges
    bots: BotTurns
    removal: Removal
    outages: Outages

    def __post_init__(self) -> None:
        self.outages.recheck(TIMERS, LOST_TIME)

    async def run(self, job: Job) -> int | None:
        """Do the one thing that is due for the match. Storing that change schedules its timer again."""
        while match := await self.matches.load(job.entry):
            now, waits_for_people = self.storage.clock.now(), match.deadline and match.humans_to_move
            if match.expires_at <= now:
                done = await self.removal.remove(match)
            elif match.archived and (waits_for_people or match.bots_to_move):
                done = False
                await self.matches.bring_back(match.id)
            elif waits_for_people and (outages := await self._time_lost(match, now)):
                done = await self._give_back(match, outages, by_timer=True)
            elif waits_for_people and timer_due(match) <= now:
                done = await self._time_out(match, now)
            elif seats := bots_to_move(match, searching=False):
                done = await self.bots.play(match, seats[0], by_timer=True)
            else:
                # An archived match that is kept for good needs no timer, and leaves nothing in Redis.
                return None if match.archived and match.expires_at == NEVER else timer_due(match)
            if done:
                break
        return None

    async def extend_deadline(self, job: Job) -> None:
        """Give an outage's time back now, so that players see the right deadline before it is reached."""
        while (match := await self.matches.load_active(job.entry)) and match.deadline:
            now = self.storage.clock.now()
            outages = match.humans_to_move and now < match.expires_at and await self._time_lost(match, now)
            if not outages or await self._give_back(match, outages, by_timer=False):
                return

    async def _time_lost(self, match: StoredMatch, now: int) -> list[tuple[int, int]]:
        """The outages during this turn whose time has not been added to the deadline yet."""
        deadline, since, lost = match.deadline or 0, max(match.turn_began, match.credited_until), []
        for began, ended in await self.outages.between(match.id, since, now):
            # An outage that began after the deadline took nothing from the players.
            if began < deadline:
                deadline += ended - began
                lost.append((began, ended))
        return lost

    async def _give_back(self, match: StoredMatch, outages: list[tuple[int, int]], *, by_timer: bool) -> bool:
        draft = Draft(match, self.storage.clock.now())
        draft.match.deadline = (match.deadline or 0) + sum(ended - began for began, ended in outages)
        draft.match.credited_until = outages[-1][1]
        return await self.changes.store(draft, by_timer=by_timer) is not None

    async def _time_out(self, match: StoredMatch, now: int) -> bool:
        draft, late = Draft(match, now), match.humans_to_move
        for seat in late:
            draft.put(seat, match.seats[seat]._replace(timeouts=match.seats[seat].timeouts + 1))
            draft.events.append(events.TimedOut(seat))
        out = [seat for seat in late if draft.match.seats[seat].timeouts >= TIMEOUTS_TO_RESIGN]
        # The match is abandoned if everybody still in it has stopped playing. A bot never times out.
        if out and all(seat.timeouts or seat.resigned for seat in draft.match.seats):
            draft.abandon(out[0])
        for seat in late:
            if seat in out and draft.match.status is Status.PLAYING:
                draft.resign(seat, Mover.CLOCK)
            elif draft.match.turn == match.turn and seat in draft.match.to_move:
                for command in await self.bots.commands(draft.match, seat, Level.NORMAL):
                    draft.play(seat, command, Mover.CLOCK)
        # The time spent thinking must not come off the next player's clock.
        draft.now = self.storage.clock.now()
        if stored := await self.changes.store(draft, by_timer=True):
            metrics.series(metrics.LATENESS, "clock").observe((draft.now - timer_due(match)) / SECOND)
        return stored is not None
