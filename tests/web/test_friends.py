"""Friends: asking, answering, inviting, and their leaderboard."""

from playwright.sync_api import expect

from tests.harness.players import play_on, seat
from tests.harness.processes import eventually
from tests.web.looking import HOSTILE, assert_usable, scan
from tests.web.visitor import PHONE, phone


def standing(player):
    return [(one["name"], one["status"]) for one in player.myFriends()["items"]]


def test_a_newcomer_follows_a_friend_link_and_is_accepted_invited_and_removed(visit, ada, bob):
    host = visit(screen=phone(320, 640)).become(ada)
    page = host.page
    page.goto("/#/friends/me")
    link = page.get_by_label("My friend link").input_value()
    host.button("Show QR code").click()
    assert scan(page) == link
    page.goto("/#/")

    guest = visit(screen=PHONE, locale="zh-TW")
    guest.page.goto(link)
    guest.page.get_by_label("你的名字").fill(HOSTILE)
    assert_usable(guest.page)
    guest.button("送出好友邀請").click()
    guest.sees("用好友碼邀請的人")
    expect(guest.page.locator("main")).not_to_contain_text("Ada")
    assert_usable(guest.page)

    bob.addFriend(code=ada.myFriendCode()["code"])
    page.get_by_role("link", name="My friends 2 asking").click()
    host.button(f"Yes to {HOSTILE}").click()
    expect(page.locator(".FRIEND bdi")).to_have_text(HOSTILE)
    assert_usable(page)
    host.button("No to Bob").click()
    expect(page.locator(".RECEIVED")).to_have_count(0)
    assert standing(ada) == [(HOSTILE, "FRIEND")]

    host.button(f"Invite {HOSTILE}").click()
    host.button("Drecksau").click()
    assert [one["name"] for one in ada.match(id=host.match_id)["invited"]] == [HOSTILE]
    host.open(ada.createMatch(game="happy-pigs", seats=4))
    host.button("Invite a friend").click()
    host.button(f"Invite {HOSTILE}").click()
    eventually(lambda: ada.match(id=host.match_id)["invited"])

    page.goto(link)
    host.button(f"Remove {HOSTILE} from your friends?").click()
    host.button("Yes, remove").click()
    host.sees("No friends here yet.")
    assert standing(ada) == []


def test_codes_are_typed_and_renewed_and_a_rival_becomes_a_friend_on_the_leaderboard(visit, api, ada, bob):
    carl = api.sign_up("Carl")
    for rival in (bob, carl):
        match = play_on([ada, rival], seat([ada, rival], rated=True), moves=2)
        rival.resign(matchId=match["id"])
        ada.wait_for(match, lambda now: now["seats"][0]["ratingChange"])
    visitor = visit().become(ada)
    page = visitor.page
    page.goto("/#/friends/me")
    old = page.locator(".friend-code").inner_text()
    visitor.button("New code").click()
    visitor.button("Yes, a new code").click()
    expect(page.locator(".friend-code")).not_to_have_text(old)
    field = page.get_by_label("Have a friend's code?")
    field.fill(old)
    field.press("Enter")
    expect(visitor.notice()).to_contain_text("code")
    expect(field).to_have_value(old)
    field.fill(f"Be my friend! https://pigs.example/#/befriend/{carl.myFriendCode()['code']} Bye")
    field.press("Enter")
    eventually(lambda: standing(carl) == [("Ada", "RECEIVED")])
    visitor.button("Take back").click()
    eventually(lambda: standing(carl) == [])

    page.goto(f"/#/player/{bob.id}")
    visitor.button("Ask to be friends").click()
    visitor.sees("You have asked to be friends.")
    bob.addFriend(playerId=ada.id)
    eventually(lambda: len(ada.leaderboard(game="drecksau", friends=True)["items"]) == 2)
    page.goto("/#/friends/me")
    page.locator(".FRIEND").wait_for()
    assert_usable(page)
    page.get_by_role("link", name="Leaderboard of friends").click()
    expect(page.locator(".figures bdi")).to_have_text(["Ada", "Bob"])
    assert_usable(page)
    visitor.choose("Happy Pigs")
    visitor.sees("Tick Rated when you play with a friend")
