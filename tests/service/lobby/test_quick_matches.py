import pytest

from tests.harness.players import refused
from tests.harness.streams import by_events, by_subscription
from tests.service.lobby.helpers import cannot_see, ids, quick, seated


@pytest.fixture
def api(sandbox):
    return sandbox


def test_each_kind_has_its_own_queue(sandbox):
    ada, bob = sandbox.crowd(2)
    kinds = [{}, {"rated": True}, {"turnSeconds": 30}, {"turnSeconds": 86400, "rated": True}]
    waiting = [quick(ada, **kind)["id"] for kind in kinds]

    joined = [quick(bob, **{"turnSeconds": 60} | kind) for kind in kinds]

    assert [match["id"] for match in joined] == waiting
    assert [(match["rated"], match["hints"], match["turnSeconds"]) for match in joined] == [
        *[(False, True, 60), (True, False, 60), (False, True, 30), (True, False, 86400)]
    ]
    with refused("INVALID_REQUEST", 422):
        quick(ada, turnSeconds=45)


def test_a_key_is_for_one_kind(ada):
    quick(ada, idempotencyKey="go")

    with refused("IDEMPOTENCY_KEY_REUSED"):
        quick(ada, rated=True, idempotencyKey="go")


def test_a_waiter_who_closed_the_app_loses_the_seat(controls, ada, bob):
    left = quick(ada)
    controls.advance(30)

    match = quick(bob)

    assert (seated(match), ids(ada.myMatches())) == ([bob.id, None], [])
    cannot_see(ada, left)
    assert quick(ada)["id"] == match["id"]


def test_any_request_keeps_a_waiter_and_only_the_absent_go(controls, api, ada, bob):
    cat, match = api.sign_up("Cat"), quick(ada, 3)
    quick(bob, 3)
    controls.advance(29)
    bob.me()
    controls.advance(29)

    joined = quick(cat, 3)

    assert (joined["id"], seated(joined)) == (match["id"], [cat.id, bob.id, None])


def test_a_lapsed_seat_does_not_revive_when_its_player_comes_back(controls, ada, bob):
    left = [quick(ada), quick(ada, 3)]
    controls.advance(30)

    assert ids(ada.myMatches()) == []

    assert seated(quick(bob)) == [bob.id, None]
    for match in left:
        cannot_see(ada, match)


def test_an_invite_code_starts_no_quick_match_with_an_absent_waiter(controls, api, ada, bob):
    cat, match = api.sign_up("Cat"), quick(ada, 3)
    quick(bob, 3)
    controls.advance(20)
    bob.me()
    controls.advance(20)

    assert seated(cat.joinMatch(inviteCode=match["inviteCode"])) == [cat.id, bob.id, None]


def test_a_lone_waiter_who_adds_a_bot_leaves_the_queue_and_hosts(controls, ada, bob):
    match = quick(ada, 3)

    assert ada.addBot(matchId=match["id"], level="EASY")["host"] == 0

    controls.advance(60)
    assert seated(quick(bob, 3)) == [bob.id, None, None]
    assert ada.addBot(matchId=match["id"], level="EASY")["status"] == "PLAYING"


def test_no_waiter_gives_another_bots(controls, ada, bob):
    match = quick(ada, 3)
    quick(bob, 3)
    controls.advance(20)
    for player in (ada, bob):
        with refused("NOT_HOST", 403):
            player.addBot(matchId=match["id"], level="EASY")

    for _ in range(2):
        controls.advance(20)
        bob.me()
    assert seated(bob.addBot(matchId=match["id"], level="EASY")) == [None, bob.id, "EASY"]


@pytest.mark.parametrize("follow", [by_events, by_subscription])
def test_an_open_stream_keeps_a_waiter(controls, ada, bob, follow):
    with follow(ada, quick(ada)["id"]) as updates:
        next(updates)
        controls.advance(hours=1)
        ada.me()

        assert seated(quick(bob)) == [ada.id, bob.id]


def test_a_waiter_for_a_day_long_clock_need_not_stay(controls, ada, bob):
    quick(ada, turnSeconds=86400)
    controls.advance(days=2)

    assert seated(quick(bob, turnSeconds=86400)) == [ada.id, bob.id]


def test_players_with_a_block_wait_apart_and_the_oldest_is_served_first(controls, api, ada, bob):
    cat, dan = api.crowd(2)
    ada.blockPlayer(playerId=bob.id)
    first = quick(ada)
    controls.advance(1)
    second = quick(bob)

    assert quick(bob)["id"] == second["id"] != first["id"] == quick(ada)["id"]
    with refused("NOT_FOUND", 404):
        bob.joinMatch(inviteCode=first["inviteCode"])
    assert [seated(quick(cat)), seated(quick(dan))] == [[ada.id, cat.id], [bob.id, dan.id]]
    assert seated(quick(cat)) == [cat.id, None]


def test_a_block_made_while_both_wait_parts_them(api, ada, bob):
    cat = api.sign_up("Cat")
    for player in (ada, bob):
        quick(player, 3)
    bob.blockPlayer(playerId=ada.id)

    assert seated(quick(cat, 3)) == [ada.id, cat.id, None]
