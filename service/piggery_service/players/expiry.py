"""How long a player is kept after their last request.

A player who has played, or has had a sign-in or a recovery code, has the flag `kept`. Unless the operator
sets a lifetime, such a player never expires, and any other does after a year. The flag and every expiry that
depends on it are written within one shard, so no commit can give a kept player an expiry by mistake.
"""

from piggery_service.common.clock import DAY, SECOND
from piggery_service.common.settings import Settings
from piggery_service.players.events import PlayerDeleted, PlayerMayExpire
from piggery_service.storage.keys import Key, key
from piggery_service.storage.unit_of_work import Storage, UnitOfWork

KEPT = "kept"
_GUEST_LIFETIME = 365 * DAY


class PlayerExpiry:
    def __init__(self, storage: Storage, settings: Settings) -> None:
        self._storage = storage
        # Each player stores the setting under which they were last renewed. It is 0 if there is none.
        self.setting = settings.player_ttl_seconds or 0
        self.keeps_for_good = not self.setting
        lifetime = self.setting * SECOND or _GUEST_LIFETIME
        # To save writes, a lifetime is renewed only this often. It is made longer by the same amount.
        self.slack = lifetime // 100
        self.lifetime = lifetime + self.slack

    def restart(self, work: UnitOfWork, player_id: str, stored: Key) -> None:
        """Give a key in the player's shard a whole lifetime, or no expiry if the player is kept for good."""
        if self.keeps_for_good:
            work.write("PERSIST", stored).if_zero("HEXISTS", key("player", player_id), KEPT)
        work.write("PEXPIRE", stored, self.lifetime)

    def watch(self, work: UnitOfWork, player_id: str) -> UnitOfWork:
        """Redis expires a player silently, so schedule a job that notices it and emits PlayerDeleted."""
        event = PlayerMayExpire(player_id)
        work.emit(player_id, event, at=self._storage.clock.now() + self.slack, once=True)
        if self.keeps_for_good:
            work.unless_zero("HEXISTS", key("player", player_id), KEPT).retract(player_id, event)
        return work

    async def check(self, event: PlayerMayExpire) -> int | None:
        """Emit PlayerDeleted if the player has expired. Otherwise return the time to check again, if any."""
        player_id, storage = event.player_id, self._storage
        left, now = int(await storage.redis.call("PTTL", key("player", player_id))), storage.clock.now()
        # PTTL answers -1 for a key that never expires, and -2 for a missing one.
        if left == -1:
            return None if self.keeps_for_good else now + self.lifetime
        if left >= 0:
            return now + left + SECOND
        await storage.begin().emit(player_id, PlayerDeleted(player_id, now)).commit(when_full=True)
        return None

    async def unwatch(self, event: PlayerDeleted) -> None:
        work = self._storage.begin().retract(event.player_id, PlayerMayExpire(event.player_id))
        await work.commit(when_full=True)
