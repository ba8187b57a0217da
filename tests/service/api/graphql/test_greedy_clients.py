"""A client that sends much and reads nothing must not take every thread, or make the server hold much."""

import asyncio
import json
import threading
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from graphql import get_introspection_query

from piggery_service.api.graphql import schema
from piggery_service.api.graphql.extra_work import ExtraWork
from piggery_service.api.graphql.sockets import MOST_UNSENT_BYTES
from piggery_service.api.graphql.view import GraphQLView
from piggery_service.common.clock import Clock
from piggery_service.common.settings import Settings
from piggery_service.players.caller import Caller


async def nothing(*_):
    pass


# This stands in for the dispatcher and for the rate limits. It admits everybody.
SERVICE = SimpleNamespace(authenticate=nothing, request=nothing, socket=nullcontext)
SERVICE.authenticator = SERVICE


class UnreadSocket:
    """A client that sends one message over and over, and reads nothing after the acknowledgement."""

    def __init__(self, view, message, times, protocol="graphql-transport-ws"):
        self.script = [message | {"id": str(n)} for n in range(times)] + [{"type": "connection_init"}]
        self.unsent, self.close_code, self.closed = [], None, asyncio.Event()
        self.connected = False
        scope = {"type": "websocket", "headers": [], "subprotocols": [protocol]}
        self.task = asyncio.create_task(view(scope, self.receive, self.send))

    async def receive(self):
        if not self.connected:
            self.connected = True
            return {"type": "websocket.connect"}
        message = self.script.pop() if self.script else await asyncio.Event().wait()
        return {"type": "websocket.receive", "text": json.dumps(message)}

    async def send(self, event):
        if event["type"] == "websocket.close":
            self.close_code = event["code"]
            self.closed.set()
        elif event["type"] == "websocket.send" and "connection_ack" not in event["text"]:
            self.unsent.append(len(event["text"]))
            try:
                await asyncio.Event().wait()
            finally:
                self.unsent.remove(len(event["text"]))


@pytest.fixture
def view():
    return GraphQLView(SERVICE, SERVICE, Settings(), Clock())


def test_no_further_ping_is_read_while_a_pong_waits(view):
    async def held():
        client = UnreadSocket(view, {"type": "ping"}, 100)
        for _ in range(200):
            await asyncio.sleep(0)
        return len(client.script), len(client.unsent)

    assert asyncio.run(held()) == (99, 1)


@pytest.mark.parametrize(
    ("protocol", "start"), [("graphql-transport-ws", "subscribe"), ("graphql-ws", "start")]
)
def test_unread_answers_close_sockets_and_are_bounded_over_all_of_a_callers(view, protocol, start):
    message = {"type": start, "payload": {"query": get_introspection_query()}}

    async def held():
        clients, most = [UnreadSocket(view, message, 150, protocol) for _ in range(4)], 0
        async with asyncio.timeout(30):
            while not all(client.closed.is_set() for client in clients):
                most = max(most, sum(sum(client.unsent) for client in clients))
                await asyncio.sleep(0)
        return most, {client.close_code for client in clients}, [client.unsent for client in clients]

    most, codes, left = asyncio.run(held())
    assert MOST_UNSENT_BYTES / 2 < most < MOST_UNSENT_BYTES * 1.5
    assert (codes, left) == ({1013}, [[]] * 4)


def test_a_caller_who_abandons_work_still_leaves_a_thread_for_others():
    extra_work, release = ExtraWork(SERVICE, SERVICE, Settings(), Clock()), threading.Event()

    async def served():
        for large in (True, False) * 5:
            task = asyncio.create_task(
                extra_work.in_thread(Caller(None, "en", "greedy"), release.wait, large)
            )
            await asyncio.sleep(0)
            task.cancel()
        try:
            return await asyncio.wait_for(
                extra_work.in_thread(Caller(None, "en", "other"), lambda: "done"), 10
            )
        finally:
            release.set()
            await asyncio.sleep(0)

    assert asyncio.run(served()) == "done"


def test_the_cache_of_documents_is_bounded_by_their_size():
    caches = schema.Caches()
    context = SimpleNamespace(extra_work=ExtraWork(SERVICE, SERVICE, Settings(), Clock()))
    context.caller = Caller(None, "en", "")

    async def read(number):
        return await caches.document(context, f"{{ __typename }} #{number}".ljust(60_000), None)

    async def is_kept_after(others):
        first = await read(0)
        for number in range(others):
            await read(number + 1)
        return await read(0) is first

    assert (asyncio.run(is_kept_after(3)), asyncio.run(is_kept_after(20))) == (True, False)
