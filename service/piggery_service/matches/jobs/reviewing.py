"""Working out a seat's review. It is a job, so that one worker does it, however many requests wait."""

import asyncio
from dataclasses import dataclass

from piggery_engine import review
from piggery_engine.records import Move
from piggery_service.common.clock import MINUTE
from piggery_service.common.retries import retry_on_conflict
from piggery_service.matches.history import first_state, standing
from piggery_service.matches.jobs.bot_pool import BotPool
from piggery_service.matches.jobs.schedule import REVIEWS
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.store.reviews import ReviewStore
from piggery_service.storage.job_queue import Job
from piggery_service.storage.keys import Key, key
from piggery_service.storage.unit_of_work import Storage

_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.02, 0.25


def _payer_key(match_id: str, seat: int) -> Key:
    """Holds the first caller who asked for the review, whose share of the bot pool it uses."""
    return key("review-payer", match_id, str(seat))


@dataclass
class Reviewing:
    storage: Storage
    matches: MatchRepository
    store: ReviewStore
    pool: BotPool

    async def decisions(self, match: StoredMatch, seat: int) -> list[tuple[int, review.Decision]]:
        """The seat's decisions that were not undone, each with the version in which it began."""
        entries = standing(await self.matches.outline(match))
        versions = [entry.version for entry in entries for _ in entry.moves]
        moves = [Move(*move) for entry in entries for move in entry.moves]
        found = review.decisions(match.settings.game, first_state(match), moves, seat)
        return [(versions[decision.first_move], decision) for decision in found]

    async def request(self, match_id: str, seat: int, payer: str) -> None:
        """Queue the job unless it is queued, and wait until it has run on any replica."""
        job, pause = REVIEWS.job(match_id, f"{match_id} {seat}"), _FIRST_PAUSE_SECONDS
        work = self.storage.begin().write("SET", _payer_key(match_id, seat), payer, "NX", "PX", MINUTE)
        await work.schedule(job, self.storage.clock.now(), once=True).commit()
        while await self.storage.redis.call("ZSCORE", job.key, job.entry) is not None:
            await asyncio.sleep(pause)
            pause = min(1.5 * pause, _LONGEST_PAUSE_SECONDS)
        await self.storage.redis.call("UNLINK", _payer_key(match_id, seat))

    async def run(self, job: Job) -> None:
        match_id, seat = job.entry.split()[0], int(job.entry.split()[1])
        payer = await self.storage.redis.call("GET", _payer_key(match_id, seat)) or b""
        match = await self.matches.load(match_id)
        # After a failover, the match may be running again.
        if match and match.result and await self.store.load(match, seat) is None:
            decisions = [decision for _, decision in await self.decisions(match, seat)]
            await self._save(match, seat, await self.pool.judge(match, seat, decisions, payer.decode()))

    @retry_on_conflict
    async def _save(self, judged: StoredMatch, seat: int, judgements: list[review.Judgement]) -> None:
        match = await self.matches.load(judged.id)
        if match and match.finished_at == judged.finished_at:
            await self.store.save(match, seat, judgements)
