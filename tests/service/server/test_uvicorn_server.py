"""What one connection may cost. The server runs in this process, with a small application of its own."""

import json
import re
import socket
import threading
from contextlib import contextmanager, suppress
from http.client import HTTPResponse
from select import select

import pytest

from piggery_service.common.settings import Settings
from piggery_service.server import http_protocol, uvicorn_server
from piggery_service.server.uvicorn_server import Server
from tests.harness.processes import eventually

GET = b"GET / HTTP/1.1\r\n\r\n"
STREAM = b"GET /stream HTTP/1.1\r\n\r\n"
UPGRADE = (
    b"GET / HTTP/1.1\r\nHost: farm\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
TEXT, FIRST_FRAGMENT, FRAGMENT, LAST_FRAGMENT, PING, PONG = 0x81, 0x01, 0x00, 0x80, 0x89, 0x8A


def frame(kind, data=b""):
    return bytes([kind, 0x80 | len(data), 0, 0, 0, 0]) + data


async def app(scope, receive, send):
    """It echoes messages, and answers a request once it has the body. `/stream` never ends its answer."""
    if scope["type"] == "lifespan":
        for _ in range(2):
            await send({"type": f"{(await receive())['type']}.complete"})
    elif scope["type"] == "websocket":
        await receive()
        await send({"type": "websocket.accept"})
        while "text" in (message := await receive()):
            await send({"type": "websocket.send", "text": message["text"]})
    else:
        while scope["path"] != "/early" and (await receive()).get("more_body"):
            pass
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": bytes(200), "more_body": True})
        if scope["path"] == "/stream":
            await receive()
        await send({"type": "http.response.body"})


@contextmanager
def running():
    server = Server(app, Settings(), lambda: None)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        # Small buffers fill soon. Accepted connections inherit them.
        for buffer in (socket.SO_RCVBUF, socket.SO_SNDBUF):
            listener.setsockopt(socket.SOL_SOCKET, buffer, 65536)
        server.address, server.state = listener.getsockname(), server.uvicorn.server_state
        thread = threading.Thread(target=server.run, args=(listener,))
        thread.start()
        eventually(lambda: server.uvicorn.started)
        try:
            yield server
        finally:
            server.stop()
            thread.join()


@pytest.fixture(scope="module")
def server():
    with running() as server:
        yield server


@pytest.fixture
def connect(server, stack):
    def connect(first=b""):
        client = stack.enter_context(socket.socket())
        for buffer in (socket.SO_RCVBUF, socket.SO_SNDBUF):
            client.setsockopt(socket.SOL_SOCKET, buffer, 65536)
        client.settimeout(30)
        client.connect(server.address)
        client.sendall(first)
        if first == UPGRADE:
            assert client.recv(1000).startswith(b"HTTP/1.1 101")
        return client

    yield connect
    stack.close()
    eventually(lambda: not server.state.connections and not server.state.tasks)


@pytest.fixture
def impatient(monkeypatch, server):
    monkeypatch.setattr(http_protocol, "REQUEST_SECONDS", 0.2)


def statuses_until_closed(client):
    with client.makefile("rb") as answers:
        return [int(status) for status in re.findall(rb"HTTP/1.1 (\d+)", answers.read())]


def read_some(client):
    data = client.recv(1 << 20)
    assert data, "closed"
    return data


def read_until(client, ending):
    data = b""
    while not data.endswith(ending):
        data += read_some(client)
    return data


@pytest.mark.parametrize(
    ("first", "unit", "answer"),
    [
        (UPGRADE, frame(PING, b"x" * 100), b"\x8a\x64"),
        (UPGRADE, frame(TEXT, b"x" * 100), b"\x81\x64"),
        (b"", b"GET / HTTP/1.1\r\nCookie: %b\r\n\r\n" % (b"x" * 200), b"HTTP/1.1 200"),
    ],
    ids=["pings", "messages", "pipelined requests"],
)
def test_a_client_that_does_not_read_is_not_read_and_loses_nothing(connect, first, unit, answer):
    client, flood, sent = connect(first), memoryview(unit * (3_000_000 // len(unit))), 0
    client.settimeout(0.5)
    with pytest.raises(TimeoutError):
        while sent < len(flood):
            sent += client.send(flood[sent:])
    client.settimeout(30)
    answers = b""
    while answers.count(answer) < sent // len(unit):
        answers += read_some(client)


def test_few_requests_are_queued_behind_a_stream(server, connect):
    read_until(connect(STREAM + GET * 3000), b"\0\r\n")
    (connection,) = server.state.connections
    assert 0 < len(connection.pipeline) < 300
    # A connection that isn't being read is only found to be gone by a heartbeat, which this stream lacks.
    connection.loop.call_soon_threadsafe(connection.transport.abort)


def test_a_stream_with_a_request_behind_it_learns_that_its_client_is_gone(server, connect):
    client = connect(STREAM + GET)
    read_until(client, b"\0\r\n")
    client.close()
    eventually(lambda: not server.state.tasks)


def test_a_flood_is_parsed_in_turns_with_other_clients(connect):
    flooder, other = connect(UPGRADE), connect(UPGRADE)
    flooder.sendall(frame(PONG) * 10_000 + frame(PING, b"last"))
    other.sendall(frame(TEXT, b"pig"))
    read_until(other, b"pig")
    assert not select([flooder], [], [], 0)[0]
    read_until(flooder, b"last")


def test_a_message_may_have_many_fragments_but_not_any_number(connect):
    client = connect(UPGRADE)
    client.sendall(frame(FIRST_FRAGMENT, b"pi") + frame(FRAGMENT) * 2000 + frame(LAST_FRAGMENT, b"g"))
    assert read_until(client, b"g") == b"\x81\x03pig"
    client.sendall(frame(FIRST_FRAGMENT) + frame(FRAGMENT) * 5000)
    with suppress(ConnectionResetError):
        assert client.recv(1) == b""


def test_a_client_that_does_not_read_cannot_hold_up_a_shutdown(monkeypatch, caplog):
    monkeypatch.setattr(uvicorn_server, "GRACE_SECONDS", 0.1)
    with socket.socket() as client, running() as server:
        client.connect(server.address)
        client.sendall(STREAM)
        read_until(client, b"\0\r\n")
    assert not server.state.connections
    assert not caplog.records


def test_a_socket_may_have_long_headers(connect):
    client = connect(UPGRADE.replace(b"Host", b"Cookie: %b\r\nHost" % (b"x" * 6000)))
    assert client.recv(1000).startswith(b"HTTP/1.1 101")


@pytest.mark.parametrize("behind", [UPGRADE, b"oink\r\n\r\n"])
def test_a_refusal_never_takes_the_place_of_an_earlier_requests_answer(connect, behind):
    assert statuses_until_closed(connect(GET + behind)) == [200]


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"oink\r\n\r\n", 400),
        (b"GET /\xff HTTP/1.1\r\n\r\n", 400),
        (b"CONNECT farm:80 HTTP/1.1\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\nCookie: ".ljust(100_000, b"x"), 400),
        (b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\noink", 400),
        (UPGRADE.replace(b"Version: 13", b"Version: 1"), 400),
        (UPGRADE.replace(b"GET", b"PUT"), 400),
        (UPGRADE.replace(b"Host", b"Cookie: %b\r\nHost" % (b"x" * 9000)), 400),
        (b"GET / HTT", 408),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_what_never_reaches_the_application_gets_a_problem_too(impatient, connect, sent, status):
    with HTTPResponse(connect(sent)) as answer:
        answer.begin()
        assert (answer.status, answer.headers["content-type"]) == (status, "application/problem+json")
        assert json.load(answer)["status"] == status
        assert answer.headers["x-request-id"]


@pytest.mark.parametrize(
    ("sent", "statuses"),
    [
        (b"", []),
        (b"\r\n", []),
        (b"GET / HTT", [408]),
        (GET + b"GET / HTT", [200, 408]),
        (b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{", [408]),
        (b"POST /early HTTP/1.1\r\nContent-Length: 9\r\n\r\n{", [200]),
    ],
)
def test_a_request_that_never_arrives_is_timed_out(impatient, connect, sent, statuses):
    assert statuses_until_closed(connect(sent)) == statuses


def test_sending_it_slowly_wins_no_time(impatient, connect):
    client = connect(b"GET /")
    client.settimeout(0.02)
    for _ in range(1000):
        with suppress(TimeoutError):
            assert client.recv(1000).startswith(b"HTTP/1.1 408")
            return
        client.sendall(b"a")
    pytest.fail("still open")


def test_empty_lines_do_not_keep_an_idle_connection_open(monkeypatch, server, connect):
    monkeypatch.setattr(server.uvicorn.config, "timeout_keep_alive", 0.3)
    client = connect(GET)
    read_until(client, b"0\r\n\r\n")
    client.sendall(b"\r\n")
    with suppress(ConnectionResetError):
        assert client.recv(1) == b""


def test_the_keep_alive_timeout_spares_a_reused_connection(monkeypatch, server, connect):
    monkeypatch.setattr(server.uvicorn.config, "timeout_keep_alive", 0.3)
    reused = []
    for request in (STREAM, UPGRADE):
        read_until(client := connect(GET), b"0\r\n\r\n")
        client.sendall(request)
        reused.append(read_some(client)[:12])
    assert statuses_until_closed(connect(GET)) == [200]
    assert (reused, len(server.state.connections)) == ([b"HTTP/1.1 200", b"HTTP/1.1 101"], 2)


def test_streams_sockets_and_idle_connections_outlive_that_timeout(server, connect, impatient):
    websocket, idle, stream = connect(UPGRADE), connect(GET), connect(STREAM)
    read_until(idle, b"0\r\n\r\n")
    read_until(stream, b"\0\r\n")
    assert statuses_until_closed(connect()) == []
    websocket.sendall(frame(TEXT, b"pig"))
    read_until(websocket, b"pig")
    assert len(server.state.connections) == 3
