from functools import partial

import pytest

from piggery_engine import load_record
from tests.harness.players import NEARLY_WON, refused
from tests.service.lobby.helpers import cannot_see, lobby, open_player, quick, seated, types


@pytest.fixture
def api(sandbox):
    return sandbox


def test_a_stranger_cannot_start_a_lobby_that_waits_for_its_host(ada, bob):
    match = lobby(ada, visibility="PUBLIC", autoStart=False)
    bob.joinMatch(id=match["id"])
    with refused("NOT_HOST", 403):
        bob.addBot(matchId=match["id"], level="EASY")
    assert ada.addBot(matchId=match["id"], level="EASY")["status"] == "WAITING"
    for call in (bob.startMatch, bob.cancelMatch, partial(bob.clearSeat, seat=2)):
        with refused("NOT_HOST", 403):
            call(matchId=match["id"])

    for _ in range(2):
        assert ada.startMatch(matchId=match["id"], idempotencyKey="go")["status"] == "PLAYING"

    for call in (ada.startMatch, ada.cancelMatch, partial(ada.clearSeat, seat=2)):
        with refused("ALREADY_STARTED", 409):
            call(matchId=match["id"])


def test_the_lowest_human_takes_over_from_a_host_who_leaves(api, ada, bob):
    match = lobby(ada, 4, visibility="PUBLIC")
    bob.joinMatch(id=match["id"])
    ada.leaveMatch(id=match["id"])

    assert ada.joinMatch(id=match["id"])["host"] == 1
    for _ in range(2):
        assert bob.cancelMatch(matchId=match["id"], idempotencyKey="off") is None
    assert api.match(id=match["id"])["status"] == "CANCELLED"


def test_a_quick_match_has_no_host(ada):
    match = quick(ada)

    assert match["host"] is None
    with refused("NOT_HOST", 403):
        ada.cancelMatch(matchId=match["id"])


def test_a_removed_player_comes_back_only_by_invitation(api, ada):
    cat, match = open_player(api, "Cat"), lobby(ada)
    join = partial(cat.joinMatch, inviteCode=match["inviteCode"])
    join()
    with refused("VERSION_CONFLICT", 409):
        ada.clearSeat(matchId=match["id"], seat=1, expectedVersion=1)

    ada.clearSeat(matchId=match["id"], seat=1, expectedVersion=2, idempotencyKey="out")

    assert ada.history(match)[-1]["text"] == "The host removes Cat."
    cannot_see(cat, match)
    ada.invitePlayer(matchId=match["id"], playerId=cat.id)
    cat.declineInvitation(matchId=match["id"])
    with refused("NOT_FOUND", 404):
        join()
    ada.invitePlayer(matchId=match["id"], playerId=cat.id)
    join()
    ada.clearSeat(matchId=match["id"], seat=1, expectedVersion=2, idempotencyKey="out")
    cat.leaveMatch(id=match["id"])
    assert join()["you"] == 1


def test_clearing_a_seat_removes_a_bot_and_leaves_a_free_seat_alone(ada):
    match = lobby(ada, bots=["EASY"])

    for _ in range(2):
        ada.clearSeat(matchId=match["id"], seat=2)

    assert seated(ada.match(id=match["id"])) == [ada.id, None, None]
    assert types(ada, match) == ["PLAYER_JOINED", "BOT_ADDED", "BOT_REMOVED"]
    with refused("INVALID_REQUEST", 422):
        ada.clearSeat(matchId=match["id"], seat=0)
    with refused("NOT_FOUND", 404):
        ada.clearSeat(matchId=match["id"], seat=3)


def test_nobody_else_takes_a_free_seat_of_a_hot_seat_match(ada, bob):
    match = lobby(ada, hotSeat=True, autoStart=False, bots=["EASY"])
    ada.clearSeat(matchId=match["id"], seat=2)

    with refused("MATCH_FULL", 409):
        bob.joinMatch(inviteCode=match["inviteCode"])


def test_starting_with_fewer_closes_the_gaps_and_keeps_earlier_events(api, ada, bob):
    cat, match = api.sign_up("Cat"), ada.createMatch(game="happy-pigs", seats=6, bots=["EASY"])
    for player in (bob, cat):
        player.joinMatch(inviteCode=match["inviteCode"])
    bob.leaveMatch(id=match["id"])
    before = ada.history(match)

    started = ada.startMatch(matchId=match["id"])

    assert (seated(started), cat.match(id=match["id"])["you"]) == ([ada.id, cat.id, "EASY"], 1)
    assert ada.history(match)[: len(before)] == before
    for player in (ada, cat):
        player.resign(matchId=match["id"])
    assert list(load_record(ada.record(matchId=match["id"])).result.winners) == [2]


def test_starting_needs_enough_players_and_every_seat_that_was_scripted(ada, bob):
    matches = [lobby(ada), lobby(ada, firstSeat=0), lobby(ada, setup={"drecksau": {}})]
    for match in matches[1:]:
        bob.joinMatch(inviteCode=match["inviteCode"])

    for match in matches:
        with refused("TOO_FEW_PLAYERS", 409):
            ada.startMatch(matchId=match["id"])
    full = lobby(ada, 2, bots=["EASY"], autoStart=False, **NEARLY_WON)
    assert ada.startMatch(matchId=full["id"])["toMove"] == [0]
