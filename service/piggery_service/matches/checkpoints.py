"""Checkpoints. A failover or a restore can lose versions, whose numbers are then used again.

So a checkpoint names a version together with the start of its random commit id.
"""

import re
from typing import NamedTuple

from piggery_service.matches import refusals
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.store.packed import MARK_LENGTH

_FORM = re.compile(rf"([1-9][0-9]{{0,9}})\.([\w-]{{{MARK_LENGTH}}})", re.ASCII)


def checkpoint_text(version: int, commit: str) -> str:
    return f"{version}.{commit[:MARK_LENGTH]}"


class Checkpoint(NamedTuple):
    version: int
    mark: str

    @staticmethod
    def at(version: int, commit: str) -> "Checkpoint":
        return Checkpoint(version, commit[:MARK_LENGTH])

    @staticmethod
    def parse(text: str | None) -> "Checkpoint | None":
        if not text:
            return None
        if not (found := _FORM.fullmatch(text.strip())):
            raise refusals.bad_checkpoint()
        return Checkpoint(int(found[1]), found[2])

    async def require_in(self, match: StoredMatch, matches: MatchRepository) -> None:
        """Refuse unless the match's history passes through this checkpoint."""
        commit = match.commit
        if self.version < match.version:
            commit = (await matches.entries(match, self.version - 1, self.version))[0].commit
        if self.version > match.version or not commit.startswith(self.mark):
            raise refusals.rolled_back()
