"""Whatever breaks, a tapped move is played once. It is a purchase, which the rules would allow twice."""

import pytest
from playwright.sync_api import expect

from tests.harness.players import seat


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
    assert visitor.log() == [event["text"] for event in ada.history(match)]


@pytest.mark.parametrize("lost", ["request", "answer"])
def test_a_reload_while_a_move_is_under_way(visit, ada, bob, lost):
    visitor, match = shopping(visit, ada, bob)

    def lose(route):
        if "BUY PIGLET" not in route.request.post_data:
            return route.continue_()
        if lost == "answer":
            route.fetch()
        return route.abort()

    visitor.page.route("/graphql", lose)
    visitor.tap("BUY PIGLET")
    with visitor.page.expect_event("requestfailed"):
        visitor.sees("Offline")
    visitor.page.reload()
    visitor.page.unroute_all(behavior="wait")
    check_one_piglet(visitor, ada, match)


def test_a_lost_connection(visit, ada, bob):
    visitor, match = shopping(visit, ada, bob)
    visitor.context.set_offline(True)
    visitor.sees("Offline")
    visitor.tap("BUY PIGLET")
    visitor.tap("BUY PIGLET")
    visitor.context.set_offline(False)
    check_one_piglet(visitor, ada, match)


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
