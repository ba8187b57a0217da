"""Deadlines, timeouts and claims, on a server whose clock moves only when told."""

import pytest
from playwright.sync_api import expect

from tests.harness.players import seat
from tests.harness.processes import LONG
from tests.web.visitor import PHONE

# Nobody can win within the few turns that a test lets pass.
CLOCKED = {"firstSeat": 0, "turnSeconds": 120, "seed": "clock"}
NOTE_HEADLINES = """() => {
  window.headlines = [];
  const note = () => headlines.push(document.querySelector(".poster h2")?.textContent);
  new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


@pytest.fixture
def api(sandbox):
    return sandbox


@pytest.fixture
def site(controls):
    return controls.url


def discard(player, match):
    legal = player.match(id=match["id"])["legalCommands"]
    player.send(match, next(one["code"] for one in legal if one["code"].startswith("DISCARD")))


def test_the_countdown_goes_by_the_servers_clock(visit, controls, ada, bob):
    match = seat([ada, bob], **CLOCKED)
    controls.advance(seconds=30)
    visitor = visit().become(ada)
    visitor.page.clock.set_fixed_time("1999-01-01")
    expect(visitor.open(match).page.get_by_role("timer")).to_have_text("1:30")


def test_timeouts_are_told_as_such_and_the_third_comes_with_a_warning(visit, controls, ada, bob):
    match = seat([ada, bob], **CLOCKED)
    visitor = visit().become(ada).open(match)
    warning = visitor.page.locator(".warning")
    controls.advance(seconds=121)
    expect(warning).to_contain_text("a bot played for you")
    assert [line[:20] for line in visitor.log()[-3:]] == ["Ada runs out of time"] + [
        "Played by a bot: Ada"
    ] * 2
    discard(bob, match)
    discard(ada, match)
    expect(warning).to_have_count(0)

    for expected in ("a bot played for you", "Once more, and you are out"):
        discard(bob, match)
        controls.advance(seconds=121)
        expect(warning).to_contain_text(expected)
    discard(bob, match)
    controls.advance(seconds=121)
    visitor.sees("Ada is out, after three timeouts in a row.")
    expect(visitor.page.locator(".result")).to_contain_text("after three timeouts in a row")
    assert not [line for line in visitor.log() if "resigns" in line]


def test_the_curtain_shows_the_clock_and_stays_down_through_timeouts(visit, controls, ada):
    match = seat([ada], seats=2, hotSeat=True, names=["Ada", "Bob"], **CLOCKED)
    visitor = visit().become(ada).open(match)
    expect(visitor.page.locator(".poster").get_by_role("timer")).to_contain_text(":")
    visitor.button("I am Ada").click()
    expect(visitor.page.locator(".hand button")).to_have_count(3)
    for name in ("Bob", "Ada"):
        controls.advance(seconds=121)
        visitor.sees(f"Pass the device to {name}")
    expect(visitor.page.locator(".hand")).to_have_count(0)
    visitor.button("I am Ada").click()
    expect(visitor.page.locator(".hand button")).to_have_count(3)


def test_time_that_runs_out_offline_covers_the_hand_and_names_no_card_and_no_wrong_player(
    visit, controls, ada
):
    match = seat([ada], seats=2, hotSeat=True, names=["Ada", "Bob"], **CLOCKED)
    visitor = visit(locale="zh-TW", reduced_motion="no-preference").become(ada)
    page = visitor.page
    page.clock.install()
    visitor.open(match).button("我是 Ada").click()
    page.locator(".hand button").first.click()
    visitor.context.set_offline(True)
    page.locator("[data-code^=DISCARD]").click()
    page.clock.fast_forward(121_000)
    visitor.sees("時間到了")
    expect(page.locator(".hand, .poster button")).to_have_count(0)

    page.evaluate(NOTE_HEADLINES)
    controls.advance(seconds=121)
    visitor.context.set_offline(False)
    expect(visitor.notice()).to_have_text("上一步沒有執行。那個回合已經結束了。")
    visitor.sees("請把裝置交給 Bob")
    assert "請把裝置交給 Ada" not in page.evaluate("headlines")


def test_a_rival_who_has_vanished_can_be_put_out(visit, controls, ada, bob):
    match = seat([ada, bob], bots=["EASY"] * 2, firstSeat=1, seed="clock")
    visitor = visit(screen=PHONE).become(ada).open(match)
    expect(visitor.button("Stop waiting")).to_have_count(0)
    controls.advance(days=3)
    absent = visit(screen=PHONE, locale="zh-TW").become(bob).open(match)
    absent.sees("可以判你出局了")
    visitor.page.reload()
    visitor.button("Stop waiting").click()
    visitor.button("Yes, put them out").click()
    expect(absent.page.locator(".warning")).to_contain_text("你已經出局了。Bob 三天沒有行動")
    expect(visitor.page.locator(".yard", has_text="Bob").get_by_text("out", exact=True)).to_be_visible()


@pytest.mark.skipif(not LONG, reason="needs PIGGERY_LONG_TESTS")
def test_a_match_that_everybody_left_has_no_winner(visit, controls, ada, bob):
    match = seat([ada, bob], **CLOCKED)
    controls.advance(hours=1)
    visit().become(ada).open(match).sees("Nobody wins")


def test_the_warning_comes_back_when_a_move_is_undone(visit, controls, ada):
    match = seat([ada], bots=["EASY"], **CLOCKED)
    warning = visit().become(ada).open(match).page.locator(".warning")
    controls.advance(seconds=121)
    expect(warning).to_contain_text("a bot played for you")
    discard(ada, match)
    expect(warning).to_have_count(0)
    ada.undo(matchId=match["id"])
    expect(warning).to_contain_text("a bot played for you")
