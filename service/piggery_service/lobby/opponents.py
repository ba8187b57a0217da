"""The people with whom a player has played, and whom they may therefore invite."""

from dataclasses import dataclass

from piggery_schema.contract.common import Page
from piggery_schema.contract.matches import Status
from piggery_schema.contract.people import PersonPage
from piggery_service.matches.signals import Change
from piggery_service.players.caller import Caller
from piggery_service.players.people_lists import PeopleList, PeopleLists
from piggery_service.storage.unit_of_work import UnitOfWork


@dataclass(frozen=True)
class PeopleMet:
    players: tuple[str, ...]
    at: int


@dataclass
class Opponents:
    lists: PeopleLists

    async def my_opponents(self, caller: Caller, page: Page) -> PersonPage:
        return await self.lists.page(PeopleList.OPPONENTS, caller.me.id, page)

    def on_change(self, work: UnitOfWork, change: Change) -> None:
        before, match, entry = change
        if before.status is Status.WAITING and match.state is not None and len(match.humans) > 1:
            work.emit(match.id, PeopleMet(tuple(sorted(match.humans)), entry.at))

    async def add(self, event: PeopleMet) -> None:
        for player_id in event.players:
            others = [one for one in event.players if one != player_id]
            await self.lists.add_opponents(player_id, others, event.at)
