"""Inviting people to a waiting match, by a code or by their ids."""

from dataclasses import dataclass
from typing import Annotated

from piggery_engine.shapes import Keyed
from piggery_schema.contract import by_game
from piggery_schema.contract.common import Id, IdempotencyKey, MatchId, Page
from piggery_schema.contract.declaration import Role, match_operation, player_operation
from piggery_schema.contract.matches import Match, MatchPage, Status


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadInvite:
    """An invite code."""

    code: Annotated[str, "Case, spaces and dashes don't matter."]


@dataclass(frozen=True, slots=True, kw_only=True)
class Invite:
    """A preview of the match that an invite code joins."""

    game: Annotated[str, "The game's id."]
    name: Annotated[str | None, "The match's title."]
    host_name: Annotated[str | None, "Null if the match has no host."]
    status: Annotated[Status, "Only a waiting match can be joined."]
    seats: Annotated[int, "How many seats it has."]
    free_seats: Annotated[int, "How many of them can still be taken."]
    options: Annotated[Keyed, by_game.options, "Its options, with the defaults filled in."]
    turn_seconds: Annotated[int | None, "The time for each turn; null for no clock."]
    rated: Annotated[bool, "Whether it counts for ratings."]


@dataclass(frozen=True, slots=True, kw_only=True)
class InvitePlayer:
    """Whom to invite, and to which match."""

    match_id: MatchId
    player_id: Annotated[Id, "One of the caller's opponents, or a player who is open to invitations."]
    idempotency_key: IdempotencyKey = None


@dataclass(frozen=True, slots=True, kw_only=True)
class DeclineInvitation:
    """The match whose invitation is declined."""

    match_id: MatchId
    idempotency_key: IdempotencyKey = None


INVITE = match_operation(
    "invite",
    "GET /v1/invites/{code}",
    ReadInvite,
    Invite,
    "Preview the match of an invite code. A wrong code counts towards the limit on guesses.",
    role=Role.ANYBODY,
    errors=(404,),
    nullable=True,
)
INVITE_PLAYER = match_operation(
    "invitePlayer",
    "POST /v1/matches/{id:matchId}/invitations",
    InvitePlayer,
    Match,
    "Invite a player to a waiting match. It reserves no seat.",
)
MY_INVITATIONS = player_operation(
    "myInvitations",
    "GET /v1/players/me/invitations",
    Page,
    MatchPage,
    "The waiting matches to which the caller is invited. Accept one with `joinMatch`.",
)
DECLINE_INVITATION = match_operation(
    "declineInvitation",
    "POST /v1/matches/{id:matchId}/decline",
    DeclineInvitation,
    None,
    "Decline an invitation.",
)
