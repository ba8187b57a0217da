"""Photograph the table: `python -m tools.screenshots` renews docs/images.

With a folder as its argument, it puts every screen there instead, at both sizes and in both languages.
"""

import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.harness.doors import Rest
from tests.harness.players import Client
from tests.harness.processes import Server
from tests.web.chromium import chromium
from tests.web.tour import tour
from tests.web.visitor import DESKTOP, PHONE, Visitor

IMAGES = Path(__file__).parents[1] / "docs/images"
SHOWN = {"drecksau-desktop-en", "happy-pigs-desktop-en", "drecksau-phone-zh"}
SCREENS = {"desktop": DESKTOP, "phone": PHONE}
NAMES = {"en": ("Ada", "Bob"), "zh": ("小明", "阿花")}


def photograph(folder, only=None):
    with (
        TemporaryDirectory() as scratch,
        Server(Path(scratch)) as server,
        Rest(server.url) as door,
        chromium() as browser,
    ):
        for size, language in product(SCREENS, NAMES):
            with Visitor(browser, server.url, SCREENS[size], locale=language) as visitor:
                for screen in tour(visitor, *map(Client(door).sign_up, NAMES[language])):
                    name = f"{screen}-{size}-{language}"
                    if only is None or name in only:
                        visitor.page.mouse.move(0, 0)
                        visitor.page.screenshot(path=folder / f"{name}.png")


if __name__ == "__main__":
    if sys.argv[1:]:
        photograph(Path(sys.argv[1]))
    else:
        photograph(IMAGES, SHOWN)
