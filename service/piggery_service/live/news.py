"""What has happened to a match, prepared once for all of its readers in this process."""

from collections.abc import Sequence
from typing import Any

from piggery_engine.text import Language
from piggery_schema.contract.matches import Status
from piggery_service.common.shared_answer import SharedAnswer
from piggery_service.matches.model import Entry, StoredMatch
from piggery_service.matches.store import codec
from piggery_service.matches.store.codec import MATCH
from piggery_service.matches.store.log import log_key
from piggery_service.matches.views.showing import MOST_VERSIONS, ShownEvents, has_emote, show_update
from piggery_service.storage.client import Read

_FIELDS = ("format", *MATCH.fields)
_COMMIT = _FIELDS.index("commit")


class News:
    """`entries` lead from the commit `before` to `match`."""

    __slots__ = ("_events", "_updates", "before", "entries", "has_emote", "match", "now")

    def __init__(self, before: str, match: StoredMatch, entries: list[Entry], now: int) -> None:
        self.before, self.match, self.entries, self.now = before, match, entries, now
        self.has_emote = has_emote(entries)
        self._events: ShownEvents = {}
        self._updates: dict[tuple[int | None, Language], SharedAnswer] = {}

    def update(self, seat: int | None, language: Language) -> SharedAnswer:
        """It hides no emote, so it is not for a player if there is one."""
        if (shared := self._updates.get((seat, language))) is None:
            after = self.entries[0].version - 1
            update = show_update(self.match, after, self.entries, seat, language, self.now, (), self._events)
            shared = self._updates[seat, language] = SharedAnswer(update)
        return shared


def reads_for_news(known: StoredMatch) -> list[Read]:
    """The snapshot and the log. The known version is read too, to see that its history has not been lost."""
    return [
        Read.of("HMGET", MATCH.key(known.id), *_FIELDS),
        Read.of("XRANGE", log_key(known.id), known.version, known.version + MOST_VERSIONS),
    ]


def news_from(known: StoredMatch, replies: Sequence[Any], now: int) -> News | None:
    """None unless the match has simply gone on. Each reader then reads for itself, and finds the cause."""
    snapshot, log = replies[:2]
    if type(snapshot) is not list or type(log) is not list or not log:
        return None
    # A row of the log is its id, and then its commit and its entry.
    commits = [row[1][0].decode() for row in log]
    if commits[0] != known.commit or commits[-1].encode() != snapshot[_COMMIT]:
        return None
    if len(log) == 1:
        return News(known.commit, known, [], now)
    try:
        match = MATCH.read(known.id, snapshot, lambda stored: codec.load_match(known.id, stored))
        entries = [
            codec.load_entry(match.settings, known.version + step, commits[step], log[step][1][1])
            for step in range(1, len(log))
        ]
    except Exception:
        return None
    # Release 0.1.0 stores no time of the end, which a full load looks for in the log.
    incomplete = match.status is Status.FINISHED and match.finished_at is None
    return None if incomplete or match.expires_at <= now else News(known.commit, match, entries, now)
