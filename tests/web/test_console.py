"""The operator's console, as support staff use it."""

import json
import re
from datetime import datetime, timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.harness.controls import OPERATOR_KEY
from tests.harness.players import Client, finished, play_on, refused, seat
from tests.harness.processes import eventually
from tests.web.visitor import phone

MARKUP = "<img src=x onerror=alert(1)>$&"


@pytest.fixture
def site(controls):
    return controls.url


@pytest.fixture
def api(sandbox):
    return sandbox


@pytest.fixture
def operator(sandbox):
    return Client(sandbox.transport, OPERATOR_KEY)


@pytest.fixture
def console(visit):
    """Opens an address of the console, signed in."""

    def open_console(address="", **options):
        staff = visit(**options)
        staff.page.goto(f"/operator#/{address}")
        sign_in(staff, OPERATOR_KEY)
        staff.button("Sign out").wait_for()
        return staff

    return open_console


def sign_in(staff, key):
    staff.page.get_by_label("Operator key").fill(key)
    staff.page.keyboard.press("Enter")


def confirm(staff, opener, answer):
    staff.button(opener).click()
    staff.button(answer).click()
    expect(staff.page.get_by_role("dialog")).to_have_count(0)


def link(staff, name):
    return staff.page.get_by_role("link", name=name).first


def test_without_keys_the_console_and_its_files_are_404(start, connect, rest_sandbox):
    without = connect(start()).transport
    table = without.request("GET", "/")
    files = [
        "console/index.html",
        "console/main.js",
        "table/%2e%2e/console/main.js",
        "%2e%2e/web/console/api.js",
    ]
    for path in ["/operator", "/operator/", *(f"/static/{file}" for file in files)]:
        assert without.request("GET", path).status_code == 404, path
        served = rest_sandbox.transport.request("GET", path)
        assert served.status_code == 200, path
        for header in (
            "content-security-policy",
            "referrer-policy",
            "cache-control",
            "x-content-type-options",
        ):
            assert served.headers[header] == table.headers[header]


def test_the_key_is_asked_for_and_stays_in_its_tab(visit, ada):
    staff = visit()
    staff.page.goto("/operator")
    for wrong in ("x" * 40, ada.token, "金鑰"):
        sign_in(staff, wrong)
        expect(staff.page.get_by_role("alert")).to_contain_text("That key doesn't work")
    sign_in(staff, f"\u3000{OPERATOR_KEY}\u200b ")
    staff.sees("There are no open reports.")
    staff.page.reload()
    staff.sees("There are no open reports.")
    assert (
        OPERATOR_KEY not in json.dumps(staff.context.storage_state()) + staff.page.url + staff.page.content()
    )

    first = staff.page
    staff.open_tab()
    staff.page.goto("/operator")
    staff.sees("Operator key")
    # A key that has been withdrawn since is forgotten.
    staff.page.evaluate("sessionStorage.operatorKey = 'a withdrawn key'")
    staff.page.reload()
    staff.sees("That key doesn't work")
    first.get_by_role("button", name="Sign out").click()
    assert first.evaluate("sessionStorage.length") == staff.page.evaluate("sessionStorage.length") == 0


def test_a_report_of_stalling_is_judged_with_no_hand_or_seed_in_sight(console, controls, operator, ada, bob):
    match = seat([ada, bob], seed="a secret seed", firstSeat=1)
    controls.advance(hours=1)
    bob.sendEmote(matchId=match["id"], emote=ada.emotes()["items"][0]["code"])
    controls.advance(hours=4)
    play_on([ada, bob], match, moves=3)
    ada.reportPlayer(playerId=bob.id, reason="STALLING", matchId=match["id"])

    staff, answers = console(), []
    staff.page.on(
        "response", lambda response: "/v1/operator/matches" in response.url and answers.append(response)
    )
    link(staff, "See the match").click()
    expect(staff.page.get_by_role("listitem").filter(has_text="Bob").first).to_contain_text("longest 5 hours")
    expect(staff.page.locator(".slow")).to_have_text(["5 hours"])
    times = staff.page.locator("time").evaluate_all("(all) => all.map((one) => one.dateTime)")
    assert times == [event["at"] for event in operator.operatorUpdates(matchId=match["id"])["events"]]
    staff.page.get_by_role("slider").press("End")
    staff.sees("Hands stay hidden")
    assert staff.page.locator(".stall").first.bounding_box()["width"] > 50
    expect(staff.page.locator(".hand *, select")).to_have_count(0)
    received = "".join(answer.text() for answer in answers)
    assert "a secret seed" not in received
    assert set(re.findall(r'"hand":(null|\[.)', received)) in ({"null"}, {"[]"})

    staff.page.go_back()
    staff.button("Resolve").click()
    staff.button("Open again").wait_for()
    assert operator.operatorReports(resolved=False)["items"] == []
    link(staff, "Bob").click()
    staff.sees("Reports against them")
    staff.button("Open again").click()
    staff.button("Resolve").wait_for()
    assert len(operator.operatorReports(resolved=False)["items"]) == 1


