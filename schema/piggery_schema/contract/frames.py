"""Replaying a match: the table after each of its versions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_engine import Between
from piggery_engine.shapes import Keyed
from piggery_schema.contract import by_game
from piggery_schema.contract.common import MatchId
from piggery_schema.contract.declaration import Role, match_operation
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

    items: Annotated[Sequence[Frame], "One for each version, oldest first. Empty past the last one."]
    cursor: Annotated[int, "The frames end with this version. Pass it as `after` for the next page."]


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadFrames:
    """Which frames to return, and the seat from which to view them."""

    match_id: MatchId
    after: Annotated[int, "The frames begin above this version."] = 0
    limit: Annotated[int, Between(1, 100), "The most frames to return."] = 100
    seat: Annotated[
        int | None, "The seat to view from: one of the caller's, or any once the match has finished."
    ] = None
    checkpoint: Checkpoint = None


FRAMES = match_operation(
    "frames",
    "GET /v1/matches/{id:matchId}/frames",
    ReadFrames,
    FramePage,
    "The table after each version, for a replay.",
    role=Role.ANYBODY,
)
