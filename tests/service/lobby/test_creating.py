import hashlib
from datetime import datetime, timedelta

import pytest

from tests.harness.players import finished, refused, seat


def lifetime(match):
    return datetime.fromisoformat(match["expiresAt"]) - datetime.fromisoformat(match["createdAt"])


def test_a_new_match_has_its_defaults_filled_in(ada):
    match = ada.createMatch(game="drecksau", seats=3, bots=["HARD"])

    assert lifetime(match) == timedelta(days=7)
    free = {"playerId": None, "name": None, "bot": None, "resigned": False, "ratingChange": None}
    free["automated"] = False
    assert match | dict.fromkeys(["id", "inviteCode", "seedHash", "createdAt", "expiresAt"]) == {
        **dict.fromkeys(["id", "inviteCode", "seedHash", "createdAt", "expiresAt"]),
        **dict.fromkeys(["name", "turnSeconds", "rematchId", "deadline", "state", "result"]),
        "game": "drecksau",
        "status": "WAITING",
        "version": 1,
        "turn": 0,
        "visibility": "PRIVATE",
        "options": {"drecksau": {"handSize": 3}},
        "hotSeat": False,
        "scripted": False,
        "seats": [
            free | {"seat": 0, "playerId": ada.id, "name": "Ada"},
            free | {"seat": 1},
            free | {"seat": 2, "bot": "HARD"},
        ],
        "you": 0,
        "toMove": [],
        "legalCommands": [],
        "autoStart": True,
        "rated": False,
        "hints": True,
        "host": 0,
        "invited": [],
        "canUndo": False,
        "updatedAt": match["createdAt"],
        **dict.fromkeys(["rematchOf", "finishedAt", "claimableAt", "unratedReason", "tag", "shareId"]),
    }


def test_rest_says_where_the_new_match_is(rest):
    ada = rest.sign_up()
    match = ada.createMatch(game="drecksau", seats=2)
    assert (
        rest.transport.request("GET", rest.transport.response.headers["location"], headers=ada.headers).json()
        == match
    )


def test_play_starts_in_the_version_that_fills_the_last_seat(ada):
    options = {"drecksau": {"handSize": 4}}
    match = ada.createMatch(game="drecksau", seats=3, bots=["EASY", "NORMAL"], firstSeat=0, options=options)

    assert (match["status"], match["version"], match["turn"], match["toMove"]) == ("PLAYING", 1, 1, [0])
    assert [place["bot"] for place in match["seats"]] == [None, "EASY", "NORMAL"]
    assert len(match["state"]["drecksau"]["hand"]) == 4
    assert (match["inviteCode"], match["scripted"], match["expiresAt"][:4]) == (None, False, "9999")


@pytest.mark.parametrize(
    ("settings", "path"),
    [
        ({"game": "chess"}, "game"),
        ({"seats": 5}, "seats"),
        ({"game": "happy-pigs"}, "seats"),
        ({"bots": ["EASY", "EASY"]}, "bots"),
        ({"firstSeat": 2}, "firstSeat"),
        ({"turnSeconds": 0}, "turnSeconds"),
        ({"turnSeconds": 1_209_601}, "turnSeconds"),
        ({"visibility": "PUBLIC", "hotSeat": True}, "visibility"),
        ({"visibility": "PUBLIC", "seed": ""}, "visibility"),
        ({"visibility": "PUBLIC", "setup": {"drecksau": {}}}, "visibility"),
        ({"options": {"happyPigs": {}}}, "options.happyPigs"),
        ({"setup": {"happyPigs": {}}}, "setup.happyPigs"),
        ({"options": {"drecksau": {"handSize": 5}}}, "options.drecksau.handSize"),
    ],
)
def test_a_bad_request_says_where_and_creates_nothing(ada, settings, path):
    with refused("INVALID_REQUEST", 422) as caught:
        ada.createMatch(**{"game": "drecksau", "seats": 2} | settings)
    assert [fault["path"] for fault in caught.value.problem["errors"]] == [path]
    assert ada.myMatches()["items"] == []


def test_an_impossible_set_up_is_refused_with_the_reason_and_the_place(ada):
    farms = [{}, {"pigs": [{"size": "LARGE"}] * 3}, {}]
    with refused("INVALID_SETUP", 422) as caught:
        ada.createMatch(game="happy-pigs", seats=3, setup={"happyPigs": {"farms": farms}})
    (fault,) = caught.value.problem["errors"]
    assert fault["path"] == "setup.happyPigs.farms.1.pigs"
    assert caught.value.problem["detail"] == f"{fault['path']}: {fault['message']}"


