import base64
import threading

import pytest
from standardwebhooks import Webhook

from tests.harness.players import finished, seat
from tests.harness.processes import eventually
from tests.harness.receiver import Receiver

SECRET = "whsec_" + base64.b64encode(b"a secret of thirty-two bytes....").decode()


class Inbox:
    def __init__(self):
        self.status = 204
        self.awake = threading.Event()
        self.awake.set()
        self.delivered = {}

    def __call__(self, request):
        self.awake.wait()
        if self.status == 204:
            body = Webhook(SECRET).verify(request.body, dict(request.headers))
            self.delivered[request.headers["webhook-id"]] = body
        return self.status, b""

    def about(self, match):
        bodies = [body for body in self.delivered.copy().values() if body["data"]["matchId"] == match["id"]]
        return sorted((body["data"]["version"], body["type"], body["data"]["playerIds"]) for body in bodies)


@pytest.fixture
def inbox():
    return Inbox()


@pytest.fixture
def receiver(stack, inbox):
    return stack.enter_context(Receiver(inbox))


@pytest.fixture
def start(redis, serve, receiver):
    return lambda **more: serve(redis_url=redis.url, webhook_url=receiver.url, webhook_secret=SECRET, **more)


def backlog(redis):
    return sum(map(redis.client.zcard, redis.client.keys("*:webhooks")))


def test_signed_webhooks_tell_of_starts_turns_and_ends(redis, start, connect, inbox):
    ada, bob = connect(start()).crowd(2)
    duel = finished([ada, bob])
    picks = seat([ada, bob], "happy-pigs", bots=["EASY"], firstSeat=1, setup={"happyPigs": {"round": 1}})
    ada.wait_for(picks, lambda match: match["toMove"] == [0, 1])
    ada.send(picks, "CHOOSE BUY")
    bob.send(picks, "CHOOSE BUY")

    eventually(lambda: backlog(redis) == 0)
    both = [ada.id, bob.id]
    started = (2, "match.started", both)
    assert inbox.about(duel) == [started, (2, "match.your_turn", [ada.id]), (3, "match.finished", both)]
    assert inbox.about(picks) == [started, (2, "match.your_turn", both), (5, "match.your_turn", [bob.id])]
    assert {body["data"]["game"] for body in inbox.delivered.values()} == {"drecksau", "happy-pigs"}
    assert ada.history(duel)[-1]["at"] in {body["timestamp"] for body in inbox.delivered.values()}


def test_a_receiver_that_hangs_or_fails_holds_up_no_move_and_gets_everything_later(
    start, connect, inbox, receiver
):
    server = start()
    ada, bob = connect(server).crowd(2)
    inbox.status = 500
    inbox.awake.clear()
    seat([ada, bob])
    eventually(lambda: receiver.requests)

    duel = finished([ada, bob])
    inbox.awake.set()
    eventually(lambda: len(receiver.requests) > 5)
    assert not inbox.delivered
    inbox.status = 204

    eventually(lambda: len(inbox.delivered) == 5)
    assert len(inbox.about(duel)) == 3
    assert {request.headers["webhook-id"] for request in receiver.requests} == set(inbox.delivered)


def test_the_backlog_is_bounded_and_what_overflows_is_counted(redis, start, connect, inbox):
    inbox.status = 500
    redis.client.config_set("appendonly", "yes")
    server = start(webhook_backlog=64)
    ada = connect(server).sign_up()
    for _ in range(100):
        ada.createMatch(game="drecksau", seats=2, hotSeat=True)

    assert 32 < backlog(redis) <= 64
    assert all(redis.client.ttl(key) > 0 for key in redis.client.keys("*:webhooks"))
    counted = f'piggery_webhooks_total{{outcome="overflowed"}} {200 - backlog(redis)}.0'
    eventually(lambda: counted in ada.transport.request("GET", "/metrics").text)
    warnings = [line["message"] for line in server.log() if line["level"] == "warning"]
    assert sorted(warnings) == [
        "A webhook failed, and will be sent again: the receiver answered 500",
        "Webhooks are being dropped: PIGGERY_WEBHOOK_BACKLOG is full",
    ]


def test_while_the_secret_changes_a_message_is_signed_with_both(redis, serve, connect, receiver, inbox):
    short = "whsec_" + base64.b64encode(b"short").decode()
    server = serve(redis_url=redis.url, webhook_url=receiver.url, webhook_secret=f"{short}, {SECRET}")
    seat(connect(server).crowd(2))

    eventually(lambda: len(inbox.delivered) == 2)
    assert all(Webhook(short).verify(request.body, dict(request.headers)) for request in receiver.requests)
    assert "PIGGERY_WEBHOOK_SECRET is short" in server.log_path.read_text()
