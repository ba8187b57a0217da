import json

import pytest

from tests.harness.players import at_any_time, finished, refused, seat


@pytest.fixture
def opening(ada):
    return ada.createMatch(game="happy-pigs", seats=3, hotSeat=True, firstSeat=0)


def replayed(client):
    return client.transport.response.headers.get("idempotent-replayed") == "true"


def test_a_repeat_gives_the_present_match_and_the_events_from_the_first_answer_on(ada, opening):
    first = ada.send(opening, "BUY PIGLET", "END_TURN", expectedTurn=1, idempotencyKey="k")
    assert not replayed(ada)
    later = ada.send(opening, "BUY SMALL")

    again = ada.send(opening, "BUY PIGLET", "END_TURN", expectedTurn=1, idempotencyKey="k")

    assert replayed(ada)
    assert (again["replayed"], again["after"], again["cursor"], again["match"]["you"]) == (True, 1, 3, 0)
    assert again["events"] == first["events"] + later["events"]


def test_a_key_holds_across_transports_and_spellings(rest, graphql):
    ada = rest.sign_up()
    created = ada.createMatch(game="happy-pigs", seats=3, hotSeat=True, idempotencyKey="c")
    twin = ada.through(graphql.transport)
    assert twin.createMatch(game="happy-pigs", seats=3, hotSeat=True, bots=[], idempotencyKey="c") == created

    ada.send(created, "buy  piglet", idempotencyKey="k")
    command = {"happyPigs": {"buy": {"item": "PIGLET"}}}
    assert twin.play(matchId=created["id"], commands=[command], idempotencyKey="k")["replayed"]


def test_a_key_cannot_be_used_for_another_request(ada, opening):
    ada.send(opening, "BUY PIGLET", idempotencyKey="k")
    ada.createMatch(game="drecksau", seats=2, idempotencyKey="k")
    for other in (
        lambda: ada.send(opening, "BUY SMALL", idempotencyKey="k"),
        lambda: ada.send(opening, "BUY PIGLET", expectedTurn=1, idempotencyKey="k"),
        lambda: ada.createMatch(game="drecksau", seats=3, idempotencyKey="k"),
    ):
        with refused("IDEMPOTENCY_KEY_REUSED", 422):
            other()


def test_a_key_is_scoped_to_the_player_the_operation_and_the_match(ada, bob):
    one, two = (player.createMatch(game="drecksau", seats=4, idempotencyKey="k") for player in (ada, bob))
    bob.joinMatch(inviteCode=one["inviteCode"], idempotencyKey="k")
    ada.addBot(matchId=one["id"], level="EASY", idempotencyKey="k")
    ada.leaveMatch(id=one["id"], idempotencyKey="k")

    assert bob.addBot(matchId=one["id"], level="EASY", idempotencyKey="k")["version"] == 5
    assert bob.addBot(matchId=two["id"], level="EASY", idempotencyKey="k")["version"] == 2


def test_a_refused_request_does_not_use_up_its_key(ada, opening):
    with refused("WRONG_PHASE"):
        ada.send(opening, "SELL 1", idempotencyKey="k")
    with refused("INVALID_SETUP"):
        ada.createMatch(game="drecksau", seats=2, setup={"drecksau": {"hands": []}}, idempotencyKey="k")

    assert not ada.send(opening, "BUY PIGLET", idempotencyKey="k")["replayed"]
    assert ada.createMatch(game="drecksau", seats=2, idempotencyKey="k")["version"] == 1


