"""A crowd that presses quick match at the same moment, beside a table that goes on playing."""

import asyncio
import time
from collections import Counter
from statistics import median
from typing import NamedTuple

import orjson

from tests.benchmarks import scripts
from tests.benchmarks.load import Rig, cpu_seconds, ratio
from tests.benchmarks.tables import Rest
from tests.benchmarks.wire import Http

PLAYERS = 5000
_LOT = 50


class Burst(NamedTuple):
    seconds: float
    cpu: float
    seated: int
    refused: int
    # The bystander's moves during the burst, in ms.
    p99: float
    slowest: float


async def _sign_up(port):
    player = await Http.open(port)
    player.token = (await player.ask("/v1/players", {"name": "Farmer"}))["token"]
    return player


async def _burst(rig):
    players, latencies = [], []
    while len(players) < PLAYERS:
        players += await asyncio.gather(*(_sign_up(rig.server.port) for _ in range(_LOT)))
    async with rig.tables(Rest, 1) as (bystander,), asyncio.timeout(300):
        await bystander.sit(scripts.drecksau())
        workers = [process.pid for process in (rig.process, *rig.process.children())]
        cpu_before = cpu_seconds(*workers)
        began, kind = time.perf_counter(), {"game": "drecksau", "seats": 2, "turnSeconds": 300}
        asked = [player.post("/v1/quick-match", kind, "Idempotency-Key: go\r\n") for player in players]
        answers = asyncio.gather(*asked, return_exceptions=True)
        while not answers.done():
            moves = len(latencies)
            await bystander.play(latencies, 1)
            if len(latencies) == moves:
                await bystander.sit(scripts.drecksau())
        seconds, cpu = time.perf_counter() - began, cpu_seconds(*workers) - cpu_before
    for player in players:
        player.close()
    matches = Counter(orjson.loads(one)["id"] for one in answers.result() if isinstance(one, bytes))
    seated = sum(count for count in matches.values() if count == 2)
    ms = sorted(1e3 * latency for latency in latencies)
    return Burst(seconds, cpu, seated, PLAYERS - matches.total(), ms[len(ms) * 99 // 100], ms[-1])


async def quick_burst(given):
    """Each player has a connection and an idempotency key. The workers may use both cores."""
    bursts = {1: [], 2: []}
    for _ in range(given.turns):
        for workers, runs in bursts.items():
            with Rig(cores=(0, 1), workers=workers) as rig:
                runs.append(await _burst(rig))
    for workers, runs in bursts.items():
        seconds, cpu, seated, refused, p99, slowest = zip(*runs, strict=True)
        print(
            f"Workers: {workers}. It takes {median(seconds):.1f} s, and {median(cpu):.1f} s of their CPU. "
            f"At least {min(seated):,} players are in a full match, and at most {max(refused):,} refused. "
            f"The bystander's p99 is {median(p99):.0f} ms, and their slowest move {median(slowest):.0f} ms."
        )
    one, two = ([run.seconds for run in runs] for runs in bursts.values())
    print(f"The time with two workers, against one: {ratio(two, one)}")
