import json
import resource
from contextlib import suppress

import psutil
import pytest

from piggery_service.api import requests
from piggery_service.players import quotas
from tests.harness.players import Client, finished, play_on, refused, seat
from tests.harness.processes import eventually
from tests.harness.streams import Socket, by_events, by_subscription
from tests.harness.transports import GraphQL, Refused


@pytest.fixture
def limited(redis, start):
    return lambda **settings: start(redis_url=redis.url, rate_limit="on", **settings)


def retry_after(client):
    return int(client.transport.response.headers["retry-after"])


def may_follow(player, match):
    with suppress(Refused), by_events(player, match["id"]):
        return True
    return False


def test_ordinary_play_meets_no_limit(limited, connect):
    players = connect(limited()).crowd(3)
    assert play_on(players, seat(players, "happy-pigs", seed="ordinary"))["status"] == "FINISHED"


def test_requests_are_counted_across_replicas_and_transports(limited, connect):
    servers = limited(requests_per_minute=10), limited(requests_per_minute=10)
    ada, bob = connect(*servers).crowd(2)
    twin = ada.through(connect(*servers, transport=GraphQL).transport)
    for _ in range(4):
        ada.me(), twin.me()
        with refused("UNAUTHENTICATED"):
            Client(ada.transport, ada.token + "x").me()
    with by_subscription(ada, seat([bob], seats=2, visibility="PUBLIC")["id"]):
        ada.me()

    with refused("RATE_LIMITED", 429):
        ada.me()
    assert 0 < retry_after(ada) <= 60
    with refused("RATE_LIMITED", 429) as caught:
        twin.me()
    assert 0 < caught.value.problem["retryAfter"] <= 60
    assert bob.me()["id"] == bob.id


def test_a_high_limit_is_kept_to_within_one_lot(limited, connect):
    ada = connect(limited(requests_per_minute=2000)).sign_up()
    query = {"query": "{" + " ".join(f"a{n}: me {{ id }}" for n in range(10)) + "}"}
    answers = [
        ada.transport.request("POST", "/graphql", json=query, headers=ada.headers).json() for _ in range(202)
    ]
    assert ["errors" in answer for answer in answers] == [False] * 200 + [True] * 2


@pytest.mark.parametrize(
    ("proxies", "statuses"),
    [("none", [201, 429, 429]), ("10.0.0.0/8", [201, 429, 429]), (None, [201, 201, 429])],
)
def test_forwarded_addresses_count_only_from_trusted_proxies(
    limited, connect, caplog, monkeypatch, proxies, statuses
):
    monkeypatch.setattr(requests, "_proxies_warned_of", [])
    transport = connect(
        limited(sign_ups_per_minute=1, **{"trusted_proxies": proxies} if proxies else {})
    ).transport
    # Documentation addresses, only ever written in a header. The last two share a /64.
    claimed = ["192.0.2.1", "2001:db8::1", "192.0.2.9, 2001:db8::2"]
    answers = [
        transport.request("POST", "/v1/players", json={"name": "A"}, headers={"X-Forwarded-For": c})
        for c in claimed
    ]
    assert [answer.status_code for answer in answers] == statuses
    assert caplog.text.count("X-Forwarded-For from 127.0.0.1 is ignored") == (1 if proxies else 0)


def test_only_wrong_invite_codes_count_and_then_even_a_right_one_is_refused(limited, connect):
    ada, bob = connect(limited()).crowd(2)
    code = seat([ada], seats=3)["inviteCode"]
    for _ in range(quotas.WRONG_CODES_PER_PLAYER.most):
        ada.joinMatch(inviteCode=code)
        ada.joinMatch(inviteCode=code)
        with refused("NOT_FOUND"):
            bob.joinMatch(inviteCode="NOSUCH00")
    with refused("RATE_LIMITED"):
        bob.joinMatch(inviteCode=code)


def test_quotas_on_open_matches_tokens_and_streams(limited, connect):
    server = limited(open_matches_per_player=2, streams_per_player=2, streams_per_process=3)
    ada, bob = connect(server).crowd(2)
    finished([ada, bob]), finished([ada, bob])
    first, second = seat([ada], seats=2), seat([ada], seats=2, visibility="PUBLIC")
    with refused("RATE_LIMITED"):
        ada.createMatch(game="drecksau", seats=3, idempotencyKey="k")
    with refused("RATE_LIMITED"):
        ada.quickMatch(game="drecksau", seats=3, idempotencyKey="k")
    ada.leaveMatch(id=first["id"])
    ada.leaveMatch(id=ada.quickMatch(game="drecksau", seats=4, idempotencyKey="k")["id"])
    assert ada.createMatch(game="drecksau", seats=2, idempotencyKey="k")["version"] == 1

    for _ in range(quotas.TOKENS.most - 1):
        ada.createToken()
    with refused("RATE_LIMITED"):
        ada.createToken()

    with by_events(ada, second["id"]), by_subscription(ada, second["id"]):
        with refused("RATE_LIMITED"):
            ada.updates(matchId=second["id"], after=1, wait=1)
        with by_events(bob, second["id"]), refused("RATE_LIMITED"), by_subscription(bob, second["id"]):
            pass
    eventually(lambda: may_follow(ada, second))


