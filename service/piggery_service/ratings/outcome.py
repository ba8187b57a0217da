"""A finished match that has yet to be counted, and what makes it count exactly once.

Counting writes to several shards, so it may be cut short and repeated, or run in two workers at once.
Three things keep a number from changing twice:

1. The write that changes a number also leaves a marker of the match beside it.
2. The match is pending until all of its numbers have changed. Only then are its markers removed.
3. A worker reads the number and the marker, then checks that the match is still pending, and then writes
   only if the number is as it was read. So a worker that has been paused for any time writes nothing.
"""

from dataclasses import dataclass

from piggery_service.matches.model import StoredMatch
from piggery_service.storage.client import Redis
from piggery_service.storage.keys import Key, key

MARKER = "match:"


@dataclass(frozen=True)
class Outcome:
    """All that the stats need, so that a match counts even if it is deleted first."""

    match_id: str
    game: str
    rated: bool
    # For each seat. A bot's player is None.
    players: tuple[str | None, ...]
    ranks: tuple[int, ...]

    @staticmethod
    def of(match: StoredMatch) -> "Outcome | None":
        """None if the match doesn't count."""
        settings = match.settings
        if len(match.humans) < 2 or settings.scripted or match.abandoned or not (result := match.result):
            return None
        players = tuple(seat.player for seat in match.seats)
        ranks = tuple(one.rank for one in sorted(result.standings, key=lambda one: one.seat))
        return Outcome(match.id, settings.game.id, settings.rated, players, ranks)

    @property
    def people(self) -> dict[str, int]:
        """Each player's rank."""
        return {player: rank for player, rank in zip(self.players, self.ranks, strict=True) if player}

    @property
    def marker(self) -> str:
        return MARKER + self.match_id

    @property
    def pending_key(self) -> Key:
        return key("uncounted", self.match_id)

    async def is_pending(self, redis: Redis) -> bool:
        return bool(await redis.call("EXISTS", self.pending_key))
