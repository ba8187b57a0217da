from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness.controls import OPERATOR_KEY
from tests.harness.players import Client, play_on, refused, seat
from tests.harness.processes import eventually
from tests.harness.streams import by_events, by_subscription


def test_a_fixed_token_is_one_player_until_that_one_is_deleted_or_revoked(sandbox):
    ada = Client(sandbox.transport, "test:ada")
    first = ada.me()
    assert first["name"] == "ada"
    assert ada.me() == first != Client(sandbox.transport, "test:bob").me()

    ada.deletePlayer()
    second = ada.me()
    ada.revokeToken(id=ada.myTokens()["items"][0]["id"])

    assert len({first["id"], second["id"], ada.me()["id"]}) == 3


def test_a_fixed_token_takes_any_name_that_a_player_may_have(sandbox):
    me = sandbox.transport.request(
        "GET", "/v1/players/me", headers={"Authorization": "Bearer test:小豬".encode()}
    )
    assert me.json()["name"] == "小豬"
    for token in ("test:", "test:" + "a" * 41, "tests:ada"):
        with refused("UNAUTHENTICATED"):
            Client(sandbox.transport, token).me()


def test_first_uses_at_once_make_one_player(sandbox):
    ada = Client(sandbox.transport, "test:ada")
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: ada.me()["id"], range(8)))) == 1


def test_a_stream_ends_with_its_fixed_player(sandbox):
    ada, bob = Client(sandbox.transport, "test:ada"), sandbox.sign_up()
    match = seat([bob], seats=3, visibility="PUBLIC")
    with by_events(ada, match["id"]) as updates:
        next(updates)
        ada.deletePlayer()
        assert list(updates) == []


def test_the_same_requests_give_the_same_answers_after_a_reset(sandbox, controls):
    def session():
        ada, bob = sandbox.crowd(2)
        match = seat([ada, bob], turnSeconds=60)
        play_on([ada, bob], match, moves=3)
        controls.advance(60)
        return ada.token, match, ada.updates(matchId=match["id"], after=0), controls.webhooks()

    first = session()
    controls.reset()
    assert session() == first


def test_an_etag_from_before_a_reset_does_not_fit_another_game(sandbox, controls):
    def id_and_etag(game):
        controls.reset()
        return seat(sandbox.crowd(3), game)["id"], sandbox.transport.response.headers["etag"]

    one, other = id_and_etag("drecksau"), id_and_etag("happy-pigs")
    assert one[0] == other[0]
    assert one[1] != other[1]


def test_lists_keep_their_order_while_the_clock_stands(sandbox):
    ada = sandbox.sign_up()
    created = [ada.createMatch(game="drecksau", seats=2)["id"] for _ in range(8)]
    assert [match["id"] for match in ada.myMatches()["items"]] == created[::-1]


def test_a_reset_empties_everything(sandbox, controls):
    start = controls.advance(0)
    ada, bob = sandbox.crowd(2)
    match = seat([ada, bob], visibility="PUBLIC")
    controls.advance(60)
    controls.fault("match", "UNAVAILABLE")

    controls.reset()

    assert (controls.advance(0), controls.webhooks()) == (start, [])
    with refused("UNAUTHENTICATED"):
        ada.me()
    with refused("NOT_FOUND"):
        sandbox.match(id=match["id"])


@pytest.mark.parametrize("follow", [by_events, by_subscription])
def test_a_reset_ends_streams(sandbox, controls, follow):
    ada = Client(sandbox.transport, "test:ada")
    with follow(ada, seat([ada], seats=2)["id"]) as updates:
        next(updates)
        controls.reset()
        assert list(updates) == []


def test_a_reset_ends_a_request_that_would_write_into_the_next_test(sandbox, controls):
    controls.fault("createPlayer", "DELAY", delayMs=600_000)
    with ThreadPoolExecutor(2) as pool:
        both = [pool.submit(sandbox.sign_up) for _ in range(2)]
        # Once one is answered, the other has met the delay.
        eventually(lambda: any(one.done() for one in both))
        controls.reset()
        assert {getattr(one.exception(), "status", 201) for one in both} == {201, 503}


def test_webhooks_are_kept_in_order_and_come_in_pages(sandbox, controls):
    match = seat(sandbox.crowd(2))

    started, your_turn = controls.webhooks()
    first = controls.http.get("webhooks", params={"limit": 1}).json()
    rest = controls.http.get("webhooks", params={"cursor": first["nextCursor"]}).json()

    assert (started["type"], your_turn["type"]) == ("match.started", "match.your_turn")
    assert started["data"]["matchId"] == match["id"]
    assert (first["items"], rest) == ([started], {"items": [your_turn], "nextCursor": None})


def test_the_fixed_operator_key_is_one(sandbox):
    ada = Client(sandbox.transport, "test:ada")
    assert Client(sandbox.transport, OPERATOR_KEY).operatorPlayer(id=ada.me()["id"])["name"] == "ada"
