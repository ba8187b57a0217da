"""What a move costs, for each way of sending it. The loads take turns, since a machine's speed drifts."""

import asyncio
import sys
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from statistics import median

from tests.benchmarks import chart, peer, scripts, tables
from tests.benchmarks.load import Figures, Rig, ratio
from tests.benchmarks.releases import CHECKOUT, RELEASE, programs

PEER = "boardgame.io, pushed to four"
WAYS = {
    "REST": tables.Rest,
    "GraphQL": tables.GraphQL,
    "generated GraphQL": tables.GeneratedGraphQL,
    "pushed to four": tables.Pushed,
    "pushed across replicas": tables.PushedAcross,
}


async def _load(rig, way, script, seconds):
    async with rig.tables(way) as opened:
        return await rig.measure(opened, script, seconds)


async def _by_turns(given, loads, bases):
    """Print each load's medians. Each of `bases` is a column of ratios, and maps a load to its base."""
    runs = defaultdict(list)
    for _ in range(given.turns):
        for name, load in loads.items():
            runs[name].append(await load(given.seconds))
    found = {name: Figures(*map(median, zip(*some, strict=True))) for name, some in runs.items()}
    cpu = {name: [one.cpu for one in some] for name, some in runs.items()}
    headings = [
        "Server µs",
        *(f"Against {title}" for title in bases),
        "Redis µs",
        "Moves/s",
        "p50 ms",
        "p99 ms",
    ]
    print(f"| Load | {' | '.join(headings)} |\n|---{'|--:' * len(headings)}|")
    for name, one in found.items():
        ratios = [ratio(cpu[name], cpu[base[name]]) if name in base else "" for base in bases.values()]
        print(
            f"| {name} | {' | '.join([f'{one.cpu:,.0f}', *ratios])} | {one.redis_cpu:.0f} "
            f"| {one.moves_per_second:,.0f} | {one.p50:.1f} | {one.p99:.1f} |"
        )
    return found


async def moves(given):
    """A move of Drecksau, beside the last release and the peer."""
    loads, bases = {}, {}
    if not given.alone:
        bases[RELEASE] = {name: f"{name}, {RELEASE}" for name in WAYS}
    if given.peer:
        loads[PEER] = partial(asyncio.to_thread, peer.measure, given.peer)
        bases["the peer"] = dict.fromkeys(WAYS, PEER)
    with ExitStack() as stack:
        rigs = {
            release: stack.enter_context(Rig(replicas=2, program=program))
            for release, program in programs(given).items()
        }
        for name, way in WAYS.items():
            for release, rig in rigs.items():
                row = name if release == CHECKOUT else f"{name}, {release}"
                loads[row] = partial(_load, rig, way, scripts.drecksau)
        found = await _by_turns(given, loads, bases)
    if given.chart:
        cpu = {name: found[name].cpu for name in (PEER, *WAYS) if name in found}
        title = "The server's CPU for a Drecksau move, in µs"
        given.chart.write_text(chart.bars(title, cpu, PEER), encoding="utf-8")


async def happy_pigs(given):
    with Rig(replicas=2) as rig:
        loads = {
            f"{game}, {name}": partial(_load, rig, way, script)
            for name, way in WAYS.items()
            for game, script in (("Drecksau", scripts.drecksau), ("Happy Pigs", scripts.happy_pigs))
        }
        bases = {f"Happy Pigs, {name}": f"Drecksau, {name}" for name in WAYS}
        await _by_turns(given, loads, {"Drecksau": bases})


async def extras(given):
    with Rig() as plain, Rig(rate_limit="on", sign_ups_per_minute=100_000) as limited:
        loads = {
            "REST": partial(_load, plain, tables.Rest, scripts.drecksau),
            "with rate limits on": partial(_load, limited, tables.Rest, scripts.drecksau),
            "with idempotency keys": partial(_load, plain, tables.RestWithKeys, scripts.drecksau),
            "two queries": partial(_load, plain, tables.TwoQueries, scripts.drecksau),
            "as one query": partial(_load, plain, tables.TwoFields, scripts.drecksau),
        }
        bases = {
            "with rate limits on": "REST",
            "with idempotency keys": "REST",
            "as one query": "two queries",
        }
        await _by_turns(given, loads, {"the plain load": bases})


async def pythons(given):
    """A pushed move on other Pythons. Each of `--pythons` must have this project installed."""
    with ExitStack() as stack:
        rigs = {
            python: stack.enter_context(Rig(program=[python, "-m", "piggery_service"]))
            for python in (sys.executable, *given.pythons)
        }
        loads = {python: partial(_load, rig, tables.Pushed, scripts.drecksau) for python, rig in rigs.items()}
        await _by_turns(given, loads, {"this Python": dict.fromkeys(given.pythons, sys.executable)})
