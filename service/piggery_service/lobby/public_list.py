"""The list of public matches."""

from dataclasses import dataclass

from piggery_schema.contract.matches import MatchFilter, MatchPage
from piggery_service.common import paging
from piggery_service.common.clock import Clock
from piggery_service.lobby.indexes import LobbyIndexes
from piggery_service.matches.operations.games import find_game
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.views.showing import show_to
from piggery_service.players.caller import Caller


@dataclass
class PublicList:
    indexes: LobbyIndexes
    matches: MatchRepository
    clock: Clock

    async def public_matches(self, caller: Caller, asked: MatchFilter) -> MatchPage:
        game, statuses = find_game(asked.game).id if asked.game else None, asked.wanted_statuses()
        sort_keys = await self.indexes.public(game, statuses, paging.start(asked), asked.limit + 1)
        found = (await self.matches.load_listed(sort_keys[: asked.limit], self.clock.now())).values()
        items = [show_to(caller, match) for match in found if match and match.status in statuses]
        return MatchPage(items, paging.next_cursor(sort_keys, asked))
