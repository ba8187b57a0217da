"""Keep my player."""

from playwright.sync_api import expect

from tests.harness.players import Client
from tests.web.looking import HOSTILE, assert_usable, scan
from tests.web.visitor import PHONE, phone


def plays_as(visitor, api):
    return Client(api.transport, visitor.page.evaluate("localStorage.token")).me()["id"]


def test_a_player_moves_to_another_device_by_qr_code(visit, api, site):
    player = api.sign_up(HOSTILE)
    old = visit(screen=phone(320, 640)).become(player)
    old.page.goto("/")
    old.page.get_by_role("link", name="Keep my player").click()
    old.sees(f"knows you as {HOSTILE}.")
    old.button("Get my code").click()
    code, link = old.page.locator(".secret").inner_text(), scan(old.page)
    assert link == f"{site}/#/recover/{code}"
    assert_usable(old.page)

    new = visit(screen=PHONE)
    asked = []
    new.page.on("request", lambda request: asked.append((request.method, request.url)))
    new.page.goto(link)
    new.button("中文").click()
    new.sees("要在這台裝置上用你的玩家嗎？")
    assert_usable(new.page)
    history = new.context.new_cdp_session(new.page).send("Page.getNavigationHistory")
    assert [entry["url"] for entry in history["entries"]] == ["about:blank", f"{site}/#/keep/me"]
    assert all(method == "GET" and code not in url for method, url in asked)
    new.button("好，用我的玩家").click()
    expect(new.page.get_by_label("你的名字")).to_have_value(HOSTILE)
    assert plays_as(new, api) == player.id
    assert code not in new.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_devices_player_is_replaced_only_after_a_yes_to_a_right_code(visit, api, ada, bob):
    code = ada.createRecoveryCode()["code"]
    visitor = visit(screen=PHONE).become(bob)
    page = visitor.page
    page.goto("/#/keep/me")
    page.get_by_label("Have a recovery code?").fill(code[::-1])
    visitor.button("Use it").click()
    visitor.button("Yes, replace").click()
    expect(visitor.notice()).to_contain_text("The recovery code is wrong")
    visitor.button("No, stay Bob").click()

    page.goto(f"/#/recover/{code}")
    visitor.sees("Replace Bob on this device?")
    assert code not in page.url
    assert_usable(page)
    visitor.button("No, stay Bob").click()
    page.reload()
    assert plays_as(visitor, api) == bob.id

    page.get_by_label("Have a recovery code?").fill(f" {code.lower().replace('-', ' ')} ")
    visitor.button("Use it").click()
    visitor.button("First get a code for Bob").click()
    bobs = page.locator(".secret").inner_text()
    visitor.button("Yes, replace").click()
    visitor.sees("Welcome back, Ada!")
    expect(page.get_by_label("Your name")).to_have_value("Ada")
    assert plays_as(visitor, api) == ada.id
    assert api.recoverPlayer(code=bobs)["player"] == bob.me()
