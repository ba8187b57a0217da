"""Stats and ratings in Redis, and how a finished match changes each of them exactly once.

- `stats:PLAYER` is a hash of the matches played and won, by game.
- `ratings:GAME` is a hash of each player's Skill.
- `leaderboard:GAME` is a sorted set of positions, which sort best first as text. It holds only players
  who are `is_ranked`.
- `compared:GAME:DIGEST` is a sorted set of two players' last comparisons, by time. It lasts a day.

These lie in several shards, so counting may be cut short and repeated, or run in two workers at once.
Three things keep a number from changing twice:

1. The write that changes a number also leaves a marker of the match beside it.
2. The match is pending until all of its numbers have changed. Only then are its markers removed.
3. A worker reads the number and the marker, then checks that the match is still pending, and then writes
   only if the number is as it was read. So a worker that has been paused for any time writes nothing.
"""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import orjson

from piggery_service.common.clock import DAY
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.matches.model import StoredMatch
from piggery_service.players.events import PlayerBanChanged, PlayerDeleted
from piggery_service.players.store import Player, PlayerStore
from piggery_service.ratings.skill import Finish, Skill, after_match
from piggery_service.storage.keys import Key, digest, key
from piggery_service.storage.unit_of_work import Storage, UnitOfWork

# The same two players are compared at most this often in any 24 hours.
COMPARISONS_PER_DAY = 10
_MARKER = "match:"
# No rating comes near this. A position begins with the distance to it, so that the best sorts first.
_CEILING = 999_999


def ratings_key(game: str) -> Key:
    return key("ratings", game)


def leaderboard_key(game: str) -> Key:
    return key("leaderboard", game)


def _compared_key(game: str, pair: tuple[str, str]) -> Key:
    # The key holds a digest, so that it names no player who is deleted meanwhile.
    return key("compared", game, digest(" ".join(pair)))


def is_ranked(player: Player) -> bool:
    return not (player.banned or player.automated)


def position(player_id: str, skill: Skill) -> str:
    return f"{_CEILING - skill.rating:06}-{player_id}"


def rating_at(position: str) -> int:
    return _CEILING - int(position.partition("-")[0])


@dataclass(frozen=True)
class FinishedMatch:
    """The event that has a match counted. It holds all that the stats need, in case the match is deleted."""

    match_id: str
    game: str
    rated: bool
    # These have an item for each seat. A bot's player is None.
    players: tuple[str | None, ...]
    ranks: tuple[int, ...]

    @staticmethod
    def of(match: StoredMatch) -> "FinishedMatch | None":
        """None if the match doesn't count."""
        settings = match.settings
        if len(match.humans) < 2 or settings.scripted or match.abandoned or not (result := match.result):
            return None
        players = tuple(seat.player for seat in match.seats)
        ranks = tuple(one.rank for one in sorted(result.standings, key=lambda one: one.seat))
        is_rated = settings.rated and not match.over_pair_limit
        return FinishedMatch(match.id, settings.game.id, is_rated, players, ranks)

    @property
    def people(self) -> dict[str, int]:
        """Each human player's rank, by their id."""
        return {player: rank for player, rank in zip(self.players, self.ranks, strict=True) if player}

    @property
    def marker(self) -> str:
        return _MARKER + self.match_id

    @property
    def pending_key(self) -> Key:
        return key("uncounted", self.match_id)


