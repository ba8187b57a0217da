"""The internal events through which other features hear about a match. Clients never see these."""

from dataclasses import dataclass
from typing import NamedTuple

from piggery_schema.contract.matches import Status
from piggery_service.matches.model import Entry, StoredMatch


class Change(NamedTuple):
    """A new version of a match, for handlers within its commit. For a new match, `before.version` is 0."""

    before: StoredMatch
    after: StoredMatch
    entry: Entry

    @property
    def ends_game(self) -> bool:
        return self.after.status is Status.FINISHED and self.before.status is not Status.FINISHED


class MatchRemoved(NamedTuple):
    """The match leaves Redis. It is for handlers within the commit that takes it out."""

    match: StoredMatch
    # True if it lives on in the archive, and false if it is deleted or has expired.
    is_archived: bool = False


@dataclass(frozen=True)
class GameEnded:
    """The match has finished. It is emitted once, with the last move."""

    match_id: str
