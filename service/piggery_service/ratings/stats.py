"""Each player's stats: the hash `stats:PLAYER`, with the matches played and won under each game's id."""

from dataclasses import dataclass

import orjson

from piggery_schema.contract import ratings as contract
from piggery_service.common.refusals import Unavailable
from piggery_service.players.caller import Caller
from piggery_service.players.events import PlayerBanChanged, PlayerDeleted
from piggery_service.players.expiry import PlayerExpiry
from piggery_service.players.refusals import no_player
from piggery_service.players.store import PlayerStore
from piggery_service.ratings.outcome import MARKER, Outcome
from piggery_service.ratings.store import RatingStore
from piggery_service.storage.keys import Key, key
from piggery_service.storage.unit_of_work import TRIES, Storage


def _key(player_id: str) -> Key:
    return key("stats", player_id)


@dataclass
class Stats:
    storage: Storage
    players: PlayerStore
    expiry: PlayerExpiry
    ratings: RatingStore

    async def player(self, caller: Caller, asked: contract.ReadProfile) -> contract.PlayerProfile:
        if (player := await self.players.load(asked.id)) is None:
            raise no_player()
        return contract.PlayerProfile(player.id, player.name, await self.of(player.id))

    async def of(self, player_id: str) -> list[contract.GameStats]:
        stats = []
        for game, (played, won, *_) in sorted((await self._by_game(player_id)).items()):
            (skill,) = await self.ratings.skills(game, [player_id])
            rated_played, rating = (skill.matches, skill.rating) if skill else (0, None)
            stats.append(contract.GameStats(game, played, won, rated_played, rating))
        return stats

    async def count(self, outcome: Outcome, player_id: str) -> None:
        """Count the match for one of its players, once. `outcome.py` says how."""
        stats, redis = _key(player_id), self.storage.redis
        for _ in TRIES:
            row, marker = await redis.call("HMGET", stats, outcome.game, outcome.marker)
            if marker or not await outcome.is_pending(redis) or not await self.players.load(player_id):
                return
            played, won, *unknown = orjson.loads(row or b"[0,0]")
            counted = orjson.dumps((played + 1, won + (outcome.people[player_id] == 1), *unknown))
            work = self.players.begin(player_id).expect(stats, outcome.game, (row or b"").decode())
            work.write("HSET", stats, outcome.game, counted, outcome.marker, 1)
            self.expiry.watch(work, player_id)
            if await work.commit():
                return
        raise Unavailable

    async def remove_marker(self, outcome: Outcome, player_id: str) -> None:
        await self.storage.redis.call("HDEL", _key(player_id), outcome.marker)

    async def follow_player(self, event: PlayerBanChanged | PlayerDeleted) -> None:
        for game in await self._by_game(event.player_id):
            await self.ratings.follow_player(game, event.player_id)

    async def erase(self, event: PlayerDeleted) -> None:
        # The stats go last, since they say in which games the player may have a rating.
        await self.follow_player(event)
        await self.storage.redis.call("UNLINK", _key(event.player_id))

    async def _by_game(self, player_id: str) -> dict[str, list[int]]:
        flat = await self.storage.redis.call("HGETALL", _key(player_id))
        fields = zip((name.decode() for name in flat[::2]), flat[1::2], strict=True)
        return {name: orjson.loads(value) for name, value in fields if not name.startswith(MARKER)}