def test_every_change_to_a_match_can_be_repeated(ada, bob):
    waiting, running, over = seat([ada], seats=4), seat([ada, bob]), finished([ada, bob])
    for call, given in [
        (ada.createMatch, {"game": "drecksau", "seats": 2}),
        (bob.joinMatch, {"inviteCode": waiting["inviteCode"]}),
        (ada.addBot, {"matchId": waiting["id"], "level": "EASY"}),
        (bob.leaveMatch, {"id": waiting["id"]}),
        (ada.rematch, {"matchId": over["id"]}),
    ]:
        first = call(**given, idempotencyKey="k")
        assert not replayed(ada)
        assert call(**given, idempotencyKey="k") == first
        assert replayed(ada)
    first = ada.resign(matchId=running["id"], idempotencyKey="k")
    assert ada.resign(matchId=running["id"], idempotencyKey="k") == at_any_time(first) | {"replayed": True}
    assert ada.match(id=waiting["id"])["version"] == 4


def test_a_repeated_quick_match_gives_the_match_that_has_started_since(ada, bob):
    first = ada.quickMatch(game="drecksau", seats=2, idempotencyKey="k")
    bob.quickMatch(game="drecksau", seats=2)

    again = ada.quickMatch(game="drecksau", seats=2, idempotencyKey="k")

    assert (again["id"], again["status"], replayed(ada)) == (first["id"], "PLAYING", True)


def test_a_late_repeat_of_a_join_does_not_seat_a_player_who_has_left(ada, bob):
    match = ada.createMatch(game="drecksau", seats=3, visibility="PUBLIC")
    bob.joinMatch(id=match["id"], idempotencyKey="k")
    bob.leaveMatch(id=match["id"])
    assert bob.joinMatch(id=match["id"], idempotencyKey="k")["you"] is None


def test_a_repeat_whose_match_is_gone_is_not_found(ada):
    create = {"game": "happy-pigs", "seats": 3, "hotSeat": True, "idempotencyKey": "k"}
    match = ada.createMatch(**create)
    ada.send(match, "END_TURN", idempotencyKey="k")
    ada.deleteMatch(id=match["id"])

    with refused("NOT_FOUND"):
        ada.createMatch(**create)
    with refused("NOT_FOUND"):
        ada.send(match, "END_TURN", idempotencyKey="k")


def test_a_key_lasts_through_a_restart_and_for_24_hours(redis, start, connect):
    server = start(redis_url=redis.url)
    ada = connect(server).sign_up()
    match = ada.createMatch(game="happy-pigs", seats=3, hotSeat=True, idempotencyKey="k")
    ada.send(match, "BUY PIGLET", idempotencyKey="k")
    server.stop()
    ada = ada.through(connect(start(redis_url=redis.url)).transport)
    assert ada.send(match, "BUY PIGLET", idempotencyKey="k")["replayed"]

    ((receipts,), (ticket,)) = redis.client.keys("*:receipts:*"), redis.client.keys("*:ticket:*")
    assert [round(redis.client.ttl(key) / 3600) for key in (receipts, ticket)] == [24, 24]
    ((name, stored),) = redis.client.hgetall(receipts).items()
    made, *rest = json.loads(stored)
    redis.client.hset(receipts, name, json.dumps([made - 24 * 3600 * 1000, *rest]))
    assert not ada.send(match, "BUY PIGLET", idempotencyKey="k")["replayed"]


def test_a_repeated_create_never_brings_a_deleted_match_back(ada, bob):
    create = {"game": "drecksau", "seats": 3, "visibility": "PUBLIC", "idempotencyKey": "k"}
    match = {"id": ada.createMatch(**create)["id"]}
    for step in (bob.joinMatch, ada.leaveMatch, ada.joinMatch, bob.leaveMatch, ada.deleteMatch):
        step(**match)
    with refused("NOT_FOUND"):
        ada.createMatch(**create)


def test_a_repeated_quick_match_never_seats_a_player_who_has_left(ada):
    for key in ("first", "second"):
        match = ada.quickMatch(game="happy-pigs", seats=6, idempotencyKey=key)
    ada.leaveMatch(id=match["id"])
    with refused("NOT_FOUND"):
        ada.quickMatch(game="happy-pigs", seats=6, idempotencyKey="second")
    assert ada.myMatches()["items"] == []
