"""`make browsers`: a whole game of each kind in WebKit and in Firefox, and a page that sleeps and wakes.

Playwright drives only its own builds of these two, so Debian's are driven with Selenium. Animations and
the tap guard are on, as they are for a player.
"""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from time import time

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.harness.players import Client, seat
from tests.harness.processes import eventually, free_port
from tests.shipping.tools import BUILD, from_conda_forge
from tests.web.chromium import install_from_debian
from tests.web.tour import MISFITS
from tests.web.visitor import what_brings_up

WATCH_FOR_FAULTS = """
window.faults = [];
addEventListener("error", ({ message }) => faults.push(message));
addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
addEventListener("securitypolicyviolation", ({ violatedDirective }) => faults.push(violatedDirective));
"""
MOVING = """return document.getAnimations().some(
  (animation) => animation.playState === "running" && animation.effect.getTiming().iterations === 1)"""
UNDRAWN = "return [...document.querySelectorAll('.scene use')].filter((use) => !use.getBBox().width).length"


def program(package, *names):
    """The path of the first of these programs that is there, after installing the package if none is."""

    def find():
        return next(filter(None, map(shutil.which, names)), None)

    complaints = [] if find() else install_from_debian(package)
    assert find(), f"Install {package}. {' '.join(complaints)}"
    return find()


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("intl.accept_languages", "en")
    driver = shutil.which("geckodriver") or from_conda_forge("geckodriver", "geckodriver") / "geckodriver"
    with webdriver.Firefox(options, webdriver.FirefoxService(str(driver), free_port())) as browser:
        yield browser


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    driver = program("webkit2gtk-driver", "WebKitWebDriver")
    command = [program("xvfb", "Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "LANG": "C.UTF-8"}
            service = webdriver.WebKitGTKService(driver, free_port(), env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            screen.terminate()


def descendants(pid):
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            for child in map(int, listing.read_text().split()):
                yield child
                yield from descendants(child)


@contextmanager
def asleep(browser):
    """Stop all of the browser's processes, as a phone does: no timer runs, and no socket is read."""
    processes = list(descendants(browser.service.process.pid))
    assert processes

    def send(number):
        for pid in processes:
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    send(signal.SIGSTOP)
    try:
        yield
    finally:
        send(signal.SIGCONT)


class Page:
    def __init__(self, browser):
        self.browser = browser
        self.until = WebDriverWait(browser, 60, 0.1, [WebDriverException]).until

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return " ".join(one.get_attribute("textContent") for one in self.all(selector))

    def tap(self, selector):
        """As a player would, wait for the button to stand still. Until then it may ignore taps."""

        def taken(_):
            if self.browser.execute_script(MOVING):
                return False
            target = self.browser.find_element(By.CSS_SELECTOR, f"{selector}:not(:disabled, [data-settling])")
            target.click()
            return True

        self.until(taken, f"{selector} could not be tapped")

    def catch_up(self, match):
        def shown(_):
            for skip in self.all(".telling button:not([data-settling])"):
                skip.click()
            return self.all(f".board[data-version='{match['version']}'][aria-busy=false]")

        self.until(shown, f"version {match['version']} was not shown")

    def play(self, code):
        piece = what_brings_up(code)
        if piece and not self.all(f"{piece}[aria-pressed=true]"):
            self.tap(piece)
        if code == "END_TURN" and self.all(".end[aria-haspopup]"):
            self.tap(".end")
        self.tap(f".game [data-code='{code}']")


@pytest.mark.parametrize("game", ["drecksau", "happy-pigs"])
@pytest.mark.parametrize("start", [webkit, firefox])
@pytest.mark.timeout(900)
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium warns of its own WebKit code.
def test_a_whole_game(start, game, replicas, api):
    with start() as browser:
        page = Page(browser)
        browser.set_window_size(500, 800)
        browser.get(replicas[0])
        browser.execute_script(WATCH_FOR_FAULTS)
        page.tap(f"[value={game}]")
        page.tap(".go button")
        match = {"id": page.until(lambda _: page.all(".board"))[0].get_attribute("data-match")}
        player = Client(api.transport, browser.execute_script("return localStorage.token"))
        tapped = []
        while not (match := player.wait_for(match, lambda now: now["toMove"] in ([0], [])))["result"]:
            page.catch_up(match)
            if len(tapped) in (0, 12):
                BUILD.mkdir(exist_ok=True)
                browser.save_screenshot(BUILD / f"{game}-in-{start.__name__}.png")
                assert browser.execute_script(UNDRAWN) == 0
                page.until(lambda _: not browser.execute_script(MOVING))
                assert browser.execute_script(f"const misfits =\n{MISFITS} return misfits()") == []
            tapped.append(player.hint(matchId=match["id"])["code"])
            page.play(tapped[-1])
            update = player.updates(matchId=match["id"], after=match["version"], wait=30)
            assert update["events"], f"the tap on {tapped[-1]} was lost"
        page.catch_up(match)

        moves = player.record(matchId=match["id"])["moves"]
        assert [move["code"] for move in moves if move["seat"] == 0] == tapped
        scores = [cell.get_attribute("textContent") for cell in page.all(".result td:last-child")]
        assert scores == [str(standing["score"]) for standing in match["result"]["standings"]]
        page.tap("[href^='#/replay']")
        page.until(lambda _: page.all("[type=range]"))[0].send_keys(Keys.END)
        page.until(lambda _: "The game is over" in page.all(".told")[0].get_attribute("textContent"))
        page.until(lambda _: "/move=" in browser.current_url and "/move=0" not in browser.current_url)
        browser.save_screenshot(BUILD / f"{game}-replay-in-{start.__name__}.png")
        assert browser.execute_script("return faults") == []


@pytest.mark.parametrize("start", [webkit, firefox])
@pytest.mark.timeout(300)
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
def test_a_page_that_slept_through_a_timeout_and_a_restart_catches_up(start, serve, redis, connect):
    server = serve(redis_url=redis.url)
    ada, bob = map(connect(server).sign_up, ("Ada", "Bob"))
    with start() as browser:
        page = Page(browser)
        browser.get(f"{server.url}/static/table/icon.svg")
        browser.execute_script("localStorage.token = arguments[0]", ada.token)
        match = seat([ada, bob], firstSeat=0, turnSeconds=25, seed="sleep")
        browser.get(f"{server.url}/#/match/{match['id']}")
        browser.execute_script(WATCH_FOR_FAULTS)
        page.catch_up(match)
        with asleep(browser):
            # The restart cuts the page's stream, as a long sleep would.
            server.kill()
            server.start()
            eventually(lambda: bob.match(id=match["id"])["toMove"] == [1], seconds=90)
            bob.send(match, bob.hint(matchId=match["id"])["code"])
        match = ada.match(id=match["id"])
        page.catch_up(match)
        assert "a bot played for you" in page.text(".bars .warning")
        assert page.text("[role=log]").count("Ada runs out of time.") == 1
        shown = int(page.text("[role=timer]").split(":")[1])
        assert shown == pytest.approx(datetime.fromisoformat(match["deadline"]).timestamp() - time(), abs=4)
        code = ada.hint(matchId=match["id"])["code"]
        page.play(code)
        moved = ada.updates(matchId=match["id"], after=match["version"], wait=30)["events"]
        assert moved[0]["type"] != "TIMED_OUT", f"the tap on {code} was lost"
        assert browser.execute_script("return faults") == []
