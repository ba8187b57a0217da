"""The list of a player's own matches."""

from dataclasses import dataclass

from piggery_schema.contract import matches as contract
from piggery_schema.contract.matches import Status
from piggery_service.common import paging
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.operations.games import find_game
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.matches.views.showing import show_to
from piggery_service.players.caller import Caller

_MOST_SCANNED = 1000
_OPEN = {Status.WAITING, Status.PLAYING}


@dataclass
class MyMatches:
    player_matches: PlayerMatches

    async def my_matches(self, caller: Caller, asked: contract.MyMatches) -> contract.MatchPage:
        matches, cursor = await self.page(caller.me.id, asked)
        return contract.MatchPage([show_to(caller, match) for match in matches], cursor)

    async def page(self, player: str, asked: contract.MyMatches) -> tuple[list[StoredMatch], str | None]:
        """The matches of one page, and the next page's cursor."""
        if asked.game:
            find_game(asked.game)
        below, count = paging.start(asked), asked.limit + 1
        only_open = bool(asked.your_turn) or asked.wanted_statuses() <= _OPEN
        wanted: dict[str, StoredMatch] = {}
        for _ in range(0, _MOST_SCANNED, count):
            sort_keys = await self.player_matches.sort_keys(
                player, only_open=only_open, below=below, count=count
            )
            found = await self.player_matches.load(player, sort_keys, only_open=only_open)
            wanted |= {sort_key: match for sort_key, match in found.items() if _passes(match, player, asked)}
            below = sort_keys[-1] if len(sort_keys) == count else None
            if below is None or len(wanted) >= count:
                break
        return list(wanted.values())[: asked.limit], paging.next_cursor(list(wanted), asked) or below


def _passes(match: StoredMatch, player: str, asked: contract.MyMatches) -> bool:
    seats = match.seats_of(player)
    return (
        bool(seats)
        and match.status in asked.wanted_statuses()
        and asked.game in (None, "", match.settings.game.id)
        and asked.your_turn in (None, any(seat in match.to_move for seat in seats))
    )