def test_a_match_opens_at_any_stage_and_a_finished_one_from_any_seat(console, ada, bob):
    staff = console(f"match/{finished([ada, bob])['id']}")
    staff.page.get_by_label("Seen by").select_option("Bob")
    expect(staff.page.locator(".hand .ROD")).to_be_visible()
    staff.button("One move on").click()
    expect(staff.page.locator(".told")).to_contain_text("Ada")
    staff.page.goto(f"/operator#/match/{ada.createMatch(game='happy-pigs', seats=3)['id']}")
    staff.sees("Nothing has been played.")
    farming = play_on([ada, bob], seat([ada, bob], "happy-pigs", bots=["EASY"], seed="watched"), moves=8)
    staff.page.goto(f"/operator#/match/{farming['id']}")
    staff.page.get_by_role("slider").press("End")
    expect(staff.page.locator(".game.happy-pigs")).to_contain_text("Bob")
    staff.page.goto("/operator#/match/%00")
    staff.sees("There is no such match")


def test_nothing_lasting_is_done_until_it_is_confirmed(console, ada):
    staff, changes = console(f"player/{ada.id}"), []
    staff.page.on("request", lambda request: request.method != "GET" and changes.append(request.url))
    for opener in ("Ban…", "Rename…", "Reset ratings…", "Recovery code…", "Delete…"):
        staff.button(opener).press("Enter")
        expect(staff.page.get_by_role("dialog")).to_contain_text("Ada")
        staff.page.keyboard.press("Escape")
        expect(staff.button(opener)).to_be_focused()
    # A key that is pressed twice reaches Cancel, and a double click's second half counts for nothing.
    staff.page.keyboard.press("Enter")
    staff.button("Delete for good").dispatch_event("click", {"detail": 2})
    expect(staff.button("Cancel")).to_be_focused()
    staff.page.keyboard.press("Enter")
    expect(staff.page.get_by_role("dialog")).to_have_count(0)
    assert changes == []


def test_a_player_is_found_banned_renamed_helped_and_deleted(console, api, operator, ada, bob):
    play_on([ada, bob], seat([ada, bob], rated=True), moves=12)
    bob.resign(matchId=bob.myMatches()["items"][0]["id"])
    eventually(lambda: operator.operatorPlayerData(id=ada.id)["profile"]["stats"])
    staff = console("search")
    now = datetime.fromisoformat(operator.operatorPlayer(id=ada.id)["createdAt"])
    staff.page.clock.set_fixed_time(now)
    staff.page.get_by_role("searchbox").fill(" ａD ")
    staff.button("Search").click()
    expect(staff.page.locator(".entries a")).to_have_text(["Ada"])
    staff.page.get_by_role("searchbox").fill(f"https://pigs.example/#/player/{ada.id} ")
    staff.button("Search").click()

    staff.button("Ban…").click()
    staff.page.get_by_label("For how long").select_option("7 days")
    staff.page.get_by_label("Reason").press("Enter")
    staff.sees("Banned until")
    staff.button("Change the ban…").click()
    staff.page.get_by_label("Reason").fill("Stalls")
    staff.button("Ban").click()
    staff.sees("Stalls")
    assert datetime.fromisoformat(operator.operatorPlayer(id=ada.id)["bannedUntil"]) == now + timedelta(
        days=7
    )
    with refused("BANNED"):
        ada.me()
    confirm(staff, "Lift the ban…", "Lift the ban")

    staff.button("Rename…").click()
    staff.page.get_by_label("New name").fill("N" * 200)
    staff.button("Rename").click()
    expect(staff.page.get_by_role("alert")).to_contain_text("40")
    expect(staff.page.get_by_label("New name")).to_have_value("N" * 200)
    staff.page.get_by_label("New name").fill("Truffle")
    staff.button("Rename").click()
    expect(staff.page.get_by_role("heading", level=1)).to_have_text("Truffle")
    assert ada.me()["name"] == "Truffle"

    assert operator.operatorPlayerData(id=ada.id)["profile"]["stats"][0]["rating"]
    confirm(staff, "Reset ratings…", "Reset ratings")
    assert operator.operatorPlayerData(id=ada.id)["profile"]["stats"][0]["rating"] is None
    confirm(staff, "Recovery code…", "Make the code")
    assert api.recoverPlayer(code=staff.page.locator(".secret code").inner_text())["player"]["id"] == ada.id
    confirm(staff, "Delete…", "Delete for good")
    expect(staff.page.get_by_role("heading", level=1)).to_have_text("The player is deleted")
    with refused("UNAUTHENTICATED"):
        ada.me()


