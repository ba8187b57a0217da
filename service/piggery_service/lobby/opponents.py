"""The people with whom a player has played, and whom they may therefore invite."""

import asyncio
from dataclasses import dataclass

from piggery_schema.contract.common import Page
from piggery_schema.contract.matches import Status
from piggery_schema.contract.people import PersonPage
from piggery_service.matches.signals import Change
from piggery_service.players.caller import Caller
from piggery_service.players.people_lists import PeopleList, PeopleLists
from piggery_service.players.store import PlayerStore
from piggery_service.storage.unit_of_work import Storage, UnitOfWork

MOST_OPPONENTS = 200


@dataclass(frozen=True)
class PeopleMet:
    players: tuple[str, ...]
    at: int


@dataclass
class Opponents:
    storage: Storage
    players: PlayerStore
    lists: PeopleLists

    async def my_opponents(self, caller: Caller, page: Page) -> PersonPage:
        return await self.lists.page(PeopleList.OPPONENTS, caller.me.id, page)

    async def has(self, player_id: str, other: str) -> bool:
        return await self.lists.has(PeopleList.OPPONENTS, player_id, other)

    def on_change(self, work: UnitOfWork, change: Change) -> None:
        before, match, entry = change
        if before.status is Status.WAITING and match.state is not None and len(match.humans) > 1:
            work.emit(match.id, PeopleMet(tuple(sorted(match.humans)), entry.at))

    async def add(self, event: PeopleMet) -> None:
        await asyncio.gather(*(self._add(player_id, event) for player_id in event.players))

    async def _add(self, player_id: str, event: PeopleMet) -> None:
        kind, work = PeopleList.OPPONENTS, self.players.begin(player_id)
        self.lists.add(work, kind, player_id, [one for one in event.players if one != player_id], event.at)
        await work.commit()
        if oldest := await self.storage.redis.call("ZRANGE", kind.of(player_id), MOST_OPPONENTS, -1, "REV"):
            work = self.storage.begin()
            self.lists.remove(work, kind, player_id, [one.decode() for one in oldest])
            await work.commit(when_full=True)
