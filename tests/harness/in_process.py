"""A worker inside the test's own process, on a real Redis. Time passes and jobs run only when it is told."""

import asyncio
from contextlib import contextmanager, suppress
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

import orjson

from piggery_engine import Refusal
from piggery_schema.codecs.writing import write
from piggery_schema.contract.operations import OPERATIONS
from piggery_service.common.clock import SECOND
from piggery_service.common.refusals import Unavailable
from piggery_service.common.settings import Settings
from piggery_service.players.caller import Caller
from piggery_service.server.bootstrap import Replaceable
from piggery_service.server.handlers import build_service
from piggery_service.storage.job_runner import JobRunner
from piggery_service.testing.clock import ManualClock, NoOutages
from tests.harness.transports import Refused


class WaitingJobs(JobRunner):
    may_run = False

    def has_room(self, queue):
        return self.may_run and super().has_room(queue)


class Worker:
    """A Client takes it in place of a transport."""

    def __init__(self, redis, beside=None, **settings):
        """A worker `beside` another shares its event loop, so that the two can race."""
        self._runner = beside._runner if beside else asyncio.Runner()
        self._owns_runner = beside is None
        self.clock = ManualClock()
        parts = Replaceable(self.clock, jobs=WaitingJobs, outages=NoOutages)
        self.service = build_service(Settings(**{"rate_limit": False} | settings), redis.url, parts)

    def run(self, awaitable):
        return self._runner.get_loop().run_until_complete(awaitable)

    def call(self, name, headers, /, **given):
        return orjson.loads(self.run(self.answer(name, headers, **given)))

    async def answer(self, name, headers, /, **given):
        """The body of the REST answer."""
        caller = Caller(headers.get("Authorization"), "en", "127.0.0.1")
        try:
            return await self.service.dispatcher.run(
                "rest",
                OPERATIONS[name],
                caller,
                lambda: given,
                lambda reply: orjson.dumps(reply.answer and write(reply.answer)),
            )
        except Refusal as refusal:
            raise Refused({"code": refusal.code, "status": None}) from None

    def work(self, after_seconds=0):
        """Let some time pass, and run every job that is due by then."""
        self.clock.time += round(after_seconds * SECOND)
        jobs = self.service.jobs
        jobs.may_run = True
        self.run(jobs.run_due())
        jobs.may_run = False

    @contextmanager
    def before_each_call(self, action):
        """Await `action(number, send)` before each call to Redis. `send` makes that call one more time."""
        redis, numbers = self.service.redis, count()
        send = redis._send

        async def intercepted(*call):
            await action(next(numbers), lambda: send(*call))
            return await send(*call)

        with patch.object(redis, "_send", intercepted):
            yield

    @contextmanager
    def killed_at(self, step):
        """From this call on, nothing reaches Redis. `killed` says whether it got that far."""
        outcome = SimpleNamespace(killed=False)

        async def action(number, _):
            if number >= step:
                outcome.killed = True
                raise Unavailable

        with self.before_each_call(action), suppress(Unavailable):
            yield outcome

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.run(self.service.close())
        if self._owns_runner:
            self._runner.close()
