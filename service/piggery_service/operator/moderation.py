"""Forced names and bans, and what they do to the player's matches."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from piggery_service.common.clock import SECOND, Clock
from piggery_service.common.paging import id_at
from piggery_service.common.refusals import UnknownFormat
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.operations.erasure import withdraw
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.players.events import PlayerBanChanged, PlayerRenamed
from piggery_service.players.refusals import no_player
from piggery_service.players.store import PlayerStore
from piggery_service.storage.unit_of_work import UnitOfWork

_SECOND_PASS = 5 * SECOND


@dataclass(frozen=True)
class SecondPass:
    """The open matches are gone through once more, since a join may have been in flight."""

    player_id: str
    renamed: bool


@dataclass
class Moderation:
    players: PlayerStore
    player_matches: PlayerMatches
    changes: MatchChanges
    clock: Clock

    async def change(self, player_id: str, name: str | None, banned: bool | None) -> UnitOfWork:
        """Store the name and the ban. The matches follow, from the work that this returns."""
        work = self.players.begin(player_id)
        if name:
            self.players.force_name(work, player_id, name)
        if banned is not None:
            self.players.set_banned(work, player_id, banned)
        if name or banned:
            work.emit(player_id, SecondPass(player_id, bool(name)), at=self.clock.now() + _SECOND_PASS)
        if not await work.commit(when_full=True):
            raise no_player()
        return work

    async def rename(self, event: PlayerRenamed) -> None:
        sort_keys = [sort_key async for sort_key in self.player_matches.every_sort_key(event.player_id)]
        await self._in_each(sort_keys, event.player_id, self._rename)

    async def ban(self, event: PlayerBanChanged) -> None:
        await self._in_each(await self._open_sort_keys(event.player_id), event.player_id, self._withdraw)

    async def second_pass(self, event: SecondPass) -> None:
        if event.renamed:
            await self._in_each(await self._open_sort_keys(event.player_id), event.player_id, self._rename)
        await self.ban(PlayerBanChanged(event.player_id))

    async def _rename(self, player_id: str, attempt: Attempt) -> None:
        # The player is read after the match, so a later name or a deletion is never undone.
        if player := await self.players.load(player_id):
            attempt.rename(player_id, player.name)
            attempt.keeps_expiry = True

    async def _withdraw(self, player_id: str, attempt: Attempt) -> None:
        if (player := await self.players.load(player_id)) and player.banned:
            withdraw(attempt, player_id)

    async def _open_sort_keys(self, player_id: str) -> list[str]:
        return await self.player_matches.sort_keys(player_id, only_open=True, count=-1)

    async def _in_each(
        self, sort_keys: list[str], player_id: str, decide: Callable[[str, Attempt], Awaitable[None]]
    ) -> None:
        unreadable = None
        for sort_key in sort_keys:
            try:
                await self.changes.change_if_there(id_at(sort_key), partial(decide, player_id))
            except UnknownFormat as refusal:
                # The other matches needn't wait for a replica that can read this one.
                unreadable = refusal
        if unreadable:
            raise unreadable
