"""Friends through both APIs: codes, requests, what they hide, and what they allow."""

import json

import pytest

from tests.harness.controls import OPERATOR_KEY
from tests.harness.home import home_messages
from tests.harness.players import Client, finished, play_on, refused, seat
from tests.service.friends.helpers import ask, befriend, code_of, listed

FULL_WIDTH = {point: point + 0xFEE0 for point in range(0x21, 0x7F)}


def test_a_request_by_code_shows_nobody_until_it_is_accepted(ada, bob):
    sent = ask(ada, bob)

    assert (sent["id"], sent["name"], sent["status"]) == (None, None, "SENT")
    assert ask(ada, bob) == sent
    assert ada.myFriends()["items"] == ada.myData()["friends"] == [sent]
    assert listed(bob) == listed(bob, status="RECEIVED") == [(ada.id, "RECEIVED")]
    with refused("CANNOT_INVITE"):
        seat([ada], seats=2, invite=[bob.id])

    assert bob.addFriend(playerId=ada.id)["name"] == "Ada"

    assert (listed(ada), listed(bob)) == ([(bob.id, "FRIEND")], [(ada.id, "FRIEND")])
    assert seat([ada], seats=2, invite=[bob.id])["invited"][0]["id"] == bob.id
    bob.removeFriend(playerId=ada.id)
    assert listed(ada) == listed(bob) == []
    with refused("CANNOT_INVITE"):
        seat([ada], seats=2, invite=[bob.id])


def test_a_code_is_taken_as_people_type_it(ada, bob):
    code = code_of(bob)
    sent = ada.addFriend(code=code)
    for typed in (
        code.lower(),
        code.replace("-", ""),
        code.replace("-", " – "),
        f"\u200b {' '.join(code)}\n",
        code.translate(FULL_WIDTH),
        f"Add me here {code}!",
        f"我的好友碼是{code}。",
        f"https://pigs.example/#/friend/{code}",
    ):
        assert ada.addFriend(code=typed) == sent


def test_a_renewed_code_replaces_the_old_one_and_keeps_requests(api, ada, bob):
    old = code_of(bob)
    ask(ada, bob)

    new = bob.renewFriendCode()["code"]

    assert old != new == code_of(bob) == bob.myData()["friendCode"]
    assert listed(bob) == [(ada.id, "RECEIVED")]
    with refused("NOT_FOUND"):
        api.sign_up().addFriend(code=old)


def test_an_id_works_only_for_an_opponent_or_somebody_who_asked(api, ada, bob):
    stranger = api.sign_up()
    stranger.changeSettings(openToInvitations=True)
    finished([ada, bob])
    for player_id in (stranger.id, ada.id, "0" * 20):
        with refused("CANNOT_INVITE"):
            ada.addFriend(playerId=player_id)
    for wrong in ({}, {"code": code_of(bob), "playerId": bob.id}, {"code": code_of(ada)}):
        with refused("INVALID_REQUEST"):
            ada.addFriend(**wrong)

    assert ada.addFriend(playerId=bob.id)["name"] == "Bob"
    assert listed(ada) == [(bob.id, "SENT")]
    ada.removeFriend(playerId=bob.id)
    assert listed(ada) == listed(bob) == []


@pytest.mark.parametrize("refusal", ["removeFriend", "blockPlayer"])
def test_a_sender_never_learns_of_a_decline_or_a_block(rest_sandbox, controls, refusal):
    ada, bob = rest_sandbox.crowd(2)
    sent = ask(ada, bob)

    getattr(bob, refusal)(playerId=ada.id)

    assert ada.myFriends()["items"] == [sent] == [ask(ada, bob)]
    ada.withdrawFriendRequest(requestId=sent["requestId"])
    assert listed(ada) == []
    again = ask(ada, bob)
    assert again | {"requestId": sent["requestId"]} == sent
    assert listed(bob) == bob.myData()["friends"] == []
    with refused("CANNOT_INVITE"):
        bob.addFriend(playerId=ada.id)
    controls.advance()
    [message] = controls.webhooks("player.friend_request")
    assert message["data"] == {"playerIds": [bob.id], "requestedBy": ada.id}

    bob.unblockPlayer(playerId=ada.id)
    assert listed(bob) == []
    assert ask(bob, ada)["status"] == "FRIEND"


@pytest.mark.parametrize("probe", ["addFriend", "removeFriend", "blockPlayer"])
def test_trying_ids_does_not_tell_whose_code_it_was(api, ada, bob, probe):
    finished([ada, bob])
    ask(ada, api.sign_up())
    sent = ask(ada, bob)

    getattr(ada, probe)(playerId=bob.id)

    assert sent in ada.myFriends()["items"]
    assert listed(bob) == ([(ada.id, "RECEIVED")] if probe == "addFriend" else [])
    if probe != "addFriend":
        assert bob.id not in json.dumps([ada.myFriends(limit=1), ada.myData()["friends"]])
        assert ask(bob, ada)["status"] == "SENT"


def test_a_block_ends_a_friendship_for_good(ada, bob):
    befriend(ada, bob)

    bob.blockPlayer(playerId=ada.id)
    bob.unblockPlayer(playerId=ada.id)

    assert listed(ada) == listed(bob) == []


