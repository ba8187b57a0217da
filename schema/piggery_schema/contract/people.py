"""A player and other people: opponents, blocks, and who may send invitations."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_schema.contract.common import NextCursor, Nothing, Page, Person, PlayerId
from piggery_schema.contract.declaration import player_operation

_OPEN = "Whether anybody may send an invitation. Otherwise only friends and opponents may."


@dataclass(slots=True)
class PersonPage:
    """A page of people."""

    items: Annotated[Sequence[Person], "Newest first."]
    next_cursor: NextCursor


@dataclass(slots=True)
class PlayerSettings:
    """What a player has chosen."""

    open_to_invitations: Annotated[bool, _OPEN]


@dataclass(frozen=True, slots=True, kw_only=True)
class ChangeSettings:
    """The settings to change. One that is left out stays as it is."""

    open_to_invitations: Annotated[bool | None, _OPEN] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class OtherPlayer:
    """Another player."""

    player_id: PlayerId


MY_SETTINGS = player_operation(
    "mySettings",
    "GET /v1/players/me/settings",
    Nothing,
    PlayerSettings,
    "The caller's settings.",
)
CHANGE_SETTINGS = player_operation(
    "changeSettings",
    "PATCH /v1/players/me/settings",
    ChangeSettings,
    PlayerSettings,
    "Change the caller's settings.",
    examples={"Let anybody invite me": {"openToInvitations": True}},
)
MY_OPPONENTS = player_operation(
    "myOpponents",
    "GET /v1/players/me/opponents",
    Page,
    PersonPage,
    "The last 200 people with whom the caller has started a match.",
)
MY_BLOCKS = player_operation(
    "myBlocks",
    "GET /v1/players/me/blocks",
    Page,
    PersonPage,
    "Those whom the caller has blocked.",
)
BLOCK_PLAYER = player_operation(
    "blockPlayer",
    "PUT /v1/players/me/blocks/{playerId}",
    OtherPlayer,
    None,
    "Block a player: avoid them in quick matches and lobbies, and hide their invitations and emotes.",
    errors=(404,),
)
UNBLOCK_PLAYER = player_operation(
    "unblockPlayer",
    "DELETE /v1/players/me/blocks/{playerId}",
    OtherPlayer,
    None,
    "End the caller's block on a player, if there is one.",
)
