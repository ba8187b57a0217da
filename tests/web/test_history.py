"""A first screen that keeps itself up to date, profiles, ratings and replays."""

from playwright.sync_api import expect

from tests.harness.players import finished, play_on, seat
from tests.harness.processes import eventually
from tests.web.visitor import PHONE


def test_home_follows_invitations_turns_and_results_as_they_come(visit, ada, bob):
    finished([ada, bob])
    visitor = visit().become(ada)
    page = visitor.page
    page.goto("/")
    own, history = page.locator(".own li"), page.locator(".list", has_text="Finished").locator("li")
    expect(history).to_have_count(1)
    match = bob.createMatch(game="drecksau", seats=2, firstSeat=0, invite=[ada.id])
    expect(own).to_contain_text("Drecksau · BobYou are invited")
    own.get_by_role("link", name="Answer").click()
    visitor.button("Sit down").click()
    expect(page.locator(".hand button")).to_have_count(3)

    page.go_back()
    expect(own.get_by_role("link")).to_have_text("Open")
    bob.send(match, bob.match(id=match["id"])["legalCommands"][0]["code"])
    expect(own.get_by_role("link")).to_have_text("Your turn")
    expect(page).to_have_title("Your turn (1) · piggery")
    bob.resign(matchId=match["id"])
    expect(own).to_have_count(0)
    expect(history).to_contain_text("You won")
    visitor.button("Show more").click()
    expect(history).to_have_count(2)
    page.set_viewport_size(PHONE["viewport"])
    assert history.last.bounding_box()["y"] < page.locator(".new-match").bounding_box()["y"]
    page.get_by_role("link", name="Profile").click()
    expect(page.locator(".profile .matches li")).to_have_count(2)


def test_a_rated_result_leads_to_a_profile_and_the_leaderboard(visit, api, bob):
    winner = api.sign_up("Rated Ada")
    match = play_on([winner, bob], seat([winner, bob], rated=True), moves=2)
    visitor = visit().become(winner).open(match)
    bob.resign(matchId=match["id"])
    change = winner.wait_for(match, lambda now: now["seats"][0]["ratingChange"])["seats"][0]["ratingChange"]
    [stats] = winner.player(id=winner.id)["stats"]
    own = visitor.page.locator(".result tr").nth(1)
    expect(own).to_contain_text(f"rating +{change}, now {stats['rating']}")
    visitor.page.get_by_role("link", name="Leaderboard").click()
    expect(visitor.page.locator(".figures tr").first).to_have_text("PlayerRated gamesRating")
    visitor.page.go_back()

    visitor.page.locator(".result").get_by_role("link", name="Rated Ada").click()
    row = visitor.page.get_by_role("row", name="Drecksau")
    expect(row.locator("td")).to_have_text(["1", "1", str(stats["rating"])])
    row.get_by_role("link").click()
    expect(visitor.page.locator("tr.own")).to_contain_text(f"Rated Ada1{stats['rating']}")


def test_a_rival_is_reported_blocked_and_unblocked(visit, ada, bob):
    match = seat([ada, bob])
    visitor = visit().become(ada).open(match)
    page = visitor.page
    page.get_by_role("link", name="Bob").click()
    visitor.button("Report").click()
    with page.expect_response("/v1/reports") as answer:
        visitor.button("Stalling").click()
    visitor.sees("Thank you.")
    reported = {"playerId": bob.id, "matchId": match["id"], "reason": "STALLING"}
    assert answer.value.request.post_data_json == reported
    visitor.button("Block").click()
    visitor.button("Yes, block").click()
    visitor.sees("You have blocked this player.")
    assert ada.myBlocks()["items"] == [{"id": bob.id, "name": "Bob"}]

    page.goto("/#/player/me")
    page.get_by_role("checkbox", name="Anybody may invite me").check()
    visitor.button("Unblock").click()
    expect(page.locator(".people li")).to_have_count(0)
    assert ada.myBlocks()["items"] == []
    eventually(lambda: ada.mySettings()["openToInvitations"])


def test_a_replay_shows_each_move_as_any_seat_saw_it(visit, ada, bob):
    visitor = visit().become(ada).open(finished([ada, bob]))
    page = visitor.page
    page.get_by_role("link", name="Replay").click()
    expect(page.locator(".own .count")).to_contain_text("4/5")
    expect(page.locator(".hand b")).to_have_text(["Mud", "Rain", "Barn"])
    page.get_by_label("Seen by").select_option("Bob")
    expect(page.locator(".hand b")).to_have_text(["Mud", "Lightning Rod", "Lock"])
    visitor.button("Play").click()
    expect(page.locator(".told")).to_contain_text("Ada rolls pig 1 in the mud.")
    expect(page.locator(".yard .count").first).to_contain_text("5/5")


def test_the_replay_of_happy_pigs_charts_the_coins_of_a_whole_year(visit, ada):
    match = play_on([ada], seat([ada], "happy-pigs", bots=["EASY"] * 2, seed="chart"))
    assert match["version"] > 100
    page = visit().become(ada).page
    page.goto(f"/#/replay/{match['id']}")
    coins, slider = page.locator(".chart li b"), page.get_by_role("slider")
    expect(coins).to_have_text(["45"] * 3)
    expect(page.locator(".period")).to_have_text(["Spring", "Summer", "Autumn", "Winter"])
    slider.fill("100")
    [frame] = ada.frames(matchId=match["id"], after=100, limit=1)["items"]
    expect(coins).to_have_text([str(farm["money"]) for farm in frame["state"]["happyPigs"]["farms"]])
    slider.press("End")
    standings = sorted(match["result"]["standings"], key=lambda one: one["seat"])
    expect(coins).to_have_text([str(one["score"]) for one in standings])
