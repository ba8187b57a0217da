"""Games played at the table, checked against what the service stored."""

import re
from itertools import cycle

from playwright.sync_api import expect

from tests.harness.players import seat
from tests.harness.processes import LONG
from tests.web.visitor import PHONE, from_one

HANDS = {"firstSeat": 0, "setup": {"drecksau": {"hands": [["MUD", "RAIN", "BARN"], ["MUD", "ROD", "LOCK"]]}}}


def tap_to_the_end(visitor, player, match, choose):
    """Tap each chosen command. The record must then hold just these, and the log the match's last events."""
    visitor.become(player).open(match)
    tapped = []
    while not (match := player.wait_for(match, lambda now: now["toMove"] in ([0], [])))["result"]:
        visitor.catch_up(match)
        tapped.append(choose(match))
        visitor.tap(tapped[-1])
        player.updates(matchId=match["id"], after=match["version"], wait=30)
    visitor.catch_up(match)
    assert [
        move["code"] for move in player.record(matchId=match["id"])["moves"] if move["seat"] == 0
    ] == tapped
    told = from_one if match["game"] == "drecksau" else str
    texts = [
        re.sub(r"^Bot \d takes a seat", "A bot takes a seat", one["text"]) for one in player.history(match)
    ]
    assert visitor.log() == list(map(told, texts))[-300:]
    scores = [str(standing["score"]) for standing in match["result"]["standings"]]
    expect(visitor.page.locator(".result td:last-child")).to_have_text(scores)
    return {code.split()[0] for code in tapped}


def test_a_whole_game_of_drecksau(visit, ada):
    match = seat([ada], bots=["EASY"], seed="tapping")
    verbs = tap_to_the_end(visit(), ada, match, lambda now: ada.hint(matchId=now["id"])["code"])
    assert verbs >= {"MUD", "BARN"}


def test_happy_pigs_is_played_to_its_end_on_a_phone(visit, ada):
    """A long run plays the whole year, and a short one the winter."""
    actions = cycle(["FEED", "MATE", "BUY", "SELL"])
    acted = set()

    def one_deed_a_turn(match):
        codes = [legal["code"] for legal in match["legalCommands"]]
        if "END_TURN" not in codes:
            return f"CHOOSE {next(actions)}"
        if match["turn"] in acted:
            return "END_TURN"
        acted.add(match["turn"])
        return "BUY MEDIUM" if "BUY MEDIUM" in codes else codes[0]

    winter = {"round": 13, "farms": [{"pigs": [{"size": "MEDIUM"}]}, {}, {}]}
    setup = {} if LONG else {"setup": {"happyPigs": winter}}
    match = seat([ada], "happy-pigs", bots=["EASY", "EASY"], seed="tapping", **setup)
    assert tap_to_the_end(visit(screen=PHONE), ada, match, one_deed_a_turn) >= {"BUY", "FEED", "MATE", "SELL"}


def test_only_legal_targets_light_up(visit, ada, bob):
    yards = [
        {"pigs": [{}] * 5},
        {"pigs": [{"dirty": True}, {"dirty": True, "barn": True, "lock": True}, {}, {}, {}]},
    ]
    hands = [["FARMER", "ROD", "MUD"], ["MUD", "MUD", "MUD"]]
    match = seat([ada, bob], firstSeat=0, setup={"drecksau": {"yards": yards, "hands": hands}})
    visitor = visit().become(ada).open(match)
    lit = visitor.page.locator(".stall.lit")
    expect(lit).to_have_count(0)
    visitor.button("Farmer").click()
    expect(lit).to_have_attribute("data-code", "FARMER 1 0")
    visitor.button("Lightning Rod , no target").click()
    expect(lit).to_have_count(0)
    visitor.tap("FARMER 1 0")
    visitor.sees("Ada has the farmer wash Bob's pig 1.")
    expect(visitor.page.locator(".board button:enabled:not(.pile)")).to_have_count(0)


