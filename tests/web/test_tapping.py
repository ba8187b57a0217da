"""A finger hits what it aimed at, and can reach all that it needs."""

import pytest
from playwright.sync_api import expect

from tests.harness.players import NEARLY_WON, seat
from tests.harness.processes import LONG
from tests.web.tour import CROWDED
from tests.web.visitor import SCREENS

SMALL_PHONE = SCREENS["small-phone"]

# The buttons that are partly off the screen, under something else, or too small for a finger.
OUT_OF_REACH = """(buttons) => buttons.filter((button) => {
  const { left, right, top, bottom, width, height } = button.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  const edges = [[x, top + 3], [x, bottom - 3], [left + 3, y], [right - 3, y]];
  const covered = edges.some((point) => !button.contains(document.elementFromPoint(...point)));
  return covered || Math.min(width, height) < 40;
}).map((button) => button.ariaLabel ?? button.textContent)"""
COUNT_LIFTS = """() => {
  window.lifts = 0;
  addEventListener("click", ({ target }) => (lifts += target.matches(".poster button")), true);
}"""


def out_of_reach(visitor, selector):
    buttons = visitor.page.locator(selector)
    buttons.first.wait_for()
    # After a change of size, the page needs a frame or two to fit itself in.
    visitor.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return buttons.evaluate_all(OUT_OF_REACH)


def finger_on(visitor, button):
    """A function that taps the place where this button is now, whatever stands there by then."""
    visitor.page.clock.run_for(1000)
    box = button.bounding_box()
    return lambda: visitor.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def in_no_time(visit, player, match, **options):
    """At the match with the tap guard on, in a page whose time passes only when the test says."""
    visitor = visit(screen=SMALL_PHONE, guarded=True, **options).become(player)
    visitor.page.clock.install(time=0)
    visitor.open(match).page.clock.pause_at(60)
    return visitor


def settle(visitor, locator):
    """Let the page draw, for as little of its time as it needs to show `locator`."""
    while not locator.count():
        visitor.page.clock.run_for(16)


def flu_round(ada, bob):
    farm = {"pigs": [{"size": "SMALL"}] * 3, "vaccines": 2}
    setup = {"happyPigs": {"round": 4, "farms": [farm, {}, {}]}}
    match = seat([ada, bob], "happy-pigs", bots=["EASY"], firstSeat=0, setup=setup)
    ada.send(match, "CHOOSE SELL")
    bob.send(match, "CHOOSE FEED")
    return ada.wait_for(match, lambda now: now["state"]["happyPigs"]["phase"] == "ACT")


def test_second_taps_neither_sell_a_pig_nor_end_a_flu_round(visit, ada, bob):
    match = flu_round(ada, bob)
    visitor = in_no_time(visit, ada, match)
    end = visitor.page.locator(".end").bounding_box()
    tap_pig = finger_on(visitor, visitor.pig(3))
    for _ in range(3):
        tap_pig()
    tap_vaccinate = finger_on(visitor, visitor.button("Vaccinate small pig 3"))
    tap_vaccinate()
    visitor.catch_up({"version": match["version"] + 1})
    tap_vaccinate()
    assert visitor.page.locator(".end").bounding_box() == end

    finger_on(visitor, visitor.page.locator(".end"))()
    visitor.sees("2 of your pigs will die. Your vaccines can still save 1 of them.")
    assert ada.match(id=match["id"])["version"] == match["version"] + 1
    finger_on(visitor, visitor.button("End the turn anyway"))()
    visitor.sees("Waiting for Bob")


