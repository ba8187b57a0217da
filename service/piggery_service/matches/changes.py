"""Every change to a match goes through here: load it, decide, commit, and retry after a conflict."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from piggery_engine import Refusal
from piggery_schema.contract.matches import Status
from piggery_service.common import metrics
from piggery_service.common.refusals import Unavailable, key_reused
from piggery_service.common.replies import Reply
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.matches.access import alive
from piggery_service.matches.draft import Draft
from piggery_service.matches.jobs.schedule import schedule
from piggery_service.matches.model import Entry, StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.retention import Lifetimes
from piggery_service.matches.signals import Change
from piggery_service.matches.store.writes import expect_unchanged, save
from piggery_service.players import quotas
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits
from piggery_service.storage import admission, idempotency
from piggery_service.storage.idempotency import KeyedRequest, Receipt
from piggery_service.storage.ids import Ids
from piggery_service.storage.unit_of_work import Storage, UnitOfWork


class ChangeResult(NamedTuple):
    match: StoredMatch
    # The seat that acted, and the version above which the answer's events begin.
    seat: int | None
    after: int
    # The entry that this request has just written, if it wrote one.
    entry: Entry | None = None
    replayed: bool = False

    def empty_reply(self) -> Reply:
        return Reply(None, replayed=self.replayed)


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
        # A second match in the same shard, such as a rematch. It is committed too, and becomes the answer.
        self.other: Draft | None = None
        # Whether the answer waits for the events' handlers, so that the caller's next read sees their work.
        self.waits_for_handlers = False

    def stop_if_repeat(self, *commands: str) -> None:
        """End the attempt if its key has a receipt. Pass commands as codes, so any spelling matches."""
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
    lifetimes: Lifetimes

    async def perform(
        self, caller: Caller, asked: object, match_id: str, decide: Callable[[Attempt], Awaitable[None]]
    ) -> ChangeResult:
        """Make the change that a request asks for, once for each idempotency key.

        `decide` must call `attempt.stop_if_repeat()` before any check that the first request's change breaks.
        """
        return await self.change(match_id, decide, KeyedRequest.of(caller.me.id, asked))

    async def change(
        self,
        match_id: str,
        decide: Callable[[Attempt], Awaitable[None]],
        request: KeyedRequest | None = None,
        *,
        when_full: bool = False,
    ) -> ChangeResult:
        """Run `decide` until what it drafts is stored. The first try is on the cached match."""
        if cached := self.matches.cached(match_id):
            try:
                return await self._try(cached, "", decide, request, fresh=False, when_full=when_full)
            except (Conflict, Refusal) as error:
                # A refusal on the cached match may only mean that the cache is stale.
                if isinstance(error, Unavailable):
                    raise

        @retry_on_conflict
        async def load_and_try() -> ChangeResult:
            # If the same request commits between these two reads, this try then conflicts or is a repeat.
            match, redis = await self.matches.load(match_id), self.storage.redis
            receipt = await idempotency.stored_receipt(redis, match_id, request) if request else ""
            return await self._try(match, receipt, decide, request, fresh=True, when_full=when_full)

        return await load_and_try()

    async def _try(
        self,
        match: StoredMatch | None,
        receipt: str,
        decide: Callable[[Attempt], Awaitable[None]],
        request: KeyedRequest | None,
        fresh: bool,
        when_full: bool,
    ) -> ChangeResult:
        now = self.storage.clock.now()
        attempt = Attempt(alive(match, now), now, self.storage.begin(), request, receipt)
        try:
            await decide(attempt)
        except _Repeat as repeat:
            answer = alive(await self.matches.load(repeat.receipt.answer_id), now)
            return ChangeResult(answer, repeat.receipt.seat, repeat.receipt.after, replayed=True)
        return await self._finish(attempt, receipt, fresh, when_full)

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
        if match.status is Status.WAITING and (
            len(match.free_seats) < len(before.free_seats) or len(match.invited) > len(before.invited)
        ):
            self.limits.check(quotas.WAITING_VERSIONS, before.version)
        return draft.finish(self.lifetimes, self.ids.commit())

    async def _finish(self, attempt: Attempt, receipt: str, fresh: bool, when_full: bool) -> ChangeResult:
        """Commit an attempt with its receipt, or raise Conflict."""
        work, request, changes = attempt.work, attempt.request, []
        drafts = (attempt, attempt.other) if attempt.other else (attempt,)
        for draft in drafts:
            if change := self._next_version(draft):
                changes.append(change)
            else:
                expect_unchanged(work, draft.before)
            answer = change.after if change else draft.before
        result = ChangeResult(answer, attempt.seat, attempt.after, change.entry if change else None)
        if not (changes or request):
            # Nothing is written that would check the cached match, so only a fresh one can be the answer.
            if not fresh:
                raise Conflict
            return result
        if request:
            if not changes:
                stored = await idempotency.count_receipts(self.storage.redis, attempt.match.id)
                self.limits.check(quotas.RECEIPTS, stored)
                await admission.admit(is_extra=True)
                await self.limits.spend(quotas.EXTRA_KEYS, request.player_id)
            kept = Receipt(attempt.now, request.arguments, attempt.after, attempt.seat, answer.id)
            idempotency.keep_receipt(work, attempt.match.id, request.name, receipt, kept)
        for draft in drafts:
            if draft.before.archived:
                await self.matches.bring_back(draft.before.id, when_full=when_full)
        if not await self._commit(work, changes, when_full=when_full):
            raise Conflict
        if attempt.waits_for_handlers:
            await work.handled()
        return result

    async def _commit(
        self, work: UnitOfWork, changes: Sequence[Change], by_timer: bool = False, when_full: bool = False
    ) -> bool:
        """Store the changes, and only then tell anybody. False if a check fails."""
        for change in changes:
            save(work, change)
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
