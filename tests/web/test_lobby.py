"""Invitations, and what a host can do."""

from playwright.sync_api import expect

from tests.harness.players import finished, seat


def test_an_invitation_names_its_host_and_game_or_says_why_there_is_no_seat(visit, ada, bob):
    waiting, cancelled, begun = (ada.createMatch(game="drecksau", seats=2, turnSeconds=120) for _ in range(3))
    full = ada.createMatch(game="drecksau", seats=2, bots=["EASY"], autoStart=False)
    ada.leaveMatch(id=cancelled["id"])
    bob.joinMatch(inviteCode=begun["inviteCode"])
    visitor = visit()
    for code, text in {
        waiting["inviteCode"]: "Ada invites you to Drecksau1 of 2 seated2 minutes a turn",
        full["inviteCode"]: "Every seat is taken",
        begun["inviteCode"]: "This match has already begun",
        cancelled["inviteCode"]: "This match was cancelled",
        "nonsense": "No match has this code",
    }.items():
        visitor.page.goto(f"/#/join/{code}")
        expect(visitor.page.locator(".poster")).to_contain_text(text)
        expect(visitor.button("Sit down")).to_have_count(int("invites" in text))

    visitor.page.evaluate("(token) => (localStorage.token = token)", bob.token)
    visitor.page.goto(f"/#/join/{begun['inviteCode']}")
    assert visitor.match_id == begun["id"]


def test_the_host_removes_a_player_and_a_bot_and_starts_with_those_who_came(visit, api, ada, bob):
    match = seat([ada, bob, api.sign_up("Cy")], seats=4, autoStart=False)
    ada.addBot(matchId=match["id"], level="EASY")
    host, guest = (visit().become(player).open(match) for player in (ada, bob))
    guest.sees("waiting for the host")
    expect(guest.page.locator(".poster button")).to_have_text(["Leave"])
    host.button("Remove Bot").click()
    host.sees("Free seat")
    host.button("Remove Bob").click()
    host.button("Yes, remove").click()
    guest.sees("The host has removed you")
    host.button("Start with 2").click()
    expect(host.page.locator(".yard bdi")).to_have_text(["Cy", "Ada"])


def test_a_rated_match_is_made_a_past_opponent_invited_and_the_match_cancelled(visit, ada, bob):
    finished([ada, bob])
    host = visit().become(ada)
    host.page.goto("/")
    host.choose("Friends")
    host.page.get_by_text("Clock and variants").click()
    for setting in ("Rated", "I start the game"):
        host.page.get_by_role("checkbox", name=setting).check()
    host.button("Get a link").click()
    host.button("Invite a past opponent").click()
    host.button("Invite Bob").click()
    host.sees("Invited: Bob")
    expect(host.page.get_by_text("Add a bot")).to_have_count(0)
    [match] = bob.myInvitations()["items"]
    assert (match["rated"], match["autoStart"]) == (True, False)

    guest = visit().become(bob).open(match)
    guest.button("No, thanks").click()
    expect(host.page.get_by_text("Invited: Bob")).to_have_count(0)
    host.button("Cancel match").click()
    host.button("Yes, cancel it").click()
    host.sees("This match was cancelled")


def test_players_at_one_device_are_named(visit, ada):
    visitor = visit().become(ada)
    visitor.page.goto("/")
    visitor.choose("One device", "3")
    visitor.page.get_by_label("Player 2").fill("Granny")
    visitor.button("Play").click()
    assert [one["name"] for one in ada.match(id=visitor.match_id)["seats"]] == ["Ada", "Granny", "Player 3"]


def test_bots_are_offered_only_to_a_host_or_a_lone_waiter(visit, ada, bob):
    visitor = visit().become(bob).open(seat([ada, bob], seats=3))
    offer, kind = (
        visitor.page.get_by_text("Add a bot"),
        {"game": "drecksau", "seats": 4, "turnSeconds": 86400},
    )
    visitor.sees("waiting for players")
    expect(offer).to_have_count(0)

    match = bob.quickMatch(**kind)
    visitor.open(match)
    expect(offer).to_have_count(1)
    ada.quickMatch(**kind)
    expect(offer).to_have_count(0)
    ada.leaveMatch(id=match["id"])
    offer.locator("..").get_by_role("button").first.click()
    visitor.sees("Start with 2")
    expect(offer).to_have_count(1)
