"""What a turn of Happy Pigs needs is in view and up to date, with the animations on."""

import pytest
from playwright.sync_api import expect

from tests.harness.players import seat
from tests.web.tour import FARMS
from tests.web.visitor import DESKTOP, PHONE

STILL = "document.getAnimations().every((one) => one.effect.getTiming().iterations > 1)"
YEAR = [
    *["SPRING_MATING_SEASON", "SPRING_VACCINATION"] * 2,
    *["SUMMER_MATING_SEASON", "SUMMER_HEALTH_LABEL"] * 2,
    *["AUTUMN_CLEARANCE", "AUTUMN_PIG_CONTEST"] * 2,
    *["WINTER_BACON_FESTIVAL", "WINTER_FIELD_TRIP", "WINTER_HAM_FESTIVAL", "WINTER_VACCINATION"],
]
WORDS = {
    "en": (
        "Two for one",
        "Clearance sale: ",
        "Flu strikes",
        "Undo",
        "Hint",
        "takes a move back",
        "taken back",
    ),
    "zh-TW": ("買一送一", "清倉拍賣：", "流感", "復原", "提示", "收回一步", "已收回"),
}


@pytest.mark.parametrize(("screen", "locale"), [(PHONE, "zh-TW"), (DESKTOP, "en")], ids=["phone", "laptop"])
def test_a_turn_in_the_shop_with_a_hint_an_emote_and_an_undo(visit, ada, bob, screen, locale):
    bargain, event, flu, undo, hint, undone, marked = WORDS[locale]
    setup = {"round": 11, "farms": [FARMS[0] | {"pens": 5}, *FARMS[1:]], "seasonCards": YEAR}
    cy = ada.sign_up("Cy")
    match = seat([ada, bob, cy], "happy-pigs", firstSeat=1, setup={"happyPigs": setup})
    for player, action in ((ada, "BUY"), (bob, "FEED"), (cy, "SELL")):
        player.send(match, f"CHOOSE {action}")
    for player in (bob, cy):
        player.send(match, "END_TURN")
    visitor = visit(screen=screen, locale=locale, reduced_motion="no-preference").become(ada).open(match)
    page, status = visitor.page, visitor.page.get_by_role("status")
    expect(page.locator(".shop")).to_be_in_viewport(ratio=0.99)
    for text in (bargain, event, flu):
        expect(page.locator(".stage > p, .shop h2").filter(has_text=text).first).to_be_in_viewport(ratio=0.99)

    visitor.tap("BUY VACCINE")
    visitor.catch_up(ada.wait_for(match, lambda now: now["canUndo"]))
    visitor.tap("BUY CHARM")
    visitor.catch_up(ada.wait_for(match, lambda now: now["state"]["happyPigs"]["farms"][0]["charms"]))
    visitor.button(hint).click()
    expect(page.locator(".advice")).to_be_visible()
    bob.sendEmote(matchId=match["id"], emote="HELLO")
    page.locator(".status .bubble").wait_for()
    visitor.button(undo).click(timeout=3000)
    expect(status).to_contain_text(undone)
    charms = next(one["text"] for one in ada.speaking(locale).history(match)[::-1] if "happyPigs" in one)
    assert [line.startswith(charms) for line in visitor.log() if marked in line] == [True]
    visitor.tap("BUY SUPPLEMENT")
    visitor.catch_up(
        ada.wait_for(match, lambda now: now["state"]["happyPigs"]["farms"][0]["supplements"] > 1)
    )
    expect(status).not_to_contain_text(undone)

    visitor.tap("END_TURN")
    page.locator(".action.lit").first.wait_for()
    page.wait_for_function(f"() => {STILL}")
    expect(page.locator(".season")).to_be_in_viewport(ratio=0.99)


def test_an_undo_marks_the_bots_replies_too(visit, ada):
    match = seat([ada], bots=["EASY"], firstSeat=0, seed="undo")
    visitor = visit().become(ada).open(match)
    for _ in range(2):
        match = ada.send(match, match["legalCommands"][-1]["code"])["match"]
        match = ada.wait_for(match, lambda now: now["legalCommands"])
    for taken_back in (2, 4):
        visitor.catch_up(ada.undo(matchId=match["id"])["match"])
        moves = [one for one in ada.history(match) if "drecksau" in one and one["index"] == 0]
        since = moves[-taken_back]["version"]
        wanted = [one["version"] >= since and "drecksau" in one for one in ada.history(match)]
        assert [line.endswith("(taken back)") for line in visitor.log()] == wanted
