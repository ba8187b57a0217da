"""One stream for all of a player's matches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_schema.contract.common import Id, Nothing
from piggery_schema.contract.declaration import player_operation
from piggery_schema.contract.matches import Match


@dataclass(slots=True)
class MyMatchUpdate:
    """The first update has all of a player's open matches and invitations. Later ones have what changed."""

    matches: Annotated[
        Sequence[Match], "Matches in which the player has a seat. Each is sent a last time when it ends."
    ]
    invitations: Annotated[Sequence[Match], "Matches to which the player is invited."]
    removed: Annotated[Sequence[Id], "Matches that the player has left, or may no longer see."]


MY_MATCH_UPDATES = player_operation(
    "myMatchUpdates",
    "GET /v1/players/me/stream",
    Nothing,
    MyMatchUpdate,
    "Follow all of the caller's matches and invitations. There is no cursor.",
    streams=True,
)
