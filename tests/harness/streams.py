"""Following a match by server-sent events, by subscription, or by long polls."""

import json
from contextlib import ExitStack, contextmanager

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.harness.transports import Refused, full_query, unwrap


class Socket:
    """A GraphQL client on a WebSocket. It asks for graphql-transport-ws, unless given `subprotocols`."""

    def __init__(self, url, payload=None, *, init=True, **options):
        options = {"subprotocols": ["graphql-transport-ws"], "max_size": None, "proxy": None} | options
        self._stack = ExitStack()
        self.ws = self._stack.enter_context(connect(url.replace("http", "ws") + "/graphql", **options))
        if init:
            self.send(type="connection_init", payload=payload)

    def send(self, **message):
        self.ws.send(json.dumps(message))

    def receive(self):
        return json.loads(self.ws.recv(30))

    def subscribe(self, query, variables=None, id="1"):
        self.send(type="subscribe", id=id, payload={"query": query, "variables": variables})

    def close_code(self):
        """Read on until the server closes the socket."""
        try:
            while True:
                self.ws.recv(30)
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stack.close()


@contextmanager
def by_events(client, match_id, headers=None, **given):
    url = f"{client.transport.url()}/v1/matches/{match_id}/stream"
    given = {name: value for name, value in given.items() if value is not None}
    with client.transport.http.stream(
        "GET", url, params=given, headers=client.headers | (headers or {})
    ) as response:
        if response.is_error:
            raise Refused(json.loads(response.read()))
        assert response.headers["content-type"].startswith("text/event-stream")
        has_checkpoint = "checkpoint" in given or "." in (headers or {}).get("Last-Event-ID", "")
        yield _events(response.iter_lines(), "checkpoint" if has_checkpoint else "cursor")


def _events(lines, id_field):
    for line in lines:
        if line.startswith("id: "):
            update = json.loads(next(lines).removeprefix("data: "))
            assert str(update[id_field]) == line.removeprefix("id: ")
            yield update


@contextmanager
def by_subscription(client, match_id, **given):
    with Socket(client.transport.url(), client.headers) as socket:
        try:
            assert socket.receive() == {"type": "connection_ack"}
        except ConnectionClosed as closed:
            assert closed.rcvd.code == 4403
            raise Refused({"code": "UNAUTHENTICATED", "status": 401}) from None
        socket.subscribe(full_query("matchUpdates"), {"matchId": match_id, **given})
        first = socket.receive()
        if first["type"] == "error":
            raise Refused(first["payload"][0]["extensions"])
        yield _results(socket, first)


def _results(socket, message):
    try:
        while message["type"] == "next":
            yield unwrap("matchUpdates", message["payload"])
            message = socket.receive()
    except ConnectionClosed:
        return


@contextmanager
def multipart(client, request, accept="multipart/mixed;subscriptionSpec=1.0, application/json"):
    """The parts of a subscription's multipart response, without its heartbeats."""
    headers = client.headers | {"Accept": accept}
    with client.transport.http.stream(
        "POST", f"{client.transport.url()}/graphql", json=request, headers=headers
    ) as response:
        assert response.headers["content-type"].startswith('multipart/mixed;boundary="graphql"')
        yield filter(None, _parts(response.iter_bytes()))


def _parts(chunks):
    pending = b""
    for chunk in chunks:
        *parts, pending = (pending + chunk).split(b"--graphql")
        yield from (json.loads(part.partition(b"\r\n\r\n")[2]) for part in parts if part.strip())
    assert pending == b"--\r\n"


@contextmanager
def by_polling(client, match_id, after=None, **given):
    if after is None:
        after = client.match(id=match_id, **given)["version"]
    yield _polls(client, match_id, client.updates(matchId=match_id, after=after, **given), given)


def _polls(client, match_id, update, given):
    try:
        while True:
            yield update
            update = client.updates(matchId=match_id, after=update["cursor"], wait=30, **given)
    except Refused:
        return


# Each opens a stream, or raises Refused; the stream is an iterator of Updates that ends when it is cut.
WAYS = [by_events, by_subscription, by_polling]
