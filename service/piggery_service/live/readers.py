"""Telling the streams and long polls of this process when what they follow changes."""

import asyncio
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from piggery_service.common.clock import Clock
from piggery_service.common.settings import Settings
from piggery_service.live.news import News, news_from, reads_for_news
from piggery_service.live.waiters import Follower, Waiter
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.signals import Change
from piggery_service.matches.store.codec import MATCH
from piggery_service.players.store import Player, token_field
from piggery_service.storage.client import Read, Redis
from piggery_service.storage.keys import Key
from piggery_service.storage.pubsub import Listener, PubSub

_RECHECK_STEPS = 128
_POLL_SECONDS = 0.5


@dataclass(slots=True)
class _Topic:
    """The waiters on one match, or on one player."""

    listener: Listener = field(init=False)
    waiters: set[Waiter] = field(default_factory=set)
    # A commit of this process, whose readers are told directly.
    own_commit: bytes | None = None
    # One load runs at a time. A message that comes meanwhile is kept for the next.
    is_loading: bool = False
    next_message: bytes | None = None

    def wake(self) -> None:
        for waiter in self.waiters:
            waiter.wake()

    def followers(self) -> list[Follower]:
        return [waiter for waiter in self.waiters if type(waiter) is Follower]


class Audience(NamedTuple):
    """A match's followers at one moment. The replies end with the checks of their tokens."""

    topic: _Topic
    followers: list[Follower]
    replies: asyncio.Future[list[Any]]


class Readers:
    def __init__(
        self, redis: Redis, pubsub: PubSub, matches: MatchRepository, clock: Clock, settings: Settings
    ) -> None:
        self._redis, self._pubsub, self._matches = redis, pubsub, matches
        self._clock, self._settings = clock, settings
        self._topics: dict[Key, _Topic] = {}
        self.closing = False

    @contextmanager
    def waiter(self, channel: Key, player: Player | None, waiter: Waiter | None = None) -> Iterator[Waiter]:
        """It wakes on a message to the channel, and when one of the player's tokens is revoked."""
        waiter = waiter or Waiter()
        keys = (channel, token_field(player)[0]) if player else (channel,)
        for key in keys:
            if (topic := self._topics.get(key)) is None:
                topic = self._topics[key] = _Topic()
                topic.listener = partial(self._hear, key)
                self._pubsub.subscribe(key, topic.listener)
            topic.waiters.add(waiter)
        try:
            yield waiter
        finally:
            for key in keys:
                self._topics[key].waiters.discard(waiter)
                if not self._topics[key].waiters:
                    self._pubsub.unsubscribe(key, self._topics.pop(key).listener)

    def before_commit(self, change: Change) -> Audience | None:
        """Check the readers' tokens in the commit's round trip. Give the result to `after_commit`."""
        if topic := self._topics.get(MATCH.key(change.after.id)):
            topic.own_commit = change.after.commit.encode()
            return self._check(topic, topic.followers())
        return None

    def after_commit(self, change: Change, audience: Audience | None) -> None:
        if audience is None:
            # A stream that has begun meanwhile hears of the commit by pub/sub.
            return
        news = News(change.before.commit, change.after, [change.entry], self._clock.now())
        if audience.replies.done():
            self._tell(audience, news)
        else:
            audience.replies.add_done_callback(lambda _: self._tell(audience, news))

    def _hear(self, key: Key, message: bytes | None) -> None:
        """A change's message is the id of its commit. Any other is empty."""
        if (topic := self._topics.get(key)) is None or (message and message == topic.own_commit):
            return
        if not message:
            topic.wake()
        elif topic.is_loading:
            topic.next_message = message
        else:
            self._load(topic)

    def _load(self, topic: _Topic) -> None:
        """Read what another process has stored, once for all followers."""
        followers, known = topic.followers(), None
        for follower in followers:
            if follower.match and (known is None or follower.match.version > known.version):
                known = follower.match
        if known is None:
            topic.wake()
            return
        topic.is_loading, topic.next_message = True, None
        audience = self._check(topic, followers, reads_for_news(known))
        audience.replies.add_done_callback(partial(self._loaded, audience, known))

    def _loaded(self, audience: Audience, known: StoredMatch, replies: asyncio.Future[list[Any]]) -> None:
        topic = audience.topic
        topic.is_loading = False
        if replies.cancelled() or not (news := news_from(known, replies.result(), self._clock.now())):
            topic.wake()
            return
        if news.entries:
            self._matches.remember(news.match)
        self._tell(audience, news)
        if topic.next_message not in (None, news.match.commit.encode()):
            self._load(topic)

    def _check(self, topic: _Topic, followers: list[Follower], first: Sequence[Read] = ()) -> Audience:
        checks = [follower.token.read for follower in followers if follower.token]
        return Audience(topic, followers, self._redis.peek([*first, *checks]))

    def _tell(self, audience: Audience, news: News) -> None:
        """Followers whose tokens have passed are offered the news. Every other waiter reads for itself."""
        topic, followers, replies = audience
        checks = reversed(replies.result())
        for follower in reversed(followers):
            if follower.token is None or follower.token.passes(next(checks), news.now):
                follower.offer(news)
            else:
                follower.wake()
        for waiter in topic.waiters.difference(followers):
            waiter.wake()

    def wake(self, match_id: str) -> None:
        if topic := self._topics.get(MATCH.key(match_id)):
            topic.own_commit = None
            topic.wake()

    def wake_all(self) -> None:
        for topic in self._topics.values():
            topic.wake()

    def close(self) -> None:
        self.closing = True
        self.wake_all()

    async def recheck(self) -> None:
        """Wake every reader now and then, a few at a time, so that a lost message can only delay one."""
        while True:
            waiters = list({waiter for topic in self._topics.values() for waiter in topic.waiters})
            had_pubsub = self._redis.has_pubsub
            seconds = self._settings.heartbeat_seconds if had_pubsub else _POLL_SECONDS
            # Steps are short, so that polling begins soon after pub/sub is found to be missing.
            steps = max(min(_RECHECK_STEPS, len(waiters)), math.ceil(seconds / _POLL_SECONDS))
            for step in range(steps):
                await asyncio.sleep(seconds / steps)
                if had_pubsub and not self._redis.has_pubsub:
                    break
                for waiter in waiters[step::steps]:
                    waiter.wake()
