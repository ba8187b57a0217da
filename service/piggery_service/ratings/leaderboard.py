"""Pages of a game's leaderboard. Each step is a search in a sorted set, so its size hardly matters."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass

from piggery_engine.registry import games
from piggery_schema.contract import ratings as contract
from piggery_service.common.paging import id_at, next_cursor
from piggery_service.common.refusals import bad_cursor
from piggery_service.matches.refusals import no_game
from piggery_service.players.caller import Caller
from piggery_service.players.store import PlayerStore
from piggery_service.ratings.refusals import not_ranked
from piggery_service.ratings.store import RatingStore, leaderboard_key, position, rating_at
from piggery_service.storage.client import Redis

_POSITION = re.compile(r"[0-9]{6}-[0-9a-f]{20,32}")


@dataclass
class Leaderboard:
    redis: Redis
    players: PlayerStore
    ratings: RatingStore

    async def page(self, caller: Caller, asked: contract.ReadLeaderboard) -> contract.LeaderboardPage:
        if asked.game not in games():
            raise no_game()
        start = await self._start(asked)
        found = await self.redis.call("ZRANGE", leaderboard_key(asked.game), start, start + asked.limit)
        places = [place.decode() for place in found]
        items = await self._entries(asked.game, start, places[: asked.limit]) if places else []
        return contract.LeaderboardPage(items, next_cursor(places, asked))

    async def _start(self, asked: contract.ReadLeaderboard) -> int:
        """How many players come before the page."""
        board = leaderboard_key(asked.game)
        if asked.cursor:
            if not _POSITION.fullmatch(asked.cursor):
                raise bad_cursor()
            return int(await self.redis.call("ZLEXCOUNT", board, "-", f"[{asked.cursor}"))
        if asked.around is None:
            return 0
        player = await self.players.load(asked.around)
        skill = player and not player.banned and (await self.ratings.skills(asked.game, [player.id]))[0]
        if not skill:
            raise not_ranked()
        ahead = await self.redis.call("ZLEXCOUNT", board, "-", f"({position(asked.around, skill)}")
        return max(0, int(ahead) - asked.limit // 2)

    async def _entries(self, game: str, start: int, places: Sequence[str]) -> list[contract.LeaderboardEntry]:
        ids = [id_at(place) for place in places]
        # The first player may share a rank with players on the page before.
        better = await self.redis.call(
            "ZLEXCOUNT", leaderboard_key(game), "-", f"({places[0].removesuffix(ids[0])}"
        )
        ranks = {rating_at(places[0]): better + 1}
        skills = await self.ratings.skills(game, ids)
        players = await asyncio.gather(*map(self.players.load_if_readable, ids))
        entries = []
        for index, (place, skill, player) in enumerate(zip(places, skills, players, strict=True)):
            rating = rating_at(place)
            rank = ranks.setdefault(rating, start + index + 1)
            # A player who is deleted or banned stays in the sorted set for a moment.
            if skill and player and not player.banned:
                entries.append(contract.LeaderboardEntry(rank, player.id, player.name, rating, skill.matches))
        return entries
