"""One open long poll or stream."""

import asyncio
from dataclasses import dataclass, field

from piggery_service.live.loaded_change import LoadedChange
from piggery_service.matches.model import StoredMatch
from piggery_service.players.caller import Caller


@dataclass(slots=True, eq=False)
class Reader:
    """A reader holds at most one change of each match, so a slow client costs bounded memory."""

    caller: Caller
    match_ids: set[str] = field(default_factory=set)
    # A reader of one match keeps the match as last shown, and the last version whose events were sent.
    match: StoredMatch | None = None
    cursor: int = 0
    _changes: dict[str, LoadedChange] = field(default_factory=dict)
    _must_reload: bool = False
    # What the reader's task last waited on. An `asyncio.Event` would cost each reader more time and memory.
    _waiter: asyncio.Future[None] | None = None

    def offer(self, change: LoadedChange) -> None:
        """Hand over a change. The reader's token must have passed a check since the change was stored."""
        if self._changes.setdefault(change.match.id, change) is not change:
            # The reader has not yet taken the last change, so it will catch up from the log.
            self._must_reload = True
        self._end_wait()

    def wake(self) -> None:
        """Make the reader load what it follows, and check its token, by itself."""
        self._must_reload = True
        self._end_wait()

    def _end_wait(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    async def wait(self) -> list[LoadedChange]:
        """Wait for changes. The list is empty after `wake`, when the reader must load for itself."""
        if not (self._changes or self._must_reload):
            self._waiter = asyncio.Future()
            await self._waiter
        changes = [] if self._must_reload else list(self._changes.values())
        self._changes.clear()
        self._must_reload = False
        return changes
