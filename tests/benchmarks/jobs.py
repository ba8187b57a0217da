"""What runs in the background: clocks, bots, webhooks, and an idle worker's commands to Redis."""

import asyncio
import time
from base64 import b64encode
from datetime import datetime
from statistics import median

import httpx

from tests.benchmarks import scripts
from tests.benchmarks.load import Rig, cpu_seconds, seat
from tests.benchmarks.tables import Rest
from tests.benchmarks.wire import Receiver
from tests.harness import transports
from tests.harness.players import Client


def _metric(rig, name):
    lines = httpx.get(f"{rig.server.url}/metrics", verify=False).text.splitlines()
    return sum(float(line.rpartition(" ")[2]) for line in lines if line.startswith(name))


async def _latest_clock(player):
    """In seconds, of 50 clocks."""
    matches, late = [], []
    for _ in range(50):
        matches.append(player.createMatch(game="drecksau", seats=2, hotSeat=True, turnSeconds=2))
        await asyncio.sleep(0.037)
    for match in matches:
        event = player.updates(matchId=match["id"], after=1, wait=30)["events"][0]
        late.append(datetime.fromisoformat(event["at"]) - datetime.fromisoformat(match["deadline"]))
        player.deleteMatch(id=match["id"])
    return max(late).total_seconds()


def _answer_time(player, game):
    """The median time in ms for a HARD bot's first turn, in the same seeded matches every time."""
    times = []
    for seed in range(9):
        began = time.perf_counter()
        match = player.createMatch(game=game, seats=3, bots=["HARD"] * 2, firstSeat=1, seed=str(seed))
        assert player.updates(matchId=match["id"], after=match["version"], wait=30)["events"]
        times.append(1e3 * (time.perf_counter() - began))
        player.deleteMatch(id=match["id"])
    return median(times)


async def hard_bots(given):
    """One player resigns 540 matches, which five HARD bots each must then play out."""
    games = ("drecksau", "happy-pigs")
    with Rig(cores=(0, 1)) as rig, transports.Rest(rig.server.url) as transport:
        stranger, host = Client(transport).sign_up(), Client(transport).sign_up()

        async def measure():
            answers = [_answer_time(stranger, game) for game in games]
            async with rig.tables(Rest) as tables:
                moves = await rig.measure(tables, scripts.drecksau, given.seconds)
            return await _latest_clock(stranger), moves.p99, answers

        # This starts the bots' processes.
        _answer_time(stranger, "drecksau")
        idle = await measure()
        for _ in range(540):
            host.resign(matchId=host.createMatch(game="happy-pigs", seats=6, bots=["HARD"] * 5)["id"])
        beside = await measure()
        turns = _metric(rig, 'piggery_lateness_seconds_count{job="bot"}')
    for name, (late, p99, answers) in (("Idle", idle), ("Beside 540 matches of HARD bots", beside)):
        bots = ", ".join(f"{ms:.0f} ms in {game}" for game, ms in zip(games, answers, strict=True))
        print(f"{name}: the latest clock is {late:.2f} s late, and a move's p99 is {p99:.0f} ms")
        print(f"{name}: a HARD bot takes {bots}")
    print(f"The bots played {turns:.0f} turns")


async def idle_worker(given):
    with Rig() as rig:

        def commands():
            # These statistics count the commands inside scripts too.
            counts = rig.redis.client.info("commandstats")
            return sum(one["calls"] for one in counts.values())

        # A worker that has just started reads each of its job queues.
        await asyncio.sleep(10)
        before = commands()
        await asyncio.sleep(60)
        print(f"An idle worker: {(commands() - before - 1) / 60:.1f} commands a second")


async def webhooks(given):
    """Each move makes one message. The figure includes building and queueing it."""
    receiver = await asyncio.get_running_loop().create_server(Receiver, "127.0.0.1", 0)
    url = f"http://127.0.0.1:{receiver.sockets[0].getsockname()[1]}/"
    secret = "whsec_" + b64encode(bytes(32)).decode()
    with Rig() as plain, Rig(webhook_url=url, webhook_secret=secret) as hooked:
        async with plain.tables(Rest) as these, hooked.tables(Rest) as those:
            costs = []
            for _ in range(1 + given.turns):
                before = Receiver.count
                extra = await _play_and_deliver(hooked, those) - await _play_and_deliver(plain, these)
                costs.append(1e3 * extra / (Receiver.count - before))
    receiver.close()
    print(f"A webhook: {median(costs[1:]):.2f} ms of CPU, over {Receiver.count:,} deliveries")


async def _play_and_deliver(rig, tables):
    """The server's CPU, until a second has passed with no delivery."""
    began, delivered = cpu_seconds(rig.process.pid), None
    await seat(tables, lambda: scripts.drecksau(20))
    await asyncio.gather(*(table.play([]) for table in tables))
    while delivered != Receiver.count:
        delivered = Receiver.count
        await asyncio.sleep(1)
    return cpu_seconds(rig.process.pid) - began
