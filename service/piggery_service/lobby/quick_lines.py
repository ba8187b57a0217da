"""The requests for a quick match that one process has yet to seat. Each kind of match has one line."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from piggery_service.matches.model import StoredMatch
from piggery_service.players.caller import Caller
from piggery_service.storage.idempotency import KeyedRequest


@dataclass(eq=False)
class Seeker:
    """One request for a quick match."""

    caller: Caller
    request: KeyedRequest | None
    # The seeker's match, and whether the request was a repeat. It is cancelled if the request is.
    seated: asyncio.Future[tuple[StoredMatch, bool]] = field(default_factory=asyncio.Future)

    def answer(self, match: StoredMatch, replayed: bool = False) -> None:
        if not self.seated.done():
            self.seated.set_result((match, replayed))

    def fail(self, error: Exception) -> None:
        if not self.seated.done():
            self.seated.set_exception(error)


class Line:
    """Seats its seekers in rounds, one at a time. It has no time limit, since a long line is no outage."""

    def __init__(self, seat_some: Callable[[deque[Seeker]], Awaitable[None]]) -> None:
        """`seat_some` runs one round: it answers one or more seekers at the front of the line."""
        self._seat_some = seat_some
        self._seekers: deque[Seeker] = deque()
        self._serving: asyncio.Task[None] | None = None

    def join(self, seeker: Seeker) -> Awaitable[tuple[StoredMatch, bool]]:
        self._seekers.append(seeker)
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        return seeker.seated

    async def _serve(self) -> None:
        while self._seekers:
            try:
                await self._seat_some(self._seekers)
            except Exception as error:
                # The whole line fails, or each round would wait for Redis's timeout in its turn.
                for seeker in self._seekers:
                    seeker.fail(error)
            while self._seekers and self._seekers[0].seated.done():
                self._seekers.popleft()
