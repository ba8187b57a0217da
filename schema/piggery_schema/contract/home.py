"""One stream for all of a player's matches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_schema.contract.common import Id, Nothing
from piggery_schema.contract.declaration import player_operation
from piggery_schema.contract.friends import Friend
from piggery_schema.contract.matches import Match


@dataclass(slots=True)
class MyMatchUpdate:
    """The first update has all open matches, invitations and friend requests. Later ones have the changes."""

    matches: Annotated[
        Sequence[Match], "Matches in which the player has a seat. Each is sent a last time when it ends."
    ]
    invitations: Annotated[Sequence[Match], "Matches to which the player is invited."]
    removed: Annotated[Sequence[Id], "Matches that the player has left, or may no longer see."]
    friend_requests: Annotated[Sequence[Friend], "The friend requests that the player has received."] = ()
    removed_friend_requests: Annotated[Sequence[Id], "The players whose friend requests have ended."] = ()
    new_friends: Annotated[Sequence[Friend], "Who has become a friend since the last update."] = ()


MY_MATCH_UPDATES = player_operation(
    "myMatchUpdates",
    "GET /v1/players/me/stream",
    Nothing,
    MyMatchUpdate,
    "Follow all of the caller's matches, invitations and friend requests. There is no cursor.",
    streams=True,
)
