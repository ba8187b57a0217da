"""Following a match: its events, and the Updates that carry them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_engine import Between
from piggery_engine.shapes import INLINE, Keyed
from piggery_schema.contract import by_game
from piggery_schema.contract.common import (
    MatchId,
    Time,
    Viewer,
)
from piggery_schema.contract.declaration import Role, match_operation
from piggery_schema.contract.matches import Match

Checkpoint = Annotated[
    str | None,
    "The last `checkpoint` that you received. It overrides `after`, and is refused if that version was lost.",
]


@dataclass(slots=True)
class Event:
    """Something that happened, as the viewer may know it."""

    version: Annotated[int, "The change that it belongs to."]
    index: Annotated[int, "Its place within that version, from 0."]
    at: Annotated[Time, "When it was stored."]
    type: Annotated[str, "Such as `PLAYER_JOINED` or `PIG_FED`. Ignore the types that you don't know."]
    seat: Annotated[int | None, "Who acted or was affected."]
    text: Annotated[str, "A sentence about it, in the caller's language."]
    details: Annotated[Keyed | None, by_game.details, INLINE, "A game's own events have details."]
    emote: Annotated[str | None, "The emote's code, in an `EMOTED` event."] = None


@dataclass(slots=True)
class Update:
    """The present match, and the events that the caller has not seen yet."""

    match: Annotated[Callable[[], Match], "The match as it is now."]
    after: Annotated[int, "The events begin above this version."]
    cursor: Annotated[int, "The events end with this version. If it is below `match.version`, ask again."]
    replayed: Annotated[bool, "True if the request repeated an idempotency key, and so changed nothing."]
    events: Annotated[Callable[[], Sequence[Event]], "In order, from at most 100 versions."]
    now: Annotated[Time, "The server's time. Use it to count down to a deadline."]
    checkpoint: Annotated[
        str, "Like `cursor`, but lets the server notice a lost version. Send it in place of `after`."
    ]


@dataclass(frozen=True, slots=True, kw_only=True)
class Updates:
    """The match, and the version after which to read its events."""

    match_id: MatchId
    after: Annotated[int, "The last cursor that you have."] = 0
    wait: Annotated[int, Between(0, 30), "Seconds to wait for a change, if there is none yet."] = 0
    seat: Viewer = None
    checkpoint: Checkpoint = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Follow:
    """Where to follow a match from."""

    match_id: MatchId
    after: Annotated[int | None, "The last cursor that you have; by default, the present version."] = None
    seat: Viewer = None
    checkpoint: Checkpoint = None


UPDATES = match_operation(
    "updates",
    "GET /v1/matches/{id:matchId}/updates",
    Updates,
    Update,
    "The events since a version. With `wait`, this is a long poll.",
    role=Role.ANYBODY,
    waits=True,
)
MATCH_UPDATES = match_operation(
    "matchUpdates",
    "GET /v1/matches/{id:matchId}/stream",
    Follow,
    Update,
    "One Update at once, then one for each change.",
    role=Role.ANYBODY,
    streams=True,
)
