"""The load, and what is measured under it. The server has core 0; the driver and Redis share core 1."""

import asyncio
import os
import time
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from tests.harness.processes import RedisServer, Server

MATCHES = 50


class Figures(NamedTuple):
    """CPU in µs a move, and latencies in ms."""

    cpu: float
    redis_cpu: float
    moves_per_second: float
    p50: float
    p99: float


def cpu_seconds(*pids):
    # Linux has a clock for each process, which is far finer than the ticks in /proc.
    return sum(time.clock_gettime(~pid << 3 | 2) for pid in pids)


def ratio(figures, bases):
    """The median and the range of the ratios between figures of the same turn."""
    ratios = sorted(figure / base for figure, base in zip(figures, bases, strict=True))
    return f"{median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"


@contextmanager
def on_cores(*cores):
    """What is started within stays on these cores."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


@contextmanager
def empty_redis():
    with TemporaryDirectory() as folder, RedisServer(Path(folder)) as redis:
        yield redis


class Rig(ExitStack):
    """New replicas on an empty Redis. `server` and `process` are the first."""

    def __init__(self, cores=(0,), replicas=1, **settings):
        super().__init__()
        self.redis = self.enter_context(empty_redis())
        folder = Path(self.enter_context(TemporaryDirectory()))
        with on_cores(*cores):
            self.servers = [
                self.enter_context(Server(folder, redis_url=self.redis.url, **settings))
                for _ in range(replicas)
            ]
        self.server = self.servers[0]
        self.process = psutil.Process(self.server.process.pid)

    @asynccontextmanager
    async def tables(self, way, count=MATCHES):
        tables, ports = [], [server.port for server in self.servers]
        try:
            while len(tables) < count:
                lot = range(min(MATCHES, count - len(tables)))
                tables += await asyncio.gather(*(way.open(*ports) for _ in lot))
            yield tables
        finally:
            for table in tables:
                table.close()

    async def measure(self, tables, script, seconds):
        """Play one new match after another at each table. Seating and a short warm-up are not timed."""
        await seat(tables, script)
        await Meter(self).play(tables, 10)
        meter = Meter(self)
        while meter.wall < seconds:
            await seat(tables, script)
            await meter.play(tables)
        return meter.figures()


async def seat(tables, script):
    for start in range(0, len(tables), MATCHES):
        await asyncio.gather(*(table.sit(script()) for table in tables[start : start + MATCHES]))


class Meter:
    def __init__(self, rig):
        replicas = [psutil.Process(server.process.pid) for server in rig.servers]
        self._server = [process.pid for one in replicas for process in (one, *one.children())]
        self._redis = rig.redis.process.pid
        self._latencies = []
        self.wall = self._cpu = self._redis_cpu = 0

    async def play(self, tables, count=None):
        self._read_clocks(-1)
        async with asyncio.timeout(120):
            await asyncio.gather(*(table.play(self._latencies, count) for table in tables))
        self._read_clocks(1)

    def _read_clocks(self, sign):
        self.wall += sign * time.perf_counter()
        self._cpu += sign * cpu_seconds(*self._server)
        self._redis_cpu += sign * cpu_seconds(self._redis)

    def figures(self):
        moves, ms = len(self._latencies), sorted(1e3 * seconds for seconds in self._latencies)
        each = (1e6 * seconds / moves for seconds in (self._cpu, self._redis_cpu))
        return Figures(*each, moves / self.wall, ms[moves // 2], ms[moves * 99 // 100])
