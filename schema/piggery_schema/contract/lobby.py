"""The operations that create or join a match, or leave one that has not started."""

from dataclasses import dataclass
from typing import Annotated

from piggery_engine import Between, Level
from piggery_engine.shapes import Keyed
from piggery_schema.contract import by_game
from piggery_schema.contract.common import Id, IdempotencyKey, MatchId
from piggery_schema.contract.declaration import Operation, Role, match_operation
from piggery_schema.contract.games import GameId
from piggery_schema.contract.matches import Match, MatchChoices, MatchFilter, MatchPage
from piggery_schema.contract.players import PlayerName

Seats = Annotated[int, "How many seats, within the game's range."]


@dataclass(kw_only=True)
class NewMatch(MatchChoices):
    """What a player and the operator alike choose for a new match."""

    game: GameId
    options: Annotated[Keyed | None, by_game.options, "The game's options."] = None
    bots: Annotated[tuple[Level, ...], Between(0, 63), "Bots for the last seats."] = ()
    first_seat: Annotated[int | None, "Who begins; by default, it follows from the seed."] = None
    seed: Annotated[str | None, Between(0, 1024), "Fixes every shuffle. Not for a public match."] = None
    setup: Annotated[Keyed | None, by_game.setup, "A position to start from. Not for a public match."] = None
    idempotency_key: IdempotencyKey = None


@dataclass(kw_only=True)
class CreateMatch(NewMatch):
    """A new match. Its creator takes seat 0."""

    seats: Seats
    invite: Annotated[tuple[Id, ...], Between(0, 50), "Players to invite, as `invitePlayer` does."] = ()
    names: Annotated[
        tuple[PlayerName, ...], Between(0, 64), "In a hot-seat match: a name for each human seat."
    ] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class QuickMatch:
    """The kind of match to be seated in."""

    game: GameId
    seats: Seats
    rated: Annotated[bool, "It counts for ratings, and has no hints."] = False
    turn_seconds: Annotated[int | None, "The time for each turn: 30, 60, 300 or 86400. By default, 60."] = (
        None
    )
    idempotency_key: IdempotencyKey = None


@dataclass(frozen=True, slots=True, kw_only=True)
class JoinMatch:
    """The match to join."""

    id: Annotated[Id | None, "The id of a public match, or of one to which the caller is invited."] = None
    invite_code: Annotated[str | None, "An invite code. Case, spaces and dashes don't matter."] = None
    idempotency_key: IdempotencyKey = None


@dataclass(frozen=True, slots=True, kw_only=True)
class LeaveMatch:
    """The match to leave."""

    id: MatchId
    idempotency_key: IdempotencyKey = None


@dataclass(frozen=True, slots=True, kw_only=True)
class AddBot:
    """A bot for the highest free seat."""

    match_id: MatchId
    level: Annotated[Level, "How well it plays."]
    idempotency_key: IdempotencyKey = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Rematch:
    """The finished match to play again."""

    match_id: MatchId
    idempotency_key: IdempotencyKey = None


_MATCH_LINKS = {"/v1/matches/{id}": "/id", "/v1/invites/{code}": "/inviteCode"}
_SCRIPTED = {"drecksau": {"hands": [["MUD", "BARN", "RAIN"], ["MUD", "MUD", "FARMER"]]}}

CREATE_MATCH = match_operation(
    "createMatch",
    "POST /v1/matches",
    CreateMatch,
    Match,
    "Create a match. By default, play starts as soon as no seat is free.",
    status=201,
    errors=(404,),
    wrapped=True,
    location="/v1/matches/{id}",
    links=_MATCH_LINKS,
    examples={
        # This seed deals seat 0 the Mud card that the first example of `play` needs.
        "Drecksau against a bot": {
            "game": "drecksau",
            "seats": 2,
            "bots": ["NORMAL"],
            "firstSeat": 0,
            "seed": "mud",
        },
        "Happy Pigs from one device": {"game": "happy-pigs", "seats": 3, "hotSeat": True},
        "A public table": {"game": "happy-pigs", "seats": 4, "visibility": "PUBLIC", "turnSeconds": 60},
        "A scripted position": {"game": "drecksau", "seats": 2, "hotSeat": True, "setup": _SCRIPTED},
    },
)
MATCHES = Operation(
    "matches",
    "GET /v1/matches",
    MatchFilter,
    MatchPage,
    "The public matches.",
    tag="matches",
    role=Role.ANYBODY,
)
JOIN_MATCH = match_operation(
    "joinMatch",
    "POST /v1/matches/{id}/join",
    JoinMatch,
    Match,
    "Take the lowest free seat, by id or by invite code. Joining again gives the same seat.",
    other_routes={"joinByInvite": "POST /v1/invites/{code:inviteCode}/join"},
)
QUICK_MATCH = match_operation(
    "quickMatch",
    "POST /v1/quick-match",
    QuickMatch,
    Match,
    "Join the waiting quick match of this kind, or open one.",
    errors=(404,),
    links=_MATCH_LINKS,
    examples={"Drecksau for two": {"game": "drecksau", "seats": 2}},
)
ADD_BOT = match_operation(
    "addBot",
    "POST /v1/matches/{id:matchId}/bots",
    AddBot,
    Match,
    "Fill the highest free seat with a bot, as the host or as the only waiter in a quick match.",
    examples={"Easy": {"level": "EASY"}},
)
LEAVE_MATCH = match_operation(
    "leaveMatch",
    "POST /v1/matches/{id}/leave",
    LeaveMatch,
    None,
    "Give up a seat before play starts. If no human is left, the match is cancelled.",
)
REMATCH = match_operation(
    "rematch",
    "POST /v1/matches/{id:matchId}/rematch",
    Rematch,
    Match,
    "Take a seat in the rematch of a finished match; the first to ask opens it and invites the rest.",
)
