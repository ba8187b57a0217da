"""What the service holds about one player."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_schema.contract.common import Page, Person
from piggery_schema.contract.declaration import player_operation
from piggery_schema.contract.friends import Friend
from piggery_schema.contract.matches import MatchPage
from piggery_schema.contract.people import PlayerSettings
from piggery_schema.contract.players import Identity
from piggery_schema.contract.ratings import PlayerProfile
from piggery_schema.contract.reports import Report


@dataclass(slots=True, kw_only=True)
class PlayerData:
    """A player's own data. Only `matches` comes in pages; every page repeats the rest in full."""

    profile: Annotated[PlayerProfile, "Their id, name and stats."]
    identities: Annotated[Sequence[Identity], "Their sign-ins."]
    settings: Annotated[PlayerSettings, "Their settings."]
    opponents: Annotated[Sequence[Person], "The last people with whom they have played."]
    friend_code: Annotated[str | None, "Their friend code; null if they have never asked for one."]
    friends: Annotated[Sequence[Friend], "Their friends and friend requests, as `myFriends` shows them."]
    blocks: Annotated[Sequence[Person], "Those whom they have blocked."]
    reports: Annotated[Sequence[Report], "The reports that they have made."]
    matches: Annotated[MatchPage, "The matches in which they have a seat."]


MY_DATA = player_operation(
    "myData",
    "GET /v1/players/me/export",
    Page,
    PlayerData,
    "The caller's own data. `cursor` and `limit` page through the matches.",
)
