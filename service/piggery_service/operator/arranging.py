"""Arranged matches. The operator's word seats the players, whatever their blocks and quotas say."""

from dataclasses import dataclass, fields

from piggery_schema.codecs.writing import write
from piggery_schema.contract import arranging as contract
from piggery_schema.contract.lobby import CreateMatch, NewMatch
from piggery_schema.contract.matches import MatchPage, Status
from piggery_schema.contract.problems import invalid
from piggery_service.common.refusals import key_reused
from piggery_service.common.replies import Reply
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.lobby.creation import Creation, check_creation
from piggery_service.lobby.finding import Finding
from piggery_service.matches.access import alive
from piggery_service.matches.changes import MatchChanges
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.store.archived import tag_group
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.matches.store.reservations import Reservation, Reservations
from piggery_service.matches.views.match_view import show_match
from piggery_service.operator import refusals
from piggery_service.operator.audit import log_change
from piggery_service.players.caller import Caller
from piggery_service.players.store import Player, PlayerStore
from piggery_service.storage.idempotency import KeyedRequest

# Idempotency keys are stored under this made-up player id, so a repeat may come with any operator key.
_OWNER = "operator"


@dataclass
class Arranging:
    players: PlayerStore
    creation: Creation
    finding: Finding
    changes: MatchChanges
    player_matches: PlayerMatches
    reservations: Reservations

    async def matches(self, caller: Caller, asked: contract.OperatorTagFilter) -> MatchPage:
        statuses = {asked.status} if asked.status else set(Status)
        matches, cursor = await self.finding.listed(tag_group(asked.tag), statuses, asked)
        return MatchPage([show_match(match, None, caller.language) for match in matches], cursor)

    @retry_on_conflict
    async def create(self, caller: Caller, asked: contract.OperatorCreateMatch) -> Reply:
        plan = _as_creation(asked)
        request = KeyedRequest.of(_OWNER, asked, write(plan))
        reserved = await self.reservations.load(_OWNER, request.name) if request else None
        if request and reserved and (earlier := await self._made_earlier(request, reserved)):
            return Reply(show_match(earlier, None, caller.language), replayed=True)
        draft = await self._seated(reserved.match_id if reserved else self.creation.ids.new_id(), asked, plan)
        # The key is reserved only now, so that a refusal never uses it up.
        if request and not reserved:
            reserved = Reservation(request.arguments, draft.match.id, used=False)
            if not await self.reservations.swap(_OWNER, request.name, None, reserved):
                raise Conflict
        work = self.changes.storage.begin()
        if (match := await self.changes.store(draft, work)) is None:
            raise Conflict
        log_change(caller, contract.CREATE_MATCH, matchId=match.id, playerIds=asked.players)
        await work.handled()
        if request and reserved:
            await self._mark_used(request, reserved)
        return Reply(show_match(match, None, caller.language))

    async def _made_earlier(self, request: KeyedRequest, reserved: Reservation) -> StoredMatch | None:
        """The match that this key has made, or None if the earlier request didn't get that far."""
        if reserved.arguments != request.arguments:
            raise key_reused()
        match = await self.changes.matches.load(reserved.match_id)
        if not (match or reserved.used):
            return None
        await self._mark_used(request, reserved)
        return alive(match, self.creation.clock.now())

    async def _mark_used(self, request: KeyedRequest, reserved: Reservation) -> None:
        """From now on, a repeat gets 404 once the match is deleted, and doesn't create it again."""
        await self.reservations.swap(_OWNER, request.name, reserved, reserved._replace(used=True))

    async def _seated(self, match_id: str, asked: contract.OperatorCreateMatch, plan: CreateMatch) -> Draft:
        players = [await self._entrant(number, one) for number, one in enumerate(asked.players)]
        draft = self.creation.empty_match(match_id, plan, arranged=True, tag=asked.tag)
        for player in players:
            if not await self.player_matches.add_arranged(player.id, draft.match):
                raise refusals.no_entrant(id=player.id)
            draft.sit(player.id, player.name, automated=player.automated)
        for level in reversed(plan.bots):
            draft.add_bot(level)
        return draft

    async def _entrant(self, number: int, player_id: str) -> Player:
        if (player := await self.players.load(player_id)) is None:
            raise refusals.no_entrant(id=player_id[:40])
        if player.banned:
            raise invalid(f"players.{number}", refusals.banned_entrant)
        return player


def _as_creation(asked: contract.OperatorCreateMatch) -> CreateMatch:
    """The same settings as a request to `createMatch`, once they have passed its checks and their own."""
    seats = len(asked.players) + len(asked.bots)
    if len(set(asked.players)) < len(asked.players):
        raise refusals.seated_twice()
    if asked.seats not in (None, seats):
        raise refusals.wrong_seat_count(count=seats)
    if asked.hot_seat or not asked.auto_start:
        raise invalid("hotSeat" if asked.hot_seat else "autoStart", refusals.not_when_arranged)
    plan = CreateMatch(**{field.name: getattr(asked, field.name) for field in fields(NewMatch)}, seats=seats)
    check_creation(plan)
    return plan