@dataclass
class RatingStore:
    storage: Storage
    players: PlayerStore

    def __post_init__(self) -> None:
        self._redis = self.storage.redis

    async def stats(self, player_id: str) -> dict[str, list[int]]:
        """For each game, how many matches the player has played and won."""
        flat = await self._redis.call("HGETALL", key("stats", player_id))
        fields = zip((name.decode() for name in flat[::2]), flat[1::2], strict=True)
        return {name: orjson.loads(value) for name, value in fields if not name.startswith(_MARKER)}

    async def skills(self, game: str, player_ids: Sequence[str]) -> list[Skill | None]:
        rows = await self._redis.call("HMGET", ratings_key(game), *player_ids)
        return [Skill(*orjson.loads(row)) if row else None for row in rows]

    async def positions(self, game: str, start: int, count: int) -> list[str]:
        found = await self._redis.call("ZRANGE", leaderboard_key(game), start, start + count - 1)
        return [one.decode() for one in found]

    async def count_ahead(self, game: str, position: str, *, inclusive: bool = False) -> int:
        """How many players come before this position on the leaderboard."""
        last = ("[" if inclusive else "(") + position
        return int(await self._redis.call("ZLEXCOUNT", leaderboard_key(game), "-", last))

    async def comparable_pairs(self, game: str, player_ids: Iterable[str]) -> list[tuple[str, str]]:
        """The pairs of these players that have not reached the day's limit of comparisons."""
        pairs, since = list(combinations(sorted(player_ids), 2)), self.storage.clock.now() - DAY + 1
        counts = await asyncio.gather(
            *(self._redis.call("ZCOUNT", _compared_key(game, pair), since, "+inf") for pair in pairs)
        )
        return [pair for pair, count in zip(pairs, counts, strict=True) if count < COMPARISONS_PER_DAY]

    def begin_counting(self, work: UnitOfWork, finished: FinishedMatch) -> None:
        work.write("SET", finished.pending_key, 1).emit(finished.match_id, finished)

    @retry_on_conflict
    async def add_to_stats(self, finished: FinishedMatch, player_id: str) -> None:
        stats = key("stats", player_id)
        row, marker = await self._redis.call("HMGET", stats, finished.game, finished.marker)
        if marker or not await self._is_pending(finished) or not await self.players.load(player_id):
            return
        played, won = orjson.loads(row or b"[0,0]")
        counted = orjson.dumps((played + 1, won + (finished.people[player_id] == 1)))
        work = self.players.begin_watched(player_id).expect(stats, finished.game, (row or b"").decode())
        if not await work.write("HSET", stats, finished.game, counted, finished.marker, 1).commit():
            raise Conflict

    @retry_on_conflict
    async def rate(self, finished: FinishedMatch, finishes: Mapping[str, Finish]) -> dict[str, int] | None:
        """Change the ratings, and return each player's change. None if another worker has ended the count."""
        ratings, board = ratings_key(finished.game), leaderboard_key(finished.game)
        marker, *rows = await self._redis.call("HMGET", ratings, finished.marker, *finishes)
        if marker:
            return dict(orjson.loads(marker))
        # A comparison changes both players' rows, so checking the rows also checks the pairs read after them.
        pairs = await self.comparable_pairs(finished.game, finishes)
        if not await self._is_pending(finished):
            return None
        work, before, changes = self.storage.begin().expect(ratings, finished.marker, ""), {}, {}
        for player, row in zip(finishes, rows, strict=True):
            work.expect(ratings, player, (row or b"").decode())
            before[player] = Skill(*orjson.loads(row)) if row else Skill()
        for player, new in after_match(before, finishes, pairs).items():
            old = before[player]
            work.write("HSET", ratings, player, orjson.dumps(tuple(new)))
            work.write("ZREM", board, position(player, old)).write("ZADD", board, 0, position(player, new))
            changes[player] = new.rating - old.rating
        for pair in pairs:
            compared = _compared_key(finished.game, pair)
            work.write("ZADD", compared, self.storage.clock.now(), digest(finished.match_id))
            work.write("ZREMRANGEBYRANK", compared, 0, -COMPARISONS_PER_DAY - 1)
            work.write("PEXPIRE", compared, DAY)
        if not await work.write("HSET", ratings, finished.marker, orjson.dumps(changes)).commit():
            raise Conflict
        return changes

    async def end_counting(self, finished: FinishedMatch) -> None:
        await self._redis.call("DEL", finished.pending_key)
        marked = [ratings_key(finished.game), *(key("stats", player) for player in finished.people)]
        await asyncio.gather(*(self._redis.call("HDEL", one, finished.marker) for one in marked))

    async def _is_pending(self, finished: FinishedMatch) -> bool:
        return bool(await self._redis.call("EXISTS", finished.pending_key))

    async def update_leaderboards(self, event: PlayerBanChanged | PlayerDeleted) -> None:
        for game in await self.stats(event.player_id):
            await self.update_leaderboard(game, event.player_id)

    @retry_on_conflict
    async def update_leaderboard(self, game: str, player_id: str) -> None:
        """Erase the rating of a player who is gone, hide one who isn't ranked, and list any other."""
        ratings, board = ratings_key(game), leaderboard_key(game)
        if not (row := await self._redis.call("HGET", ratings, player_id)):
            return
        hidden, listed = await self._is_hidden(player_id), position(player_id, Skill(*orjson.loads(row)))
        work = self.storage.begin().expect(ratings, player_id, row.decode())
        if hidden is None:
            work.write("HDEL", ratings, player_id).write("ZREM", board, listed)
        elif hidden:
            work.write("ZREM", board, listed)
        else:
            work.write("ZADD", board, 0, listed)
        # The player lies in another shard, so the commit can't check that they are as they were read.
        if not await work.commit(when_full=True) or hidden != await self._is_hidden(player_id):
            raise Conflict

    async def reset(self, player_id: str) -> None:
        """Erase the player's rating in every game, so that their next rated match starts it anew."""
        for game in await self.stats(player_id):
            await self._reset(game, player_id)

    @retry_on_conflict
    async def _reset(self, game: str, player_id: str) -> None:
        ratings = ratings_key(game)
        if row := await self._redis.call("HGET", ratings, player_id):
            work = self.storage.begin().expect(ratings, player_id, row.decode())
            work.write("ZREM", leaderboard_key(game), position(player_id, Skill(*orjson.loads(row))))
            if not await work.write("HDEL", ratings, player_id).commit(when_full=True):
                raise Conflict

    async def erase(self, event: PlayerDeleted) -> None:
        # The stats go last, since they say in which games the player may have a rating.
        await self.update_leaderboards(event)
        await self._redis.call("UNLINK", key("stats", event.player_id))

    async def _is_hidden(self, player_id: str) -> bool | None:
        """None if the player is gone."""
        player = await self.players.load(player_id)
        return None if player is None else not is_ranked(player)
