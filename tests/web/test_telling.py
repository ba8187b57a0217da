"""Whatever happens to a player's seat, invitation or rating, they are told, on whichever screen they are."""

import pytest
from playwright.sync_api import expect

from tests.harness.players import finished, seat
from tests.harness.processes import eventually
from tests.web.visitor import PHONE


# Quick matches are shared by all who use a server, and only the sandbox is emptied for each test.
@pytest.fixture
def api(sandbox):
    return sandbox


@pytest.fixture
def site(controls):
    return controls.url


def waiting(player):
    return [match["id"] for match in player.myMatches(status="WAITING")["items"]]


def test_a_search_shows_on_every_screen_outlasts_a_reload_and_ends_with_the_page(visit, ada, bob):
    visitor = visit(screen=PHONE).become(ada)
    page = visitor.page
    banner, summary = page.locator(".elsewhere"), page.locator("summary")
    page.goto("/")
    visitor.choose("Friends")
    summary.click()
    page.get_by_role("checkbox", name="Rated").check()
    summary.click()
    expect(summary).to_have_text("Clock and variants Rated")
    visitor.choose("Quick match")
    expect(summary).to_have_text("Clock and rating 1 minute a turn")
    visitor.button("Find players").click()
    ada.leaveMatch(id=visitor.match_id)
    visitor.sees("The search for players has ended")
    visitor.button("Search again").click()
    visitor.sees("Closing this page ends the search.")

    visitor.button("中文").click()
    visitor.sees("等待玩家加入")
    assert waiting(ada) == [visitor.match_id]
    page.get_by_role("link", name="piggery").click()
    expect(banner).to_contain_text("還在尋找")
    visitor.button("開始遊戲").click()
    page.locator(".hand").wait_for()
    expect(banner).to_contain_text("還在尋找")
    match = bob.quickMatch(game="drecksau", seats=2)
    if match["legalCommands"]:
        bob.send(match, match["legalCommands"][-1]["code"])
    expect(banner).to_contain_text("對局開始了，輪到你！")
    banner.get_by_role("link").click()
    visitor.open(match)
    expect(banner).to_have_count(0)

    bob.resign(matchId=match["id"])
    visitor.open(ada.quickMatch(game="drecksau", seats=2)).sees("關閉這個頁面就會停止尋找。")
    page.close(run_before_unload=True)
    eventually(lambda: not waiting(ada))


def test_a_lost_seat_or_invitation_is_explained_and_leaving_goes_home(visit, ada, bob):
    finished([ada, bob])
    visitor = visit(screen=PHONE).become(bob)
    page = visitor.page
    for end, text in ((ada.cancelMatch, "was cancelled"), (ada.startMatch, "began without you")):
        match = ada.createMatch(game="drecksau", seats=3, bots=["EASY"], invite=[bob.id])
        visitor.open(match)
        end(matchId=match["id"])
        visitor.sees(f"This match {text}")

    match = seat([ada, bob], seats=3, visibility="PUBLIC")
    visitor.open(match)
    ada.clearSeat(matchId=match["id"], seat=1)
    visitor.sees("The host has removed you")
    expect(visitor.button("Sit down")).to_have_count(0)

    # On a slow line, the stream shows the empty seat before the answer comes.
    held = []
    page.route("/v1/matches/*/leave", lambda route: held.append((route, route.fetch())))
    for visibility in ("PRIVATE", "PUBLIC"):
        visitor.open(seat([ada, bob], seats=3, visibility=visibility)).button("Leave").click()
        while not held:
            visitor.sees("Leaving…")
        assert not waiting(bob)
        route, answer = held.pop()
        route.fulfill(response=answer)
        visitor.sees("Pull up a hay bale.")

    for visibility in ("PRIVATE", "PUBLIC"):
        match = seat([ada, bob], seats=3, visibility=visibility, turnSeconds=30)
        page.reload()
        visitor.sees("may begin soon")
        ada.clearSeat(matchId=match["id"], seat=1)
        expect(visitor.notice()).to_have_text("Drecksau: The host has removed you")


def test_rematches_ratings_and_invitations_promise_nothing_that_cannot_be(visit, api, ada, bob):
    cy = api.sign_up("Cy")
    match = seat([ada, bob, cy], rated=True)
    visitor = visit(screen=PHONE).become(ada).open(match)
    page = visitor.page
    for player in (bob, cy):
        player.resign(matchId=match["id"])
    visitor.sees("This game doesn't count for ratings. Fewer than two players made a move.")
    visitor.button("Rematch").click()
    visitor.sees("Invited: Bob and Cy")
    first = visitor.match_id
    bob.declineInvitation(matchId=first)
    visitor.sees("A player has declined the rematch.")
    page.go_back()
    visitor.sees("Back to the rematch")

    ada.cancelMatch(matchId=first)
    second = bob.rematch(matchId=match["id"])
    visitor.sees("Join the rematch")
    cy.rematch(matchId=match["id"])
    bob.startMatch(matchId=second["id"])
    page.reload()
    visitor.sees("The rematch began without you.")
    expect(visitor.button("Join the rematch")).to_have_count(0)

    seat([ada, bob], firstSeat=0)
    for _ in range(3):
        match = bob.createMatch(game="drecksau", seats=2, invite=[ada.id], autoStart=False)
    bob.addBot(matchId=match["id"], level="EASY")
    page.goto("/#/")
    expect(page.locator(".own li a")).to_have_count(4)
    first, *others = page.locator(".own li a").all_text_contents()
    assert (first, sorted(others)) == ("Your turn", ["Answer", "Answer", "Watch"])
    visitor.sees("Not rated")
