"""Following one match, by long poll or by stream."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from piggery_schema.contract import following as contract
from piggery_service.common.clock import Clock
from piggery_service.common.shared_answer import SharedAnswer
from piggery_service.live.loaded_change import LoadedChange
from piggery_service.live.reader import Reader
from piggery_service.live.readers import Readers
from piggery_service.matches.access import alive, viewer
from piggery_service.matches.checkpoints import Checkpoint
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.views.updates import Updates
from piggery_service.players.authentication import Authenticator
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits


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
        match = alive(await self.matches.load_to_show(asked.match_id), self.clock.now())
        seat = viewer(match, caller, asked.seat)
        after = await self.updates.cursor(match, asked.after, checkpoint)
        if asked.wait and match.version == after:
            with self._reader(caller, match.real.id) as reader, _time_limit(reader, asked.wait) as limit:
                reader.match, reader.cursor = match, after
                # The match may have changed before the reader was there to hear of it.
                reader.wake()
                while not (limit.done() or self.readers.closing):
                    if shared := await self._next_update(reader, asked.seat, await reader.wait()):
                        update: contract.Update = shared.answer
                        return update
        return await self.updates.since(caller, match, seat, after)

    async def stream(self, caller: Caller, asked: contract.Follow) -> AsyncGenerator[SharedAnswer, None]:
        checkpoint = Checkpoint.parse(asked.checkpoint)
        with self._reader(caller, await self.matches.real_id(asked.match_id)) as reader:
            yield await self._first_update(reader, asked, checkpoint)
            next_update = partial(self._next_update, reader, asked.seat)
            while update := await self.readers.next_answer(reader, next_update):
                yield update
                # An idle stream must not keep its last message in memory.
                del update

    @contextmanager
    def _reader(self, caller: Caller, match_id: str) -> Iterator[Reader]:
        with self.limits.stream(caller), self.readers.open(caller) as reader:
            self.readers.follow(reader, {match_id})
            yield reader

    async def _first_update(
        self, reader: Reader, asked: contract.Follow, checkpoint: Checkpoint | None
    ) -> SharedAnswer:
        match = alive(await self.matches.load_to_show(asked.match_id), self.clock.now())
        seat = viewer(match, reader.caller, asked.seat)
        reader.cursor = await self.updates.cursor(match, asked.after, checkpoint)
        if reader.caller.resumes:
            reader.cursor = await self.updates.cursor(match, asked.after, None)
        return await self._read_log(reader, match, seat)

    async def _next_update(
        self, reader: Reader, wanted_seat: int | None, changes: list[LoadedChange]
    ) -> SharedAnswer | None:
        """The Update that follows the reader's cursor, or None if the match has not changed."""
        caller, shown = reader.caller, reader.match
        assert shown is not None
        # A change holds the real match, so a share's reader always loads for itself.
        if changes and reader.cursor == shown.version and not shown.original:
            (change,) = changes
            if change.match.commit == shown.commit:
                return None
            if change.previous_commit == shown.commit:
                seat = viewer(change.match, caller, wanted_seat)
                screen = await self.updates.screening.screen(caller, change.match, change.entries)
                reader.match, reader.cursor = change.match, change.match.version
                return change.update(seat, caller.language, screen)
        # The token, the seat, the right to look and the history may all have changed since the last read.
        stored = await self.matches.load_to_show(shown.id)
        await self.authenticator.authenticate(caller)
        match = alive(stored, self.clock.now())
        seat = viewer(match, caller, wanted_seat)
        await Checkpoint.at(shown.version, shown.commit).require_in(match, self.matches)
        return None if reader.cursor == match.version else await self._read_log(reader, match, seat)

    async def _read_log(self, reader: Reader, match: StoredMatch, seat: int | None) -> SharedAnswer:
        update = await self.updates.since(reader.caller, match, seat, reader.cursor)
        reader.match, reader.cursor = match, update.cursor
        if update.cursor < match.version:
            # An Update holds a limited number of versions, so the rest follow at once.
            reader.wake()
        return SharedAnswer(update)


@contextmanager
def _time_limit(reader: Reader, seconds: int) -> Iterator[asyncio.Future[None]]:
    """A future that is done, and wakes the reader, once the time is up or the client has hung up."""
    loop, until_gone = asyncio.get_running_loop(), reader.caller.until_gone
    limit = loop.create_task(until_gone()) if until_gone else loop.create_future()
    limit.add_done_callback(lambda _: reader.wake())
    timer = loop.call_later(seconds, limit.cancel)
    try:
        yield limit
    finally:
        timer.cancel()
        limit.cancel()
