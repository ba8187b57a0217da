"""What open streams cost: a crowd of spectators, idle subscriptions, and a player's own stream."""

import asyncio
import time
from contextlib import AsyncExitStack
from functools import partial
from statistics import median

import psutil

from tests.benchmarks import scripts
from tests.benchmarks.load import Rig, cpu_seconds, ratio, seat
from tests.benchmarks.releases import CHECKOUT, RELEASE, programs
from tests.benchmarks.tables import Pushed, Rest, subscribe
from tests.benchmarks.wire import Events, Http, Socket, cursor_in

SPECTATORS = 1000
MOVES_IN_A_TURN = 5


class _Crowd:
    """The spectators of one public match."""

    def __init__(self, rig, table, tokens):
        self._rig, self._table, self._tokens = rig, table, tokens
        self._clients, self._version, self._missing = [], 0, 0

    async def watch(self, follow, replica):
        """Start a new match, and follow it on this replica. Its moves go to replica 0."""
        await self._table.sit(scripts.Script({"game": "drecksau", "seats": 4, "visibility": "PUBLIC"}, []))
        port = self._rig.servers[replica].port
        self._clients = [await follow(port, token, self._table) for token in self._tokens]
        for client in self._clients:
            client.hear = self._hear
        # The first move warms up the server's caches.
        await self._move()

    def leave(self):
        for client in self._clients:
            client.close()

    async def turn(self):
        """The median ms of CPU for a move, and the median ms until the last spectator has it."""
        runs = [await self._move() for _ in range(MOVES_IN_A_TURN)]
        return [median(figures) for figures in zip(*runs, strict=True)]

    async def _move(self):
        table, pids = self._table, [server.process.pid for server in self._rig.servers]
        table.moves = [await _a_discard(table)]
        self._version, self._missing, self._done = table.version + 1, SPECTATORS, asyncio.Future()
        cpu, began = cpu_seconds(*pids), time.perf_counter()
        await table.play([], 1)
        await asyncio.wait_for(self._done, 30)
        return 1e3 * (cpu_seconds(*pids) - cpu), 1e3 * (time.perf_counter() - began)

    def _hear(self, message):
        if cursor_in(message) == self._version:
            self._missing -= 1
            if not self._missing:
                self._done.set_result(None)


async def _by_socket(port, token, table):
    socket = await Socket.open(port, token)
    await socket.ask(subscribe(table.id, table.game))
    return socket


def _by_events(port, token, table):
    return Events.open(port, token, f"/v1/matches/{table.id}/stream")


async def spectators(given):
    async with AsyncExitStack() as stack:
        crowds = {}
        for release, program in programs(given).items():
            rig = stack.enter_context(Rig(replicas=2, program=program))
            (table,) = await stack.enter_async_context(rig.tables(Rest, 1))
            tokens = [await _sign_up(table.players[0]) for _ in range(SPECTATORS)]
            crowds[release] = _Crowd(rig, table, tokens)
        print(f"| A move to 1,000 spectators | Server ms | Against {RELEASE} | All have it in, ms |")
        print("|---|--:|--:|--:|")
        for name, follow, replica in (
            ("by subscription", _by_socket, 0),
            ("by subscription on another replica", _by_socket, 1),
            ("by server-sent events", _by_events, 0),
        ):
            for crowd in crowds.values():
                await crowd.watch(follow, replica)
            turns = [{one: await crowd.turn() for one, crowd in crowds.items()} for _ in range(given.turns)]
            for crowd in crowds.values():
                crowd.leave()
            cpu, wall = zip(*(turn[CHECKOUT] for turn in turns), strict=True)
            against = "" if given.alone else ratio(cpu, [turn[RELEASE][0] for turn in turns])
            print(f"| {name} | {median(cpu):.1f} | {against} | {median(wall):.1f} |", flush=True)


