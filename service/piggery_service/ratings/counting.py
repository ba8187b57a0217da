"""Counting each finished match into its players' stats and ratings."""

import asyncio
from dataclasses import dataclass

from piggery_schema.contract.records import RESIGN, Mover
from piggery_service.matches import events
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.history import standing
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.signals import Change
from piggery_service.ratings.store import FinishedMatch, RatingStore
from piggery_service.storage.unit_of_work import UnitOfWork


@dataclass
class Counting:
    matches: MatchRepository
    changes: MatchChanges
    ratings: RatingStore

    def begin_with_last_move(self, work: UnitOfWork, change: Change) -> None:
        if change.ends_game and (finished := FinishedMatch.of(change.after)):
            self.ratings.begin_counting(work, finished)

    async def count(self, finished: FinishedMatch) -> None:
        await asyncio.gather(*(self.ratings.add_to_stats(finished, player) for player in finished.people))
        if finished.rated:
            await self._rate(finished)
        await self.ratings.end_counting(finished)

    async def _rate(self, finished: FinishedMatch) -> None:
        changed = await self.ratings.rate(finished) if await self._everybody_moved(finished) else None
        # This runs even if the match is gone by now, since an earlier try may have rated it.
        for player in finished.people:
            await self.ratings.update_leaderboard(finished.game, player)

        async def decide(attempt: Attempt) -> None:
            if changed and not attempt.before.rating_changes:
                attempt.match.rating_changes = tuple(changed.get(player or "") for player in finished.players)
                attempt.events.append(events.Rated(None))
                attempt.keeps_expiry = True

        if changed:
            await self.changes.change_if_there(finished.match_id, decide)

    async def _everybody_moved(self, finished: FinishedMatch) -> bool:
        """A match is rated only if every seat has moved. If it has been deleted, nobody can tell."""
        if (match := await self.matches.load(finished.match_id)) is None or not match.expires_at:
            return False
        moves = (move for entry in standing(await self.matches.outline(match)) for move in entry.moves)
        movers = {move.seat for move in moves if move.by is Mover.PLAYER and move.code != RESIGN}
        return len(movers) == len(match.seats)
