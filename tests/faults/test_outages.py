"""Redis is down, slow or full; and the service is told to stop."""

import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from piggery_service.server import uvicorn_server
from tests.harness.players import refused
from tests.harness.processes import RedisServer, Server, eventually
from tests.harness.stores import frozen
from tests.harness.streams import Socket, by_events, by_subscription
from tests.harness.transports import GraphQL

HOT_SEAT = {"game": "happy-pigs", "seats": 3, "hotSeat": True}


@contextmanager
def down(redis):
    redis.kill()
    yield
    redis.start()


def slow(redis):
    return frozen(redis.process)


@contextmanager
def full(redis):
    redis.client.config_set("maxmemory", 1)
    yield
    redis.client.config_set("maxmemory", 0)


def status_of(client, path):
    return client.transport.request("GET", path).status_code


@pytest.mark.parametrize("outage", [down, slow, full])
def test_an_outage_is_a_503_and_needs_no_restart(stack, tmp_path, start, connect, outage):
    redis = stack.enter_context(RedisServer(tmp_path, "--appendonly", "yes", "--appendfsync", "always"))
    server = start(redis_url=redis.url, redis_timeout_seconds=0.5)
    ada = connect(server).sign_up()
    twin = ada.through(connect(server, transport=GraphQL).transport)
    match = ada.createMatch(**HOT_SEAT)
    stream = stack.enter_context(by_subscription(ada, match["id"]))
    next(stream)

    with outage(redis):
        for client in (twin, ada):
            with refused("STORE_UNAVAILABLE", 503):
                client.send(match, "BUY PIGLET", idempotencyKey="k")
        assert ada.transport.response.headers["retry-after"] == "1"
        assert (status_of(ada, "/healthz"), status_of(ada, "/readyz")) == (200, 503)
        assert status_of(ada, "/readyz?for=reads") == (200 if outage is full else 503)

    eventually(lambda: status_of(ada, "/readyz") == 200)
    assert ada.send(match, "BUY PIGLET", idempotencyKey="k")["cursor"] == match["version"] + 1
    assert [event["type"] for event in next(stream)["events"]] == ["ITEM_BOUGHT"]


def test_a_full_redis_is_changed_by_no_refusal_and_can_be_read_and_emptied(redis, start, connect):
    ada = connect(start(redis_url=redis.url)).sign_up()
    match = ada.createMatch(**HOT_SEAT)
    before = redis.contents()

    with full(redis):
        for attempt in (
            ada.sign_up,
            lambda: ada.createMatch(**HOT_SEAT),
            lambda: ada.send(match, "END_TURN"),
        ):
            with refused("STORE_UNAVAILABLE"):
                attempt()
        assert redis.contents() == before
        assert ada.updates(matchId=match["id"])["match"] == match
        ada.deleteMatch(id=match["id"])
        assert not any(match["id"] in key for key in redis.contents())


def test_on_sigterm_requests_finish_and_streams_close(redis, serve, connect):
    server = serve(redis_url=redis.url, redis_timeout_seconds=30)
    ada = connect(server).sign_up()
    watched, played = ada.createMatch(**HOT_SEAT), ada.createMatch(**HOT_SEAT)

    with by_events(ada, watched["id"]) as events, Socket(server.url) as ws, ThreadPoolExecutor() as pool:
        next(events), ws.receive()
        poll = pool.submit(ada.updates, matchId=watched["id"], after=watched["version"], wait=30)
        eventually(lambda: "piggery_open_streams 2.0" in ada.transport.request("GET", "/metrics").text)
        # This holds the move in Redis until the server has begun to stop.
        redis.client.client_pause(30_000, all=False)
        move = pool.submit(ada.send, played, "BUY PIGLET")
        eventually(lambda: redis.client.info("clients")["blocked_clients"])
        server.process.send_signal(signal.SIGTERM)
        assert ws.close_code() == 1012
        redis.client.client_unpause()

        assert move.result()["cursor"] == played["version"] + 1
        assert poll.result()["cursor"] == watched["version"]
        assert list(events) == []
    assert server.process.wait(20) == 0


def test_a_stalled_reader_holds_up_neither_moves_nor_the_shutdown(start, connect, monkeypatch):
    monkeypatch.setattr(uvicorn_server, "GRACE_SECONDS", 0.1)
    server = start()
    ada = connect(server).sign_up()
    match = ada.createMatch(game="drecksau", seats=2, hotSeat=True)
    head = f"HTTP/1.1\r\nHost: piggery\r\nAuthorization: Bearer {ada.token}\r\n\r\n"

    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        reader.connect(("127.0.0.1", server.port))
        # Far more than the kernel's buffers hold, and then a stream.
        requests = [f"GET /openapi.json {head}"] * 100 + [f"GET /v1/matches/{match['id']}/stream {head}"]
        reader.sendall("".join(requests).encode())
        assert reader.recv(12) == b"HTTP/1.1 200"

        assert ada.send(match, match["legalCommands"][0]["code"])["cursor"] == match["version"] + 1
        # This fails unless the server ends.
        server.stop()


def test_a_worker_whose_jobs_fail_stops_and_says_so(redis, tmp_path):
    # Python imports this module as it starts. It plants a bug in one of the jobs.
    (tmp_path / "sitecustomize.py").write_text(
        "from piggery_service.storage import checks\nasync def fail(_): {}[0]\nchecks.follow_failovers = fail"
    )
    server = Server(tmp_path, redis_url=redis.url, env={"PYTHONPATH": str(tmp_path)}, wait=False)
    try:
        assert server.process.wait(60) == 1
    finally:
        server.kill()
    [last_words] = [line for line in server.log() if line["level"] == "critical"]
    assert "KeyError" in [one["error"] for one in (last_words, *last_words.get("causes", ()))]


def test_a_stream_ends_when_the_version_that_it_showed_is_replaced(redis, start, connect):
    ada = connect(start(redis_url=redis.url)).sign_up()
    match = ada.createMatch(**HOT_SEAT)
    (key,) = redis.client.keys("*:match:*")
    with by_subscription(ada, match["id"]) as updates:
        next(updates)
        redis.client.hset(key, "commit", "another")
        redis.client.spublish(key, "another")
        assert list(updates) == []
