"""The review of a finished match: how good each of a seat's decisions was."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_engine import Between
from piggery_engine.review import Verdict
from piggery_engine.shapes import Scalar
from piggery_schema.contract.common import MatchId, NextCursor, Page
from piggery_schema.contract.declaration import Role, match_operation

Probability = Annotated[float, Scalar("number")]


@dataclass(slots=True)
class Decision:
    """One decision, judged only by what the seat could know then."""

    version: Annotated[int, "The version with its first command. The frame before it shows the table then."]
    codes: Annotated[Sequence[str], "What was played."]
    labels: Annotated[Sequence[str], "Each of `codes` in words, in the caller's language."]
    chance: Annotated[Probability, "The seat's chance of winning after `codes`, from 0 to 1."]
    best: Annotated[Sequence[str], "The best that was found. It is `codes` if nothing was better."]
    best_labels: Annotated[Sequence[str], "Each of `best` in words, in the caller's language."]
    best_chance: Annotated[Probability, "The seat's chance of winning after `best`."]
    verdict: Annotated[Verdict, "How much the decision gave away."]


@dataclass(slots=True)
class DecisionPage:
    """A page of a review."""

    items: Annotated[Sequence[Decision], "The seat's own decisions, oldest first."]
    next_cursor: NextCursor


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadReview(Page):
    """Whose decisions to return."""

    match_id: MatchId
    seat: Annotated[int | None, "Any seat. By default, the caller's lowest, or in a share the sharer's."] = (
        None
    )
    limit: Annotated[int, Between(1, 1000), "The most decisions to return."] = 1000


REVIEW = match_operation(
    "review",
    "GET /v1/matches/{id:matchId}/review",
    ReadReview,
    DecisionPage,
    "A seat's decisions in a finished match, each beside the best that was found.",
    role=Role.ANYBODY,
    waits=True,
)
