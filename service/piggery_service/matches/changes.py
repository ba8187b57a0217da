"""The way of every change to a match: load, decide, commit; and again if somebody else got there first."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from piggery_engine import Refusal
from piggery_schema.contract.matches import Status
from piggery_service.common import metrics
from piggery_service.common.refusals import Unavailable, key_reused
from piggery_service.common.settings import Settings
from piggery_service.matches import refusals
from piggery_service.matches.access import alive
from piggery_service.matches.draft import Draft
from piggery_service.matches.jobs.schedule import schedule
from piggery_service.matches.model import Entry, StoredMatch
from piggery_service.matches.repository import MatchRepository, expect_unchanged
from piggery_service.matches.signals import Change
from piggery_service.players.limits import Limits
from piggery_service.players.refusals import too_fast
from piggery_service.storage import idempotency
from piggery_service.storage.idempotency import KeyedRequest, Receipt
from piggery_service.storage.ids import Ids
from piggery_service.storage.unit_of_work import TRIES, Storage, UnitOfWork

# In one match. Past it, a new key is taken only with a change.
MOST_RECEIPTS = 10_000
# Past it, nobody can join or be invited. It bounds the log of a match that people keep joining and leaving.
MOST_WAITING_VERSIONS = 1000


class ChangeResult(NamedTuple):
    match: StoredMatch
    # The seat that acted, and the version above which the answer's events begin.
    seat: int | None
    after: int
    # The entry that this request has just written, if it wrote one.
    entry: Entry | None = None
    replayed: bool = False


class ChangeObserver(Protocol):
    """Tells this process's readers of a change. `live.readers` implements it."""

    def before_commit(self, change: Change) -> None:
        """Note the commit as this process's own, since its pub/sub message may come before its reply."""

    def after_commit(self, change: Change) -> None:
        """Hand the stored change to the match's readers."""

    def wake(self, match_id: str) -> None:
        """Make the match's readers load it again, since a commit may or may not have been stored."""


class _Repeat(Exception):
    def __init__(self, receipt: Receipt) -> None:
        self.receipt = receipt


class Attempt(Draft):
    """One try at an operation: a draft, with what is needed to answer it and its repeats."""

    __slots__ = ("after", "other", "receipt", "request", "seat", "waits_for_handlers", "work")

    def __init__(
        self, match: StoredMatch, now: int, work: UnitOfWork, request: KeyedRequest | None, receipt: str
    ):
        super().__init__(match, now)
        # Further writes and events in the match's shard may be added to it.
        self.work = work
        self.request = request
        self.receipt = idempotency.read_receipt(receipt, now)
        self.seat: int | None = None
        self.after = match.version
        # A match of the same shard that changes with this one, and is the answer in its place.
        self.other: Draft | None = None
        # Set it if the caller should see what the events' handlers do.
        self.waits_for_handlers = False

    def stop_if_repeat(self, *commands: str) -> None:
        """Commands count as their codes, so that a repeat may spell them otherwise."""
        if self.request and commands:
            arguments = idempotency.fingerprint(self.request.arguments, commands)
            self.request = self.request._replace(arguments=arguments)
        if self.request and self.receipt:
            same = self.receipt.arguments == self.request.arguments
            raise _Repeat(self.receipt) if same else key_reused()


