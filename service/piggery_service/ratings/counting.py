"""Counting each finished match into its players' stats and ratings."""

import asyncio
from dataclasses import dataclass

from piggery_schema.contract.matches import Status
from piggery_schema.contract.records import RESIGN, Mover
from piggery_service.matches import events
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.history import standing
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.signals import Change
from piggery_service.ratings.outcome import Outcome
from piggery_service.ratings.stats import Stats
from piggery_service.ratings.store import RatingStore
from piggery_service.storage.unit_of_work import Storage, UnitOfWork


def _begin(work: UnitOfWork, outcome: Outcome) -> UnitOfWork:
    return work.write("SET", outcome.pending_key, 1).emit(outcome.match_id, outcome)


@dataclass
class Counting:
    storage: Storage
    matches: MatchRepository
    changes: MatchChanges
    stats: Stats
    ratings: RatingStore

    def begin_with_last_move(self, work: UnitOfWork, change: Change) -> None:
        ends = change.after.status is Status.FINISHED and change.before.status is not Status.FINISHED
        if ends and (outcome := Outcome.of(change.after)):
            _begin(work, outcome)

    async def count(self, outcome: Outcome) -> None:
        await asyncio.gather(*(self.stats.count(outcome, player) for player in outcome.people))
        if outcome.rated:
            await self._rate(outcome)
        await self.storage.redis.call("DEL", outcome.pending_key)
        await asyncio.gather(*(self.stats.remove_marker(outcome, player) for player in outcome.people))
        if outcome.rated:
            await self.ratings.remove_marker(outcome)

    async def _rate(self, outcome: Outcome) -> None:
        changed = await self.ratings.rate(outcome) if await self._everybody_moved(outcome) else None
        # This runs even if the match is gone by now, since an earlier try may have rated it.
        for player in outcome.people:
            await self.ratings.follow_player(outcome.game, player)

        async def decide(attempt: Attempt) -> None:
            if changed and not attempt.before.rating_changes:
                attempt.match.rating_changes = tuple(changed.get(player or "") for player in outcome.players)
                attempt.events.append(events.Rated(None))
                attempt.keeps_expiry = True

        if changed:
            await self.changes.change_if_there(outcome.match_id, decide)

    async def _everybody_moved(self, outcome: Outcome) -> bool:
        """False too if the match has been deleted, since then nobody can tell."""
        if (match := await self.matches.load(outcome.match_id)) is None or not match.expires_at:
            return False
        moves = (move for entry in standing(await self.matches.outline(match)) for move in entry.moves)
        movers = {move.seat for move in moves if move.by is Mover.PLAYER and move.code != RESIGN}
        return len(movers) == len(match.seats)
