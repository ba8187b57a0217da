"""Sharing a finished match, and its review."""

import re

from playwright.sync_api import expect

from tests.harness.players import NEARLY_WON, finished, play_on, seat
from tests.web.looking import HOSTILE, assert_usable
from tests.web.visitor import PHONE, phone


def test_a_shared_match_opens_with_no_token_and_no_new_player_until_it_is_revoked(visit, api, bob):
    sharer = api.sign_up(HOSTILE)
    match = finished([bob, sharer])
    owner = visit(screen=phone(320, 640)).become(sharer).open(match)
    owner.button("Share").click()
    owner.button("Make a link").click()
    link = owner.page.get_by_label("Link to this game").input_value()
    assert match["id"] not in link
    assert_usable(owner.page)

    reader = visit(screen=PHONE).become(bob)
    reader.context.add_init_script("localStorage.newName = 'Robert'")
    page, asked = reader.page, []
    page.on("request", lambda request: asked.append(request))
    page.goto(link)
    reader.sees(f"{HOSTILE} shared a game of Drecksau")
    expect(page.locator(".result bdi")).to_have_text(["Player 1", HOSTILE])
    assert_usable(page)
    page.get_by_role("link", name="Watch it").click()
    expect(page.locator(".own bdi")).to_have_text(HOSTILE)
    page.reload()
    page.get_by_role("link", name="Back to the result").click()
    page.get_by_role("link", name="Review").click()
    reader.sees("There was no move to look at.")
    page.get_by_label("Moves of").select_option("Player 1")
    reader.sees("Player 1 played")
    reader.sees("Wins right away!")
    expect(page.locator("main")).not_to_contain_text("Bob")

    owner.button("Stop sharing").click()
    owner.sees("The link no longer works.")
    page.get_by_role("link", name="Back to the result").click()
    reader.sees("This game is not shared")
    assert any("/review" in request.url for request in asked)
    assert [one.url for one in asked if one.method != "GET" or "authorization" in one.headers] == []
    page.get_by_role("link", name="Back to the start").click()
    page.get_by_role("link", name="Profile").wait_for()
    assert "shared" not in page.url


def test_a_review_marks_a_missed_win_and_shows_it_on_the_board(visit, api, bob):
    player = api.sign_up(HOSTILE)
    match = seat([player, bob], **NEARLY_WON, seed="review")
    player.send(match, "BARN 1")
    bob.send(match, "MUD 2")
    player.send(match, "MUD 0")
    visitor = visit(screen=phone(320, 640)).become(player).open(match)
    page = visitor.page
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".verdict h2")).to_contain_text("Move 1 of 2A big slip")
    expect(page.locator(".option li")).to_have_text([re.compile("barn.*pig 2"), "Roll pig 1 in the mud"])
    expect(page.locator(".option.best")).to_contain_text("Wins right away!")
    expect(page.locator(".own .better")).to_have_accessible_name("Pig 1, clean")
    expect(page.locator(".hand .better").first).to_have_text("Mud")
    expect(page.locator(".hand b")).to_have_text(["Mud", "Rain", "Barn"])
    expect(page.locator(".plot .mark")).to_have_count(1)
    assert_usable(page)
    visitor.button("Show me").click()
    expect(page.locator(".hand .better")).to_be_in_viewport()

    visitor.button("One move on").click()
    expect(page).to_have_url(re.compile("move=2&seat=0$"))
    visitor.button("中文").click()
    expect(page.locator(".verdict h2")).to_contain_text("第 2／2 步最好的一步！")
    page.locator(".plot .mark").tap()
    expect(visitor.button("失誤 1")).to_have_attribute("aria-pressed", "true")


def test_a_review_of_happy_pigs_charts_each_turn_and_marks_the_pieces_of_the_best(visit, ada):
    match = play_on([ada], seat([ada], "happy-pigs", bots=["EASY"] * 2, seed="review"), moves=14)
    ada.resign(matchId=match["id"])
    ada.wait_for(match, lambda now: now["result"])
    decisions = ada.review(matchId=match["id"])["items"]
    visitor = visit().become(ada)
    page = visitor.page
    page.goto(f"/#/review/{match['id']}/move=1")
    points = page.locator(".plot polyline").get_attribute("points").split()
    heights = [100 - float(point.split(",")[1]) for point in points]
    assert [round(height / 100, 5) for height in heights] == [one["chance"] for one in decisions]
    assert_usable(page)
    verbs = set()
    for number, decision in enumerate(decisions, 1):
        if number > 1:
            visitor.button("One move on").click()
        expect(page.locator(".verdict h2")).to_contain_text(f"Move {number} of")
        verb, *rest = decision["best"][0].split()
        verbs.add(verb)
        if rest:
            kind = {"CHOOSE": "action", "BUY": "shelf"}.get(verb)
            piece = (
                f".{kind}.better use[href='#{rest[0].lower()}']" if kind else f".better[data-pig='{rest[0]}']"
            )
            # A star must not take a pig out of its place in the pen.
            expect(page.locator(piece)).to_have_css("position", "static" if kind else "absolute")
    assert verbs > {"CHOOSE", "BUY"}
