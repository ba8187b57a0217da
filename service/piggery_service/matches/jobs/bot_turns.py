"""Playing a bot's turn, or the rest of a turn whose time has run out."""

from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass

from piggery_engine import Command, Level
from piggery_engine.bots.general import at_random
from piggery_engine.bots.turn import whole_turn
from piggery_schema.contract.records import Mover
from piggery_service.common import metrics
from piggery_service.common.clock import SECOND
from piggery_service.common.logs import log
from piggery_service.matches.changes import MatchChanges
from piggery_service.matches.draft import Draft
from piggery_service.matches.jobs.bot_pool import BotPool
from piggery_service.matches.jobs.schedule import bots_to_move
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.store.writes import expect_unchanged
from piggery_service.storage.job_queue import Job
from piggery_service.storage.unit_of_work import Storage


@dataclass
class BotTurns:
    storage: Storage
    matches: MatchRepository
    changes: MatchChanges
    pool: BotPool

    async def search(self, job: Job) -> None:
        """Play the match's searching bots for as long as one of them is to move."""
        while match := await self.matches.load_active(job.entry):
            if match.expires_at > self.storage.clock.now() and (seats := bots_to_move(match, searching=True)):
                await self.play(match, seats[0], by_timer=False)
            # No second job is queued while this one exists, so it may end only if the match is unchanged.
            elif await expect_unchanged(self.storage.begin(), match).unschedule(job).commit(when_full=True):
                return

    async def play(self, match: StoredMatch, seat: int, *, by_timer: bool) -> bool:
        """Play the bot's turn. Return False if the game moved on while the bot thought."""
        commands = await self.commands(match, seat, match.seats[seat].bot or Level.NORMAL)
        newest: StoredMatch | None = match
        # A change such as an emote leaves the game as it was, so the thinking still holds.
        while newest and newest.state == match.state and seat in newest.to_move:
            draft = Draft(newest, self.storage.clock.now())
            if newest.expires_at <= draft.now:
                break
            for command in commands:
                draft.play(seat, command, Mover.BOT)
            if await self.changes.store(draft, by_timer=by_timer):
                metrics.series(metrics.LATENESS, "bot").observe((draft.now - match.changed_at) / SECOND)
                return True
            newest = await self.matches.load_active(match.id)
        return False

    async def commands(self, match: StoredMatch, seat: int, level: Level) -> Sequence[Command]:
        try:
            return await self.pool.think(match, seat, level, whole_turn=True)
        except BrokenExecutor:
            raise
        except Exception:
            # A faulty bot would fail alike on every retry, and hold its match up for good.
            settings = match.settings
            log.exception(
                "A bot failed, and its turn is played at random", extra={"fields": {"game": settings.game.id}}
            )
            return whole_turn(settings.game, at_random, match.state, seat, settings.options, settings.seed)[1]
