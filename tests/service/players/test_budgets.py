"""What one player or one address can store, and what happens as Redis fills up."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime, timedelta

from piggery_service.players import quotas
from piggery_service.storage.keys import key
from tests.harness.players import finished, refused, seat
from tests.harness.processes import eventually
from tests.harness.streams import by_events


def test_stored_matches_count_against_their_players_and_their_address(redis, start, connect):
    budgets = {"stored_matches_per_player": 3, "stored_matches_per_address": 6, "cancelled_ttl_seconds": 3600}
    ada, bob, cy = connect(start(redis_url=redis.url, rate_limit="on", **budgets)).crowd(3)
    own = [finished([ada], bots=["EASY"]) for _ in range(3)]
    with refused("RATE_LIMITED", 429) as caught:
        seat([ada], seats=2)
    assert "3 matches" in caught.value.problem["detail"]
    ada.deleteMatch(id=own[0]["id"])
    ada.joinMatch(inviteCode=seat([bob], seats=2)["inviteCode"])

    cancelled = seat([cy], seats=2, visibility="PUBLIC")
    cy.leaveMatch(id=cancelled["id"])
    cancelled = cy.match(id=cancelled["id"])
    times = [datetime.fromisoformat(cancelled[field]) for field in ("updatedAt", "expiresAt")]
    assert times[1] - times[0] == timedelta(hours=1)

    with refused("RATE_LIMITED") as caught:
        cy.quickMatch(game="drecksau", seats=2)
    assert "address" in caught.value.problem["detail"]


def test_keys_that_make_no_move_and_endless_joining_are_bounded(redis, start, connect, monkeypatch):
    monkeypatch.setattr(quotas, "WAITING_VERSIONS", replace(quotas.WAITING_VERSIONS, most=20))
    ada, bob = connect(start(redis_url=redis.url, rate_limit="on")).crowd(2)
    running, waiting = seat([ada, bob], firstSeat=0), seat([ada], seats=3, visibility="PUBLIC")
    redis.client.set(key("count", ada.id, "keys").name, quotas.EXTRA_KEYS.most, ex=60)
    with refused("RATE_LIMITED"):
        ada.joinMatch(id=running["id"], idempotencyKey="changes nothing")
    with refused("RATE_LIMITED"):
        ada.createMatch(game="drecksau", seats=2, idempotencyKey="outlives its match")
    assert ada.send(running, running["legalCommands"][0]["code"], idempotencyKey="a move")["cursor"] == 3

    for _ in range(quotas.WAITING_VERSIONS.most // 2):
        bob.joinMatch(id=waiting["id"])
        bob.leaveMatch(id=waiting["id"])
    with refused("RATE_LIMITED"):
        bob.joinMatch(id=waiting["id"])
    ada.leaveMatch(id=waiting["id"])


def test_the_last_tenth_of_memory_is_kept_for_running_games(redis, start, connect):
    api = connect(start(redis_url=redis.url))
    ada, bob = api.crowd(2)
    running, over = seat([ada, bob], firstSeat=0), finished([ada, bob])
    redis.client.setrange("ballast", 40_000_000, "x")
    redis.client.config_set("maxmemory", int(redis.client.info("memory")["used_memory"] / 0.95))

    def sign_up_is_refused():
        return api.transport.request("POST", "/v1/players", json={"name": "Cy"}).status_code == 503

    eventually(sign_up_is_refused)
    for start in lambda: seat([ada], seats=2), lambda: ada.rematch(matchId=over["id"]):
        with refused("STORE_FULL", 503):
            start()
    assert ada.send(running, running["legalCommands"][0]["code"])["cursor"] == 3

    redis.client.delete("ballast")
    eventually(lambda: not sign_up_is_refused())


def test_wrong_tokens_count_against_their_address_and_shut_out_no_good_one(redis, start, connect):
    api = connect(start(redis_url=redis.url, rate_limit="on", requests_per_minute=5))
    ada, wrong = api.sign_up(), {"Authorization": "Bearer wrong"}
    statuses = [api.transport.request("GET", "/v1/players/me", headers=wrong).status_code for _ in range(6)]
    assert statuses == [401] * 4 + [429] * 2
    assert ada.me()["id"] == ada.id


def test_a_stream_that_is_refused_is_counted_as_refused(start, connect):
    ada = connect(start(rate_limit="on", streams_per_player=1)).sign_up()

    def counts():
        lines = ada.transport.request("GET", "/metrics").text.splitlines()
        lines = [line for line in lines if "requests_total" in line and "matchUpdates" in line]
        return Counter({line.split('"')[1]: float(line.split()[-1]) for line in lines if '"rest"' in line})

    match, before = seat([ada], seats=2), counts()
    with by_events(ada, match["id"]), refused("RATE_LIMITED"), by_events(ada, match["id"]):
        pass
    assert counts() - before == {"OK": 1, "RATE_LIMITED": 1}


def test_the_daily_quota_is_spent_once_for_each_new_match(redis, start, connect):
    ada, bob = connect(start(redis_url=redis.url, rate_limit="on", daily_matches_per_player=4)).crowd(2)
    asked = {"game": "drecksau", "seats": 2, "idempotencyKey": "once"}
    with ThreadPoolExecutor(6) as pool:
        assert len({one["id"] for one in pool.map(lambda _: ada.createMatch(**asked), range(6))}) == 1
    for _ in range(2):
        ada.quickMatch(game="drecksau", seats=2)
    over = finished([ada], bots=["EASY"])
    code = seat([bob], seats=3)["inviteCode"]
    for _ in range(2):
        ada.leaveMatch(id=ada.joinMatch(inviteCode=code)["id"])

    for one_more in lambda: seat([ada], seats=2), lambda: ada.rematch(matchId=over["id"]):
        with refused("RATE_LIMITED", 429) as caught:
            one_more()
        assert "4 matches in a day" in caught.value.problem["detail"]
    assert ada.createMatch(**asked)["status"] == "WAITING"
    counter = key("count", ada.id, "new-matches").name
    assert 86_000 < redis.client.ttl(counter) <= 86_400
    redis.client.delete(counter)
    seat([ada], seats=2)
