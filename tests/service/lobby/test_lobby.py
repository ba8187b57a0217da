import re

import pytest

from tests.harness.players import finished, refused, seat


def pages(read, **given):
    items, cursor = [], None
    while True:
        page = read(cursor=cursor, **given)
        items += page["items"]
        if (cursor := page["nextCursor"]) is None:
            return items


def ids(matches):
    return [match["id"] for match in matches]


def newest_first(matches):
    return ids(sorted(matches, key=lambda match: (match["createdAt"], match["id"]), reverse=True))


def test_the_catalogue_describes_every_game(api):
    games = pages(api.games, limit=1)
    assert [(game["id"], game["minSeats"], game["maxSeats"]) for game in games] == [
        ("drecksau", 2, 4),
        ("happy-pigs", 3, 6),
    ]
    chinese = api.speaking("zh-TW").game(id="drecksau")
    assert (chinese["name"], chinese["defaultOptions"]) == ("髒小豬", {"drecksau": {"handSize": 3}})
    assert {piece["code"]: (piece["name"], piece["count"]) for piece in chinese["pieces"]}["MUD"] == (
        "泥巴澡",
        21,
    )
    assert [option["name"] for option in chinese["options"]] == ["handSize"]
    with refused("NOT_FOUND"):
        api.game(id="chess")


def test_an_invite_code_is_read_as_people_type_it(api, ada):
    match = ada.createMatch(game="happy-pigs", seats=6)
    code = match["inviteCode"]
    assert re.fullmatch("[^01ILO]{8}", code)
    full_width = "".join(chr(ord(letter) + 0xFEE0) for letter in code)
    typed = [code.lower(), f" {code[:4]}-{code[4:]} ", " ".join(code), full_width]

    seats = [api.sign_up().joinMatch(inviteCode=text)["you"] for text in typed]

    assert seats == [1, 2, 3, 4]
    with refused("NOT_FOUND"):
        ada.joinMatch(inviteCode="NOSUCH00")


def test_joining_again_gives_the_same_seat_and_a_running_match_is_full(api, ada, bob):
    code = ada.createMatch(game="drecksau", seats=2)["inviteCode"]
    joined = bob.joinMatch(inviteCode=code)

    assert (joined["status"], joined["version"], joined["you"]) == ("PLAYING", 2, 1)
    assert bob.joinMatch(inviteCode=code) == bob.joinMatch(id=joined["id"]) == joined
    with refused("MATCH_FULL", 409):
        api.sign_up().joinMatch(inviteCode=code)


def test_a_joiner_takes_the_lowest_free_seat_and_a_bot_the_highest(api, ada, bob):
    match = seat([ada, bob], seats=4)
    assert ada.leaveMatch(id=match["id"]) is None
    assert bob.addBot(matchId=match["id"], level="HARD")["seats"][3]["bot"] == "HARD"
    assert api.sign_up("Cy").joinMatch(inviteCode=match["inviteCode"])["you"] == 0

    assert [(event["type"], event["seat"], event["text"]) for event in bob.history(match)] == [
        ("PLAYER_JOINED", 0, "Ada joins."),
        ("PLAYER_JOINED", 1, "Bob joins."),
        ("PLAYER_LEFT", 0, "Ada leaves."),
        ("BOT_ADDED", 3, "Bot 3 takes a seat."),
        ("PLAYER_JOINED", 0, "Cy joins."),
    ]
    assert bob.addBot(matchId=match["id"], level="EASY")["status"] == "PLAYING"
    with refused("ALREADY_STARTED", 409):
        bob.addBot(matchId=match["id"], level="EASY")
    with refused("ALREADY_STARTED", 409):
        bob.leaveMatch(id=match["id"])


def test_the_last_human_out_cancels_the_match(api, ada, bob):
    match = ada.createMatch(game="drecksau", seats=3, bots=["EASY"], visibility="PUBLIC")
    ada.leaveMatch(id=match["id"])

    assert api.match(id=match["id"])["status"] == "CANCELLED"
    assert api.history(match)[-1]["type"] == "MATCH_CANCELLED"
    with refused("MATCH_OVER", 409):
        bob.joinMatch(id=match["id"])


def test_a_spectator_sees_the_table_but_no_hand_and_no_invite(api, ada, bob):
    match = ada.createMatch(game="drecksau", seats=2, visibility="PUBLIC", firstSeat=0)
    assert api.match(id=match["id"]) == match | {"you": None, "inviteCode": None}
    bob.joinMatch(id=match["id"])
    ada.send(match, ada.hint(matchId=match["id"])["code"])

    watched = api.match(id=match["id"])
    assert (watched["state"]["drecksau"]["hand"], watched["legalCommands"]) == (None, [])
    drawn = [viewer.history(match)[-1]["drecksau"]["cardDrawn"]["card"] for viewer in (api, bob, ada)]
    assert drawn[:2] == [None, None]
    assert drawn[2] in ada.match(id=match["id"])["state"]["drecksau"]["hand"]


