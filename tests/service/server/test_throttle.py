"""The throttle by itself, between a real socket and a protocol that the test controls."""

import asyncio
import socket
from contextlib import asynccontextmanager
from itertools import count
from unittest.mock import Mock

import pytest
import uvloop

from piggery_service.server import throttle


@asynccontextmanager
async def connected():
    """The throttle, the protocol behind it, and the client's socket."""
    ours, theirs = socket.socketpair()
    protocol = Mock(asyncio.Protocol)
    with theirs:
        theirs.setblocking(False)
        transport, made = await asyncio.get_running_loop().connect_accepted_socket(
            lambda: throttle.Throttle(lambda: protocol), ours
        )
        try:
            yield made, protocol, theirs
        finally:
            transport.abort()
            await asyncio.sleep(0)


@pytest.mark.parametrize("ending", [None, "close", "abort", "eof_received"])
def test_the_writes_of_one_turn_go_out_together_however_the_turn_ends(ending):
    async def run():
        async with connected() as (made, _, client):
            made.write(b"head ")
            made.write(b"body")
            with pytest.raises(BlockingIOError):
                client.recv(100)
            if ending:
                getattr(made, ending)()
                return client.recv(100)
            return await asyncio.get_running_loop().sock_recv(client, 100)

    assert uvloop.run(run()) == b"head body"


def test_a_client_that_does_not_read_stops_the_writer_within_the_same_turn():
    async def run():
        async with connected() as (made, protocol, _):
            for _ in range(1000):
                made.write(bytes(10_000))
            protocol.pause_writing.assert_called_once()

    uvloop.run(run())


def test_a_stall_of_the_process_is_not_held_against_the_client_that_was_being_read(monkeypatch):
    monkeypatch.setattr(throttle, "time", Mock(perf_counter=count(step=3600).__next__))

    async def run():
        async with connected() as (_, protocol, client), asyncio.timeout(30):
            received = asyncio.Queue()
            protocol.data_received = received.put_nowait
            for message in b"first", b"second":
                client.send(message)
                assert await received.get() == message

    uvloop.run(run())