def test_a_long_poll_whose_client_has_gone_frees_its_place(limited, connect):
    ada = connect(limited(streams_per_player=1)).sign_up()
    match = seat([ada], seats=2)
    path = f"/v1/matches/{match['id']}/updates?after=1&wait=30"
    with pytest.raises(Exception, match="timed out"):
        ada.transport.request("GET", path, headers=ada.headers, timeout=0.5)
    eventually(lambda: may_follow(ada, match), 20)


def test_off_lifts_rate_limits_and_quotas(redis, start, connect):
    ones = ("requests_per_minute", "sign_ups_per_minute", "open_matches_per_player", "streams_per_player")
    ada, _ = connect(start(redis_url=redis.url, **dict.fromkeys(ones, 1))).crowd(2)
    matches = [seat([ada], seats=2), seat([ada], seats=2)]
    with by_events(ada, matches[0]["id"]) as one, by_events(ada, matches[1]["id"]) as two:
        assert [next(one)["match"], next(two)["match"]] == matches


def _fragment_bomb():
    fragments = (f"fragment f{n} on Query {{ ...f{n + 1} ...f{n + 1} ...f{n + 1} }}" for n in range(18))
    return "{ ...f0 } " + " ".join(fragments) + " fragment f18 on Query { __typename }"


_PIGS = "state { happyPigs { farms { pigs { x y width height number size pen } } } }"
HUGE_QUERIES = {
    "4000 tokens": "{ me { " + "id " * 5000 + "} }",
    "nested too deeply": "{ a " * 1200 + "}" * 1200,
    "for depth": "{ __schema { queryType { " + "ofType { " * 20 + "name" + " }" * 23,
    "for aliases": "{ me { " + " ".join(f"a{n}: id" for n in range(51)) + " } }",
    "for repeats": "{ " + "me { id } " * 500 + "}",
    "for top-level fields": "{ " + " ".join(f"a{n}: me {{ id }}" for n in range(11)) + " }",
    "for fields, with fragments expanded": _fragment_bomb(),
    "for fields in all": " ".join(f"query q{n} {{ ...f }}" for n in range(500))
    + f" fragment f on Query {{ {'...g ' * 40} }} fragment g on Query {{ {'...none ' * 40} }}",
    "for cost": "{ matches { items { " + " ".join(f"a{n}: {_PIGS}" for n in range(12)) + " } } }",
    "depth": "{ ...a } fragment a on Query { ...a }",
    "repeats": "{ __typename } fragment unused on Query { " + "me { id } " * 500 + "}",
}


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to cap another process")
def test_what_is_too_big_is_refused_under_a_cap_on_memory_and_cpu(redis, serve, connect):
    server = serve(redis_url=redis.url, rate_limit="on")
    ada = connect(server).sign_up()
    process = psutil.Process(server.process.pid)
    # The kernel ends the server if the refusals take 100 MB or 10 s of CPU.
    process.rlimit(resource.RLIMIT_AS, (process.memory_info().vms + 100 * 2**20,) * 2)
    process.rlimit(resource.RLIMIT_CPU, (int(sum(process.cpu_times()[:2])) + 10,) * 2)

    for why, query in HUGE_QUERIES.items():
        error = ada.transport.request("POST", "/graphql", json={"query": query}).json()["errors"][0]
        assert (error["extensions"]["code"], why in error["message"]) == ("INVALID_REQUEST", True), error
    largest = json.dumps({"name": "Ada"}).ljust(64 * 1024).encode()
    assert ada.transport.request("POST", "/v1/players", content=largest).status_code == 201
    for path in ("/v1/players", "/graphql"):
        for body in (largest + b" ", iter([largest] * 2000)):
            response = ada.transport.request("POST", path, content=body)
            assert (response.status_code, "TOO_LARGE" in response.text) == (413, True)
    with Socket(server.url) as socket:
        socket.subscribe("{ __typename }".ljust(64 * 1024))
        assert socket.close_code() == 1009
    assert ada.me()["id"] == ada.id


def test_a_resigned_match_frees_its_place_in_the_quota(limited, connect):
    ada, *others = connect(limited(open_matches_per_player=1)).crowd(3)
    match = seat([ada, *others])
    with refused("RATE_LIMITED"):
        ada.createMatch(game="drecksau", seats=2)
    ada.resign(matchId=match["id"])
    ada.createMatch(game="drecksau", seats=2)
    assert len(ada.myMatches(status="PLAYING")["items"]) == 1


def test_keys_that_change_nothing_cannot_pile_up(redis, limited, connect):
    ada = connect(limited()).sign_up()
    match = ada.createMatch(game="happy-pigs", seats=3, hotSeat=True)
    ada.joinMatch(id=match["id"], idempotencyKey="first")
    (receipts,) = redis.client.keys("*:receipts:*")
    redis.client.hset(receipts, mapping=dict.fromkeys(range(quotas.RECEIPTS.most), ""))

    with refused("RATE_LIMITED"):
        ada.joinMatch(id=match["id"], idempotencyKey="second")
    assert ada.send(match, "BUY PIGLET", idempotencyKey="k")["cursor"] == 2
