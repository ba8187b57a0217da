"""Replaying a match: the table after each of its versions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_engine import Between
from piggery_engine.shapes import Keyed
from piggery_schema.contract import by_game
from piggery_schema.contract.common import MatchId
from piggery_schema.contract.declaration import MATCH_ERRORS, Operation, Role
from piggery_schema.contract.following import Checkpoint, Event


@dataclass(slots=True)
class Frame:
    """The table after one version, as the viewer could see it then."""

    version: Annotated[int, "The version."]
    turn: Annotated[int, "The match's `turn` then."]
    to_move: Annotated[Sequence[int], "The seats that could move then, ascending."]
    state: Annotated[Keyed | None, by_game.state, "The table; null until play starts."]
    events: Annotated[Callable[[], Sequence[Event]], "What happened in this version."]


@dataclass(slots=True)
class FramePage:
    """A page of frames."""

    items: Annotated[Sequence[Frame], "One for each version, oldest first. None after the newest."]
    cursor: Annotated[int, "The frames end with this version. Pass it as `after` for the next page."]


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadFrames:
    """Which frames, and from which seat."""

    match_id: MatchId
    after: Annotated[int, "The frames begin above this version."] = 0
    limit: Annotated[int, Between(1, 100), "The most frames to return."] = 100
    seat: Annotated[
        int | None, "Who looks: one of the caller's seats, or any seat once the match has finished."
    ] = None
    checkpoint: Checkpoint = None


FRAMES = Operation(
    "frames",
    "GET /v1/matches/{id:matchId}/frames",
    ReadFrames,
    FramePage,
    "The table after each version, for a replay.",
    tag="matches",
    role=Role.ANYBODY,
    errors=MATCH_ERRORS,
)
