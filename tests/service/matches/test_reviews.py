"""The review of a finished match, through the API."""

import orjson
import pytest

from piggery_engine import load_record
from tests.harness.players import NEARLY_WON, finished, play_on, refused, seat


def won_late(ada, bob, **settings):
    match = seat([ada, bob], **NEARLY_WON, **settings)
    for player, code in (ada, "BARN 0"), (bob, "MUD 0"), (ada, "MUD 0"):
        player.send(match, code)
    return match


def test_each_decision_has_its_verdict_its_words_and_its_frame(ada, bob):
    match = won_late(ada, bob)
    missed, won = ada.review(matchId=match["id"])["items"]

    assert (missed["codes"], missed["best"], missed["verdict"]) == (["BARN 0"], ["MUD 0"], "BLUNDER")
    assert (won["chance"], won["bestChance"], won["verdict"]) == (1, 1, "BEST")
    assert missed["chance"] == load_record(ada.record(matchId=match["id"]), move=0).evaluate(0)["BARN 0"]
    labels = {one["code"]: one["label"] for one in match["legalCommands"]}
    assert (missed["labels"], missed["bestLabels"]) == ([labels["BARN 0"]], [labels["MUD 0"]])
    assert "豬" in ada.speaking("zh-TW").review(matchId=match["id"])["items"][0]["bestLabels"][0]
    [frame] = ada.frames(matchId=match["id"], after=missed["version"] - 2, limit=1)["items"]
    assert frame["state"] == match["state"]

    first = ada.review(matchId=match["id"], limit=1)
    rest = ada.review(matchId=match["id"], cursor=first["nextCursor"])
    assert (first["items"], rest) == ([missed], {"items": [won], "nextCursor": None})


def test_whoever_may_read_the_record_may_read_any_seats_review(api, ada, bob):
    private, public = finished([ada, bob]), play_on([ada, bob], seat([ada, bob], visibility="PUBLIC"), 2)
    bob.resign(matchId=public["id"])
    assert bob.review(matchId=private["id"], seat=0) == ada.review(matchId=private["id"])
    assert api.review(matchId=public["id"], seat=1) == bob.review(matchId=public["id"])
    assert bob.review(matchId=private["id"])["items"] == []
    for stranger in api, api.sign_up("Eve"):
        with refused("NOT_FOUND", 404):
            stranger.review(matchId=private["id"], seat=0)
    for wrong in {}, {"seat": 2}, {"seat": -1}, {"seat": 0, "cursor": "x"}:
        with refused("INVALID_REQUEST", 422):
            api.review(matchId=public["id"], **wrong)
    with refused("NOT_FINISHED", 409):
        ada.review(matchId=seat([ada], bots=["EASY"], seed="own script")["id"])


def test_undone_commands_and_resigning_are_no_decisions(ada):
    match = seat([ada], bots=["EASY"], **NEARLY_WON, seed="undo")
    ada.send(match, "RAIN")
    ada.wait_for(match, lambda now: now["toMove"] == [0])
    ada.undo(matchId=match["id"])
    version = ada.match(id=match["id"])["version"]
    ada.send(match, "BARN 0")
    ada.wait_for(match, lambda now: now["toMove"] == [0])
    ada.resign(matchId=match["id"])

    own, bots = (ada.review(matchId=match["id"], seat=number)["items"] for number in (0, 1))
    assert [(one["version"], one["codes"]) for one in own] == [(version + 1, ["BARN 0"])]
    assert [one["version"] for one in bots] == [version + 2]


def test_what_the_clock_played_is_no_decision(sandbox, controls):
    ada, bob = sandbox.crowd(2)
    match = seat([ada, bob], firstSeat=0, turnSeconds=30, seed="clock")
    controls.advance(seconds=31)
    play_on([ada, bob], ada.wait_for(match, lambda now: now["toMove"] == [1]), moves=2)
    bob.resign(matchId=match["id"])
    moves = [move for move in ada.record(matchId=match["id"])["moves"] if move["seat"] == 0]
    assert [move["by"] for move in moves] == ["CLOCK", "PLAYER"]
    assert [one["codes"] for one in ada.review(matchId=match["id"])["items"]] == [[moves[1]["code"]]]


@pytest.mark.parametrize("open_choice", [False, True])
def test_a_turn_of_several_versions_is_one_decision(ada, open_choice):
    farm = {"money": 40, "pens": 2, "pigs": [{"size": "SMALL"}] * 3}
    settings = {"setup": {"happyPigs": {"round": 15, "farms": [farm] * 3}}, "seed": "turns"}
    settings["options"] = {"happyPigs": {"openChoice": open_choice}}
    match = play_on([ada], seat([ada], "happy-pigs", bots=["EASY"] * 2, **settings))

    items = ada.review(matchId=match["id"])["items"]
    played = [move["code"] for move in ada.record(matchId=match["id"])["moves"] if move["seat"] == 0]
    assert len(items) == 4 < len(played)
    assert [code for one in items for code in one["codes"]] == played
    assert [one["best"][-1] for one in items[1::2]] == ["END_TURN"] * 2
    assert all(len(one["bestLabels"]) == len(one["best"]) for one in items)


def test_a_share_gives_the_sharers_review_and_no_other_name(api):
    ada, bob = api.sign_up("Ada"), api.sign_up("Bartholomew")
    setup = {"hands": [["RAIN", "MUD", "MUD"], ["FARMER", "ROD", "LOCK"]]}
    match = seat([bob, ada], firstSeat=0, setup={"drecksau": setup})
    bob.send(match, "MUD 0")
    ada.send(match, "FARMER 0 0")
    bob.resign(matchId=match["id"])
    share = ada.shareMatch(matchId=match["id"])["shareId"]

    [shared], [own] = api.review(matchId=share)["items"], ada.review(matchId=match["id"])["items"]
    assert "Bartholomew" in own["labels"][0]
    assert shared == orjson.loads(orjson.dumps(own).replace(b"Bartholomew", b"Player 0"))
    assert bob.review(matchId=share)["items"] == [shared]
    ada.unshareMatch(matchId=match["id"])
    with refused("NOT_FOUND", 404):
        api.review(matchId=share)
