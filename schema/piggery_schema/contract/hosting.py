"""What the host of a waiting match can do."""

from dataclasses import dataclass
from typing import Annotated

from piggery_schema.contract.common import IdempotencyKey, MatchId
from piggery_schema.contract.declaration import match_operation
from piggery_schema.contract.matches import Match

_Version = Annotated[int | None, "Refuse unless the match is at this version, as the host last saw it."]


@dataclass(frozen=True, slots=True, kw_only=True)
class ClearSeat:
    """The seat to make free."""

    match_id: MatchId
    seat: Annotated[int, "Its number, from 0."]
    expected_version: _Version = None
    idempotency_key: IdempotencyKey = None


@dataclass(frozen=True, slots=True, kw_only=True)
class StartMatch:
    """The match to start."""

    match_id: MatchId
    expected_version: _Version = None
    idempotency_key: IdempotencyKey = None


@dataclass(frozen=True, slots=True, kw_only=True)
class CancelMatch:
    """The match to cancel."""

    match_id: MatchId
    idempotency_key: IdempotencyKey = None


CLEAR_SEAT = match_operation(
    "clearSeat",
    "DELETE /v1/matches/{id:matchId}/seats/{seat}",
    ClearSeat,
    None,
    "As the host, remove a bot, or a player, who can then come back only by invitation.",
)
START_MATCH = match_operation(
    "startMatch",
    "POST /v1/matches/{id:matchId}/start",
    StartMatch,
    Match,
    "As the host, start with those who are seated. Free seats are removed, and the rest keep their order.",
)
CANCEL_MATCH = match_operation(
    "cancelMatch",
    "POST /v1/matches/{id:matchId}/cancel",
    CancelMatch,
    None,
    "As the host, cancel a waiting match.",
)