@dataclass
class MatchChanges:
    storage: Storage
    matches: MatchRepository
    observer: ChangeObserver
    limits: Limits
    ids: Ids
    settings: Settings

    async def change(
        self,
        match_id: str,
        decide: Callable[[Attempt], Awaitable[None]],
        request: KeyedRequest | None = None,
        *,
        when_full: bool = False,
    ) -> ChangeResult:
        """Run `decide` until what it drafts is stored. The first try is on the cached match."""
        storage, match, receipt = self.storage, self.matches.cached(match_id), ""
        for _ in TRIES:
            if fresh := match is None:
                # If the same request commits between these two reads, this try then conflicts or is a repeat.
                match = await self.matches.load(match_id)
                receipt = (
                    await idempotency.stored_receipt(storage.redis, match_id, request) if request else ""
                )
            try:
                now = storage.clock.now()
                attempt = Attempt(alive(match, now), now, storage.begin(), request, receipt)
                await decide(attempt)
                if outcome := await self._finish(attempt, receipt, fresh, when_full):
                    return outcome
            except _Repeat as repeat:
                answer = alive(await self.matches.load(repeat.receipt.answer_id), now)
                return ChangeResult(answer, repeat.receipt.seat, repeat.receipt.after, replayed=True)
            except Refusal as refusal:
                # A refusal on the cached match may only mean that the cache is stale.
                if fresh or isinstance(refusal, Unavailable):
                    raise
            match = None
        raise Unavailable

    async def change_if_there(self, match_id: str, decide: Callable[[Attempt], Awaitable[None]]) -> None:
        """For handlers that tidy up: a match that is gone needs nothing, and a full Redis is no obstacle."""
        try:
            await self.change(match_id, decide, when_full=True)
        except Refusal as refusal:
            if refusal.code != "NOT_FOUND":
                raise

    async def store(
        self, draft: Draft, work: UnitOfWork | None = None, *, by_timer: bool = False
    ) -> StoredMatch | None:
        """One try at storing a draft. None if the match has changed since the draft began."""
        change = self._next_version(draft)
        if change is None:
            return draft.before
        return change.after if await self._commit(work or self.storage.begin(), [change], by_timer) else None

    def _next_version(self, draft: Draft) -> Change | None:
        match, before = draft.match, draft.before
        if match.status is Status.WAITING and before.version >= MOST_WAITING_VERSIONS and self.limits.on:
            grows = len(match.free_seats) < len(before.free_seats) or len(match.invited) > len(before.invited)
            if grows:
                raise refusals.too_many_versions()
        return draft.finish(self.settings, self.ids.commit())

    async def _finish(
        self, attempt: Attempt, receipt: str, fresh: bool, when_full: bool
    ) -> ChangeResult | None:
        """Commit an attempt with its receipt. None if it must be tried again."""
        work, request, changes = attempt.work, attempt.request, []
        for draft in (attempt, attempt.other) if attempt.other else (attempt,):
            if change := self._next_version(draft):
                changes.append(change)
            else:
                expect_unchanged(work, draft.before)
            answer = change.after if change else draft.before
        outcome = ChangeResult(answer, attempt.seat, attempt.after, change.entry if change else None)
        if not (changes or request):
            # Nothing is written that would check the cached match, so only a fresh one can be the answer.
            return outcome if fresh else None
        if request:
            if not changes:
                await self._limit_idle_keys(attempt.match.id, request)
            kept = Receipt(attempt.now, request.arguments, attempt.after, attempt.seat, answer.id)
            idempotency.keep_receipt(work, attempt.match.id, request.name, receipt, kept)
        if not await self._commit(work, changes, when_full=when_full):
            return None
        if attempt.waits_for_handlers:
            await work.handled()
        return outcome

    async def _limit_idle_keys(self, match_id: str, request: KeyedRequest) -> None:
        if await self.storage.redis.call("HLEN", idempotency.receipts_key(match_id)) >= MOST_RECEIPTS:
            raise too_fast()
        await self.limits.extra_key(request.player_id)

    async def _commit(
        self, work: UnitOfWork, changes: Sequence[Change], by_timer: bool = False, when_full: bool = False
    ) -> bool:
        """Store the changes, and only then tell anybody. False if a check fails."""
        for change in changes:
            self.matches.save(work, change)
            schedule(work, change, by_timer=by_timer)
            self.observer.before_commit(change)
        try:
            stored = await work.commit(when_full=when_full)
        except BaseException:
            # It may have been stored all the same.
            for change in changes:
                self.observer.wake(change.after.id)
            raise
        if not stored:
            metrics.CONFLICTS.inc()
            return False
        for change in changes:
            self.matches.remember(change.after)
            self.observer.after_commit(change)
            for move in change.entry.moves:
                metrics.series(metrics.COMMANDS, change.after.settings.game.id, move.by).inc()
        return True
