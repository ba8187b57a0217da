"""Clocks give back the time in which no move could be made. These tests run on real timers."""

import time
from datetime import datetime, timedelta

from tests.harness.players import seat
from tests.harness.processes import eventually
from tests.harness.stores import frozen
from tests.promises.samples import at_moment


def given_back(player, match):
    later = player.wait_for(match, lambda now: now["version"] > match["version"])
    assert (later["version"], later["turn"]) == (match["version"] + 1, match["turn"])
    assert "TIMED_OUT" not in [event["type"] for event in player.history(match)]
    return datetime.fromisoformat(later["deadline"]) - datetime.fromisoformat(match["deadline"])


def test_time_in_which_the_service_was_down_is_given_back_once(redis, serve, connect, tmp_path):
    server = serve(redis_url=redis.url)
    ada, bob = connect(server).crowd(2)
    passed, ahead = (seat([ada, bob], turnSeconds=seconds) for seconds in (60, 1800))
    server.kill()

    ten_minutes_on = at_moment(tmp_path, time.time() + 600)
    ada = ada.through(connect(*(serve(redis_url=redis.url, env=ten_minutes_on) for _ in range(2))).transport)

    for match in passed, ahead:
        assert timedelta(seconds=599) < given_back(ada, match) < timedelta(seconds=660)


def test_time_in_which_redis_was_down_is_given_back_and_the_clock_then_runs_out(redis, start, connect):
    ada, bob = connect(start(redis_url=redis.url, redis_timeout_seconds=0.5)).crowd(2)
    match = seat([ada, bob], turnSeconds=4)

    with frozen(redis.process):
        back_at = time.time() + 4.5
        eventually(lambda: time.time() > back_at)

    first = ada.updates(matchId=match["id"], after=match["version"], wait=30)
    assert first["match"]["deadline"] > match["deadline"]
    ada.wait_for(match, lambda now: now["turn"] > match["turn"])
    [timeout] = [event for event in ada.history(match) if event["type"] == "TIMED_OUT"]
    assert datetime.fromisoformat(timeout["at"]) - datetime.fromisoformat(match["deadline"]) >= timedelta(
        seconds=3
    )
