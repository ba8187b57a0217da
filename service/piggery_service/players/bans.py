"""Bans. The field `banned` alone says whether one holds, and a job removes it when a timed ban is over."""

from dataclasses import dataclass

from piggery_service.common.clock import rfc3339
from piggery_service.players import refusals
from piggery_service.players.events import PlayerBanChanged, PlayerDeleted
from piggery_service.players.store import PLAYER, PlayerStore
from piggery_service.storage.unit_of_work import UnitOfWork

_UNTIL = "banned-until"
_REASON = "ban-reason"


@dataclass(frozen=True)
class BanMayEnd:
    player_id: str


@dataclass
class Bans:
    players: PlayerStore

    def impose(self, work: UnitOfWork, player_id: str, until: int | None) -> None:
        """Ban the player until that time or, with None, for good. It replaces the term of an earlier ban."""
        record = PLAYER.key(player_id)
        if until:
            work.write("HSET", record, _UNTIL, until).emit(player_id, BanMayEnd(player_id), at=until)
        else:
            work.write("HDEL", record, _UNTIL).retract(player_id, BanMayEnd(player_id))
        # The message makes every open stream check its token, and so meet the ban.
        work.write("HSET", record, "banned", 1).write("SPUBLISH", record, "")
        work.emit(player_id, PlayerBanChanged(player_id))

    def lift(self, work: UnitOfWork, player_id: str) -> None:
        work.write("HDEL", PLAYER.key(player_id), "banned", _UNTIL, _REASON)
        work.retract(player_id, BanMayEnd(player_id)).emit(player_id, PlayerBanChanged(player_id))

    def give_reason(self, work: UnitOfWork, player_id: str, reason: str) -> None:
        record = PLAYER.key(player_id)
        work.unless_zero("HEXISTS", record, "banned").write("HSET", record, _REASON, reason.strip())

    async def terms(self, player_id: str) -> tuple[int | None, str | None]:
        """The end and the reason of the player's ban. Each is None if there is none."""
        until, reason = await self.players.storage.redis.call("HMGET", PLAYER.key(player_id), _UNTIL, _REASON)
        return int(until) if until else None, reason.decode() if reason else None

    async def refuse_if_ongoing(self, player_id: str) -> None:
        """Refuse a player who was read as banned, unless their ban is over."""
        # The job that ends a ban may be late, which must not keep the player out any longer.
        if until := await self.end_if_over(BanMayEnd(player_id)):
            raise refusals.banned_until(until=rfc3339(until))
        if (present := await self.players.load(player_id)) is None or present.banned:
            raise refusals.banned()

    async def end_if_over(self, event: BanMayEnd) -> int | None:
        """Lift a ban whose time is up. If it runs on, return its end."""
        until, _ = await self.terms(event.player_id)
        if until is None or until > self.players.storage.clock.now():
            return until
        work = self.players.begin(event.player_id).expect(PLAYER.key(event.player_id), _UNTIL, str(until))
        self.lift(work, event.player_id)
        return None if await work.commit(when_full=True) else await self.end_if_over(event)

    async def forget(self, event: PlayerDeleted) -> None:
        work = self.players.storage.begin().retract(event.player_id, BanMayEnd(event.player_id))
        await work.commit(when_full=True)
