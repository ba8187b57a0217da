"""Reports. All lie in one shard, so that a report and its indexes change together."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain

import orjson

from piggery_engine.snapshot import adapter
from piggery_schema.contract.common import Page
from piggery_schema.contract.reports import Report, ReportPage
from piggery_service.common import paging
from piggery_service.common.clock import DAY, rfc3339
from piggery_service.common.logs import warn_seldom
from piggery_service.common.refusals import UnknownFormat
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.players import quotas
from piggery_service.players.events import PlayerReleased
from piggery_service.players.limits import Limits
from piggery_service.players.store import PlayerStore
from piggery_service.reports.events import REPORTS_OWNER, PlayerReported
from piggery_service.storage.keys import Key, digest, key
from piggery_service.storage.unit_of_work import Storage, UnitOfWork

# Each report as JSON, by its id.
_REPORTS = key("reports", REPORTS_OWNER)
# Each report's sort key is in one of the operator's two lists.
_OPEN = key("reports", REPORTS_OWNER, "order")
_RESOLVED = key("reports", REPORTS_OWNER, "resolved")


def _by(player_id: str) -> Key:
    return key("reports", REPORTS_OWNER, "by", player_id)


def _copies_by(player_id: str) -> Key:
    """Copies are kept apart from the reporter's own reports, since they would show who has inherited one."""
    return key("reports", REPORTS_OWNER, "copies-by", player_id)


def _resolved_by(player_id: str) -> Key:
    """Those of the reporter's own reports that are resolved, and so no longer count against their quota."""
    return key("reports", REPORTS_OWNER, "resolved-by", player_id)


def _about(player_id: str) -> Key:
    return key("reports", REPORTS_OWNER, "about", player_id)


@dataclass(frozen=True)
class ReportStored:
    report_id: str


def _write(work: UnitOfWork, report: PlayerReported) -> UnitOfWork:
    work.write("HSET", _REPORTS, report.id, orjson.dumps(report))
    if report.held_at is None:
        work.write(
            "ZADD", _RESOLVED if report.resolved_at else _OPEN, 0, paging.position(report.at, report.id)
        )
    for index in _indexes(report):
        work.write("ZADD", index, report.at, report.id)
    if report.resolved_at and not report.original:
        work.write("ZADD", _resolved_by(report.reporter_id), report.at, report.id)
    return work.emit(REPORTS_OWNER, ReportStored(report.id))


def _remove(work: UnitOfWork, report: PlayerReported) -> UnitOfWork:
    work.write("HDEL", _REPORTS, report.id)
    for listed in _OPEN, _RESOLVED:
        work.write("ZREM", listed, paging.position(report.at, report.id))
    for index in *_indexes(report), _resolved_by(report.reporter_id):
        work.write("ZREM", index, report.id)
    return work


def _indexes(report: PlayerReported) -> tuple[Key, Key]:
    return (_copies_by if report.original else _by)(report.reporter_id), _about(report.player_id)


