"""A player's own keys expire by themselves. This job notices that, and has their other data erased."""

from dataclasses import dataclass

from piggery_service.common.clock import SECOND
from piggery_service.players.events import PlayerDeleted
from piggery_service.players.store import PLAYER, PlayerStore
from piggery_service.storage.outbox import OUTBOX, entry_for
from piggery_service.storage.unit_of_work import Storage, UnitOfWork

EXPIRY_HANDLER = "players.expiry"


@dataclass(frozen=True)
class PlayerMayExpire:
    player_id: str


@dataclass
class PlayerExpiry:
    storage: Storage
    players: PlayerStore

    def watch(self, work: UnitOfWork, player_id: str) -> None:
        """Call it with any write in the player's shard that only a PlayerDeleted handler would undo."""
        # The first check finds out when the player really expires.
        soon = self.storage.clock.now() + self.players.lifetime // 100
        work.emit(player_id, PlayerMayExpire(player_id), at=soon, once=True)

    async def check(self, event: PlayerMayExpire) -> int | None:
        left = await self.storage.redis.call("PTTL", PLAYER.key(event.player_id))
        if left != -2:
            return self.storage.clock.now() + (int(left) if left >= 0 else self.players.lifetime) + SECOND
        await self.announce_deleted(event.player_id)
        return None

    async def announce_deleted(self, player_id: str) -> None:
        work = self.storage.begin().emit(player_id, PlayerDeleted(player_id, self.storage.clock.now()))
        await work.commit(when_full=True)

    async def unwatch(self, event: PlayerDeleted) -> None:
        job = OUTBOX.job(event.player_id, entry_for(EXPIRY_HANDLER, PlayerMayExpire(event.player_id)))
        await self.storage.begin().unschedule(job).commit(when_full=True)
