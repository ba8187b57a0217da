"""Bursts of background work, measured by a bystander who makes a move every 20 ms meanwhile."""

import asyncio
import time
from collections import Counter
from contextlib import asynccontextmanager
from functools import partial
from itertools import takewhile
from tempfile import TemporaryDirectory

from piggery_service.matches.jobs.schedule import ARCHIVING, LOST_TIME, SWEEPS
from piggery_service.matches.store.codec import MATCH
from piggery_service.matches.store.log import log_key
from piggery_service.storage.keys import SHARDS, index
from tests.benchmarks import scripts
from tests.benchmarks.load import Rig, on_cores
from tests.benchmarks.tables import Rest
from tests.benchmarks.wire import Http
from tests.harness import transports
from tests.harness.players import Client

_OPERATOR_KEY = "the-benchmark-operator-key-of-some-length"
_CONNECTIONS = 20
_LONGEST_SECONDS = 600


@asynccontextmanager
async def _bystander(rig):
    latencies, over = [], asyncio.Event()

    async def keep_moving(table):
        while not over.is_set():
            await table.sit(scripts.discards(100))
            for _ in takewhile(lambda _: not over.is_set(), range(100)):
                await table.play(latencies, 1)
                await asyncio.sleep(0.02)

    async with rig.tables(Rest, 1) as [table], asyncio.TaskGroup() as tasks:
        tasks.create_task(keep_moving(table))
        yield
        over.set()
    ms = sorted(1e3 * seconds for seconds in latencies)
    p50, p99 = ms[len(ms) // 2], ms[len(ms) * 99 // 100]
    print(f"  A bystander's {len(ms):,} moves: p50 {p50:.0f} ms, p99 {p99:.0f} ms, at most {ms[-1]:.0f} ms")


async def _create(rig, token, count, *, resign=False, **settings):
    """The ids of new hot-seat matches."""
    ids, left = [], iter(range(count))
    settings |= {"game": "drecksau", "seats": 2, "hotSeat": True}

    async def create():
        player = await Http.open(rig.server.port, token)
        for _ in left:
            match = await player.ask("/v1/matches", settings)
            if resign:
                await player.ask(f"/v1/matches/{match['id']}/resign")
            ids.append(match["id"])
        player.close()

    await asyncio.gather(*(create() for _ in range(_CONNECTIONS)))
    return ids


async def _until_done(rig, queue, least_seconds):
    """The seconds until the queue has no job that is due within a minute."""

    def is_busy():
        soon = 1e3 * (time.time() + 60)
        return any(rig.redis.client.zcount(queue.key(shard).name, 0, soon) for shard in range(SHARDS))

    began = time.perf_counter()
    await asyncio.sleep(least_seconds)
    async with asyncio.timeout(_LONGEST_SECONDS):
        while is_busy():  # noqa: ASYNC110 - it polls Redis
            await asyncio.sleep(0.5)
    return time.perf_counter() - began


async def restart(given):
    """The only replica is killed, and is back after six seconds."""
    with Rig() as rig:
        with transports.Rest(rig.server.url) as transport:
            token = Client(transport).sign_up().token
        ids = await _create(rig, token, given.clocks, turnSeconds=1800)
        rig.server.kill()
        # Starting takes about two seconds more.
        await asyncio.sleep(4)
        with on_cores(0):
            rig.server.start()
        async with _bystander(rig):
            seconds = await _until_done(rig, LOST_TIME, 3)
            print(f"{len(ids):,} clocks have their time back after {seconds:.0f} s")
        outages = rig.redis.client.zrange(index("outages", 0).name, 0, -1, withscores=True)
        print("  Outages:", ", ".join(f"{(ended - int(began)) / 1e3:.1f} s" for began, ended in outages))
        for versions, count in Counter(rig.redis.client.xlen(log_key(one).name) - 1 for one in ids).items():
            print(f"  New versions: {versions} in {count:,} matches")


def _archive_in(folder):
    return {"database_url": f"sqlite:///{folder}/archive.sqlite3", "archive_after_seconds": 1}


async def big_player(given):
    """The operator renames a player with many finished matches, who then deletes their account."""
    for where in ("in Redis", "in the archive"):
        with (
            TemporaryDirectory() as folder,
            Rig(operator_keys=_OPERATOR_KEY, **({} if where == "in Redis" else _archive_in(folder))) as rig,
            transports.Rest(rig.server.url) as transport,
        ):
            player, operator = Client(transport).sign_up(), Client(transport, _OPERATOR_KEY)
            ids = await _create(rig, player.token, given.matches, resign=True)
            requests = {
                "Renaming": partial(operator.operatorChangePlayer, id=player.id, name="Renamed"),
                "Deleting": player.deletePlayer,
            }
            for name, request in requests.items():
                await _until_done(rig, ARCHIVING, 0)
                in_redis = rig.redis.client.exists(*(MATCH.key(one).name for one in ids))
                assert in_redis == (len(ids) if where == "in Redis" else 0), in_redis
                async with _bystander(rig):
                    began = time.perf_counter()
                    await asyncio.to_thread(request)
                    answer = time.perf_counter() - began
                    # The rest of the work begins five seconds after the answer.
                    seconds = await _until_done(rig, SWEEPS, 7)
                    print(
                        f"{name} a player with {given.matches:,} matches {where}: "
                        f"answered in {answer:.2f} s, and done after {seconds:.0f} s"
                    )
                oldest = operator.operatorMatch(id=ids[0])
                assert oldest["seats"][0]["name"] == ("Renamed" if name == "Renaming" else None), oldest
