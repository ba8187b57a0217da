"""Lengthens the stored players' lives, at the first start and whenever their lifetime's setting changes.

It never shortens one, so a lifetime that is lowered by mistake deletes nobody. Every step is safe to repeat,
so replicas may run it side by side, and after a kill the next start runs it again.
"""

from dataclasses import dataclass

from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.migrations.runner import for_each
from piggery_service.players.identities import Identities
from piggery_service.players.store import PLAYER, Player, PlayerStore, own_keys
from piggery_service.storage.keys import key

# The setting for which the last pass was completed.
_DONE_FOR = key("player-lifetime", "service")
_LISTS = ("matches", "open")
# Earlier releases didn't note who had played or linked a sign-in. Any of these keys suggests it.
_SIGNS_OF_USE = (*_LISTS, "stats", "opponents", "in-opponents", "identities")


@dataclass
class PlayerLifetimes:
    players: PlayerStore
    identities: Identities

    async def lengthen_all(self) -> None:
        storage, setting = self.players.storage, self.players.expiry.setting
        if await storage.redis.call("GET", _DONE_FOR) != b"%d" % setting:
            await for_each(storage.redis, "player", self._lengthen, "Applying the players' lifetime")
            await storage.begin().write("SET", _DONE_FOR, setting).commit(when_full=True)

    @retry_on_conflict
    async def _lengthen(self, player_id: str) -> None:
        if (player := await self.players.load_if_readable(player_id)) is None:
            return
        if player.kept and await self.players.storage.redis.call("PTTL", PLAYER.key(player_id)) == -1:
            return
        # Sign-ins lie in other shards. They go first, so that none can expire before its player.
        await self.identities.persist(player_id)
        work = self.players.begin_unchanged(player)
        left = player.used_at + self.players.expiry.lifetime - self.players.storage.clock.now()
        for stored in *own_keys(player), *(key(kind, player_id) for kind in _LISTS):
            work.write("PEXPIRE", stored, max(left, 1), "GT")
        if player.kept or await self._seems_used(player):
            self.players.keep(work, player)
        if not await work.commit(when_full=True):
            raise Conflict
        await work.handled()

    async def _seems_used(self, player: Player) -> bool:
        redis = self.players.storage.redis
        if player.subject or await redis.call("HEXISTS", PLAYER.key(player.id), "archived"):
            return True
        return any([await redis.call("EXISTS", key(kind, player.id)) for kind in _SIGNS_OF_USE])
