"""Following a match, by long polls or by a stream. A reader holds a cursor, never a queue."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from piggery_schema.contract import following as contract
from piggery_service.common.clock import Clock
from piggery_service.common.refusals import Unavailable
from piggery_service.common.shared_answer import SharedAnswer
from piggery_service.live.news import News
from piggery_service.live.readers import Readers
from piggery_service.live.waiters import Follower, Waiter
from piggery_service.matches.access import alive, viewer
from piggery_service.matches.checkpoints import Checkpoint
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.store.codec import MATCH
from piggery_service.matches.views.updates import Updates
from piggery_service.players.authentication import Authenticator
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits

_RETRY_SECONDS = 0.5


@dataclass
class Following:
    matches: MatchRepository
    updates: Updates
    readers: Readers
    authenticator: Authenticator
    limits: Limits
    clock: Clock

    async def poll(self, caller: Caller, asked: contract.Updates) -> contract.Update:
        checkpoint = Checkpoint.parse(asked.checkpoint)
        match, seat = await self._read(caller, asked)
        after = await self.updates.cursor(match, asked.after, checkpoint)
        if asked.wait and match.version == after:
            seen = Checkpoint.at(match.version, match.commit)
            with (
                self.limits.stream(caller),
                self.readers.waiter(MATCH.key(match.id), caller.player) as waiter,
                _time_limit(caller, asked.wait, waiter) as limit,
            ):
                # Something may have happened before the waiter was there.
                waiter.wake()
                while match.version == after and not (limit.done() or self.readers.closing):
                    await waiter.wait()
                    match, seat = await self._read_again(caller, asked, seen)
        return await self.updates.since(caller, match, seat, after)

    async def stream(self, caller: Caller, asked: contract.Follow) -> AsyncGenerator[SharedAnswer, None]:
        checkpoint = Checkpoint.parse(asked.checkpoint)
        follower = Follower(caller, asked.seat)
        with (
            self.limits.stream(caller),
            self.readers.waiter(MATCH.key(asked.match_id), caller.player, follower),
        ):
            yield SharedAnswer(await self._first_update(caller, asked, checkpoint, follower))
            while not self.readers.closing:
                try:
                    # Most changes are pushed while this waits, and never wake it.
                    news = None if follower.is_behind else await follower.wait()
                    update = await self._next_update(caller, asked, follower, news)
                except Unavailable:
                    await asyncio.sleep(_RETRY_SECONDS)
                    follower.wake()
                    continue
                if update:
                    yield SharedAnswer(update)
                # An idle stream must not keep its last message in memory.
                del news, update

    async def _first_update(
        self, caller: Caller, asked: contract.Follow, checkpoint: Checkpoint | None, follower: Follower
    ) -> contract.Update:
        match, seat = await self._read(caller, asked)
        after = await self.updates.cursor(match, asked.after, checkpoint)
        if caller.resumes:
            after = await self.updates.cursor(match, asked.after, None)
        update = await self.updates.since(caller, match, seat, after)
        follower.match, follower.cursor = match, update.cursor
        return update

    async def _next_update(
        self, caller: Caller, asked: contract.Follow, follower: Follower, news: News | None
    ) -> contract.Update | None:
        if news:
            match, seat = news.match, viewer(news.match, caller, asked.seat)
        else:
            # The client was shown this version, even if its events are still to come.
            shown = follower.match
            assert shown is not None
            match, seat = await self._read_again(caller, asked, Checkpoint.at(shown.version, shown.commit))
        if follower.cursor == match.version:
            return None
        update = await self.updates.since(
            caller, match, seat, follower.cursor, news.entries if news else None
        )
        follower.match, follower.cursor = match, update.cursor
        return update

    async def _read(
        self, caller: Caller, asked: contract.Updates | contract.Follow
    ) -> tuple[StoredMatch, int | None]:
        match = alive(await self.matches.load(asked.match_id), self.clock.now())
        return match, viewer(match, caller, asked.seat)

    async def _read_again(
        self, caller: Caller, asked: contract.Updates | contract.Follow, seen: Checkpoint
    ) -> tuple[StoredMatch, int | None]:
        """The token, the seat, the right to look and the history may all have changed since the last read."""
        await self.authenticator.authenticate(caller)
        match, seat = await self._read(caller, asked)
        await seen.require_in(match, self.matches)
        return match, seat


@contextmanager
def _time_limit(caller: Caller, seconds: int, waiter: Waiter) -> Iterator[asyncio.Future[None]]:
    """A future that is done, and wakes the waiter, once the time is up or the client has hung up."""
    loop = asyncio.get_running_loop()
    limit = loop.create_task(caller.until_gone()) if caller.until_gone else loop.create_future()
    limit.add_done_callback(lambda _: waiter.wake())
    timer = loop.call_later(seconds, limit.cancel)
    try:
        yield limit
    finally:
        timer.cancel()
        limit.cancel()
