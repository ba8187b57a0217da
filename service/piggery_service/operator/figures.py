"""Daily counts for the operator. Each shard counts within its own commits, and a read adds the shards up."""

import asyncio
from dataclasses import dataclass

from piggery_schema.contract import operator as contract
from piggery_service.common.clock import DAY, Clock, rfc3339
from piggery_service.matches.signals import Change
from piggery_service.players.caller import Caller
from piggery_service.players.directory import Directory
from piggery_service.players.events import PlayerCreated
from piggery_service.players.store import PLAYER
from piggery_service.reports.events import REPORTS_OWNER, PlayerReported
from piggery_service.reports.store import Reports
from piggery_service.storage.client import Redis
from piggery_service.storage.keys import SHARDS, Key, index, shard_of
from piggery_service.storage.unit_of_work import UnitOfWork

_COUNTS = ("new_players", "matches_started", "matches_finished", "reports")


def _counts_key(day: int, shard: int) -> Key:
    return index(f"figures:{day}", shard)


def _count(work: UnitOfWork, owner: str, what: str, at: int) -> None:
    counts = _counts_key(at // DAY, shard_of(owner))
    work.write("HINCRBY", counts, what, 1).write("PEXPIRE", counts, contract.MOST_DAYS * DAY)


@dataclass
class Figures:
    redis: Redis
    directory: Directory
    reports: Reports
    clock: Clock

    def on_player(self, work: UnitOfWork, event: PlayerCreated) -> None:
        # A sign-up's commit has no check, so it must not count again if it is sent twice.
        work.if_zero("EXISTS", PLAYER.key(event.player_id))
        _count(work, event.player_id, "new_players", event.at)

    def on_change(self, work: UnitOfWork, change: Change) -> None:
        if change.before.state is None and change.after.state is not None:
            _count(work, change.after.id, "matches_started", change.entry.at)
        if change.ends_game:
            _count(work, change.after.id, "matches_finished", change.entry.at)

    def on_report(self, work: UnitOfWork, report: PlayerReported) -> None:
        _count(work, REPORTS_OWNER, "reports", report.at)

    async def read(self, _: Caller, asked: contract.ReadFigures) -> contract.Figures:
        today = self.clock.now() // DAY
        days = [await self._day(day) for day in range(today - asked.days + 1, today + 1)]
        return contract.Figures(await self.directory.count(), await self.reports.count_open(), days[-1], days)

    async def _day(self, day: int) -> contract.DayFigures:
        reads = (self.redis.call("HMGET", _counts_key(day, shard), *_COUNTS) for shard in range(SHARDS))
        columns = zip(*await asyncio.gather(*reads), strict=True)
        sums = (sum(int(count or 0) for count in column) for column in columns)
        return contract.DayFigures(rfc3339(day * DAY)[:10], **dict(zip(_COUNTS, sums, strict=True)))