def test_a_double_tap_counts_once_and_slow_taps_each_count(visit, ada):
    room = ada.createMatch(game="drecksau", seats=3)
    visitor = in_no_time(visit, ada, room)
    page, sent = visitor.page, []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url.split("/")[-1]))

    def tap_twice(button, match, gap):
        settle(visitor, button)
        tap, version = finger_on(visitor, button), ada.match(id=match["id"])["version"]
        tap()
        visitor.catch_up({"version": version + 1})
        page.clock.run_for(gap)
        tap()

    def go_to(match, shown):
        page.goto(f"/#/match/{match['id']}")
        settle(visitor, page.locator(shown))
        return match

    tap_twice(visitor.button("Easy"), room, 300)
    match = go_to(seat([ada], "happy-pigs", bots=["EASY"] * 2, firstSeat=0), ".shelf")
    piglet = page.locator("[data-code='BUY PIGLET']")
    tap_twice(piglet, match, 120)
    tap_twice(piglet, match, 600)
    visitor.catch_up({"version": match["version"] + 3})
    tap_twice(visitor.button("Undo"), match, 300)

    # Discard appears where the finger has just been, and so ignores the first of these taps.
    go_to(seat([ada], bots=["EASY"], firstSeat=0), ".hand")
    page.locator(".hand button").first.press("Enter")
    discard = page.locator("[data-code^=DISCARD]")
    tap = finger_on(visitor, discard)
    page.keyboard.press("Escape")
    tap()
    page.locator(".hand button").first.press("Enter")
    for _ in range(2):
        expect(discard).to_have_attribute("data-settling", "under-finger")
        page.clock.run_for(600)
        tap()
    expect(discard).to_have_count(0)
    assert [name.partition("?")[0] for name in sent] == ["bots", *["commands"] * 3, "undo", "commands"]


def test_a_double_tap_on_skip_asks_for_no_hint_and_a_run_on_hint_plays_none(visit, ada, bob):
    match = seat([ada, bob], **NEARLY_WON | {"firstSeat": 1})
    visitor = in_no_time(visit, ada, match, reduced_motion="no-preference")
    asked = []
    visitor.page.on("request", lambda request: "/stream" in request.url or asked.append(request.url))
    bob.send(match, "MUD 3")
    visitor.sees("Skip")
    tap = finger_on(visitor, visitor.button("Skip"))
    for _ in range(2):
        tap()
        visitor.page.clock.run_for(500)
    visitor.sees("Your turn")
    assert asked == []

    tap = finger_on(visitor, visitor.button("Hint"))
    for _ in range(3):
        tap()
        visitor.sees("Roll pig 1 in the mud")
        visitor.page.clock.run_for(1000)
    assert {url.partition("?")[0].rpartition("/")[2] for url in asked} == {"hint"}


def test_a_second_tap_after_a_move_leaves_the_curtain_down(visit, ada):
    match = seat([ada], seats=2, hotSeat=True, **NEARLY_WON)
    visitor = in_no_time(visit, ada, match)
    visitor.page.evaluate(COUNT_LIFTS)
    tap = finger_on(visitor, visitor.page.locator(".poster button"))
    tap()
    settle(visitor, visitor.page.locator(".hand"))
    visitor.page.clock.run_for(5000)
    tap()
    ada.send(match, "BARN 0")
    visitor.sees("Pass the device")
    visitor.page.clock.run_for(500)
    tap()
    assert visitor.page.evaluate("lifts") == 1
    visitor.page.clock.run_for(1000)
    tap()
    settle(visitor, visitor.page.locator(".hand .ROD"))


def test_every_pig_and_card_of_drecksau_is_in_reach_on_every_screen(visit, ada):
    visitor = visit().become(ada)
    for seats in (2, 3, 4):
        visitor.open(
            seat([ada], bots=["EASY"] * (seats - 1), firstSeat=0, options={"drecksau": {"handSize": 4}})
        )
        for name, screen in SCREENS.items():
            visitor.page.set_viewport_size(screen["viewport"])
            assert out_of_reach(visitor, ".stall, .hand button") == [], (seats, name)


@pytest.mark.parametrize(("action", "needed"), [("BUY", ".shelf"), ("SELL", ".own .pen:first-child .tile")])
def test_happy_pigs_brings_what_must_be_tapped_into_reach(visit, ada, action, needed):
    visitor = visit().become(ada)
    for name in SCREENS if LONG else ("small-phone", "phone-on-its-side"):
        farms = [CROWDED[0] | {"pigs": [{"size": "PIGLET"}] * 3}, *CROWDED[1:]]
        setup = {"happyPigs": {"round": 7, "farms": farms}}
        match = seat([ada], "happy-pigs", bots=["EASY"] * 5, firstSeat=0, setup=setup, seed="reach")
        visitor.page.set_viewport_size(SCREENS[name]["viewport"])
        visitor.open(ada.wait_for(match, lambda now: now["toMove"] == [0]))
        assert out_of_reach(visitor, ".action") == [], name
        visitor.tap(f"CHOOSE {action}")
        expect(visitor.page.locator(".end")).to_be_enabled()
        assert out_of_reach(visitor, f"{needed}, .end") == [], name
