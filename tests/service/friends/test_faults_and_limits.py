"""Friends through crashes and races at every step, their limits, and what is left when a player goes."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest

from piggery_service.players import quotas
from tests.harness.in_process import Worker
from tests.harness.players import Client, refused, seat
from tests.harness.transports import Refused
from tests.service.friends.helpers import ask, befriend, code_of, listed, traces


@pytest.fixture
def worker(redis):
    with Worker(redis) as worker:
        yield worker


@pytest.fixture
def limited(redis):
    with Worker(redis, rate_limit=True) as worker:
        yield worker


def are_friends(ada, bob):
    """Whether the two are friends, on which both of their lists must agree."""
    assert (listed(ada) == [(bob.id, "FRIEND")]) == (listed(bob) == [(ada.id, "FRIEND")])
    return listed(ada) == [(bob.id, "FRIEND")]


def test_a_crash_at_any_step_of_an_accept_leaves_both_or_neither(worker):
    outcomes = set()
    for step in count():
        ada, bob = Client(worker).crowd(2)
        ask(ada, bob)
        worker.work()
        with worker.killed_at(step) as run, suppress(Refused):
            bob.addFriend(playerId=ada.id)
        worker.work(61)
        outcomes.add(are_friends(ada, bob))
        assert are_friends(ada, bob) or listed(bob) == [(ada.id, "RECEIVED")]
        if not run.killed:
            break
    assert outcomes == {False, True}


@pytest.mark.parametrize(
    ("has_asked", "rival", "stay_friends"),
    [
        (False, "addFriend", True),
        (True, "blockPlayer", False),
        (False, "blockPlayer", False),
        (True, "removeFriend", False),
    ],
)
def test_a_rival_call_at_any_step_of_asking_or_accepting(redis, worker, has_asked, rival, stay_friends):
    with Worker(redis, beside=worker) as other:
        for step in count():
            ada, bob = Client(worker).crowd(2)
            given = {"code": code_of(bob)} if rival == "addFriend" else {"playerId": bob.id}
            code, raced = code_of(ada), []
            if has_asked:
                ask(ada, bob)
            worker.work()

            async def race(number, _, step=step, ada=ada, given=given, raced=raced):
                if number == step:
                    raced.append(await other.answer(rival, ada.headers, **given))
                    await other.service.jobs.run_due()

            other.service.jobs.may_run = True
            with worker.before_each_call(race):
                bob.addFriend(code=code)
            worker.work()
            if not raced:
                break
            assert are_friends(ada, bob) == stay_friends
            if rival == "blockPlayer":
                ada.unblockPlayer(playerId=bob.id)
                assert listed(ada, status="RECEIVED") == listed(ada, status="FRIEND") == []
    assert step > 8


def test_an_inherited_block_ends_a_friendship_and_is_never_given_away(worker):
    ada, bob = Client(worker).crowd(2)
    seat([ada, bob])
    ask(ada, bob), ask(bob, ada)
    worker.work()

    worker.run(worker.service.people_lists.add_inherited(ada.id, bob.id))
    worker.work()

    assert listed(ada) == listed(bob) == []
    assert ada.addFriend(playerId=bob.id)["status"] == bob.addFriend(playerId=ada.id)["status"] == "SENT"
    worker.work()
    assert (listed(ada), listed(bob)) == ([(bob.id, "SENT")], [(ada.id, "SENT")])


@pytest.mark.parametrize("way", ["deletion", "expiry"])
def test_a_player_who_goes_leaves_no_trace(redis, worker, way):
    ada, friend, asked, asking, declined, declining = Client(worker).crowd(6)
    code = code_of(ada).replace("-", "")
    befriend(ada, friend)
    ask(ada, asked), ask(asking, ada), ask(declined, ada), ask(ada, declining)
    ada.removeFriend(playerId=declined.id), declining.removeFriend(playerId=ada.id)
    worker.work()

    if way == "deletion":
        ada.deletePlayer()
    else:
        redis.client.delete(*redis.client.keys(f"*:player:{ada.id}"))
    worker.work(0 if way == "deletion" else 4 * 86_400)
    # The sweep of a deleted player's matches has a second pass.
    worker.work(3600)

    assert traces(redis, ada.id) == traces(redis, code) == traces(redis, "friendship:") == []
    assert not any(map(listed, (friend, asked, asking, declined, declining)))


def test_no_race_passes_the_limit_on_friends(limited, monkeypatch):
    monkeypatch.setattr(quotas, "FRIENDS", replace(quotas.FRIENDS, most=3))
    ada, asked, *others = Client(limited).crowd(7)
    ask(ada, asked)
    for other in others:
        ask(other, ada)
    limited.work()

    async def accept_all():
        calls = (limited.answer("addFriend", ada.headers, playerId=other.id) for other in others)
        return await asyncio.gather(*calls, return_exceptions=True)

    refusals = [one.code for one in limited.run(accept_all()) if isinstance(one, Refused)]
    asked.addFriend(playerId=ada.id)
    limited.work()

    assert (refusals, len(listed(ada, status="FRIEND"))) == (["RATE_LIMITED"] * 3, 3)
    ada.removeFriend(playerId=asked.id)
    limited.work()
    assert ada.addFriend(playerId=listed(ada, status="RECEIVED")[0][0])["status"] == "FRIEND"


def test_the_daily_quota_counts_only_new_requests(limited, monkeypatch):
    monkeypatch.setattr(quotas, "FRIEND_REQUESTS_SENT", replace(quotas.FRIEND_REQUESTS_SENT, most=2))
    ada, bob, blocker, dan = Client(limited).crowd(4)
    blocker.blockPlayer(playerId=ada.id)
    ask(ada, bob), ask(ada, bob), ask(ada, blocker)

    with refused("RATE_LIMITED"):
        ask(ada, dan)
    befriend(dan, ada)


def test_wrong_friend_codes_and_invite_codes_share_one_limit(limited):
    ada, bob = Client(limited).crowd(2)
    for _ in range(10):
        ask(ada, bob)
        for guess in (ada.addFriend, ada.invite):
            with refused("NOT_FOUND"):
                guess(code="AAAA")

    with refused("RATE_LIMITED"):
        ask(ada, bob)
