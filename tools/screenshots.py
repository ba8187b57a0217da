"""Photograph the table: `python -m tools.screenshots` renews docs/images.

With a folder as its argument, it puts every screen there instead, at every size and in both languages.
More arguments, such as `small-phone-en`, name the only sizes and languages to take.
"""

import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tests.harness.controls import Controls
from tests.harness.players import Client
from tests.harness.processes import Server
from tests.harness.transports import Rest
from tests.web.chromium import chromium
from tests.web.tour import tour
from tests.web.visitor import SCREENS, Visitor

IMAGES = Path(__file__).parents[1] / "docs/images"
NAMES = {"en": ("Ada", "Bob"), "zh": ("小明", "阿花")}
SIZES = SCREENS | {"desktop": {"viewport": {"width": 1280, "height": 800}}}
# The file in docs/images for a screen and a tour.
SHOWN = {
    ("drecksau", "desktop-en"): "drecksau-desktop-en",
    ("happy-pigs", "desktop-en"): "happy-pigs-desktop-en",
    ("drecksau", "phone-zh"): "drecksau-phone-zh",
}


def end_other_timed_matches(page, player):
    """The table shows a banner for each other match with a clock, which would crowd the manual's pictures."""
    for match in player.myMatches(status="PLAYING", limit=100)["items"]:
        if match["turnSeconds"] and match["id"] not in page.url:
            player.resign(matchId=match["id"], seat=0)
    expect(page.locator(".elsewhere")).to_have_count(0)


def pictures(tours):
    """Each screen's name, its tour's name and its PNG. With no `tours`, all are taken."""
    with (
        TemporaryDirectory() as scratch,
        Server(Path(scratch), test_mode=True, data_dir="") as server,
        Controls(server.url) as controls,
        Rest(server.url) as transport,
        chromium() as browser,
    ):
        for size, language in product(SIZES, NAMES):
            if tours and f"{size}-{language}" not in tours:
                continue
            controls.reset()
            with Visitor(browser, server.url, SIZES[size], locale=language) as visitor:
                ada, bob = map(Client(transport).sign_up, NAMES[language])
                for screen in tour(visitor, controls, ada, bob):
                    if (screen, f"{size}-{language}") in SHOWN:
                        end_other_timed_matches(visitor.page, ada)
                    visitor.page.mouse.move(0, 0)
                    yield screen, f"{size}-{language}", visitor.page.screenshot()


if __name__ == "__main__":
    if sys.argv[1:]:
        folder = Path(sys.argv[1])
        folder.mkdir(parents=True, exist_ok=True)
        for screen, taken, picture in pictures(sys.argv[2:]):
            (folder / f"{screen}.{taken}.png").write_bytes(picture)
    else:
        for screen, taken, picture in pictures({taken for _, taken in SHOWN}):
            if name := SHOWN.get((screen, taken)):
                (IMAGES / f"{name}.png").write_bytes(picture)