def test_public_matches_are_listed_newest_first_by_game_and_status(start, connect):
    api = connect(start())
    ada = api.sign_up()
    waiting = [ada.createMatch(game="drecksau", seats=2, visibility="PUBLIC") for _ in range(7)]
    other = ada.createMatch(game="happy-pigs", seats=3, visibility="PUBLIC")
    ada.createMatch(game="drecksau", seats=2)
    started = ada.addBot(matchId=waiting.pop(3)["id"], level="EASY")

    assert ids(pages(api.matches, limit=3)) == newest_first([*waiting, other, started])
    assert ids(pages(api.matches, limit=2, game="drecksau", status="WAITING")) == newest_first(waiting)
    assert ids(pages(api.matches, game="happy-pigs")) == [other["id"]]
    assert ids(pages(api.matches, status="PLAYING")) == [started["id"]]


def test_my_matches_are_filtered_by_status_and_by_whose_turn_it_is(ada, bob):
    mine, theirs = seat([ada, bob], firstSeat=0), seat([ada, bob], firstSeat=1)
    waiting, over, left = seat([ada], seats=2), finished([ada, bob]), seat([bob, ada], seats=3)
    ada.leaveMatch(id=left["id"])

    assert ids(pages(ada.myMatches, limit=1)) == newest_first([mine, theirs, waiting, over])
    assert ids(pages(ada.myMatches, limit=1, yourTurn=True)) == [mine["id"]]
    assert ids(pages(ada.myMatches, yourTurn=False, status="PLAYING")) == [theirs["id"]]
    assert ids(pages(ada.myMatches, status="FINISHED")) == [over["id"]]
    assert ids(pages(ada.myMatches, status="WAITING")) == [waiting["id"]]


def test_quick_match_seats_players_together(api):
    players = api.crowd(4)
    first = players[0].quickMatch(game="happy-pigs", seats=3)
    assert (first["visibility"], first["turnSeconds"], first["status"]) == ("PRIVATE", 60, "WAITING")
    assert players[0].quickMatch(game="happy-pigs", seats=3) == first

    _, third, fourth = (player.quickMatch(game="happy-pigs", seats=3) for player in players[1:])

    assert (third["id"], third["you"], third["status"]) == (first["id"], 2, "PLAYING")
    assert fourth["id"] != first["id"]
    players[3].leaveMatch(id=fourth["id"])
    again = players[3].quickMatch(game="happy-pigs", seats=3)
    assert again["id"] != fourth["id"]
    players[3].deleteMatch(id=again["id"])


def test_all_who_ask_for_a_rematch_land_in_one_new_match(ada, bob):
    with refused("NOT_FINISHED", 409):
        ada.rematch(matchId=seat([ada, bob])["id"])
    over = finished([ada, bob], name="Friday", turnSeconds=600)

    first = bob.rematch(matchId=over["id"])
    assert bob.rematch(matchId=over["id"]) == first
    second = ada.rematch(matchId=over["id"])

    assert (first["you"], second["you"], second["id"], second["status"]) == (0, 1, first["id"], "PLAYING")
    assert (second["name"], second["turnSeconds"], second["scripted"]) == ("Friday", 600, False)
    old = ada.updates(matchId=over["id"], after=over["version"])
    assert (old["match"]["rematchId"], old["cursor"]) == (first["id"], over["version"] + 1)
    assert [(event["type"], event["seat"]) for event in old["events"]] == [("REMATCH_OFFERED", 1)]


@pytest.mark.parametrize("undo", ["leaveMatch", "deleteMatch"])
def test_a_rematch_that_is_gone_is_opened_anew(ada, bob, undo):
    over = finished([ada, bob])
    first = ada.rematch(matchId=over["id"])
    getattr(ada, undo)(id=first["id"])

    second = bob.rematch(matchId=over["id"])

    assert ada.match(id=over["id"])["rematchId"] == second["id"] != first["id"]


def test_a_rematch_keeps_the_bots_and_options_and_is_private(ada):
    options = {"drecksau": {"handSize": 4}}
    match = seat([ada], bots=["HARD"], options=options, visibility="PUBLIC")
    ada.resign(matchId=match["id"])

    again = ada.rematch(matchId=match["id"])

    assert (again["seats"][1]["bot"], again["options"], again["visibility"]) == ("HARD", options, "PRIVATE")
    assert again["seedHash"] != match["seedHash"]