def test_long_lists_go_on_and_an_export_is_whole(console, ada):
    ids = {finished([ada], hotSeat=True, seats=2)["id"] for _ in range(21)}
    staff = console(f"player/{ada.id}")
    expect(staff.page.locator(".entries > li")).to_have_count(20)
    staff.button("Show more").click()
    expect(staff.page.locator(".entries > li")).to_have_count(21)
    # Smaller pages than the console asks for make the export need several.
    staff.page.route(
        "**/export?*", lambda route: route.continue_(url=route.request.url.replace("limit=100", "limit=8"))
    )
    with staff.page.expect_download() as download:
        staff.button("Export their data").click()
    assert {match["id"] for match in json.loads(download.value.path().read_text())["matches"]["items"]} == ids


def test_todays_figures_and_their_chart_come_after_an_outage(console, controls, operator, ada, bob):
    controls.advance(days=1)
    staff = console()
    bob.sign_up("Cy")
    eventually(lambda: operator.operatorFigures()["today"]["newPlayers"])
    staff.page.route("**/figures*", lambda route: route.fulfill(status=500, body="A proxy's own page"))
    link(staff, "Today").click()
    expect(staff.page.get_by_role("alert")).to_contain_text("The service doesn't answer")
    staff.page.unroute("**/figures*")
    staff.button("Try again").click()
    expect(staff.page.locator(".tiles dd")).to_have_text(["0", "0", "1", "0", "0", "3"])
    staff.choose("New players")
    expect(staff.page.locator(".days span").nth(28)).to_have_attribute("style", "height: 100%;")
    expect(staff.page.locator(".days span").last).to_have_attribute("style", "height: 50%;")


def test_players_text_stays_text_and_every_screen_passes_axe_on_a_phone(console, api, operator):
    wide, rogue = api.sign_up("W" * 40), api.sign_up(MARKUP)
    match = play_on([wide, rogue], seat([wide, rogue], name=MARKUP * 3), moves=2)
    wide.reportPlayer(playerId=rogue.id, reason="NAME", matchId=match["id"])
    rogue.reportPlayer(playerId=wide.id, reason="OTHER")
    operator.operatorChangePlayer(id=rogue.id, banned=True, banReason=MARKUP * 16)
    staff = console(screen=phone(320, 640))
    staff.page.evaluate(Axe().axe_script)

    def check(text):
        staff.sees(text)
        expect(staff.page.get_by_text("Loading…")).to_have_count(0)
        found = staff.page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")["violations"]
        assert [f"{rule['id']}: {rule['nodes'][0]['html']}" for rule in found] == [], text
        assert staff.page.evaluate("document.documentElement.scrollWidth") == 320, text
        assert staff.page.locator("img").count() == 0

    check(MARKUP)
    for address, text in (
        ("search", "Banned for good"),
        (f"match/{match['id']}", MARKUP * 3),
        ("today", "The last 30 days"),
        (f"player/{rogue.id}", MARKUP * 16),
    ):
        staff.page.goto(f"/operator#/{address}")
        check(text)
    staff.button("Change the ban…").click()
    check("For how long")
