"""Friends, friend codes and friend requests."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_engine import Between, Term
from piggery_schema.contract.common import Id, NextCursor, Nothing, Page, Time
from piggery_schema.contract.declaration import player_operation
from piggery_schema.contract.people import OtherPlayer


class FriendStatus(Term):
    """How the caller stands with another player."""

    SENT = "SENT", "The caller has asked, and the other has not accepted."
    RECEIVED = "RECEIVED", "The other has asked."
    FRIEND = "FRIEND", "Both have agreed."


@dataclass(frozen=True, slots=True)
class Friend:
    """A friend, or a request to become one."""

    id: Annotated[Id | None, "The other player's id; null in a request that the caller has sent by code."]
    name: Annotated[str | None, "Their present name; null where `id` is."]
    status: Annotated[FriendStatus, "Who has asked, or that both have agreed."]
    request_id: Annotated[Id | None, "The id with which to withdraw a `SENT` request; else null."] = None
    expires_at: Annotated[Time | None, "When a request ends unless it is accepted; null for a friend."] = None


@dataclass(slots=True)
class FriendPage:
    """A page of friends and requests."""

    items: Annotated[Sequence[Friend], "Newest first."]
    next_cursor: NextCursor


@dataclass(slots=True)
class FriendCode:
    """A code with which others can ask to be a player's friend."""

    code: Annotated[str, "Three groups of four characters, with dashes between them."]


@dataclass(frozen=True, slots=True, kw_only=True)
class AddFriend:
    """Whom to ask or accept. Give either `code` or `playerId`."""

    code: Annotated[str | None, Between(1, 1024), "Their friend code, as it was typed or pasted."] = None
    player_id: Annotated[Id | None, "The id of a past opponent, or of somebody who has asked."] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class FriendFilter(Page):
    """Which friends and requests to list."""

    status: Annotated[FriendStatus | None, "Only those with this status."] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class OneFriendRequest:
    """A request that the caller has sent."""

    request_id: Annotated[Id, "Its `requestId`."]


MY_FRIEND_CODE = player_operation(
    "myFriendCode",
    "GET /v1/players/me/friend-code",
    Nothing,
    FriendCode,
    "The caller's friend code.",
)
RENEW_FRIEND_CODE = player_operation(
    "renewFriendCode",
    "POST /v1/players/me/friend-code",
    Nothing,
    FriendCode,
    "Replace the caller's friend code. Their friends and requests stay.",
)
ADD_FRIEND = player_operation(
    "addFriend",
    "POST /v1/players/me/friends",
    AddFriend,
    Friend,
    "Ask somebody to be a friend, or accept their request. Asking again changes nothing.",
    errors=(403, 404),
    examples={"By code": {"code": "ACDE-FHJK-MNPR"}},
)
MY_FRIENDS = player_operation(
    "myFriends",
    "GET /v1/players/me/friends",
    FriendFilter,
    FriendPage,
    "The caller's friends, and the requests that they have sent and received.",
)
REMOVE_FRIEND = player_operation(
    "removeFriend",
    "DELETE /v1/players/me/friends/{playerId}",
    OtherPlayer,
    None,
    "End a friendship with a player, decline their request, or withdraw the caller's, if there is one.",
)
WITHDRAW_FRIEND_REQUEST = player_operation(
    "withdrawFriendRequest",
    "DELETE /v1/players/me/friend-requests/{requestId}",
    OneFriendRequest,
    None,
    "Withdraw a request, if it is still open. This also works for one that was sent by code.",
)
