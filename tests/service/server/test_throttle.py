"""The throttle by itself, between a real socket and a protocol that the test controls."""

import asyncio
import socket
from contextlib import asynccontextmanager
from itertools import count
from unittest.mock import Mock

import uvloop

from piggery_service.server import throttle


@asynccontextmanager
async def connected():
    """The protocol behind the throttle, and the client's socket."""
    ours, theirs = socket.socketpair()
    protocol = Mock(asyncio.Protocol)
    with theirs:
        theirs.setblocking(False)
        transport, _ = await asyncio.get_running_loop().connect_accepted_socket(
            lambda: throttle.Throttle(lambda: protocol), ours
        )
        try:
            yield protocol, theirs
        finally:
            transport.abort()
            await asyncio.sleep(0)


def test_a_stall_of_the_process_is_not_held_against_the_client_that_was_being_read(monkeypatch):
    monkeypatch.setattr(throttle, "time", Mock(perf_counter=count(step=3600).__next__))

    async def run():
        async with connected() as (protocol, client), asyncio.timeout(30):
            received = asyncio.Queue()
            protocol.data_received = received.put_nowait
            for message in b"first", b"second":
                client.send(message)
                assert await received.get() == message

    uvloop.run(run())
