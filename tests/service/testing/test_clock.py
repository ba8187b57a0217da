from datetime import datetime, timedelta

import pytest

from tests.harness.players import Client, refused, seat
from tests.harness.processes import eventually

START = "2030-01-01T00:00:00.000Z"


def after(**time):
    return (datetime.fromisoformat(START) + timedelta(**time)).isoformat(timespec="milliseconds")[:-6] + "Z"


def timeouts(player, match):
    return [event for event in player.history(match) if event["type"] == "TIMED_OUT"]


def test_a_turn_times_out_at_its_deadline_and_not_a_millisecond_sooner(sandbox, controls):
    ada, bob = sandbox.crowd(2)
    match = seat([ada, bob], turnSeconds=14 * 86_400)
    assert match["deadline"] == after(days=14)

    assert controls.advance(days=14, milliseconds=-1) == after(days=14, milliseconds=-1)
    assert not timeouts(ada, match)
    controls.advance(0.001)
    assert len(timeouts(ada, match)) == 1


def test_each_job_on_the_way_runs_at_its_own_time(sandbox, controls):
    ada, bob = sandbox.crowd(2)
    match = seat([ada, bob], turnSeconds=60)

    controls.advance(200)

    assert [event["at"] for event in timeouts(ada, match)] == [after(minutes=n) for n in (1, 2, 3)]
    assert ada.match(id=match["id"])["deadline"] == after(minutes=4)


def test_no_time_waits_for_the_bots(sandbox, controls):
    ada = sandbox.sign_up()
    match = seat([ada], bots=["EASY", "NORMAL", "EASY"], firstSeat=1)

    assert controls.advance(0) == START
    assert ada.match(id=match["id"])["toMove"] == [0]


def test_bots_also_move_unasked(sandbox):
    ada = sandbox.sign_up()
    match = seat([ada], bots=["EASY", "NORMAL"], firstSeat=1)
    assert ada.wait_for(match, lambda it: it["toMove"] == [0])["updatedAt"] == START


def test_an_idempotency_key_lasts_a_day_of_this_clock(sandbox, controls):
    ada = sandbox.sign_up()
    first = ada.createMatch(game="drecksau", seats=2, idempotencyKey="k")

    controls.advance(days=1, minutes=-1)
    assert ada.createMatch(game="drecksau", seats=2, idempotencyKey="k")["id"] == first["id"]
    controls.advance(minutes=1)
    assert ada.createMatch(game="drecksau", seats=2, idempotencyKey="k")["id"] != first["id"]


def test_real_time_does_not_use_up_a_lifetime(controls, sandbox_redis):
    redis = sandbox_redis.client
    redis.set("short-lived", "", px=30_000)
    controls.advance(1)
    real_expiry = redis.pexpiretime("short-lived")

    eventually(lambda: redis.pexpiretime("short-lived") > real_expiry)
    controls.advance(29)
    assert not redis.exists("short-lived")


def test_an_idle_player_expires_and_an_active_one_stays(sandbox, controls):
    ada, bob = sandbox.crowd(2)
    fixed = Client(ada.transport, "test:cy")
    first_cy = fixed.me()

    controls.advance(days=200)
    ada.me()
    controls.advance(days=200)

    assert ada.me()["id"] == ada.id
    with refused("UNAUTHENTICATED"):
        bob.me()
    assert fixed.me()["id"] != first_cy["id"]


@pytest.mark.parametrize(
    "body", [{}, {"advanceSeconds": -1}, {"advanceSeconds": "1"}, {"advanceSeconds": 1e300}]
)
def test_the_clock_only_goes_forward_by_a_number(controls, body):
    problem = controls.http.post("clock", json=body).json()
    assert (problem["status"], problem["errors"][0]["path"]) == (422, "advanceSeconds")
    assert controls.advance(0) == START
