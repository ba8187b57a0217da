"""The waiting quick matches in Redis.

Each kind of quick match has one main match, whose id lies under the kind's key. A player whom a block
keeps out of it opens an extra match, and the kind's extra matches are kept in a set.
"""

import asyncio
from dataclasses import dataclass
from typing import NamedTuple

from piggery_schema.contract.lobby import CreateMatch
from piggery_schema.contract.matches import Status
from piggery_service.common.clock import HOUR
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.signals import Change, MatchRemoved
from piggery_service.storage.client import Redis
from piggery_service.storage.ids import Ids
from piggery_service.storage.keys import Key, key
from piggery_service.storage.unit_of_work import UnitOfWork

DEFAULT_TURN_SECONDS = 60


class Kind(NamedTuple):
    """Players are paired only if they ask for the same kind of match."""

    game: str
    seats: int
    rated: bool
    turn_seconds: int | None
    # Programs are paired only with each other.
    automated: bool = False

    @staticmethod
    def of(match: StoredMatch) -> "Kind":
        settings, automated = match.settings, any(seat.automated for seat in match.seats)
        return Kind(settings.game.id, len(match.seats), settings.rated, settings.turn_seconds, automated)

    @property
    def stored(self) -> tuple[object, ...]:
        """The kind as keys and fingerprints hold it: the default kind has only its game and its seats."""
        asked = self[:2] if not self.rated and self.turn_seconds == DEFAULT_TURN_SECONDS else self[:4]
        return (*asked, "automated") if self.automated else asked

    @property
    def settings(self) -> CreateMatch:
        return CreateMatch(game=self.game, seats=self.seats, rated=self.rated, turn_seconds=self.turn_seconds)

    @property
    def name(self) -> str:
        """This is part of the stored format, since it decides the shard of the kind's matches."""
        return ":".join(map(str, self.stored)).lower()

    @property
    def main(self) -> Key:
        return key("quick", self.name)

    @property
    def extras(self) -> Key:
        return key("quick-extras", self.name)


class Queue(NamedTuple):
    """The ids of a kind's waiting matches, as they were read."""

    kind: Kind
    # This id may be only reserved, for a match that has yet to be created.
    main: str | None
    extras: list[str]


@dataclass
class QuickQueues:
    redis: Redis
    ids: Ids

    async def read(self, kind: Kind) -> Queue:
        main, extras = await asyncio.gather(
            self.redis.call("GET", kind.main), self.redis.call("ZRANGE", kind.extras, 0, -1)
        )
        return Queue(kind, main and main.decode(), [one.decode() for one in extras])

    def new_id(self, kind: Kind) -> str:
        return self.ids.new_id(kind.name)

    async def reserve_main(self, kind: Kind) -> None:
        """Reserve an id for the main match. All who race to create it read this id, so only one succeeds."""
        await self.redis.call("SET", kind.main, self.new_id(kind), "NX", "EX", 60)

    def add(self, work: UnitOfWork, queue: Queue, match: StoredMatch) -> None:
        """Queue a new match. The commit fails if another was opened meanwhile, which may suit its creator."""
        kind = queue.kind
        work.expect_text(kind.main, queue.main or "")
        work.expect_fewer("ZCARD", kind.extras, len(queue.extras) + 1)
        if match.id == queue.main:
            work.write("PERSIST", kind.main)
        else:
            work.write("ZADD", kind.extras, 0, match.id)

    async def call_off(self, match_id: str) -> None:
        """Stop a match that would start at once, without entering the queue, from being created."""
        await self.redis.call("SET", key("called-off", match_id), 1, "PX", HOUR)

    def expect_not_called_off(self, work: UnitOfWork, match_id: str) -> None:
        work.expect_text(key("called-off", match_id), "")

    def on_change(self, work: UnitOfWork, change: Change) -> None:
        if change.before.version and not is_queued(change.after):
            _remove(work, change.before)

    def on_removal(self, work: UnitOfWork, event: MatchRemoved) -> None:
        _remove(work, event.match)


def is_queued(match: StoredMatch) -> bool:
    return match.settings.quick and match.status is Status.WAITING


def _remove(work: UnitOfWork, match: StoredMatch) -> None:
    if is_queued(match):
        kind = Kind.of(match)
        work.if_zero("ZREM", kind.extras, match.id).write("DEL", kind.main)
