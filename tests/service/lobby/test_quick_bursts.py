"""Many players who ask for a quick match at the same moment."""

import asyncio
import json
from collections import Counter
from itertools import count, cycle

import pytest

from piggery_service.common import metrics
from piggery_service.common.refusals import Unavailable
from piggery_service.storage.outages import Outages
from tests.harness.in_process import Worker
from tests.harness.players import Client
from tests.harness.transports import Refused
from tests.service.lobby.helpers import ids, quick, seated


@pytest.fixture
def worker(stack, redis):
    return stack.enter_context(Worker(redis))


async def ask(worker, player, seats=2, **given):
    """The player's match, or the code of the refusal."""
    try:
        answer = await worker.answer("quickMatch", player.headers, game="drecksau", seats=seats, **given)
    except Refused as refusal:
        return refusal.code
    return json.loads(answer)


def burst(workers, players, **given):
    async def all_at_once():
        return await asyncio.gather(*(ask(*pair, **given) for pair in zip(cycle(workers), players)))

    return workers[0].run(all_at_once())


def conflicts():
    return metrics.CONFLICTS.collect()[0].samples[0].value


@pytest.mark.parametrize("seats", [2, 4])
def test_two_workers_seat_a_burst_without_racing_for_each_seat(stack, redis, worker, seats):
    workers = [worker, stack.enter_context(Worker(redis, beside=worker))]
    waiter, *players = Client(worker).crowd(132)
    waiting, before = quick(waiter, seats), conflicts()

    matches = [waiting, *burst(workers, players, seats=seats, idempotencyKey="go")]

    assert conflicts() - before < 20
    assert set(Counter(match["id"] for match in matches).values()) == {seats}
    for player, match in zip([waiter, *players], matches, strict=True):
        assert ids(player.myMatches(status="PLAYING")) == [match["id"]]
    repeats = burst(workers, players, seats=seats, idempotencyKey="go")
    assert [match["id"] for match in repeats] == [match["id"] for match in matches[1:]]


def test_a_long_line_is_not_taken_for_an_outage(worker):
    players, loop = Client(worker).crowd(40), worker._runner.get_loop()
    passed, real_time = count(), loop.time
    ahead = 0

    async def let_time_pass(*_):
        nonlocal ahead
        ahead = next(passed) / 50

    # Each call to Redis takes 20 ms by the event loop's clock, so the line outlasts two of Redis's timeouts.
    loop.time = lambda: real_time() + ahead
    with worker.before_each_call(let_time_pass):
        matches = burst([worker], players, idempotencyKey="go")

    assert ahead > 2 * worker.service.settings.redis_timeout_seconds
    assert all(player.id in seated(match) for player, match in zip(players, matches, strict=True))


def test_an_outage_fails_the_whole_line_at_once(worker):
    players, failed_calls = Client(worker).crowd(9), []

    async def fail_after_the_tokens(number, _):
        if number >= len(players):
            failed_calls.append(number)
            raise Unavailable

    with worker.before_each_call(fail_after_the_tokens):
        assert burst([worker], players) == ["STORE_UNAVAILABLE"] * len(players)

    assert len(failed_calls) <= 2
    assert seated(quick(players[0])) == [players[0].id, None]


def test_a_burst_keeps_blocks_and_seats_nobody_twice(worker):
    ada, bob, cat, dan = Client(worker).crowd(4)
    bob.blockPlayer(playerId=ada.id)

    first, again, second, third = burst([worker], [ada, ada, bob, cat])

    assert first["id"] == again["id"] != second["id"]
    # The two matches were opened at the same moment, so either may be served first.
    assert {tuple(seated(match)) for match in (third, quick(dan))} in (
        {(ada.id, cat.id), (bob.id, dan.id)},
        {(bob.id, cat.id), (ada.id, dan.id)},
    )


def test_a_refusal_in_a_burst_is_only_for_its_own_player(worker):
    ada, bob, cat = Client(worker).crowd(3)
    quick(ada, 3, idempotencyKey="go")

    refusal, second, third = burst([worker], [ada, bob, cat], idempotencyKey="go")

    assert (refusal, second["id"]) == ("IDEMPOTENCY_KEY_REUSED", third["id"])


def test_a_repeat_that_overtakes_a_burst_at_any_step_gets_the_same_seat(stack, redis, worker):
    other = stack.enter_context(Worker(redis, beside=worker))
    for step in count():
        redis.client.flushall()
        players, repeats = Client(worker).crowd(2), []

        async def overtake(number, _, step=step, ada=players[0], repeats=repeats):
            if number == step:
                repeats.append(await ask(other, ada, idempotencyKey="go"))

        with worker.before_each_call(overtake):
            first, _ = burst([worker], players, idempotencyKey="go")

        if not repeats:
            break
        assert ids(players[0].myMatches()) == [first["id"]] == [repeats[0]["id"]]
    assert step > 10


def test_a_waiter_keeps_the_seat_through_an_outage(worker):
    ada, bob = Client(worker).crowd(2)
    outages = worker.service.presence.outages = Outages(worker.service.redis, worker.clock)
    match = quick(ada)
    worker.run(outages.between(ada.id, 0, worker.clock.now()))

    # No heartbeat is written in this minute.
    worker.clock.time += 60_000

    assert ids(ada.myMatches()) == [match["id"]]
    assert seated(quick(bob)) == [ada.id, bob.id]
