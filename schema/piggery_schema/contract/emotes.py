"""Emotes: a few fixed, kind messages between the players of a match."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_schema.contract.common import IdempotencyKey, MatchId, NextCursor, Page, Viewer
from piggery_schema.contract.declaration import Operation, Role, match_operation
from piggery_schema.contract.following import Checkpoint, Update
from piggery_schema.contract.playing import After


@dataclass(slots=True)
class Emote:
    """Something that a player can say."""

    code: Annotated[str, "What to send as `emote`, such as `HELLO`. More may be added."]
    emoji: Annotated[str, "Its picture."]
    text: Annotated[str, "Its words, in the caller's language."]


@dataclass(slots=True)
class EmotePage:
    """A page of emotes."""

    items: Annotated[Sequence[Emote], "In the order in which to offer them."]
    next_cursor: NextCursor


@dataclass(frozen=True, slots=True, kw_only=True)
class SendEmote:
    """An emote for everybody who follows the match."""

    match_id: MatchId
    emote: Annotated[str, "The emote's code."]
    after: After = None
    seat: Viewer = None
    checkpoint: Checkpoint = None
    idempotency_key: IdempotencyKey = None


EMOTES = Operation(
    "emotes",
    "GET /v1/emotes",
    Page,
    EmotePage,
    "The emotes that can be sent.",
    tag="matches",
    role=Role.ANYBODY,
)
SEND_EMOTE = match_operation(
    "sendEmote",
    "POST /v1/matches/{id:matchId}/emotes",
    SendEmote,
    Update,
    "Send an emote, in a running or finished match.",
    examples={"Hello": {"emote": "HELLO"}},
)