def test_one_request_reaches_any_position(ada):
    farms = [{"money": 20, "pens": 2, "pigs": [{"size": "LARGE", "vaccinated": True}]}, {}, {}]
    setup = {"happyPigs": {"round": 13, "farms": farms}}
    match = ada.createMatch(game="happy-pigs", seats=3, hotSeat=True, firstSeat=2, setup=setup)

    state = match["state"]["happyPigs"]
    assert (match["scripted"], state["round"], state["startSeat"], state["phase"]) == (True, 13, 2, "CHOOSE")
    assert (state["farms"][0]["money"], state["farms"][0]["pigs"][0]["vaccinated"]) == (20, True)


def test_a_seed_fixes_the_deal_and_is_published_as_its_hash(ada):
    one, two = (ada.createMatch(game="drecksau", seats=2, hotSeat=True, seed="種子") for _ in range(2))

    assert (one["state"], one["toMove"], one["scripted"]) == (two["state"], two["toMove"], True)
    assert one["seedHash"] == hashlib.sha256("種子".encode()).hexdigest()


def test_the_seed_is_secret_until_the_end(ada, bob):
    for match in (seat([ada], bots=["EASY"]), seat([ada, bob], seed="two humans")):
        with refused("NOT_FINISHED", 409):
            ada.record(matchId=match["id"])
        ada.resign(matchId=match["id"])
        record = ada.record(matchId=match["id"])
        assert hashlib.sha256(record["seed"].encode()).hexdigest() == match["seedHash"]
        assert record["moves"][-1] == {
            "seat": 0,
            "code": "RESIGN",
            "by": "PLAYER",
            "at": record["finishedAt"],
        }
        assert record["result"]["reason"] == "LAST_PLAYER"


def test_a_scripted_match_of_one_human_has_its_record_at_any_time(ada):
    match = ada.createMatch(game="drecksau", seats=2, hotSeat=True, seed="s", firstSeat=1)
    code = match["legalCommands"][0]["code"]
    played = ada.send(match, code.lower())["match"]

    assert ada.record(matchId=match["id"]) == {
        "format": 1,
        "game": "drecksau",
        "seats": 2,
        "options": {"drecksau": {"handSize": 3}},
        "seed": "s",
        "setup": None,
        "firstSeat": 1,
        "moves": [{"seat": 1, "code": code, "by": "PLAYER", "at": played["updatedAt"]}],
        "result": None,
        "matchId": match["id"],
        "names": ["Ada", "Ada"],
        "playerIds": [ada.id, ada.id],
        "bots": [None, None],
        "rated": False,
        "turnSeconds": None,
        "tag": None,
        "startedAt": match["createdAt"],
        "finishedAt": None,
    }


def test_in_a_hot_seat_match_seat_says_who_looks_and_acts(ada):
    match = ada.createMatch(game="drecksau", seats=3, hotSeat=True, bots=["EASY"], firstSeat=1, seed="hot")
    assert (match["you"], [place["playerId"] for place in match["seats"]]) == (1, [ada.id, ada.id, None])
    other = ada.match(id=match["id"], seat=0)
    assert (other["you"], other["legalCommands"]) == (0, [])
    assert other["state"]["drecksau"]["hand"] != match["state"]["drecksau"]["hand"]

    code = match["legalCommands"][0]["code"]
    with refused("NOT_YOUR_TURN"):
        ada.send(match, code, seat=0)
    for not_hers in (2, 9):
        with refused("NOT_SEATED", 403):
            ada.match(id=match["id"], seat=not_hers)
    assert ada.send(match, code)["match"]["you"] == 1
    assert ada.resign(matchId=match["id"], seat=0)["match"]["seats"][0]["resigned"]


def test_only_its_one_human_may_delete_a_match(ada, bob):
    shared = finished([ada, bob])
    with refused("NOT_ALONE", 409):
        ada.deleteMatch(id=shared["id"])
    own = seat([ada], bots=["EASY"])

    assert ada.deleteMatch(id=own["id"]) is None

    for again in (ada.match, ada.deleteMatch):
        with refused("NOT_FOUND"):
            again(id=own["id"])
    assert [match["id"] for match in ada.myMatches()["items"]] == [shared["id"]]


def test_nothing_of_a_deleted_match_remains(redis, start, connect):
    api = connect(start(redis_url=redis.url))
    ada, bob = api.crowd(2)
    public = ada.createMatch(game="drecksau", seats=3, visibility="PUBLIC", idempotencyKey="create")
    bob.joinMatch(id=public["id"], idempotencyKey="join")
    bob.leaveMatch(id=public["id"])
    quick = ada.quickMatch(game="drecksau", seats=2, idempotencyKey="quick")

    for match in (public, quick):
        assert match["id"] in str(redis.contents())
        ada.deleteMatch(id=match["id"])
        assert match["id"] not in str(redis.contents())
        assert match["inviteCode"] not in str(redis.contents())
