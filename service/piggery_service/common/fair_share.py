"""Sharing a few slots between owners, so that one with a long queue can't keep the others waiting."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class FairShare:
    def __init__(self, slots: int) -> None:
        self._free = slots
        self._held: Counter[str] = Counter()
        # Each owner's waiting requests. The owners are served in this order, and then go to the back.
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}

    @asynccontextmanager
    async def slot(self, owner: str) -> AsyncIterator[None]:
        granted = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(owner, deque()).append(granted)
        self._grant()
        try:
            await granted
            yield
        finally:
            granted.cancel()
            if not granted.cancelled():
                self._free += 1
                self._held -= Counter([owner])
                self._send_to_back(owner)
                self._grant()

    def _grant(self) -> None:
        while self._free and (owner := self._next_owner()) is not None:
            granted = self._waiting[owner].popleft()
            self._send_to_back(owner)
            if not granted.done():
                self._free -= 1
                self._held[owner] += 1
                granted.set_result(None)

    def _next_owner(self) -> str | None:
        # The last free slot goes only to an owner who has none, so that a newcomer seldom waits at all.
        return next((owner for owner in self._waiting if self._free > 1 or owner not in self._held), None)

    def _send_to_back(self, owner: str) -> None:
        if queue := self._waiting.pop(owner, None):
            self._waiting[owner] = queue
