"""What the operator's search costs with 10,000 players and with 100,000."""

import asyncio
import random
from statistics import median

import httpx

from piggery_service.common.settings import Settings
from piggery_service.server.handlers import build_service
from tests.benchmarks.load import Rig, cpu_seconds

KEY = "k" * 32
SYLLABLES = ["A", "Bé", "Cho", "Da", "Él", "Fi", "Gø", "Hu", "Ma", "小"]
SEARCHES = {"a common start": {"name": "ma"}, "no such name": {"name": "zz"}, "the newest": {}}
_LOT = 40


async def _sign_up(rig, count):
    service, chance = build_service(Settings(), rig.redis.url), random.Random(0)
    before = rig.redis.client.info("memory")["used_memory"]
    for _ in range(count // 500):
        names = ("".join(chance.choices(SYLLABLES, k=5)) for _ in range(500))
        await asyncio.gather(*map(service.players.create, names))
    await service.close()
    each = (rig.redis.client.info("memory")["used_memory"] - before) / count
    print(f"{count:,} guests take {each:.0f} bytes each")


def _cpu_ms(rig, http, asked):
    """The CPU time that one search costs the server and Redis together."""
    pids = [rig.redis.process.pid, *(one.pid for one in (rig.process, *rig.process.children()))]
    before = cpu_seconds(*pids)
    for _ in range(_LOT):
        http.get(f"{rig.server.url}/v1/operator/players", params=asked).raise_for_status()
    return 1e3 * (cpu_seconds(*pids) - before) / _LOT


async def search(given):
    with Rig(operator_keys=KEY) as few, Rig(operator_keys=KEY) as many:
        await _sign_up(few, 10_000)
        await _sign_up(many, 100_000)
        with httpx.Client(headers={"Authorization": f"Bearer {KEY}"}) as http:
            for title, asked in SEARCHES.items():
                turns = [[_cpu_ms(rig, http, asked) for rig in (few, many)] for _ in range(given.turns)]
                small, large = map(median, zip(*turns, strict=True))
                print(f"{title}: {small:.2f} ms of CPU at 10,000 players, and {large:.2f} ms at 100,000")