@dataclass
class Reports:
    storage: Storage
    players: PlayerStore
    limits: Limits

    async def add(self, report: PlayerReported) -> None:
        """Store the report, unless one with its id is there already."""
        # A report that names no match, sent a day or more after its like was resolved, is of a new offence.
        while not report.match_id and (known := await self._load([report.id])):
            if (known[0].resolved_at or report.at) > report.at - DAY:
                return
            report = replace(report, id=digest(report.id))
        resolved = await self.storage.redis.call("ZCARD", _resolved_by(report.reporter_id))
        by, work = _by(report.reporter_id), self.storage.begin().expect(_REPORTS, report.id, "")
        last_day = (f"({report.at - DAY}", "+inf")
        work.expect_fewer("ZCOUNT", by, self.limits.most(quotas.REPORTS_PER_DAY), *last_day)
        work.expect_fewer("ZCARD", by, self.limits.most(quotas.STORED_REPORTS) + resolved)
        if await _write(work, report).emit(REPORTS_OWNER, report).commit():
            await work.handled()
        elif not await self._load([report.id]):
            raise self.limits.refusal(quotas.REPORTS_PER_DAY)

    async def copy(self, reports: list[PlayerReported], to: str, held_at: int | None = None) -> None:
        """Copy the reports, without the name, to a player. With `held_at`, `to` is a sign-in's digest."""
        work, known = self.storage.begin(), {one.original or one.id for one in await self.about(to)}
        for report in reports:
            if (original := report.original or report.id) not in known:
                nameless = replace(report, player_name="", original=original, held_at=held_at)
                _write(work, replace(nameless, id=digest(f"{original} {to}"), player_id=to))
        await work.commit(when_full=True)
        await work.handled()

    async def about(self, player_or_subject: str) -> list[PlayerReported]:
        return await self._load(await self._range(_about(player_or_subject), 0, -1))

    async def page(self, page: Page, resolved: bool | None) -> ReportPage:
        """The open or the resolved reports or, with None, both; newest first."""
        lists = (_OPEN, _RESOLVED) if resolved is None else (_RESOLVED if resolved else _OPEN,)
        span = (f"({paging.cursor_of(page) or '~'}", "-", "BYLEX", "REV", "LIMIT", 0, page.limit + 1)
        found = chain.from_iterable(await asyncio.gather(*(self._range(one, *span) for one in lists)))
        sort_keys, cursor = paging.cut(sorted({*found}, reverse=True), page)
        return ReportPage(await self._show([*map(paging.id_at, sort_keys)]), cursor)

    async def page_about(self, player_id: str, page: Page, resolved: bool | None) -> ReportPage:
        """Like `page`, but only the reports against one player."""
        wanted = {
            paging.position(one.at, one.id): one
            for one in await self._readable(await self._range(_about(player_id), 0, -1))
            if one.held_at is None and resolved in (None, bool(one.resolved_at))
        }
        reports, cursor = paging.newest_first(wanted, page)
        return ReportPage([*map(show_report, reports)], cursor)

    async def count_open(self) -> int:
        return int(await self.storage.redis.call("ZCARD", _OPEN))

    @retry_on_conflict
    async def set_resolved(self, report_id: str, resolved: bool) -> PlayerReported | None:
        """The report as it is afterwards, or None if there is no such report."""
        if not (rows := await self._rows([report_id])):
            return None
        old = _read(rows[0])
        new = replace(old, resolved_at=(old.resolved_at or self.storage.clock.now()) if resolved else None)
        work = self.storage.begin().expect(_REPORTS, report_id, rows[0].decode())
        if not await _write(_remove(work, old), new).commit(when_full=True):
            raise Conflict
        return new

    async def made_by(self, player_id: str) -> list[Report]:
        """The reports that this player has made, newest first."""
        return await self._show(await self._range(_by(player_id), 0, -1, "REV"))

    async def watch_players(self, event: ReportStored) -> None:
        """Have the report erased when either player expires. If one is gone already, delete it now."""
        for report in await self._load([event.report_id]):
            is_held = report.held_at is not None
            for player_id in [report.reporter_id] if is_held else [report.reporter_id, report.player_id]:
                if not await self.players.begin_watched(player_id).commit(when_full=True):
                    await self.delete([report.id])

    async def erase(self, event: PlayerReleased) -> None:
        for index in (_by(event.player_id), _copies_by(event.player_id), _about(event.player_id)):
            while await self.delete(await self._range(index, 0, 99)):
                pass

    async def delete(self, ids: list[str]) -> int:
        """Return how many of these reports existed."""
        work, found = self.storage.begin(), await self._load(ids)
        for report in found:
            _remove(work, report)
        await work.commit(when_full=True)
        return len(found)

    async def _range(self, index: Key, *span: str | int) -> list[str]:
        return [one.decode() for one in await self.storage.redis.call("ZRANGE", index, *span)]

    async def _load(self, ids: list[str]) -> list[PlayerReported]:
        return [*map(_read, await self._rows(ids))]

    async def _show(self, ids: list[str]) -> list[Report]:
        return [*map(show_report, await self._readable(ids))]

    async def _readable(self, ids: list[str]) -> list[PlayerReported]:
        """A report that can't be read is left out, so that it fails no list."""
        reports = []
        for row in await self._rows(ids):
            with suppress(UnknownFormat):
                reports.append(_read(row))
        return reports

    async def _rows(self, ids: list[str]) -> list[bytes]:
        return [*filter(None, await self.storage.redis.call("HMGET", _REPORTS, *ids))] if ids else []


def _read(row: bytes) -> PlayerReported:
    try:
        report: PlayerReported = adapter(PlayerReported).validate_json(row)
    except ValueError as error:
        warn_seldom("report", "A report can't be read.")
        raise UnknownFormat() from error
    return report


def show_report(report: PlayerReported) -> Report:
    return Report(
        id=report.id,
        reporter_id=report.reporter_id,
        player_id=report.player_id,
        player_name=report.player_name,
        match_id=report.match_id,
        reason=report.reason,
        created_at=rfc3339(report.at),
        resolved=bool(report.resolved_at),
        resolved_at=rfc3339(report.resolved_at) if report.resolved_at else None,
    )
