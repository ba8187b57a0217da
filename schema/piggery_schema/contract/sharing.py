"""Sharing a finished match with anybody who has a link."""

from dataclasses import dataclass
from typing import Annotated

from piggery_schema.contract.common import Id, MatchId
from piggery_schema.contract.declaration import match_operation


@dataclass(frozen=True, slots=True)
class Share:
    """One player's link to a finished match."""

    share_id: Annotated[
        Id,
        "With no token, it stands in for the match's id in `match`, `updates`, `matchUpdates`, `frames`, "
        "`record` and `review`. Those answers name nobody but the sharer.",
    ]


@dataclass(frozen=True, slots=True, kw_only=True)
class SharedMatch:
    """The match to share, or to stop sharing."""

    match_id: MatchId


SHARE_MATCH = match_operation(
    "shareMatch",
    "PUT /v1/matches/{id:matchId}/share",
    SharedMatch,
    Share,
    "Share a finished match in which the caller has a seat. Asking again gives the same `shareId`.",
)
UNSHARE_MATCH = match_operation(
    "unshareMatch",
    "DELETE /v1/matches/{id:matchId}/share",
    SharedMatch,
    None,
    "Revoke the caller's `shareId` for good. Other players' shares stay.",
)
