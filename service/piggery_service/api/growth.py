"""What each operation may store when Redis is nearly full, or its caller has stored a lot today.

Every operation obeys the memory guard and its address's daily budget, unless this module exempts it.
"""

from dataclasses import dataclass
from typing import Any

from piggery_schema.contract import (
    emotes,
    hosting,
    invitations,
    lobby,
    operator,
    people,
    players,
    playing,
    reports,
)
from piggery_schema.contract.declaration import Operation, Role
from piggery_schema.contract.matches import Status
from piggery_schema.contract.problems import Rejection
from piggery_service.lobby.invitations import Invitations
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.players import quotas
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits
from piggery_service.players.people_lists import PeopleList, PeopleLists

# How many writes each counts as in the address's budget. Any other operation counts as one.
_COSTS = {players.CREATE_PLAYER: 5, lobby.CREATE_MATCH: 10, lobby.QUICK_MATCH: 10, lobby.REMATCH: 10}
# Play in a running match counts only against the player's own quota of moves.
_PLAY = {playing.PLAY, playing.UNDO, emotes.SEND_EMOTE}
# These end something or change it in place, so they are never refused. Nor is any DELETE.
_FREE = {
    playing.RESIGN,
    playing.CLAIM,
    lobby.LEAVE_MATCH,
    hosting.CANCEL_MATCH,
    invitations.DECLINE_INVITATION,
    people.CHANGE_SETTINGS,
    operator.CHANGE_PLAYER,
    operator.CHANGE_REPORT,
}
# A player can always do these to a few people whom they have met.
_PROTECTING = {people.BLOCK_PLAYER, reports.REPORT_PLAYER}
_RECENT_MATCHES = 100


def is_exempt(operation: Operation) -> bool:
    return operation in _PLAY or operation in _FREE or operation.route.startswith("DELETE ")


@dataclass
class Growth:
    limits: Limits
    matches: MatchRepository
    player_matches: PlayerMatches
    people_lists: PeopleLists
    invitations: Invitations

    async def check(self, operation: Operation, caller: Caller, asked: Any, is_extra: bool) -> None:
        """Refuse the request's first write, or count it. `storage/admission.py` calls this."""
        if (
            is_extra
            or not is_exempt(operation)
            or (operation is emotes.SEND_EMOTE and not await self._is_running(asked.match_id))
        ):
            await self._check_growth(operation, caller, asked)
        elif operation in _PLAY:
            moves = len(asked.commands) if operation is playing.PLAY else 1
            await self.limits.spend_in_batches(quotas.DAILY_MOVES, caller.me.id, moves)

    async def _check_growth(self, operation: Operation, caller: Caller, asked: Any) -> None:
        try:
            await self.limits.require_memory()
            # The operator's one backend writes for all of its users, so it has no budget.
            if operation.role is not Role.OPERATOR:
                await self.limits.spend(quotas.DAILY_WRITES, caller.network, _COSTS.get(operation, 1))
        except Rejection:
            if operation not in _PROTECTING or not await self._have_met(caller.me.id, asked.player_id):
                raise
            await self.limits.spend(quotas.SPARE_WRITES, caller.me.id)

    async def _is_running(self, match_id: str) -> bool:
        match = self.matches.cached(match_id) or await self.matches.load(match_id)
        return match is not None and match.status is Status.PLAYING

    async def _have_met(self, me: str, other: str) -> bool:
        """Whether the two have played or waited together, or the other sits in a match that invites me."""
        if await self.people_lists.has(PeopleList.OPPONENTS, me, other):
            return True
        recent = await self.player_matches.sort_keys(
            me, only_open=False, count=_RECENT_MATCHES, archived_too=False
        )
        own = await self.player_matches.load(me, recent, only_open=False, archived_too=False)
        matches = [*own.values(), *await self.invitations.open_for(me)]
        return any(seat.player == other for match in matches for seat in (*match.seats, *match.departed))
