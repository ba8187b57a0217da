"""The matches that one stream of a player listens to. It holds no match, only what was last seen of each."""

from collections.abc import Callable
from dataclasses import dataclass

from piggery_service.common.paging import id_at
from piggery_service.matches.store.codec import MATCH
from piggery_service.players.channels import home_channel
from piggery_service.storage.pubsub import PubSub


@dataclass(slots=True)
class Watch:
    owner: "WatchList"
    # The commit that was last looked at, or "" if there was no such match.
    commit: str | None = None
    # Whether the client has the match on its screen.
    shown: bool = False
    may_have_changed: bool = True

    def hear(self, _: bytes | None) -> None:
        self.may_have_changed = self.owner.heard = True
        self.owner.wake()


class WatchList:
    def __init__(self, pubsub: PubSub, player_id: str, wake: Callable[[], None]) -> None:
        self._pubsub, self._channel, self.wake = pubsub, home_channel(player_id), wake
        # These two go by the matches' places.
        self.watches: dict[str, Watch] = {}
        self.invited: set[str] = set()
        self.lists_changed = True
        self.heard = False
        pubsub.subscribe(self._channel, self._hear_of_lists)

    def set_lists(self, joined: set[str], invited: set[str]) -> None:
        """Listen to what the player's lists name, and to what is still on the client's screen."""
        for sort_key in joined | invited:
            if sort_key not in self.watches:
                self.watches[sort_key] = Watch(self)
                self._pubsub.subscribe(MATCH.key(id_at(sort_key)), self.watches[sort_key].hear)
        for sort_key, watch in list(self.watches.items()):
            watch.may_have_changed = True
            if (sort_key in invited) != (sort_key in self.invited):
                # A block can hide an invitation, or show it again, with no change to its match.
                watch.commit = None
            if not (watch.shown or sort_key in joined or sort_key in invited):
                self.drop(sort_key)
        self.invited = invited

    def drop(self, sort_key: str) -> None:
        self._pubsub.unsubscribe(MATCH.key(id_at(sort_key)), self.watches.pop(sort_key).hear)

    def close(self) -> None:
        self._pubsub.unsubscribe(self._channel, self._hear_of_lists)
        for sort_key in list(self.watches):
            self.drop(sort_key)

    def _hear_of_lists(self, _: bytes | None) -> None:
        self.lists_changed = True
        self.wake()