def test_happy_pigs_shows_the_tiles_the_shares_and_the_flu(visit, api, ada, bob):
    pigs = [{"size": "LARGE", "vaccinated": True}, {"size": "SMALL"}, {"size": "PIGLET"}]
    setup = {"round": 4, "farms": [{"pigs": pigs, "vaccines": 1}, {}, {}]}
    cy = api.sign_up("Cy")
    match = seat([ada, bob, cy], "happy-pigs", firstSeat=0, seed="flu", setup={"happyPigs": setup})
    visitor = visit().become(ada).open(match)
    pen = visitor.page.locator(".own .pen").bounding_box()
    for pig in match["state"]["happyPigs"]["farms"][0]["pigs"]:
        box = visitor.page.get_by_role("button", name=f" {pig['number']}, ").bounding_box()
        drawn = [box["x"] - pen["x"], box["y"] - pen["y"], box["width"], box["height"]]
        assert [round(6 * length / pen["width"]) for length in drawn] == [pig[key] for key in box]

    visitor.sees("Flu strikes after this round! 2 of your pigs will die")
    bob.send(match, "CHOOSE SELL")
    cy.send(match, "CHOOSE FEED")
    expect(visitor.page.locator(".doing")).to_have_text(["has picked"] * 2)
    visitor.tap("CHOOSE SELL")
    feed, sell = (match["state"]["happyPigs"]["card"][action] for action in ("feed", "sell"))
    shares = [f"Cy ×{feed}", f"Ada ×{sell - sell // 2}", f"Bob ×{sell // 2}"]
    expect(visitor.page.locator(".actions li")).to_have_text(shares)
    visitor.tap("VACCINATE 2")
    visitor.sees("1 of your pigs will die")


def test_a_turn_by_keyboard_alone(visit, ada, bob):
    match = seat([ada, bob], **HANDS)
    visitor = visit().become(ada).open(match)
    visitor.button("Say something").wait_for()
    press = visitor.page.keyboard.press
    for _ in range(8):  # Home, emotes, Rules, Resign, the language, Hint, the table, the first card.
        press("Tab")
    expect(visitor.button("Mud")).to_be_focused()
    for key in ("Enter", "Tab", "Tab", "Enter"):
        press(key)
    visitor.sees("Waiting for Bob")
    assert ada.match(id=match["id"])["state"]["drecksau"]["yards"][0]["pigs"][2]["dirty"]
    bob.send(match, "MUD 0")
    expect(visitor.page.locator(".hand button").first).to_be_focused()


def test_a_hint_is_shown_and_then_played(visit, ada, bob):
    match = seat([ada, bob], turnSeconds=7200, **HANDS)
    hint = ada.hint(matchId=match["id"])
    visitor = visit().become(ada).open(match)
    expect(visitor.page.get_by_role("timer")).to_have_text("1 h")
    visitor.button("Hint").click()
    expect(visitor.page.locator(".hand .hinted")).to_have_count(1)
    visitor.button(from_one(hint["label"])).click()
    visitor.sees("Waiting for Bob")
    ada.resign(matchId=match["id"])
    assert ada.record(matchId=match["id"])["moves"][0]["code"] == hint["code"]


def test_a_rivals_move_is_told_before_the_table_changes(visit, ada, bob):
    match = seat([ada, bob], **HANDS | {"firstSeat": 1})
    visitor = visit(reduced_motion="no-preference").become(ada)
    visitor.page.clock.install(time=0)
    visitor.open(match).page.clock.pause_at(3600)
    bob.send(match, "MUD 3")
    expect(visitor.page.locator(".status")).to_contain_text("Bob rolls pig 4 in the mud.")
    expect(visitor.page.locator(".struck")).to_have_accessible_name("Pig 4, clean")
    visitor.page.clock.run_for(2000)
    visitor.sees("Your turn")
    expect(visitor.button("Pig 4, dirty")).to_be_visible()


def test_undo_takes_back_a_move_and_the_bots_reply(visit, ada):
    match = seat([ada], bots=["EASY"], **HANDS)
    visitor = visit().become(ada).open(match)
    expect(visitor.button("Undo")).to_have_count(0)
    visitor.tap("MUD 0")
    visitor.catch_up(ada.wait_for(match, lambda now: now["version"] == match["version"] + 2))
    visitor.button("Undo").click()
    expect(visitor.page.get_by_role("status")).to_contain_text("Ada takes a move back.")
    expect(visitor.page.locator(".hand b")).to_have_text(["Mud", "Rain", "Barn"])
    assert ada.match(id=match["id"])["state"] == match["state"]


def test_an_emote_is_sent_and_shown_and_a_match_without_hints_offers_none(visit, ada, bob):
    match = seat([ada, bob], hints=False, **HANDS)
    visitor = visit().become(ada).open(match)
    hello = next(emote for emote in bob.emotes()["items"] if emote["code"] == "HELLO")
    bob.sendEmote(matchId=match["id"], emote="HELLO")
    expect(visitor.page.locator(".bubble")).to_have_text(f"Bob{hello['emoji']}{hello['text']}")
    expect(visitor.button("Hint")).to_have_count(0)
    for _ in range(4):
        visitor.button("Say something").click()
        with visitor.page.expect_response("/v1/matches/*/emotes"):
            visitor.button(hello["text"]).click()
    expect(visitor.notice()).to_contain_text("emotes")
    assert [event["seat"] for event in bob.history(match) if event["type"] == "EMOTED"] == [1, 0, 0, 0]
