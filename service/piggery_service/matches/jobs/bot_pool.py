"""Bots think off the event loop: quick ones in a thread, searching ones in other processes."""

import asyncio
import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from piggery_engine import Command, Level, review
from piggery_engine.bots import turn
from piggery_engine.registry import games
from piggery_service.common.fair_share import FairShare
from piggery_service.common.orphans import when_orphaned
from piggery_service.common.settings import Settings
from piggery_service.matches.model import StoredMatch

T = TypeVar("T")

_MOST_PROCESSES = 4
# A review gives its process back after this long, or this many decisions, so that no bot waits for all of it.
_SLICE_SECONDS, _SLICE_DECISIONS = 0.02, 32


class BotPool:
    def __init__(self, settings: Settings) -> None:
        self._size = max(1, min(_MOST_PROCESSES, (os.cpu_count() or 1) // settings.workers))
        self._thread, self._thread_share = ThreadPoolExecutor(1), FairShare(1)
        self._processes: Executor | None = None
        self._process_share = FairShare(self._size)

    async def think(
        self, match: StoredMatch, seat: int, level: Level, *, whole_turn: bool
    ) -> Sequence[Command]:
        """The bot's commands: for the rest of the turn with `whole_turn`, or else as far as it plans."""
        settings, searches = match.settings, turn.is_slow(match.settings.game, level)
        task = (settings.game.id, level, match.state, seat, settings.options, settings.seed, whole_turn)
        # A bot's time is charged to the first person at its table, who is usually the match's creator.
        owner = match.seats[seat].player or next(one.player for one in match.seats if one.player)
        return await self._run(partial(_decide, *task), owner, searches=searches)

    async def judge(
        self, match: StoredMatch, seat: int, decisions: Sequence[review.Decision], owner: str
    ) -> list[review.Judgement]:
        """Judge the seat's decisions beside the searching bots, on the owner's share of their time."""
        judgements: list[review.Judgement] = []
        while some := decisions[len(judgements) :][:_SLICE_DECISIONS]:
            task = partial(_judge_for_a_while, match.settings.game.id, match.settings.options, seat, some)
            judgements += await self._run(task, owner, searches=True)
        return judgements

    async def _run(self, task: Callable[[], T], owner: str, *, searches: bool) -> T:
        async with (self._process_share if searches else self._thread_share).slot(owner):
            pool = self._process_pool() if searches else self._thread
            try:
                return await asyncio.get_running_loop().run_in_executor(pool, task)
            except BrokenExecutor:
                if pool is self._processes:
                    self._processes = None
                raise

    def close(self) -> None:
        for pool in filter(None, (self._thread, self._processes)):
            pool.shutdown(cancel_futures=True)

    def _process_pool(self) -> Executor:
        if self._processes is None:
            self._processes = ProcessPoolExecutor(
                self._size, multiprocessing.get_context("spawn"), _set_up_process
            )
            # The pool starts a process only for a waiting task, and a player would wait a second for that.
            for _ in range(self._size):
                self._processes.submit(os.getpid)
        return self._processes


def _set_up_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A lower priority keeps searches from delaying people's moves.
    os.nice(10)
    when_orphaned(lambda: os._exit(0))


def _decide(
    game_id: str, level: Level, state: object, seat: int, options: object, seed: str, whole_turn: bool
) -> Sequence[Command]:
    game = games()[game_id]
    asked = (game, turn.bot_for(game, level), state, seat, options, seed)
    return turn.whole_turn(*asked)[1] if whole_turn else turn.think(*asked)


def _judge_for_a_while(
    game_id: str, options: object, seat: int, decisions: Sequence[review.Decision]
) -> list[review.Judgement]:
    """Judge the first of the decisions, and as many more as fit in one slice of time."""
    judgements, end = [], time.monotonic() + _SLICE_SECONDS
    for decision in decisions:
        judgements.append(review.judge(games()[game_id], options, seat, decision))
        if time.monotonic() > end:
            break
    return judgements
