"""Names, numbers and rules that a player could misread."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.players import play_on, seat
from tests.web.visitor import PHONE


def test_a_suggested_name_follows_the_language_and_a_typed_one_does_not(visit):
    visitor = visit()
    visitor.page.goto("/")
    name = visitor.page.locator(".name input")
    expect(name).to_have_value(re.compile("^[A-Z]"))
    visitor.button("中文").click()
    expect(name).to_have_value(re.compile("^[^A-Z]{2}$"))
    name.fill("Maple")
    visitor.button("English").click()
    visitor.button("中文").click()
    expect(visitor.page.get_by_label("你的名字")).to_have_value("Maple")


@pytest.mark.parametrize(
    ("locale", "bot", "seated", "rules"),
    [
        ("en", "Bot", "A bot takes a seat.", ["3, 3 and 2", "next seat goes first", "Pig contest"]),
        ("zh-TW", "電腦", "電腦玩家入座。", ["3、3、2", "換下一位當起始玩家", "豬公大賽"]),
    ],
    ids=["en", "zh"],
)
def test_a_host_follows_their_own_link_starts_early_and_reads_the_rules(
    visit, ada, locale, bot, seated, rules
):
    match = ada.createMatch(game="happy-pigs", seats=6, bots=["EASY"] * 2)
    visitor = visit(locale=locale).become(ada)
    page = visitor.page
    page.goto(f"/#/join/{match['inviteCode'].lower()}")
    expect(page.locator(".waiting-room .seats bdi")).to_have_text(["Ada", bot, bot])
    ada.startMatch(matchId=match["id"])
    expect(page.locator(".farm bdi")).to_have_text(["Ada", f"{bot} 1", f"{bot} 2"])
    assert visitor.log().count(seated) == 2
    page.locator("header .rules").click()
    for rule in rules:
        expect(page.get_by_role("dialog")).to_contain_text(rule)


def test_a_replay_numbers_its_moves_and_keeps_its_place_and_view(visit, ada, bob):
    match = play_on([ada, bob], seat([ada, bob], seed="replay"), moves=5)
    bob.resign(matchId=match["id"])
    visitor = visit(screen=PHONE).become(ada)
    page = visitor.page
    page.goto(f"/#/replay/{match['id']}/move=99&seat=7")
    visitor.sees("Move 6 of 6")
    page.get_by_role("slider").fill("3")
    page.get_by_label("Seen by").select_option("Bob")
    expect(page).to_have_url(re.compile("/move=3&seat=1$"))
    visitor.button("中文").click()
    visitor.sees("第 3／6 步")
    expect(page.locator(".own bdi")).to_have_text("Bob")
