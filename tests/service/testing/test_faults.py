import time

import httpx
import pytest

from tests.harness.players import NEARLY_WON, refused, seat
from tests.harness.streams import Socket, by_events, by_subscription
from tests.harness.transports import full_query


@pytest.mark.parametrize(
    ("kind", "code", "status"),
    [("UNAVAILABLE", "STORE_UNAVAILABLE", 503), ("RATE_LIMITED", "RATE_LIMITED", 429)],
)
def test_a_refused_call_does_nothing(sandbox, controls, kind, code, status):
    ada, bob = sandbox.crowd(2)
    match = seat([ada, bob], **NEARLY_WON)
    controls.fault("play", kind, times=2)

    for _ in range(2):
        with refused(code, status) as caught:
            ada.send(match, "MUD 0")
        assert caught.value.problem["retryAfter"] == 1
        assert ada.match(id=match["id"]) == match

    assert ada.send(match, "MUD 0")["match"]["status"] == "FINISHED"


def test_a_lost_reply_was_carried_out_and_its_repeat_is_replayed(sandbox, controls):
    ada, bob = sandbox.crowd(2)
    match = seat([ada, bob], **NEARLY_WON)
    controls.fault("play", "LOST_REPLY")

    with pytest.raises(httpx.TransportError):
        ada.send(match, "MUD 0", idempotencyKey="k")

    assert bob.match(id=match["id"])["status"] == "FINISHED"
    ada.send(match, "MUD 0", idempotencyKey="k")
    assert ada.transport.response.headers["idempotent-replayed"] == "true"


def test_a_lost_reply_cuts_a_socket_too(sandbox, controls):
    ada = sandbox.sign_up()
    controls.fault("renamePlayer", "LOST_REPLY")
    with Socket(controls.url, ada.headers) as socket:
        socket.subscribe(full_query("renamePlayer"), {"name": "Eve"})
        assert socket.close_code() is None
    assert ada.me()["name"] == "Eve"


def test_faults_come_in_the_order_of_adding(sandbox, controls):
    controls.fault("games", "DELAY", delayMs=50)
    controls.fault("games", "UNAVAILABLE")

    began = time.monotonic()
    assert sandbox.games()
    assert time.monotonic() - began > 0.045
    with refused("STORE_UNAVAILABLE"):
        sandbox.games()


@pytest.mark.parametrize("follow", [by_events, by_subscription])
def test_cutting_a_stream_ends_the_open_ones_and_no_later_one(sandbox, controls, follow):
    ada, bob = sandbox.crowd(2)
    match = seat([ada, bob], **NEARLY_WON)
    with follow(ada, match["id"]) as updates:
        next(updates)
        controls.fault("matchUpdates", "CUT_STREAM")
        assert list(updates) == []

    with follow(ada, match["id"]) as updates:
        next(updates)
        controls.fault("updates", "CUT_STREAM")
        ada.send(match, "MUD 0")
        assert next(updates)["match"]["status"] == "FINISHED"


@pytest.mark.parametrize(
    ("operation", "kind", "advice"),
    [
        ("paly", "DELAY", "play"),
        ("reset", "DELAY", "play"),
        ("play", "CUT_STREAM", "matchUpdates"),
        ("play", "FIRE", "DELAY"),
    ],
)
def test_a_fault_that_could_never_happen_is_refused_with_the_choices(controls, operation, kind, advice):
    with refused("INVALID_REQUEST", 422) as caught:
        controls.fault(operation, kind)
    assert advice in caught.value.problem["detail"]


def test_the_stream_of_a_players_matches_can_be_cut(sandbox, controls):
    url, headers = f"{controls.url}/v1/players/me/stream", sandbox.sign_up().headers
    with sandbox.transport.http.stream("GET", url, headers=headers) as response:
        controls.fault("myMatchUpdates", "CUT_STREAM")
        assert response.read().count(b"data: ") == 1
