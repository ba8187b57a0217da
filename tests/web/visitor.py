"""Somebody at the table, in a browser of their own."""

import json
import re

from playwright.sync_api import expect


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


# What is left of a screen inside the browser's own bars.
SCREENS = {
    "small-phone": phone(375, 553),
    "phone": phone(390, 720),
    "phone-on-its-side": phone(844, 340),
    "laptop": {"viewport": {"width": 1366, "height": 650}},
}
PHONE, DESKTOP = SCREENS["phone"], SCREENS["laptop"]

# A new button ignores taps for a moment. Playwright would wait for each, so most tests turn that off.
UNGUARDED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("[data-settling] { pointer-events: auto !important; opacity: 1 !important }");
  document.adoptedStyleSheets = [sheet];
}"""

expect.set_options(timeout=30_000)


def from_one(text):
    """A text of the service about Drecksau, with its pig counted as the table counts."""
    return re.sub(r"(?<=pig )\d", lambda number: str(int(number[0]) + 1), text)


def what_brings_up(code):
    """The selector of the card or the pig that must be tapped before a command's button shows, if any."""
    verb, *rest = code.split()
    if verb in ("FEED", "MATE", "SELL", "VACCINATE"):
        return f"[data-pig='{rest[0]}']"
    if verb in ("MUD", "RAIN", "BARN", "LIGHTNING", "ROD", "FARMER", "LOCK", "DISCARD"):
        return f".hand .{rest[0] if verb == 'DISCARD' else verb}"
    return None


class Visitor:
    """`faults` gathers what no page may do: throw, break its content policy, or ask another host."""

    def __init__(self, browser, url, screen=DESKTOP, guarded=False, **options):
        self.url, self.faults = url, []
        self.context = browser.new_context(
            base_url=url, **{"locale": "en", "reduced_motion": "reduce"} | screen | options
        )
        if not guarded:
            self.context.add_init_script(UNGUARDED)
        self.open_tab()

    def open_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._read)
        # The browser can resolve no other host, so each request to one fails. Watching all would be slow.
        self.page.on("requestfailed", self._check_host)
        self.page.on("websocket", self._check_host)

    def _read(self, message):
        missing_file = "status of 404" in message.text and "/v1/" not in message.location["url"]
        if "Content Security Policy" in message.text or missing_file:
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
        self.context.add_init_script(f"if (!localStorage.name) Object.assign(localStorage, {stored})")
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

    def notice(self):
        return self.page.locator(".notices")

    def catch_up(self, match):
        self.page.locator(f".board[data-version='{match['version']}'][aria-busy=false]").wait_for()

    def pig(self, number):
        return self.page.locator(f"[data-pig='{number}']")

    def reach(self, code):
        """The button for a command, after tapping the card or the pig that brings it up."""
        if selector := what_brings_up(code):
            piece = self.page.locator(selector).first
            if piece.get_attribute("aria-pressed") != "true":
                piece.click()
        return self.page.locator(f".game [data-code='{code}']")

    def tap(self, code):
        if code == "END_TURN":
            self.page.locator(".end:enabled").wait_for()
            if self.page.locator(".end[aria-haspopup]").count():
                self.page.locator(".end").click()
        self.reach(code).click()
