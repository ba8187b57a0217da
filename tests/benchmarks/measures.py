"""Each measure prints what it finds."""

import asyncio
import random
import time
from collections import defaultdict
from datetime import datetime
from functools import partial
from statistics import median

import httpx

from piggery_engine.deal import deal
from piggery_engine.registry import games
from tests.benchmarks import chart, peer, scripts
from tests.benchmarks.load import Meter, Rig, cpu_seconds, medians, seat
from tests.benchmarks.tables import GraphQL, Pushed, Rest, RestWithKeys
from tests.harness import doors
from tests.harness.players import Client

PEER = "boardgame.io, pushed to four"
WAYS = {"REST": Rest, "GraphQL": GraphQL, "pushed to four": Pushed}
GAMES = {"Drecksau": scripts.drecksau, "Happy Pigs": scripts.happy_pigs}


async def _load(way, script, seconds, **settings):
    with Rig(**settings) as rig:
        async with rig.tables(way) as tables:
            return await rig.measure(tables, script, seconds)


async def _by_turns(given, loads):
    """Print each load's medians. Its ratio is to the first load of the same turn, since machines drift."""
    runs = defaultdict(list)
    for _ in range(given.turns):
        for name, load in loads.items():
            runs[name].append(await load(given.seconds))
    print(
        "| Load | Server µs | Ratio (range) | Redis µs | Moves/s | p50 ms | p99 ms |\n|---" + "|--:" * 6 + "|"
    )
    first, found = next(iter(runs.values())), {name: medians(some) for name, some in runs.items()}
    for name, one in found.items():
        ratios = sorted(ours.cpu / theirs.cpu for ours, theirs in zip(runs[name], first, strict=True))
        print(
            f"| {name} | {one.cpu:.0f} | {median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f}) "
            f"| {one.redis_cpu:.0f} | {one.moves_per_second:,.0f} | {one.p50:.1f} | {one.p99:.1f} |"
        )
    return found


async def moves(given):
    loads = {PEER: partial(asyncio.to_thread, peer.measure, given.peer)} if given.peer else {}
    for game, script in GAMES.items():
        loads |= {f"{game}, {name}": partial(_load, way, script) for name, way in WAYS.items()}
    found = await _by_turns(given, loads)
    if given.chart:
        cpu = {name: figures.cpu for name, figures in found.items()}
        given.chart.write_text(chart.bars("The server's CPU for a move, in µs", cpu, PEER), encoding="utf-8")


async def extras(given):
    load = partial(_load, Rest, scripts.drecksau)
    loads = {
        "Drecksau, REST": load,
        "with rate limits on": partial(load, rate_limit="on"),
        "with idempotency keys": partial(_load, RestWithKeys, scripts.drecksau),
        "with two workers": partial(load, cores=(0, 1), workers=2),
    }
    await _by_turns(given, loads)


async def engine(given):
    for game in games().values():
        chance, count, began = random.Random(0), 0, time.process_time()
        while time.process_time() - began < given.seconds * given.turns:
            state, _ = deal(game, scripts.SEATS, str(chance.random()))
            while movers := game.to_move(state):
                state, _ = game.apply(state, movers[0], chance.choice(game.legal_commands(state, movers[0])))
                count += 1
        print(f"{game.id}: {count / (time.process_time() - began):,.0f} moves/s")


