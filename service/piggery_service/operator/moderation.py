"""Forced names and bans, and what they do to the player's matches."""

from dataclasses import dataclass

from piggery_service.common.clock import Clock
from piggery_service.matches.changes import Attempt
from piggery_service.matches.operations.erasure import SECOND_PASS, Erasure, withdraw
from piggery_service.players.events import PlayerBanChanged, PlayerRenamed
from piggery_service.players.refusals import no_player
from piggery_service.players.store import PlayerStore
from piggery_service.storage.unit_of_work import UnitOfWork


@dataclass(frozen=True)
class SecondPass:
    """The name or ban is applied to the open matches once more, since a join may have been in flight."""

    player_id: str
    renamed: bool


@dataclass
class Moderation:
    players: PlayerStore
    erasure: Erasure
    clock: Clock

    async def change(self, player_id: str, name: str | None, banned: bool | None) -> UnitOfWork:
        """Store the name and the ban. Await `handled()` on the result to wait for the matches to follow."""
        work = self.players.begin(player_id)
        if name:
            self.players.force_name(work, player_id, name)
        if banned is not None:
            self.players.set_banned(work, player_id, banned)
        if name or banned:
            work.emit(player_id, SecondPass(player_id, bool(name)), at=self.clock.now() + SECOND_PASS)
        if not await work.commit(when_full=True):
            raise no_player()
        return work

    async def rename(self, event: PlayerRenamed, only_open: bool = False) -> None:
        async def decide(attempt: Attempt) -> None:
            # The player is read after the match, so a later name or a deletion is never undone.
            if player := await self.players.load(event.player_id):
                attempt.rename(player.id, player.name)
                attempt.keeps_expiry = True

        await self.erasure.change_each_match(event.player_id, decide, only_open=only_open)

    async def ban(self, event: PlayerBanChanged) -> None:
        async def decide(attempt: Attempt) -> None:
            if (player := await self.players.load(event.player_id)) and player.banned:
                withdraw(attempt, player.id)

        await self.erasure.change_each_match(event.player_id, decide, only_open=True)

    async def second_pass(self, event: SecondPass) -> None:
        if event.renamed:
            await self.rename(PlayerRenamed(event.player_id), only_open=True)
        await self.ban(PlayerBanChanged(event.player_id))
