"""Four players at a table, and the ways in which they send their moves."""

import asyncio
import itertools
import time
from functools import cache, partial

from piggery_engine.registry import games
from tests.benchmarks.scripts import SEATS
from tests.benchmarks.wire import Http, Socket, cursor_in
from tests.harness.transports import everything, schema

_keys = itertools.count()


@cache
def _match_fields(game):
    key = games()[game].key
    state = key + everything(schema().type_map["GameState"].fields[key].type)
    return f"{{ toMove legalCommands {{ code }} state {{ {state} }} }}"


@cache
def selection(game):
    return f"{{ cursor events {{ type text }} match {_match_fields(game)} }}"


@cache
def _generated_mutation(game):
    """It selects what the plain one does, in the way that generated clients write."""
    commands = schema().mutation_type.fields["play"].args["commands"].type
    return (
        f"mutation Play($id: ID!, $commands: {commands}, $turn: Int, $full: Boolean!, $quiet: Boolean!) "
        "{ __typename play(matchId: $id, commands: $commands, expectedTurn: $turn) { ...News } } "
        "fragment News on Update "
        "{ cursor events @skip(if: $quiet) { type text } match @include(if: $full) { ...Board } } "
        f"fragment Board on Match {_match_fields(game)}"
    )


def subscribe(match_id, game):
    query = f"subscription($id: ID!) {{ matchUpdates(matchId: $id) {selection(game)} }}"
    return {"type": "subscribe", "id": "follow", "payload": {"query": query, "variables": {"id": match_id}}}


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
    async def open(cls, port, *_):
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
        assert cursor_in(update) == self.version, update


class RestWithKeys(Rest):
    def headers(self):
        return f"Idempotency-Key: {next(_keys):036}\r\n"


class GraphQL(Rest):
    def _send(self, player, code, turn):
        variables = {"id": self.id, "code": code, "turn": turn}
        return player.post("/graphql", {"query": _mutation(selection(self.game)), "variables": variables})


class GeneratedGraphQL(Rest):
    def _send(self, player, code, turn):
        variables = {"id": self.id, "commands": [{"code": code}], "turn": turn, "full": True, "quiet": False}
        request = {"operationName": "Play", "query": _generated_mutation(self.game), "variables": variables}
        return player.post("/graphql", request)


class TwoFields(Rest):
    """In place of each move, its player reads the match and their own name, in one query."""

    def _queries(self, match, me):
        return [f"query($id: ID!) {{ {match} {me} }}"]

    async def _move(self, seat, code, turn):
        began = time.perf_counter()
        for query in self._queries(f"match(id: $id) {_match_fields(self.game)}", "me { id name }"):
            answer = await self.players[seat].post("/graphql", {"query": query, "variables": {"id": self.id}})
            assert b'"errors"' not in answer, answer
        return time.perf_counter() - began


class TwoQueries(TwoFields):
    def _queries(self, match, me):
        return [f"query($id: ID!) {{ {match} }}", f"{{ {me} }}"]


class Pushed(Rest):
    """A move goes out once all four have had the last. Its latency is that of the mover's own push."""

    @classmethod
    async def open(cls, port, *_):
        table = await super().open(port)
        Rest.close(table)
        table.sockets = table.senders = [await Socket.open(port, player.token) for player in table.players]
        return table

    def close(self):
        for socket in {*self.sockets, *self.senders}:
            socket.close()

    async def sit(self, script):
        self.players = [await Http.open(self.port, player.token) for player in self.players]
        await super().sit(script)
        super().close()
        for seat, socket in enumerate(self.sockets):
            socket.say({"type": "complete", "id": "follow"})
            self._check(await socket.ask(subscribe(self.id, self.game)))
            socket.hear = self.senders[seat].hear = partial(self._hear, seat)

    async def _move(self, seat, code, turn):
        self._heard, self._done = [], asyncio.Future()
        payload = {"query": _mutation("{ cursor }"), "variables": {"id": self.id, "code": code, "turn": turn}}
        began = time.perf_counter()
        self.senders[seat].say({"type": "subscribe", "id": "move", "payload": payload})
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


class PushedAcross(Pushed):
    """The moves go to one replica, and all four subscriptions are on another."""

    @classmethod
    async def open(cls, port, other_port):
        table = await super().open(port)
        table.sockets = [await Socket.open(other_port, player.token) for player in table.players]
        return table
