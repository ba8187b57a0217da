"""Which players are kept for good, and what a change of their lifetime does."""

import asyncio

from piggery_service.common.settings import DAY, Settings
from piggery_service.server.preparing import prepare_stores
from piggery_service.storage.keys import key
from tests.harness.controls import OPERATOR_KEY as TEST_MODE_KEY
from tests.harness.players import Client, finished, refused, seat
from tests.harness.processes import eventually

YEAR = 365 * DAY
OPERATOR_KEY = "k" * 32


def lives(redis):
    """The days left to the keys that make up players, where -1 is for good."""
    kinds = "player", "matches", "open", "subject", "recovery"
    left = (redis.client.ttl(name) for kind in kinds for name in redis.client.keys(f"*}}:{kind}:*"))
    return {max(-1, seconds // DAY) for seconds in left}


def watched(redis):
    return "players.expiry" in str(redis.contents())


def prepare(redis, **settings):
    asyncio.run(prepare_stores(Settings(redis_url=redis.url, **settings), redis.url))


def populate(api, operator_key=OPERATOR_KEY):
    ada, bob, solo, careful = api.crowd(4)
    finished([ada, bob])
    seat([solo], bots=["EASY"], firstSeat=0)
    careful.createRecoveryCode()
    Client(api.transport, operator_key).operatorSignIn(subject="user")
    return ada, bob, solo, careful


def test_only_a_guest_with_nothing_to_lose_expires(sandbox, controls):
    kept, operator = populate(sandbox, TEST_MODE_KEY), Client(sandbox.transport, TEST_MODE_KEY)
    waiter, idle = sandbox.crowd(2)
    seat([waiter], seats=2)
    kept[0].blockPlayer(playerId=idle.id)

    for _ in range(2):
        controls.advance(2 * YEAR)
        assert [len(one.myMatches()["items"]) for one in kept] == [1, 1, 1, 0]
    assert not operator.operatorSignIn(subject="user")["created"]
    assert not kept[0].myBlocks()["items"]
    for gone in waiter, idle:
        with refused("UNAUTHENTICATED"):
            gone.me()


def test_a_longer_lifetime_counts_at_once_and_a_shorter_one_from_the_next_request(redis, start, connect):
    prepare(redis, player_ttl_seconds=10 * DAY)
    ada, *_ = populate(
        connect(start(redis_url=redis.url, operator_keys=OPERATOR_KEY, player_ttl_seconds=10 * DAY))
    )
    assert lives(redis) - {-1} == {10}
    prepare(redis, player_ttl_seconds=50 * DAY)
    assert lives(redis) - {-1} == {50}
    prepare(redis, player_ttl_seconds=DAY)
    assert lives(redis) - {-1} == {50}
    prepare(redis)
    assert lives(redis) == {-1} and not watched(redis)

    prepare(redis, player_ttl_seconds=20 * DAY)
    assert lives(redis) == {-1}
    ada.through(connect(start(redis_url=redis.url, player_ttl_seconds=20 * DAY)).transport).me()
    assert [redis.client.ttl(key(kind, ada.id).name) // DAY for kind in ("player", "matches")] == [20, 20]
    assert watched(redis)


def test_those_who_played_are_kept_with_no_job_and_so_are_those_of_earlier_releases(redis, start, connect):
    api = connect(start(redis_url=redis.url, operator_keys=OPERATOR_KEY))
    ada, *_, careful = populate(api)
    eventually(lambda: lives(redis) == {-1} and not watched(redis))

    careful.deletePlayer()
    guest = api.sign_up()
    redis.client.delete(key("matches", ada.id).name, key("open", ada.id).name)
    for kind in "player", "matches", "open", "subject":
        for name in redis.client.keys(f"*}}:{kind}:*"):
            redis.client.expire(name, DAY)
            if kind == "player":
                redis.client.hdel(name, "kept", "ttl")
    prepare(redis)
    assert redis.client.ttl(key("player", guest.id).name) > YEAR
    guest.deletePlayer()
    assert lives(redis) == {-1}
