"""Somebody at the table, in a browser of their own."""

import json

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

expect.set_options(timeout=30_000)


class Visitor:
    """`faults` gathers what no page may do: throw, break its content policy, or ask another host."""

    def __init__(self, browser, url, screen=DESKTOP, **options):
        self.url, self.faults = url, []
        self.context = browser.new_context(
            base_url=url, **{"locale": "en", "reduced_motion": "reduce"} | screen | options
        )
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._read)
        self.page.on("request", self._check_host)
        self.page.on("websocket", self._check_host)

    def _read(self, message):
        if "Content Security Policy" in message.text or "status of 404" in message.text:
            self.faults.append(f"{message.text} {message.location['url']}")

    def _check_host(self, request):
        scheme, _, rest = request.url.partition("://")
        if scheme in ("http", "https", "ws", "wss") and not rest.startswith(self.url.partition("//")[2]):
            self.faults.append(f"asked {request.url}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        assert not self.faults, self.faults

    def become(self, player):
        """Come with this player's token. The page is free to drop it."""
        stored = json.dumps({"token": player.token, "name": player.me()["name"]})
        self.page.add_init_script(f"if (!localStorage.name) Object.assign(localStorage, {stored})")
        return self

    def open(self, match):
        self.page.goto(f"/#/match/{match['id']}")
        self.page.locator(f".board[data-match='{match['id']}']").wait_for()
        return self

    @property
    def match_id(self):
        return self.page.locator(".board").get_attribute("data-match")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, *names):
        for name in names:
            self.page.get_by_role("radio", name=name).check()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def log(self):
        """The texts in the log, oldest first."""
        return self.page.get_by_role("log").locator("p").all_text_contents()[::-1]

    def catch_up(self, match):
        self.page.locator(f".board[data-version='{match['version']}'][aria-busy=false]").wait_for()

    def reach(self, code):
        """The button for a command, after tapping the card or the pig that brings it up."""
        verb, *rest = code.split()
        if verb in ("FEED", "MATE", "SELL", "VACCINATE"):
            self.page.locator(f".own .tile:has(small:text-is('{rest[0]}'))").click()
        elif verb in ("MUD", "RAIN", "BARN", "LIGHTNING", "ROD", "FARMER", "LOCK", "DISCARD"):
            self.page.locator(f".hand .{rest[0] if verb == 'DISCARD' else verb}").first.click()
        return self.page.locator(f".board [data-code='{code}']")

    def tap(self, code):
        self.reach(code).click()
