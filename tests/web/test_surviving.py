"""Whatever breaks, a tapped move is played once. It is a purchase, which the rules would allow twice."""

import pytest
from playwright.sync_api import expect

from tests.harness.players import seat

MOVES = "/v1/matches/*/commands"


def shopping(visit, ada, bob, *url):
    match = seat([ada, bob], "happy-pigs", bots=["EASY"], firstSeat=0)
    return visit(*url).become(ada).open(match), match


def check_one_piglet(visitor, ada, match):
    """The next move must work as well, and the log must have each event once."""
    visitor.catch_up({"version": match["version"] + 1})
    visitor.tap("END_TURN")
    visitor.sees("Waiting for Bob")
    expect(visitor.page.get_by_text("Offline")).to_have_count(0)
    assert len(ada.match(id=match["id"])["state"]["happyPigs"]["farms"][0]["pigs"]) == 1
    told = [event["text"].replace("Bot 2 takes", "A bot takes") for event in ada.history(match)]
    assert visitor.log() == told


@pytest.mark.parametrize("lost", ["request", "answer"])
def test_a_tab_that_is_closed_while_a_move_is_under_way(visit, ada, bob, lost):
    visitor, match = shopping(visit, ada, bob)

    def lose(route):
        if lost == "answer":
            route.fetch()
        return route.abort()

    visitor.page.route(MOVES, lose)
    visitor.tap("BUY PIGLET")
    with visitor.page.expect_event("requestfailed"):
        visitor.sees("Offline")
    visitor.page.close()
    visitor.open_tab()
    visitor.page.goto("/")
    ada.wait_for(match, lambda now: now["version"] > match["version"])
    visitor.open(match)
    check_one_piglet(visitor, ada, match)


def test_a_lost_connection(visit, ada, bob):
    visitor, match = shopping(visit, ada, bob)
    visitor.context.set_offline(True)
    visitor.sees("Offline")
    visitor.tap("BUY PIGLET")
    expect(visitor.page.get_by_role("status")).to_have_text("Sending… Buy a piglet for 3 coins")
    visitor.tap("BUY PIGLET")
    visitor.sees("your last move is still on its way")
    visitor.context.set_offline(False)
    check_one_piglet(visitor, ada, match)


def test_a_move_that_comes_too_late_is_said_to_be_lost(visit, ada, bob):
    visitor, match = shopping(visit, ada, bob)
    visitor.context.set_offline(True)
    visitor.tap("BUY PIGLET")
    ada.send(match, "END_TURN")
    visitor.context.set_offline(False)
    expect(visitor.notice()).to_have_text(
        "“Buy a piglet for 3 coins” was not played. The turn was already over."
    )


def test_a_rate_limit_is_waited_out_and_not_called_an_outage(visit, ada, bob):
    visitor, match = shopping(visit, ada, bob)
    limited = {"detail": "Slow down.", "code": "RATE_LIMITED", "status": 429}
    visitor.page.route(MOVES, lambda route: route.fulfill(status=429, json=limited))
    visitor.tap("BUY PIGLET")
    expect(visitor.notice()).to_have_text("Slow down.")
    visitor.page.unroute_all(behavior="wait")
    check_one_piglet(visitor, ada, match)


def test_a_slow_start_shows_that_it_works_and_pulls_nobody_out_of_another_match(visit, ada, bob):
    other = seat([ada, bob], firstSeat=0)
    visitor, held = visit().become(ada), []
    page = visitor.page
    page.route("/v1/matches", lambda route: held.append(route))
    page.goto("/")
    visitor.button("Play").click()
    expect(visitor.button("One moment…")).to_have_attribute("aria-busy", "true")
    page.get_by_role("link", name="Your turn").click()
    visitor.catch_up(other)
    with page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    visitor.tap(other["legalCommands"][-1]["code"])
    visitor.sees("Waiting for Bob")
    assert visitor.match_id == other["id"]


def test_streams_work_with_a_fetch_that_cannot_stream_as_in_react_native(visit, ada, bob):
    match = seat([ada, bob], "happy-pigs", bots=["EASY"], firstSeat=0)
    visitor = visit().become(ada)
    visitor.context.add_init_script("delete Response.prototype.body; delete globalThis.TextDecoder")
    with visitor.page.expect_request(lambda request: "/stream" in request.url) as stream:
        visitor.open(match)
    assert stream.value.resource_type == "xhr"
    ada.send(match, "BUY PIGLET")
    check_one_piglet(visitor, ada, match)


def test_hidden_tabs_leave_the_browsers_six_connections_free_and_catch_up_when_shown(visit, ada, bob):
    visitor, match = shopping(visit, ada, bob)
    set_hidden = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }"""
    first = visitor.page
    for _ in range(6):
        visitor.page.evaluate(set_hidden, True)
        visitor.open_tab()
        visitor.open(match)
    visitor.tap("BUY PIGLET")
    visitor.page = first
    first.evaluate(set_hidden, False)
    check_one_piglet(visitor, ada, match)


def test_new_pictures_need_no_network(visit, ada, bob):
    visitor, _ = shopping(visit, ada, bob)
    visitor.page.route("/static/**", lambda route: route.abort())
    visitor.tap("BUY LARGE")
    assert visitor.pig(1).locator("use").evaluate("(picture) => picture.getBBox().width") > 0


def test_a_server_that_is_killed_and_started_again(serve, redis, connect, visit):
    server = serve(redis_url=redis.url)
    ada, bob = map(connect(server).sign_up, ("Ada", "Bob"))
    visitor, match = shopping(visit, ada, bob, server.url)
    server.kill()
    visitor.sees("Offline")
    visitor.tap("BUY PIGLET")
    server.start()
    check_one_piglet(visitor, ada, match)


def test_a_player_who_was_deleted_starts_anew(visit, ada, bob):
    visitor, _ = shopping(visit, ada, bob)
    ada.deletePlayer()
    visitor.sees("There is no match here")
    visitor.page.get_by_role("link", name="Back to the start").click()
    visitor.button("Play").click()
    expect(visitor.page.locator(".hand button")).to_have_count(3)
