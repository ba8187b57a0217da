"""A change to a match, loaded and rendered once for all of its readers in this process."""

from piggery_engine.text import Language
from piggery_service.common.shared_answer import SharedAnswer
from piggery_service.matches.model import Entry, StoredMatch
from piggery_service.matches.views.match_view import Screen
from piggery_service.matches.views.showing import ShownEvents, show_update


class LoadedChange:
    """The log's `entries` lead from the commit `previous_commit` to `match`."""

    def __init__(self, previous_commit: str, match: StoredMatch, entries: list[Entry], now: int) -> None:
        self.previous_commit, self.match, self.entries = previous_commit, match, entries
        # The messages of players' own streams, by player id and language.
        self.player_messages: dict[tuple[str, Language], SharedAnswer] = {}
        self._updates: dict[tuple[int | None, Language, Screen], SharedAnswer] = {}
        self._events: ShownEvents = {}
        self._now = now

    def update(self, seat: int | None, language: Language, screen: Screen) -> SharedAnswer:
        """The Update as seen from `seat`, through the viewer's screen."""
        if (shared := self._updates.get((seat, language, screen))) is None:
            after, events = self.entries[0].version - 1, self._events
            update = show_update(self.match, after, self.entries, seat, language, self._now, screen, events)
            shared = self._updates[seat, language, screen] = SharedAnswer(update)
        return shared
