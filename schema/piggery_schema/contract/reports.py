"""What players report about each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_engine import Term
from piggery_schema.contract.common import Id, NextCursor, Time
from piggery_schema.contract.declaration import player_operation


class ReportReason(Term):
    """Why a player is reported."""

    NAME = "NAME", "Their name is offensive."
    CHEATING = "CHEATING", "They cheat."
    STALLING = "STALLING", "They hold the game up on purpose."
    OTHER = "OTHER", "Something else."


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportPlayer:
    """Whom to report, and why."""

    player_id: Annotated[Id, "The player to report."]
    reason: Annotated[ReportReason, "Why."]
    match_id: Annotated[Id | None, "The match in which it happened."] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """One player's complaint about another."""

    id: Annotated[Id, "The report's id."]
    reporter_id: Annotated[Id, "Who made it."]
    player_id: Annotated[Id, "Whom it is about."]
    player_name: Annotated[str, "That player's name when it was made. Empty if they inherited the report."]
    match_id: Annotated[Id | None, "The match in which it happened. That may be gone by now."]
    reason: Annotated[ReportReason, "Why it was made."]
    created_at: Annotated[Time, "When it was made."]
    resolved: Annotated[bool, "Whether the operator has dealt with it."]
    resolved_at: Annotated[Time | None, "When they did."]


@dataclass(slots=True)
class ReportPage:
    """A page of reports."""

    items: Annotated[Sequence[Report], "Newest first."]
    next_cursor: NextCursor


REPORT_PLAYER = player_operation(
    "reportPlayer",
    "POST /v1/reports",
    ReportPlayer,
    None,
    "Tell the operator about a player. The same report again changes nothing.",
    errors=(404,),
)
