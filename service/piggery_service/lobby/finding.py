"""Finding a match to join: in the public list, or by an invite code as people type it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from piggery_engine.shapes import Keyed
from piggery_schema.contract.common import Page
from piggery_schema.contract.invitations import Invite, ReadInvite
from piggery_schema.contract.matches import MatchFilter, MatchPage, Status
from piggery_service.common import paging
from piggery_service.common.clock import Clock
from piggery_service.lobby import refusals
from piggery_service.lobby.indexes import LobbyIndexes
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.operations.games import find_game
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.store.archived import ANY
from piggery_service.matches.views.screening import Screening, is_hidden
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits
from piggery_service.players.typed_codes import as_guess, code_in

# The archive lists a match under its old status until the next copy, so a page may take several reads.
_MOST_READS = 10


@dataclass
class Finding:
    indexes: LobbyIndexes
    matches: MatchRepository
    screening: Screening
    limits: Limits
    clock: Clock

    async def public_matches(self, caller: Caller, asked: MatchFilter) -> MatchPage:
        group = find_game(asked.game).id if asked.game else ANY
        statuses, blocked = asked.wanted_statuses(), await self.screening.blocked_by(caller)
        matches, cursor = await self.listed(
            group, statuses, asked, lambda one: is_hidden(one, caller.id, blocked)
        )
        return MatchPage(await self.screening.show_each(caller, matches), cursor)

    async def listed(
        self,
        group: str,
        statuses: set[Status],
        page: Page,
        is_left_out: Callable[[StoredMatch], bool] = lambda _: False,
    ) -> tuple[list[StoredMatch], str | None]:
        """A page of a group's matches from both stores, and `nextCursor`. `group_list` names the groups."""
        below, count = paging.cursor_of(page), page.limit + 1
        started = bool(statuses & {Status.PLAYING, Status.FINISHED})
        wanted: dict[str, StoredMatch] = {}
        for _ in range(_MOST_READS):
            listed = await self.indexes.listed(group, statuses, below, count)
            found = await self.matches.load_listed(listed, self.clock.now(), archived_too=started)
            wanted |= {
                sort_key: one
                for sort_key, one in found.items()
                if one and one.status in statuses and not is_left_out(one)
            }
            below = listed[-1] if len(listed) == count else None
            if below is None or len(wanted) >= count:
                break
        matches, cursor = paging.newest_first(wanted, page)
        return matches, cursor or below

    async def id_for_code(self, caller: Caller, typed: str) -> str:
        look_up = partial(self.indexes.match_with_code, code_in(typed))
        if (match_id := await as_guess(self.limits, caller, look_up)) is None:
            raise refusals.no_invite()
        return match_id

    async def preview(self, caller: Caller, asked: ReadInvite) -> Invite:
        """What an invite code leads to, for somebody who has not joined."""
        match = await self.matches.load(await self.id_for_code(caller, asked.code))
        if match is None or match.expires_at <= self.clock.now():
            raise refusals.no_invite()
        if is_hidden(match, caller.id, await self.screening.blocked_by(caller)):
            raise refusals.no_invite()
        settings = match.settings
        is_open = match.status is Status.WAITING and not settings.hot_seat
        return Invite(
            game=settings.game.id,
            name=settings.name,
            host_name=None if match.host_seat is None else match.seats[match.host_seat].name,
            status=match.status,
            seats=len(match.seats),
            free_seats=len(match.free_seats) if is_open else 0,
            options=Keyed(settings.game.key, settings.options),
            turn_seconds=settings.turn_seconds,
            rated=settings.rated,
        )
