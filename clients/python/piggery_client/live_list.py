"""Following all of a player's open matches, invitations and friend requests on one stream."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from piggery_client.errors import Aborted, Refused, Unreachable
from piggery_client.moves import Moves
from piggery_client.operations import Json
from piggery_client.retries import Retries
from piggery_client.transport import Transport


@dataclass(frozen=True)
class ListUpdate:
    # The player's waiting and running matches.
    matches: list[Json]
    invitations: list[Json]
    # The matches that this update is about, with any that has just ended. After a cut, it is all open ones.
    changed: list[Json]
    # The friend requests that the player has yet to answer.
    friend_requests: list[Json]
    # Who has just become a friend. One who does so during a cut is only in `my_friends`.
    new_friends: list[Json]


def follow_list(transport: Transport, moves: Moves) -> Iterator[ListUpdate]:
    retries = Retries(transport.closed)
    with suppress(Aborted):
        moves.resume()
        while True:
            # A stream begins with the whole picture, so nothing is carried over from the last one.
            known = ListUpdate([], [], [], [], [])
            try:
                for news in transport.listen("my_match_updates"):
                    retries = Retries(transport.closed)
                    yield (known := _with_news(known, news))
            except (Refused, Unreachable) as error:
                retries.wait_after(error)


def _with_news(known: ListUpdate, news: Json) -> ListUpdate:
    def merged(old: list[Json], new: list[Json], removed: list[str] = news["removed"]) -> list[Json]:
        kept = [one for one in old if one["id"] not in removed]
        return list({one["id"]: one for one in kept + new}.values())

    joined = {match["id"] for match in news["matches"]}
    return ListUpdate(
        [one for one in merged(known.matches, news["matches"]) if one["status"] in ("WAITING", "PLAYING")],
        [one for one in merged(known.invitations, news["invitations"]) if one["id"] not in joined],
        news["matches"],
        merged(known.friend_requests, news["friendRequests"], news["removedFriendRequests"]),
        news["newFriends"],
    )
