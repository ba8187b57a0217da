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
from piggery_service.ratings.skill import Finish
from piggery_service.ratings.store import FinishedMatch, RatingStore
from piggery_service.storage.unit_of_work import UnitOfWork


@dataclass(frozen=True)
class RatedMatchStarted:
    match_id: str
    game: str
    players: tuple[str, ...]


@dataclass
class Counting:
    matches: MatchRepository
    changes: MatchChanges
    ratings: RatingStore

    def on_change(self, work: UnitOfWork, change: Change) -> None:
        before, match, _ = change
        if match.settings.rated and match.status is Status.PLAYING and before.state is None:
            work.emit(match.id, RatedMatchStarted(match.id, match.settings.game.id, tuple(match.humans)))
        if change.ends_game and (finished := FinishedMatch.of(match)):
            self.ratings.begin_counting(work, finished)

    async def check_pairs(self, started: RatedMatchStarted) -> None:
        """Tell the players at the start if they have all met too often for the match to count."""

        async def decide(attempt: Attempt) -> None:
            if attempt.before.status is Status.PLAYING:
                attempt.match.over_pair_limit = attempt.keeps_expiry = True

        if not await self.ratings.comparable_pairs(started.game, started.players):
            await self.changes.change_if_there(started.match_id, decide)

    async def count(self, finished: FinishedMatch) -> None:
        await asyncio.gather(*(self.ratings.add_to_stats(finished, player) for player in finished.people))
        if finished.rated:
            await self._rate(finished)
        await self.ratings.end_counting(finished)

    async def _rate(self, finished: FinishedMatch) -> None:
        finishes = await self._finishes(finished)
        changed = await self.ratings.rate(finished, finishes) if len(finishes) > 1 else {}
        # This runs even if the match is gone by now, since an earlier try may have rated it.
        for player in finished.people:
            await self.ratings.update_leaderboard(finished.game, player)

        async def decide(attempt: Attempt) -> None:
            match = attempt.match
            match.awaits_rating, attempt.keeps_expiry = False, True
            if not changed:
                match.over_pair_limit = len(finishes) > 1
            elif not match.rating_changes:
                match.rating_changes = tuple(changed.get(player or "") for player in finished.players)
                attempt.events.append(events.Rated(None))

        if changed is not None:
            await self.changes.change_if_there(finished.match_id, decide)

    async def _finishes(self, finished: FinishedMatch) -> dict[str, Finish]:
        """How each player who made a move of their own finished. If the match is deleted, nobody can tell."""
        if (match := await self.matches.load(finished.match_id)) is None or not match.expires_at:
            return {}
        moves = (move for entry in standing(await self.matches.outline(match)) for move in entry.moves)
        movers = {move.seat for move in moves if move.by is Mover.PLAYER and move.code != RESIGN}
        return {
            player: Finish(finished.ranks[seat], match.seats[seat].resigned)
            for seat, player in enumerate(finished.players)
            if player and seat in movers
        }
