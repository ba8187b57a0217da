"""Every way into a match, and out of it."""

import os
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.harness.players import NEARLY_WON, Client, finished, seat
from tests.web.visitor import SCREENS

PIG = Path(__file__).parents[2] / "examples/pig"
MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


def player_of(visitor, api):
    return Client(api.transport, visitor.page.evaluate("localStorage.token"))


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
    host.page.get_by_role("group", name="Hand size").get_by_label("4").check()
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


def test_a_code_is_typed_and_the_hosts_bot_fills_the_last_seat(visit, ada):
    match = ada.createMatch(game="drecksau", seats=3)
    visitor = visit()
    visitor.page.goto("/")
    code = visitor.page.get_by_label("Have an invite code?")
    code.fill(match["inviteCode"].lower())
    code.press("Enter")
    visitor.button("Sit down").click()
    ada.wait_for(match, lambda now: now["seats"][1]["playerId"])
    ada.addBot(matchId=match["id"], level="EASY")
    expect(visitor.page.locator(".yard")).to_have_count(3)


def test_a_new_name_is_kept_without_a_match_and_enter_starts_none(visit, ada):
    visitor = visit().become(ada)
    visitor.page.goto("/")
    name = visitor.page.get_by_label("Your name")
    name.fill("Grace")
    with visitor.page.expect_response(lambda answer: answer.request.method == "PATCH"):
        name.press("Enter")
    visitor.page.reload()
    expect(name).to_have_value("Grace")
    assert (ada.me()["name"], ada.myMatches()["items"]) == ("Grace", [])


def test_a_pasted_address_leads_to_a_seat_under_a_chosen_name(visit, ada):
    public, private = (
        ada.createMatch(game="drecksau", seats=2, visibility=one) for one in ("PUBLIC", "PRIVATE")
    )
    for match, path in ((public, f"match/{public['id']}"), (private, f"join/{private['inviteCode']}")):
        visitor = visit()
        visitor.page.goto("/")
        visitor.page.get_by_label("Have an invite code?").fill(f" {visitor.url}/#/{path} ")
        visitor.page.keyboard.press("Enter")
        visitor.page.locator(".poster").get_by_label("Your name").fill("Bob")
        visitor.button("Sit down").click()
        expect(visitor.page.locator(".hand button")).to_have_count(3)
        assert ada.match(id=match["id"])["seats"][1]["name"] == "Bob"


def test_the_seat_count_outlasts_a_change_of_game(visit):
    visitor = visit()
    visitor.page.goto("/")
    visitor.page.get_by_role("radio", name="4", exact=True).check()
    visitor.choose("Happy Pigs")
    expect(visitor.page.get_by_role("radio", name="4", exact=True)).to_be_checked()
    visitor.page.get_by_role("radio", name="6", exact=True).check()
    visitor.choose("Drecksau")
    expect(visitor.page.get_by_role("radio", name="4", exact=True)).to_be_checked()


def test_home_lists_every_match_with_those_that_wait_for_the_player_on_top(visit, ada, bob):
    due = seat([ada, bob], firstSeat=0)
    for _ in range(21):
        ada.createMatch(game="drecksau", seats=2)
    for _ in range(4):
        finished([ada, bob])
    visitor = visit().become(ada)
    page = visitor.page
    page.goto("/")
    first = page.locator(".own li a").first
    expect(first).to_have_attribute("href", f"#/match/{due['id']}")
    for screen in SCREENS.values():
        page.set_viewport_size(screen["viewport"])
        expect(first).to_be_in_viewport(ratio=1)
    for title, count, text in (("Your matches", 22, "1 of 2 seated"), ("Finished", 4, "You won")):
        panel = page.locator(".list", has_text=title)
        panel.get_by_role("button", name="Show more").click()
        expect(panel.locator("li")).to_have_count(count)
        expect(panel.locator("li").last).to_contain_text(text)


def test_a_stranger_watches_a_public_match_and_sees_no_hand(visit, sandbox, controls):
    # On the shared replicas, other tests' public matches would come first in the list.
    ada, bob = sandbox.sign_up("Ada"), sandbox.sign_up("Bob")
    match = seat([ada, bob], visibility="PUBLIC", firstSeat=0, name=MARKUP)
    visitor = visit(controls.url)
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
    visitor.button("I am Ada (seat 1)").click()
    expect(hand).to_have_text(["Mud", "Rain", "Barn"])
    visitor.tap("BARN 0")
    for _ in range(2):
        visitor.sees("Pass the device to Ada (seat 2)")
        assert (hand.count(), visitor.log()) == (0, [])
        visitor.page.reload()
    visitor.button("I am Ada (seat 2)").click()
    expect(hand).to_have_text(["Mud", "Lightning Rod", "Lock"])
    assert visitor.log()[-1] == "Ada (seat 1) draws a card."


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
