"""Telling the long polls and streams of this process when what they follow changes.

A change is loaded once, its readers' tokens are checked in one batch, and it is offered to each reader.
In any other case, such as a failed check or a missed message, a reader is woken to load for itself.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from piggery_service.common.clock import Clock
from piggery_service.common.refusals import Unavailable
from piggery_service.common.settings import Settings
from piggery_service.common.shared_answer import SharedAnswer
from piggery_service.live.loaded_change import LoadedChange
from piggery_service.live.reader import Reader
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.signals import Change
from piggery_service.matches.store.writes import match_channel
from piggery_service.matches.views.showing import MOST_VERSIONS
from piggery_service.players.caller import Caller
from piggery_service.players.token_checks import failed_tokens, token_channel
from piggery_service.storage.client import Redis
from piggery_service.storage.keys import Key
from piggery_service.storage.pubsub import Listener, PubSub

_RECHECK_STEPS = 128
_POLL_SECONDS = 0.5
_RETRY_SECONDS = 0.5


@dataclass(slots=True)
class _Topic:
    """The readers of one pub/sub channel. `match_id` is empty unless it is a match's channel."""

    match_id: str
    listener: Listener = field(init=False)
    readers: set[Reader] = field(default_factory=set)
    # The last commit that this process sent. Its message is ignored, since `after_commit` delivers it.
    own_commit: bytes | None = None
    # One delivery runs at a time. Whatever is committed meanwhile is loaded together by the next.
    delivery: asyncio.Task[None] | None = None
    changed_again: bool = False

    def wake(self) -> None:
        for reader in self.readers:
            reader.wake()


class Readers:
    def __init__(
        self, redis: Redis, pubsub: PubSub, matches: MatchRepository, clock: Clock, settings: Settings
    ) -> None:
        self._redis, self._pubsub, self._matches = redis, pubsub, matches
        self._clock, self._settings = clock, settings
        self._topics: dict[Key, _Topic] = {}
        self.closing = False

    @contextmanager
    def open(self, caller: Caller, *channels: Key) -> Iterator[Reader]:
        """A new reader, which is woken by a message on one of `channels` or on its player's token channel."""
        reader = Reader(caller)
        if caller.id:
            channels += (token_channel(caller.id),)
        for channel in channels:
            self._join(reader, channel)
        try:
            yield reader
        finally:
            self.follow(reader, set())
            for channel in channels:
                self._leave(reader, channel)

    def follow(self, reader: Reader, match_ids: set[str]) -> None:
        """From now on, offer the reader the changes of exactly these matches."""
        for match_id in match_ids - reader.match_ids:
            self._join(reader, match_channel(match_id), match_id)
        for match_id in reader.match_ids - match_ids:
            self._leave(reader, match_channel(match_id))
        reader.match_ids = match_ids

    async def next_answer(
        self, reader: Reader, answer_for: Callable[[list[LoadedChange]], Awaitable[SharedAnswer | None]]
    ) -> SharedAnswer | None:
        """Wait for a stream's next message, through any outage of Redis. It is None at shutdown."""
        while not self.closing:
            try:
                if answer := await answer_for(await reader.wait()):
                    return answer
            except Unavailable:
                await asyncio.sleep(_RETRY_SECONDS)
                reader.wake()
        return None

    def _join(self, reader: Reader, channel: Key, match_id: str = "") -> None:
        if (topic := self._topics.get(channel)) is None:
            topic = self._topics[channel] = _Topic(match_id)
            topic.listener = partial(self._on_message, channel)
            self._pubsub.subscribe(channel, topic.listener)
        topic.readers.add(reader)

    def _leave(self, reader: Reader, channel: Key) -> None:
        self._topics[channel].readers.remove(reader)
        if not self._topics[channel].readers:
            self._pubsub.unsubscribe(channel, self._topics.pop(channel).listener)

    def before_commit(self, change: Change) -> None:
        if topic := self._topics.get(match_channel(change.after.id)):
            topic.own_commit = change.after.commit.encode()

    def after_commit(self, change: Change) -> None:
        if topic := self._topics.get(match_channel(change.after.id)):
            loaded = LoadedChange(change.before.commit, change.after, [change.entry], self._clock.now())
            self._start_delivery(topic, loaded)

    def _on_message(self, channel: Key, message: bytes | None) -> None:
        """A change's message is its commit id. Every other message is empty."""
        if topic := self._topics.get(channel):
            if not message:
                topic.wake()
            elif message != topic.own_commit:
                self._start_delivery(topic)

    def _start_delivery(self, topic: _Topic, change: LoadedChange | None = None) -> None:
        topic.changed_again = topic.delivery is not None
        if topic.delivery is None:
            topic.delivery = asyncio.create_task(self._deliver(topic, change))

    async def _deliver(self, topic: _Topic, change: LoadedChange | None) -> None:
        if change := change or await self._load(topic):
            # The tokens are checked after the load, so that a revoked one never gets a later change.
            readers = list(topic.readers)
            players = [reader.caller.player for reader in readers if reader.caller.player]
            failed = await failed_tokens(self._redis, players, self._clock)
            for reader in readers:
                if failed and reader.caller.player in failed:
                    reader.wake()
                else:
                    reader.offer(change)
        else:
            topic.wake()
        topic.delivery = None
        if topic.changed_again:
            self._start_delivery(topic)

    async def _load(self, topic: _Topic) -> LoadedChange | None:
        """Load what is newer than any reader has seen. It is None unless the match has simply gone on."""
        shown = (reader.match.real for reader in topic.readers if reader.match)
        try:
            if known := max(shown, key=lambda match: match.version, default=None):
                match, entries = await self._matches.load_since(known, MOST_VERSIONS) or (None, [])
            else:
                # Players' own streams show no events, so they need no entries.
                match, entries = await self._matches.load_active(topic.match_id), []
        except Exception:
            # Each reader then meets the same error in its own task, which reports it or tries again.
            return None
        now = self._clock.now()
        if match is None or match.expires_at <= now:
            return None
        return LoadedChange(known.commit if known else "", match, entries, now)

    def wake(self, match_id: str) -> None:
        if topic := self._topics.get(match_channel(match_id)):
            topic.own_commit = None
            topic.wake()

    def close(self) -> None:
        self.closing = True
        for topic in self._topics.values():
            topic.wake()

    async def recheck(self) -> None:
        """Wake every reader now and then, a few at a time, so that a lost message can only delay it."""
        while True:
            readers = list({reader for topic in self._topics.values() for reader in topic.readers})
            had_pubsub = self._redis.has_pubsub
            seconds = self._settings.heartbeat_seconds if had_pubsub else _POLL_SECONDS
            # Steps are short, so that polling begins soon after pub/sub is found to be missing.
            steps = max(min(_RECHECK_STEPS, len(readers)), math.ceil(seconds / _POLL_SECONDS))
            for step in range(steps):
                await asyncio.sleep(seconds / steps)
                if had_pubsub and not self._redis.has_pubsub:
                    break
                for reader in readers[step::steps]:
                    reader.wake()
