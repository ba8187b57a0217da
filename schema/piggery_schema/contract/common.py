"""Arguments and answers that several features share."""

from dataclasses import dataclass
from typing import Annotated

from piggery_engine import Between
from piggery_engine.shapes import Scalar

Id = Annotated[str, Scalar("id")]
Time = Annotated[str, Scalar("time")]
MatchId = Annotated[Id, "The match's id."]
PlayerId = Annotated[Id, "The player's id."]
Automated = Annotated[bool, "Whether the player has signed up as a program."]
NextCursor = Annotated[str | None, "Pass it as `cursor` for the next page; null on the last."]
IdempotencyKey = Annotated[
    str | None,
    Between(1, 255),
    "Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing.",
]
Viewer = Annotated[
    int | None, "The seat to view or act as in a hot-seat match. By default, the lowest that may move."
]


@dataclass(frozen=True, slots=True, kw_only=True)
class Nothing:
    """No arguments."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Page:
    """Which page of a list to return."""

    cursor: Annotated[str | None, "The `nextCursor` of the page before."] = None
    limit: Annotated[int, Between(1, 100), "The most items to return."] = 20


@dataclass(frozen=True, slots=True)
class Person:
    """Another player."""

    id: PlayerId
    name: Annotated[str, "The name that others see."]
