"""A player's stats, and a game's leaderboard. A page costs the same however long the leaderboard is."""

import asyncio
import re
from bisect import bisect_right
from dataclasses import dataclass

from piggery_engine.registry import games
from piggery_schema.contract import ratings as contract
from piggery_schema.contract.friends import FriendStatus
from piggery_service.common import paging
from piggery_service.matches.refusals import no_game
from piggery_service.players.caller import Caller
from piggery_service.players.friends.operations import Friends
from piggery_service.players.refusals import not_ranked
from piggery_service.players.store import Player, PlayerStore
from piggery_service.ratings.store import RatingStore, is_ranked, position, rating_at

_POSITION = re.compile(r"[0-9]{6}-[0-9a-f]{20,32}")


@dataclass
class RatingReads:
    players: PlayerStore
    ratings: RatingStore
    friends: Friends

    async def player(self, caller: Caller, asked: contract.ReadProfile) -> contract.PlayerProfile:
        return await self.profile(await self.players.find(asked.id))

    async def profile(self, player: Player) -> contract.PlayerProfile:
        stats = []
        for game, (played, won) in sorted((await self.ratings.stats(player.id)).items()):
            (skill,) = await self.ratings.skills(game, [player.id])
            rated_played, rating = (skill.matches, skill.rating) if skill else (0, None)
            stats.append(contract.GameStats(game, played, won, rated_played, rating))
        return contract.PlayerProfile(player.id, player.name, stats, player.automated)

    async def leaderboard(self, caller: Caller, asked: contract.ReadLeaderboard) -> contract.LeaderboardPage:
        if asked.game not in games():
            raise no_game()
        if asked.friends:
            return await self._among_friends(caller.me.id, asked)
        start = await self._start(asked)
        page, cursor = paging.cut(await self.ratings.positions(asked.game, start, asked.limit + 1), asked)
        return contract.LeaderboardPage(await self._entries(asked.game, start, page) if page else [], cursor)

    async def _among_friends(self, me: str, asked: contract.ReadLeaderboard) -> contract.LeaderboardPage:
        ids = [me, *filter(None, (one.id for one in await self.friends.of(me, FriendStatus.FRIEND)))]
        players = await asyncio.gather(*map(self.players.load_if_readable, ids))
        rated = {
            position(player.id, skill): (player, skill)
            for player, skill in zip(players, await self.ratings.skills(asked.game, ids), strict=True)
            if player and skill and is_ranked(player)
        }
        positions, start = sorted(rated), 0
        if cursor := paging.cursor_of(asked, _POSITION.fullmatch):
            start = bisect_right(positions, cursor)
        elif asked.around is not None:
            if asked.around not in (ranked := [*map(paging.id_at, positions)]):
                raise not_ranked()
            start = max(0, ranked.index(asked.around) - asked.limit // 2)
        page, cursor = paging.cut(positions[start:], asked)
        ratings, entries = [*map(rating_at, positions)], []
        for player, skill in (rated[one] for one in page):
            rank = ratings.index(skill.rating) + 1
            entries.append(
                contract.LeaderboardEntry(rank, player.id, player.name, skill.rating, skill.matches)
            )
        return contract.LeaderboardPage(entries, cursor)

    async def _start(self, asked: contract.ReadLeaderboard) -> int:
        """How many players come before the page."""
        if cursor := paging.cursor_of(asked, _POSITION.fullmatch):
            return await self.ratings.count_ahead(asked.game, cursor, inclusive=True)
        if asked.around is None:
            return 0
        player = await self.players.load(asked.around)
        skill = player and is_ranked(player) and (await self.ratings.skills(asked.game, [player.id]))[0]
        if not skill:
            raise not_ranked()
        ahead = await self.ratings.count_ahead(asked.game, position(asked.around, skill))
        return max(0, ahead - asked.limit // 2)

    async def _entries(self, game: str, start: int, positions: list[str]) -> list[contract.LeaderboardEntry]:
        ids, ratings = [*map(paging.id_at, positions)], [*map(rating_at, positions)]
        # The first player may share a rank with players on the page before.
        ranks = {ratings[0]: await self.ratings.count_ahead(game, positions[0].removesuffix(ids[0])) + 1}
        skills = await self.ratings.skills(game, ids)
        players = await asyncio.gather(*map(self.players.load_if_readable, ids))
        entries = []
        for number, (rating, skill, player) in enumerate(zip(ratings, skills, players, strict=True), 1):
            rank = ranks.setdefault(rating, start + number)
            # A player who is deleted, banned or automated may be in the sorted set for a moment.
            if skill and player and is_ranked(player):
                entries.append(contract.LeaderboardEntry(rank, player.id, player.name, rating, skill.matches))
        return entries