async def _store(rig, count):
    async def create(player, share):
        for _ in range(share):
            await player.post("/v1/matches", {"game": "drecksau", "seats": scripts.SEATS, "hotSeat": True})

    async with rig.tables(Rest) as tables:
        await asyncio.gather(*(create(table.players[0], count // len(tables)) for table in tables))


def _compare(what, small, large):
    small, large = small.figures(), large.figures()
    print(
        f"{what}: the server's CPU is {large.cpu / small.cpu:.2f}×, "
        f"and Redis's {large.redis_cpu / small.redis_cpu:.2f}×"
    )


async def many_matches(given):
    with Rig() as few, Rig() as many:
        await _store(few, 1000)
        await _store(many, 100_000)
        async with few.tables(Rest) as these, many.tables(Rest) as those:
            meters = Meter(few), Meter(many)
            for _ in range(2 * given.turns):
                for meter, tables in zip(meters, (these, those), strict=True):
                    await seat(tables, scripts.drecksau)
                    await meter.play(tables)
    _compare("100,000 stored matches against 1,000", *meters)


async def long_logs(given):
    with Rig() as rig:
        async with rig.tables(Rest) as young, rig.tables(Rest) as old:
            meters, count, lots = (Meter(rig), Meter(rig)), 30, 4 * given.turns
            await seat(old, partial(scripts.discards, 1000 + count * lots))
            await Meter(rig).play(old, 1000)
            for _ in range(lots):
                await seat(young, partial(scripts.discards, 6 + count))
                await Meter(rig).play(young, 6)
                for meter, tables in zip(meters, (young, old), strict=True):
                    await meter.play(tables, count)
    _compare("From 1,000 versions on, against from 10", *meters)


async def memory(given):
    for name, way in (("without", Rest), ("with", RestWithKeys)):
        with Rig() as rig:
            async with rig.tables(way) as tables:
                used = []
                for _ in range(21):
                    await seat(tables, partial(scripts.drecksau, 30))
                    await Meter(rig).play(tables)
                    used.append(rig.redis.client.info("memory")["used_memory"])
        each = (used[-1] - used[0]) / (20 * len(tables))
        print(f"A Drecksau match 30 moves in, {name} idempotency keys: {each / 1000:.1f} KB")


async def idle(given):
    with Rig() as rig:
        async with rig.tables(Pushed) as busy:
            alone = await rig.measure(busy, scripts.drecksau, given.seconds)
            before = rig.process.memory_info().rss
            async with rig.tables(Pushed, 10_000 // scripts.SEATS) as tables:
                await seat(tables, partial(scripts.drecksau, 0))
                # Two heartbeats.
                began = cpu_seconds(rig.process.pid)
                await asyncio.sleep(30)
                share = (cpu_seconds(rig.process.pid) - began) / 30
                each = (rig.process.memory_info().rss - before) / 10_000
                beside = await rig.measure(busy, scripts.drecksau, 15)
                # Each of them must still be alive.
                await asyncio.gather(
                    *(socket.ask({"type": "ping"}) for one in tables for socket in one.sockets)
                )
    print(f"10,000 idle subscriptions: {each / 1000:.1f} KB each, and {share:.0%} of a core")
    for name, one in (("alone", alone), ("beside them", beside)):
        print(f"Pushed moves {name}: {one.moves_per_second:,.0f} a second, p99 {one.p99:.1f} ms")


def _metric(rig, name):
    lines = httpx.get(f"{rig.server.url}/metrics", verify=False).text.splitlines()
    return sum(float(line.rpartition(" ")[2]) for line in lines if line.startswith(name))


async def hard_bots(given):
    with Rig(cores=(0, 1)) as rig:
        async with rig.tables(Rest) as tables:
            alone = await rig.measure(tables, scripts.drecksau, 2 * given.seconds)
            host, settings = tables[0].players[0], {"game": "happy-pigs", "seats": 4, "bots": ["HARD"] * 3}
            for _ in range(20):
                await host.ask(f"/v1/matches/{(await host.ask('/v1/matches', settings))['id']}/resign")
            beside = await rig.measure(tables, scripts.drecksau, 2 * given.seconds)
            turns = _metric(rig, 'piggery_lateness_seconds_count{job="bot"}')
    print(f"p99 of a move: {alone.p99:.1f} ms alone, and {beside.p99:.1f} ms beside 20 matches of HARD bots")
    print(f"The bots played {turns:.0f} turns meanwhile")


async def clocks(given):
    with Rig() as rig, doors.Rest(rig.server.url) as door:
        ada, matches, late = Client(door).sign_up(), [], []
        for _ in range(50):
            matches.append(ada.createMatch(game="drecksau", seats=2, hotSeat=True, turnSeconds=1))
            await asyncio.sleep(0.037)
        for match in matches:
            event = ada.updates(matchId=match["id"], after=1, wait=30)["events"][0]
            late.append(datetime.fromisoformat(event["at"]) - datetime.fromisoformat(match["deadline"]))
    print(f"The latest of 50 clocks on an idle service: {max(late).total_seconds():.2f} s late")


MEASURES = {
    measure.__name__: measure
    for measure in (moves, extras, engine, many_matches, long_logs, memory, idle, hard_bots, clocks)
}
