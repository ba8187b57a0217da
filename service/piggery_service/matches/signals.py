"""What other features may want to hear about a match. Clients never see these."""

from dataclasses import dataclass
from typing import NamedTuple

from piggery_service.matches.model import Entry, StoredMatch


class Change(NamedTuple):
    """A new version. Only `during` can take it. For a new match, `before.version` is 0."""

    before: StoredMatch
    after: StoredMatch
    entry: Entry


class MatchRemoved(NamedTuple):
    """The match is deleted, or has expired. It is not stored, so only `during` can take it."""

    match: StoredMatch


@dataclass(frozen=True)
class GameEnded:
    """Emitted once for each finished match: with its last move, or later if 0.1.0 stored that."""

    match_id: str
    # It finished before this release first ran.
    before_upgrade: bool = False