async def _a_discard(table):
    """A public match takes no seed, so its moves can't be worked out beforehand."""
    query = {"query": f'{{ match(id: "{table.id}") {{ turn legalCommands {{ code }} }} }}'}
    for number, player in enumerate(table.players):
        match = (await player.ask("/graphql", query))["data"]["match"]
        for command in match["legalCommands"]:
            if command["code"].startswith("DISCARD"):
                return number, command["code"], match["turn"]
    raise AssertionError("nobody can discard")


async def _sign_up(http):
    return (await http.ask("/v1/players", {"name": "Spectator"}))["token"]


async def idle(given):
    """Each program is measured once, since memory does not drift as the machine's speed does."""
    heading = f"{given.subscriptions:,} idle subscriptions"
    print(f"| {heading} | KB each | Share of a core | Pushed moves/s, alone and beside them | Their p99 ms |")
    print("|---|--:|--:|--:|--:|")
    for release, program in programs(given).items():
        with Rig(program=program) as rig:
            each, share, alone, beside = await _idle(rig, given.subscriptions, given.seconds)
        print(
            f"| {release} | {each / 1000:.1f} | {share:.0%} "
            f"| {alone.moves_per_second:,.0f} and {beside.moves_per_second:,.0f} "
            f"| {alone.p99:.0f} and {beside.p99:.0f} |",
            flush=True,
        )


async def _idle(rig, count, seconds):
    async with rig.tables(Pushed) as busy:
        alone = await rig.measure(busy, scripts.drecksau, seconds)
        before = rig.process.memory_info().rss
        async with rig.tables(Pushed, count // scripts.SEATS) as tables:
            await seat(tables, partial(scripts.drecksau, 0))
            # This is one heartbeat, in which each stream is checked once.
            began = cpu_seconds(rig.process.pid)
            await asyncio.sleep(15)
            share = (cpu_seconds(rig.process.pid) - began) / 15
            each = (rig.process.memory_info().rss - before) / count
            beside = await rig.measure(busy, scripts.drecksau, seconds)
            # Each of them must still be alive.
            await asyncio.gather(*(socket.ask({"type": "ping"}) for one in tables for socket in one.sockets))
    return each, share, alone, beside


async def _player_with_matches(port, count, settings):
    http = await Http.open(port)
    http.token = await _sign_up(http)
    for _ in range(count):
        await http.post("/v1/matches", settings | {"hotSeat": True})
    http.close()
    return http.token


async def player_streams(given):
    """The matches are made on one replica, so that the other must read them all."""
    with Rig(replicas=2) as rig:
        maker, reader = rig.servers
        follow = partial(Events.open, reader.port, path="/v1/players/me/stream")
        for name, script in (("Drecksau", scripts.drecksau), ("Happy Pigs", scripts.happy_pigs)):
            costs, settings = [], script().settings
            for _ in range(given.turns):
                token = await _player_with_matches(maker.port, 200, settings | {"seed": None})
                began = cpu_seconds(reader.process.pid)
                stream = await follow(token)
                # It checks each match once more when Redis confirms the subscriptions.
                await asyncio.sleep(0.2)
                costs.append(1e3 * (cpu_seconds(reader.process.pid) - began))
                stream.close()
            print(f"Opening a player's stream over 200 matches of {name}: {median(costs):.0f} ms of CPU")
        # The first lot fills the worker's caches, which have fixed sizes. The second is measured.
        streams, used, settings = [], [], {"game": "drecksau", "seats": scripts.SEATS}
        for _ in range(2):
            tokens = await asyncio.gather(
                *(_player_with_matches(maker.port, 20, settings) for _ in range(250))
            )
            streams += [await follow(token) for token in tokens]
            await asyncio.sleep(1)
            used.append(psutil.Process(reader.process.pid).memory_info().rss)
        for stream in streams:
            stream.close()
    print(f"A player's idle stream over 20 matches: {(used[1] - used[0]) / 250 / 1000:.0f} KB")
