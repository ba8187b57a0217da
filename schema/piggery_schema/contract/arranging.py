"""Matches that the operator arranges between given players, as for a tournament."""

from dataclasses import dataclass
from typing import Annotated

from piggery_engine import Between
from piggery_engine.shapes import Scalar
from piggery_schema.contract.common import Id, Page
from piggery_schema.contract.declaration import Operation, Role
from piggery_schema.contract.lobby import NewMatch
from piggery_schema.contract.matches import Match, MatchPage, Status

Tag = Annotated[str | None, Scalar("name"), Between(1, 100)]


@dataclass(kw_only=True)
class OperatorCreateMatch(NewMatch):
    """A match between given players. It starts at once, so `hotSeat` and `autoStart` can't be changed.

    It counts among each player's open matches, but no quota refuses it. Its rematch is an ordinary match.
    """

    players: Annotated[tuple[Id, ...], Between(1, 64), "The players' ids, in seat order."]
    seats: Annotated[int | None, "By default, and if given, the number of players and bots."] = None
    tag: Annotated[Tag, "Your label for it. Whoever can see the match sees this too."] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class OperatorTagFilter(Page):
    """Filters for the list of arranged matches."""

    tag: Annotated[Tag, "Only matches with exactly this tag."] = None
    status: Annotated[Status | None, "Only matches with this status."] = None


CREATE_MATCH = Operation(
    "operatorCreateMatch",
    "POST /v1/operator/matches",
    OperatorCreateMatch,
    Match,
    "Start a match between given players. It has no host, and is shown as a spectator sees it.",
    tag="operator",
    role=Role.OPERATOR,
    status=201,
    errors=(404,),
    location="/v1/operator/matches/{id}",
)
MATCHES = Operation(
    "operatorMatches",
    "GET /v1/operator/matches",
    OperatorTagFilter,
    MatchPage,
    "The arranged matches with a tag or, without `tag`, all of them.",
    tag="operator",
    role=Role.OPERATOR,
    errors=(404,),
)
