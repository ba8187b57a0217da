"""Work beyond an ordinary operation's: it counts against the rate limit, and runs off the event loop."""

import asyncio
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar
from weakref import WeakValueDictionary

from piggery_engine import Refusal
from piggery_service.api.dispatch import Dispatcher
from piggery_service.common.clock import MINUTE, Clock
from piggery_service.common.settings import Settings
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits

T = TypeVar("T")

# Reading this many tokens of new documents is free each minute, since an app has only so many.
FREE_TOKENS = 4000
TOKENS_PER_OPERATION = 25
LARGE_TOKENS = 1000


class ExtraWork:
    def __init__(self, dispatcher: Dispatcher, limits: Limits, settings: Settings, clock: Clock) -> None:
        self._dispatcher, self._limits, self._clock = dispatcher, limits, clock
        # However low the rate limit is, any one valid query must fit in it.
        self._most_at_once = max(1, settings.requests_per_minute // 5)
        self._minute = 0
        self._tokens: Counter[str] = Counter()
        self._threads = ThreadPoolExecutor(3, "graphql")
        self._locks: WeakValueDictionary[tuple[str, bool], asyncio.Lock] = WeakValueDictionary()
        # After each system call the event loop waits this long for a busy thread. The default is 5 ms.
        sys.setswitchinterval(0.0005)

    async def charge(self, caller: Caller, operations: int) -> None:
        """Count against the caller's player, or against their address if they have no good token."""
        try:
            await self._limits.request(await self._identified(caller), min(operations, self._most_at_once))
        except Refusal as refusal:
            # The schema can be read, and a query checked, while Redis is away.
            if refusal.code == "RATE_LIMITED":
                raise

    async def read(self, caller: Caller, tokens: int, work: Callable[[], T]) -> T:
        """Charge for reading or compiling a new document of that many tokens, and then do it in a thread."""
        caller = await self._identified(caller)
        if (minute := self._clock.now() // MINUTE) != self._minute:
            self._minute, self._tokens = minute, Counter()
        who = caller.id or caller.network
        self._tokens[who] += tokens
        if (beyond := min(tokens, self._tokens[who] - FREE_TOKENS)) > 0:
            await self.charge(caller, 1 + beyond // TOKENS_PER_OPERATION)
        return await self.in_thread(caller, work, large=tokens >= LARGE_TOKENS)

    async def in_thread(self, caller: Caller, work: Callable[[], T], large: bool = True) -> T:
        """A caller gets one thread for large work and one for small, so one is always left for others."""
        caller = caller if caller.player else await self._identified(caller)
        lock = self._locks.setdefault((caller.id or caller.network, large), asyncio.Lock())
        await lock.acquire()
        # A thread can't be cancelled, so the lock is held until it ends, even if the request is gone.
        running = asyncio.get_running_loop().run_in_executor(self._threads, work)
        running.add_done_callback(lambda _: lock.release())
        return await asyncio.shield(running)

    async def _identified(self, caller: Caller) -> Caller:
        """The token is checked anew, since a socket's may have been revoked."""
        caller = replace(caller, player=None)
        with suppress(Refusal):
            await self._dispatcher.authenticator.authenticate(caller)
        return caller
