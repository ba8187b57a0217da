"""Four players at a table, and the three ways in which they send their moves."""

import asyncio
import itertools
import time
from functools import cache, partial

from piggery_engine.registry import games
from tests.benchmarks.scripts import SEATS
from tests.benchmarks.wire import Http, Socket
from tests.harness.doors import everything, schema

_keys = itertools.count()


@cache
def selection(game):
    key = games()[game].key
    state = key + everything(schema().type_map["GameState"].fields[key].type)
    return (
        f"{{ cursor events {{ type text }} match {{ toMove legalCommands {{ code }} state {{ {state} }} }} }}"
    )


@cache
def _mutation(selected):
    return (
        "mutation($id: ID!, $code: String!, $turn: Int) "
        f"{{ play(matchId: $id, commands: [{{code: $code}}], expectedTurn: $turn) {selected} }}"
    )


class Rest:
    """Each player has a token and a connection of their own."""

    headers = staticmethod(str)

    @classmethod
    async def open(cls, port):
        table = cls()
        table.port, table.players = port, [await Http.open(port) for _ in range(SEATS)]
        for player in table.players:
            player.token = (await player.ask("/v1/players", {"name": f"Farmer {next(_keys)}"}))["token"]
        return table

    def close(self):
        for player in self.players:
            player.close()

    async def sit(self, script):
        match = await self.players[0].ask("/v1/matches", script.settings)
        for player in self.players[1:]:
            await player.ask(f"/v1/invites/{match['inviteCode']}/join")
        self.id, self.game, self.version, self.moves = match["id"], match["game"], SEATS, iter(script.moves)

    async def play(self, latencies, count=None):
        for seat, code, turn in itertools.islice(self.moves, count):
            self.version += 1
            latencies.append(await self._move(seat, code, turn))

    async def _move(self, seat, code, turn):
        began = time.perf_counter()
        self._check(await self._send(self.players[seat], code, turn))
        return time.perf_counter() - began

    def _send(self, player, code, turn):
        body = {"commands": [{"code": code}], "expectedTurn": turn}
        return player.post(f"/v1/matches/{self.id}/commands", body, self.headers())

    def _check(self, update):
        assert b'"cursor":%d,' % self.version in update, update


class RestWithKeys(Rest):
    def headers(self):
        return f"Idempotency-Key: {next(_keys):036}\r\n"


class GraphQL(Rest):
    def _send(self, player, code, turn):
        variables = {"id": self.id, "code": code, "turn": turn}
        return player.post("/graphql", {"query": _mutation(selection(self.game)), "variables": variables})


class Pushed(Rest):
    """A move goes out once all four have had the last. Its latency is that of the mover's own push."""

    @classmethod
    async def open(cls, port):
        table = await super().open(port)
        Rest.close(table)
        table.sockets = [await Socket.open(port, player.token) for player in table.players]
        return table

    def close(self):
        for socket in self.sockets:
            socket.close()

    async def sit(self, script):
        self.players = [await Http.open(self.port, player.token) for player in self.players]
        await super().sit(script)
        super().close()
        query = f"subscription($id: ID!) {{ matchUpdates(matchId: $id) {selection(self.game)} }}"
        payload = {"query": query, "variables": {"id": self.id}}
        for seat, socket in enumerate(self.sockets):
            socket.say({"type": "complete", "id": "follow"})
            self._check(await socket.ask({"type": "subscribe", "id": "follow", "payload": payload}))
            socket.hear = partial(self._hear, seat)

    async def _move(self, seat, code, turn):
        self._heard, self._done = [], asyncio.Future()
        payload = {"query": _mutation("{ cursor }"), "variables": {"id": self.id, "code": code, "turn": turn}}
        began = time.perf_counter()
        self.sockets[seat].say({"type": "subscribe", "id": "move", "payload": payload})
        await self._done
        pushes = {who: (at, message) for who, at, message in self._heard if b"matchUpdates" in message}
        assert len(pushes) == SEATS, self._heard
        for _, message in pushes.values():
            self._check(message)
        return pushes[seat][0] - began

    def _hear(self, seat, message):
        self._heard.append((seat, time.perf_counter(), message))
        # The pushes, the mutation's answer and its `complete`.
        if len(self._heard) == SEATS + 2 or b'"errors"' in message:
            self._done.set_result(None)
