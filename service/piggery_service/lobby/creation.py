"""Creating a match."""

from dataclasses import dataclass
from typing import Any

from piggery_engine import SetupError
from piggery_engine.deal import deal, draw_first_seat
from piggery_engine.game import AnyGame
from piggery_engine.shapes import Keyed
from piggery_schema.codecs.writing import write
from piggery_schema.contract.lobby import CreateMatch
from piggery_schema.contract.matches import Visibility
from piggery_schema.contract.problems import Rejection, invalid
from piggery_service.common.clock import Clock
from piggery_service.common.replies import Reply
from piggery_service.common.retries import retry_on_conflict
from piggery_service.lobby import refusals
from piggery_service.lobby.inviting import Inviting
from piggery_service.lobby.seats import Seats
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import MatchSettings, Seat, StoredMatch
from piggery_service.matches.operations.games import find_game
from piggery_service.matches.refusals import other_game
from piggery_service.players import quotas
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits
from piggery_service.storage.idempotency import KeyedRequest
from piggery_service.storage.ids import Ids

# A stored fingerprint begins with these fields, in this order.
_FIRST_FIELDS = (
    *("game", "seats", "name", "options", "bots", "visibility", "turnSeconds"),
    *("firstSeat", "hotSeat", "seed", "setup", "idempotencyKey"),
)
# With less time, a slow connection would decide rated games.
LEAST_RATED_SECONDS = 30


@dataclass
class Creation:
    seats: Seats
    inviting: Inviting
    limits: Limits
    ids: Ids
    clock: Clock

    async def create(self, caller: Caller, asked: CreateMatch) -> Reply:
        check_creation(asked)
        request = KeyedRequest.of(caller.me.id, asked, _fingerprinted(asked))
        return await self._create(caller, asked, request, set())

    @retry_on_conflict
    async def _create(
        self, caller: Caller, asked: CreateMatch, request: KeyedRequest | None, counted: set[str]
    ) -> Reply:
        earlier = await self.seats.earlier_try(request)
        if earlier.match:
            return await self.seats.reply(caller, earlier.match, earlier.succeeded)
        match_id = earlier.reservation.match_id if earlier.reservation else self.ids.new_id()
        # Invitees are checked first, so that a refusal leaves nothing in the caller's list of matches.
        ids = dict.fromkeys(asked.invite)
        invitees = [await self.inviting.check_invitee(caller, one, counted) for one in ids]
        draft = await self.new_match(caller, match_id, asked, request)
        for invitee in invitees:
            await self.inviting.add(draft, caller, invitee)
        match = await self.seats.store(draft, request, earlier)
        return await self.seats.reply(caller, match, replayed=False)

    async def new_match(
        self,
        caller: Caller,
        match_id: str,
        asked: CreateMatch,
        request: KeyedRequest | None = None,
        *,
        quick: bool = False,
        rematch_of: StoredMatch | None = None,
    ) -> Draft:
        """The first version of a match, with its creator and its bots seated."""
        await self.limits.spend(quotas.MATCHES_PER_ADDRESS, caller.network)
        draft = self.empty_match(
            match_id,
            asked,
            quick=quick,
            rematch_of=rematch_of.id if rematch_of else None,
            named_by=rematch_of.settings.named_by if rematch_of else asked.name and caller.me.id,
        )
        await self.seats.take(caller, draft, request)
        for _ in range(asked.seats - len(asked.bots) - 1 if asked.hot_seat else 0):
            draft.sit(caller.me.id, caller.me.name, automated=caller.me.automated)
        for number, name in enumerate(asked.names):
            draft.put(number, draft.match.seats[number]._replace(name=name))
        for level in reversed(asked.bots):
            draft.add_bot(level)
        return draft

    def empty_match(self, match_id: str, asked: CreateMatch, *, quick: bool = False, **more: Any) -> Draft:
        """A match whose seats are all free. `more` holds further fields of its MatchSettings."""
        game, now = find_game(asked.game), self.clock.now()
        seed = self.ids.seed() if asked.seed is None else asked.seed
        settings = MatchSettings(
            **asked.choices(),
            game=game,
            options=asked.options.value if asked.options else game.options_type(),
            setup=asked.setup.value if asked.setup else None,
            seed=seed,
            first_seat=draw_first_seat(seed, asked.seats) if asked.first_seat is None else asked.first_seat,
            scripted=_is_scripted(asked),
            quick=quick,
            invite=self.ids.invite_code(match_id),
            created_at=now,
            **more,
        )
        empty = StoredMatch(
            id=match_id,
            settings=settings,
            seats=(Seat(),) * asked.seats,
            changed_at=now,
            expires_at=now,
            first_seat_given=asked.first_seat is not None,
            names_given=bool(asked.names),
        )
        return Draft(empty, now)


def _fingerprinted(asked: CreateMatch) -> object:
    """The request as it is fingerprinted. Defaults are left out, so a new field changes no fingerprint."""
    given, defaults = write(asked), write(CreateMatch(game=asked.game, seats=asked.seats))
    first = {name: given.pop(name) for name in _FIRST_FIELDS}
    return _without_unset(first) | {name: value for name, value in given.items() if value != defaults[name]}


def _without_unset(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key: _without_unset(item) for key, item in value.items() if item is not None and item is not False
        }
    return [*map(_without_unset, value)] if isinstance(value, list) else value


def check_creation(asked: CreateMatch) -> None:
    game = find_game(asked.game, asked.seats)
    options, setup = _of_game(game, "options", asked.options), _of_game(game, "setup", asked.setup)
    if len(asked.bots) >= asked.seats:
        raise refusals.too_many_bots(most=asked.seats - 1)
    if asked.first_seat is not None and asked.first_seat >= asked.seats:
        raise refusals.no_first_seat(high=asked.seats - 1)
    if asked.visibility is Visibility.PUBLIC and (asked.hot_seat or _is_scripted(asked)):
        raise refusals.never_public()
    if asked.rated:
        _check_rated(asked)
    humans = asked.seats - len(asked.bots)
    if asked.names and not asked.hot_seat:
        raise refusals.names_need_hot_seat()
    if asked.names and len(asked.names) != humans:
        raise refusals.name_count(count=humans)
    if asked.invite and (asked.hot_seat or (humans == 1 and asked.auto_start)):
        raise refusals.nobody_to_invite()
    if setup is not None:
        try:
            deal(game, asked.seats, "", options, setup, asked.first_seat)
        except SetupError as error:
            raise Rejection.at((f"setup.{game.key}.{error.path}".rstrip("."), error)) from None


def _check_rated(asked: CreateMatch) -> None:
    unfair = {
        "bots": bool(asked.bots),
        "seed": asked.seed is not None,
        "setup": asked.setup is not None,
        "firstSeat": asked.first_seat is not None,
        "hotSeat": asked.hot_seat,
        "hints": asked.hints,
    }
    for path, given in unfair.items():
        if given:
            raise invalid(path, refusals.not_when_rated)
    if asked.turn_seconds and asked.turn_seconds < LEAST_RATED_SECONDS:
        raise refusals.rated_clock(least=LEAST_RATED_SECONDS)


def _of_game(game: AnyGame, path: str, given: Keyed | None) -> object:
    if given and given.key != game.key:
        raise Rejection.at((f"{path}.{given.key}", other_game(name=game.name, key=game.key)))
    return given.value if given else None


def _is_scripted(asked: CreateMatch) -> bool:
    return asked.seed is not None or asked.setup is not None