def test_a_request_ends_after_30_days_whether_or_not_it_was_declined(rest_sandbox, controls):
    ada, bob, cat = rest_sandbox.crowd(3)
    ask(ada, bob), ask(ada, cat)
    cat.removeFriend(playerId=ada.id)
    controls.advance(days=30, seconds=-1)
    assert (len(listed(ada)), len(listed(bob))) == (2, 1)

    controls.advance(seconds=1)

    assert listed(ada) == listed(bob) == []
    ask(ada, bob), ask(ada, cat)
    assert (listed(bob), listed(cat)) == ([(ada.id, "RECEIVED")], [])


def test_a_banned_player_is_hidden_until_the_ban_ends(rest_sandbox):
    operator, (ada, bob, cat) = Client(rest_sandbox.transport, OPERATOR_KEY), rest_sandbox.crowd(3)
    befriend(ada, bob)
    ask(bob, cat)
    code = code_of(bob)

    operator.operatorChangePlayer(id=bob.id, banned=True)

    assert listed(ada) == listed(cat) == []
    with refused("NOT_FOUND"):
        cat.addFriend(code=code)
    with refused("CANNOT_INVITE"):
        cat.addFriend(playerId=bob.id)
    operator.operatorChangePlayer(id=bob.id, banned=False)
    assert (listed(ada), listed(cat)) == ([(bob.id, "FRIEND")], [(bob.id, "RECEIVED")])


def test_the_stream_follows_requests(api, ada, bob):
    def news():
        message = next(messages)
        return [one["name"] for one in message["friendRequests"]], message["removedFriendRequests"]

    cat = api.sign_up("Cat")
    ask(ada, bob)
    with home_messages(bob) as messages:
        assert news() == (["Ada"], [])
        sent = ask(cat, bob)
        assert news() == (["Cat"], [])
        cat.renamePlayer(name="Kit")
        assert news() == (["Kit"], [])
        cat.withdrawFriendRequest(requestId=sent["requestId"])
        assert news() == ([], [cat.id])
        bob.addFriend(playerId=ada.id)
        assert news() == ([], [ada.id])


def test_the_stream_tells_a_sender_only_of_an_acceptance(api, ada, bob):
    cat, dan = api.crowd(2)
    ask(ada, dan), ask(dan, ada)
    with home_messages(ada) as messages:
        assert next(messages)["newFriends"] == []
        ask(ada, cat), ask(ada, bob)
        cat.removeFriend(playerId=ada.id)
        bob.addFriend(playerId=ada.id)
        assert next(messages)["newFriends"] == ada.myFriends(status="FRIEND", limit=1)["items"]
    assert listed(ada)[0] == (bob.id, "FRIEND")


def rated_game(winner, loser):
    match = play_on([winner, loser], seat([winner, loser], rated=True), moves=4)
    loser.resign(matchId=match["id"])
    winner.wait_for(match, lambda match: match["seats"][0]["ratingChange"] is not None)


def test_the_leaderboard_of_friends_ranks_only_them(rest_sandbox):
    def board(**more):
        page = bob.leaderboard(game="drecksau", friends=True, **more)
        return [(one["rank"], one["playerId"]) for one in page["items"]], page["nextCursor"]

    ada, bob, cat, dan, unrated = rest_sandbox.crowd(5)
    rated_game(ada, bob), rated_game(cat, dan)
    befriend(bob, ada), befriend(bob, dan), befriend(bob, unrated)
    ask(bob, cat)

    assert board() == ([(1, ada.id), (2, bob.id), (2, dan.id)], None)
    assert board(cursor=board(limit=2)[1]) == ([(2, dan.id)], None)
    assert board(around=dan.id, limit=1)[0] == [(2, dan.id)]
    with refused("NOT_FOUND"):
        board(around=cat.id)
    with refused("UNAUTHENTICATED"):
        rest_sandbox.leaderboard(game="drecksau", friends=True)


def automated(api):
    made = api.createPlayer(name="Muddy", automated=True)
    assert made["player"]["automated"]
    return Client(api.transport, made["token"], id=made["player"]["id"])


def test_an_automated_player_is_marked_for_good_and_never_ranked(rest_sandbox):
    ada, bot = rest_sandbox.sign_up(), automated(rest_sandbox)
    befriend(ada, bot)
    rated_game(bot, ada)

    assert not ada.me()["automated"]
    with refused("INVALID_REQUEST"):
        bot.renamePlayer(name="Human", automated=False)
    assert bot.renamePlayer(name="Human")["automated"] and ada.player(id=bot.id)["automated"]
    assert rest_sandbox.recoverPlayer(**bot.createRecoveryCode())["player"]["automated"]
    assert [one["automated"] for one in seat([ada, bot], bots=["EASY"])["seats"]] == [False, True, False]
    assert [one["automated"] for one in seat([bot], seats=2, hotSeat=True)["seats"]] == [True, True]
    for friends in (False, True):
        board = bot.leaderboard(game="drecksau", friends=friends)["items"]
        assert [(one["rank"], one["playerId"]) for one in board] == [(1, ada.id)]
        with refused("NOT_FOUND"):
            bot.leaderboard(game="drecksau", friends=friends, around=bot.id)


def test_quick_match_pairs_automated_players_only_with_each_other(rest_sandbox):
    for _ in range(2):
        players = [automated(rest_sandbox), *rest_sandbox.crowd(2), automated(rest_sandbox)]

        first, second, third, fourth = (one.quickMatch(game="drecksau", seats=2)["id"] for one in players)

        assert first == fourth != second == third
