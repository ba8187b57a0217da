"""Forced names and bans, and what they do to the player's matches."""

from dataclasses import dataclass

from piggery_service.common.clock import Clock
from piggery_service.matches.jobs.sweeps import SECOND_PASS, Sweep, Sweeps
from piggery_service.players.bans import Bans
from piggery_service.players.events import PlayerBanChanged, PlayerRenamed
from piggery_service.players.refusals import no_player
from piggery_service.players.store import PlayerStore
from piggery_service.storage.unit_of_work import UnitOfWork


@dataclass(frozen=True)
class SecondPass:
    """The name or ban is carried into all of the player's matches, after the newest few."""

    player_id: str
    renamed: bool


@dataclass
class Moderation:
    players: PlayerStore
    bans: Bans
    sweeps: Sweeps
    clock: Clock

    async def change(
        self, player_id: str, name: str | None, banned: bool | None, until: int | None, reason: str | None
    ) -> UnitOfWork:
        """Store the name and the ban. Await `handled()` on the result to wait for the newest matches."""
        work = self.players.begin(player_id)
        if name:
            self.players.force_name(work, player_id, name)
        if banned:
            self.bans.impose(work, player_id, until)
        elif banned is False:
            self.bans.lift(work, player_id)
        if reason is not None:
            self.bans.give_reason(work, player_id, reason)
        if name or banned:
            work.emit(player_id, SecondPass(player_id, bool(name)), at=self.clock.now() + SECOND_PASS)
        if not await work.commit(when_full=True):
            raise no_player()
        return work

    async def rename(self, event: PlayerRenamed) -> None:
        await self.sweeps.first_pass(Sweep.FORCED_NAME, event.player_id)

    async def ban(self, event: PlayerBanChanged) -> None:
        await self.sweeps.first_pass(Sweep.BAN, event.player_id)

    async def second_pass(self, event: SecondPass) -> None:
        if (player := await self.players.load(event.player_id)) and player.banned:
            await self.sweeps.second_pass(Sweep.BAN, event.player_id)
        if event.renamed:
            await self.sweeps.second_pass(Sweep.FORCED_NAME, event.player_id)
