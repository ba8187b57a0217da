"""Every way into a match, and out of it."""

import os
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.harness.players import NEARLY_WON, Client, seat

PIG = Path(__file__).parents[2] / "examples/pig"
MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


def player_of(visitor, api):
    return Client(api.door, visitor.page.evaluate("localStorage.token"))


def test_a_newcomer_plays_after_one_tap(visit):
    visitor = visit()
    visitor.page.goto("/")
    visitor.button("Play").click()
    expect(visitor.page.locator(".hand button:enabled")).to_have_count(3)


def test_two_browsers_meet_by_link_and_play_again_and_a_name_stays_text(visit, api, replicas):
    host, guest = visit(), visit(replicas[1])
    host.page.goto("/")
    host.page.get_by_label("Your name").fill(MARKUP)
    host.choose("Friends")
    host.page.get_by_text("Clock and variants").click()
    host.page.get_by_label("Hand size").fill("4")
    host.button("Get a link").click()
    guest.page.goto(host.page.get_by_label("Invite link").input_value().replace(host.url, guest.url))
    guest.page.get_by_label("Your name").fill("Bob")
    guest.button("Sit down").click()
    first = guest.match_id

    for _ in range(2):
        match = player_of(host, api).match(id=first)
        mover = [host, guest][match["toMove"][0]]
        mover.catch_up(match)
        mover.page.locator(".hand button").nth(3).click()
        mover.page.locator("[data-code^=DISCARD]").click()
        mover.sees("Waiting for")
    guest.button("Resign").click()
    guest.button("Yes, resign").click()
    host.sees("You win!")
    guest.sees(f"{MARKUP} wins!")
    assert any(line.startswith(f"{MARKUP} discards") for line in guest.log())
    assert guest.page.locator("img").count() == 0

    host.button("Rematch").click()
    host.sees("waiting for players")
    guest.button("Join the rematch").click()
    for visitor in (host, guest):
        expect(visitor.page.locator(".hand button")).to_have_count(4)
        expect(visitor.page.locator(".result")).to_have_count(0)
    assert host.match_id == guest.match_id != first


def test_a_code_is_typed_and_a_bot_fills_the_last_seat(visit, ada):
    match = ada.createMatch(game="drecksau", seats=3)
    visitor = visit()
    visitor.page.goto("/")
    code = visitor.page.get_by_label("Have an invite code?")
    code.fill("nonsense")
    code.press("Enter")
    expect(visitor.page.get_by_role("alert")).to_contain_text("invite code")
    code.fill(match["inviteCode"].lower())
    code.press("Enter")
    visitor.button("Easy").click()
    expect(visitor.page.locator(".yard")).to_have_count(3)
    assert ada.match(id=match["id"])["seats"][2]["bot"] == "EASY"


def test_a_stranger_watches_a_public_match_and_sees_no_hand(visit, ada, bob):
    match = seat([ada, bob], visibility="PUBLIC", firstSeat=0, name=MARKUP)
    visitor = visit()
    visitor.page.goto("/")
    visitor.page.get_by_role("listitem").filter(has_text=MARKUP).get_by_role(
        "link", name="Watch"
    ).first.click()
    visitor.sees("Waiting for Ada")
    ada.send(match, match["legalCommands"][0]["code"])
    visitor.sees("Waiting for Bob")
    expect(visitor.page.locator(".hand button")).to_have_count(0)


def test_one_device_hides_each_hand_from_the_next_player(visit, ada):
    match = seat([ada], seats=2, hotSeat=True, **NEARLY_WON)
    visitor = visit().become(ada).open(match)
    hand = visitor.page.locator(".hand b")
    expect(hand).to_have_count(0)
    visitor.button("I am Ada (seat 0)").click()
    expect(hand).to_have_text(["Mud", "Rain", "Barn"])
    visitor.tap("BARN 0")
    for _ in range(2):
        visitor.sees("Pass the device to Ada (seat 1)")
        assert (hand.count(), visitor.log()) == (0, [])
        visitor.page.reload()
    visitor.button("I am Ada (seat 1)").click()
    expect(hand).to_have_text(["Mud", "Lightning Rod", "Lock"])
    assert visitor.log()[-1] == "Ada (seat 0) draws a card."


def test_the_language_follows_the_browser_until_it_is_switched(visit, ada, bob):
    visitor = visit(locale="zh-TW").become(ada).open(seat([ada, bob], **NEARLY_WON))
    expect(visitor.page.locator("html")).to_have_attribute("lang", "zh-Hant")
    visitor.sees("輪到你了")
    visitor.sees("泥巴澡")
    visitor.button("English").click()
    visitor.sees("Your turn")
    visitor.sees("The game begins.")


@pytest.fixture
def server_with_pig(serve, redis, tmp_path):
    """A game counts as installed once its entry point can be found."""
    points = tomllib.loads((PIG / "pyproject.toml").read_text())["project"]["entry-points"]["piggery.games"]
    installed = tmp_path / "piggery_pig-0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: piggery-pig\nVersion: 0\n")
    (installed / "entry_points.txt").write_text(f"[piggery.games]\npig = {points['pig']}\n")
    return serve(redis_url=redis.url, env={"PYTHONPATH": f"{tmp_path}{os.pathsep}{PIG}"})


def test_a_game_from_outside_is_found_by_quick_match_and_played_from_plain_buttons(
    server_with_pig, visit, connect
):
    visitor, bob = visit(server_with_pig.url), connect(server_with_pig).sign_up("Bob")
    visitor.page.goto("/")
    visitor.page.locator(".boxes label", has=visitor.page.get_by_text("Pig", exact=True)).click()
    visitor.choose("Quick match")
    visitor.button("Find players").click()
    visitor.sees("Pig: waiting for players")
    assert bob.quickMatch(game="pig", seats=2)["id"] == visitor.match_id

    visitor = visit(server_with_pig.url).become(bob)
    match = seat([bob], "pig", bots=["EASY"], seed="plain", options={"pig": {"target": 20}})
    visitor.open(match)
    while not (match := bob.wait_for(match, lambda now: now["toMove"] != [1]))["result"]:
        visitor.catch_up(match)
        expect(visitor.page.locator(".dock button")).to_have_text(
            [one["label"] for one in match["legalCommands"]]
        )
        visitor.button(match["legalCommands"][-1]["label"]).click()
        bob.updates(matchId=match["id"], after=match["version"], wait=30)
    expect(visitor.page.locator("dt:text-is('scores') + dd li")).to_have_text(
        list(map(str, match["state"]["pig"]["scores"]))
    )
    expect(visitor.button("Rematch")).to_be_visible()
