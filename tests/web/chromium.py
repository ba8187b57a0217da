"""Finding a Chromium, or installing one."""

import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from playwright.sync_api import sync_playwright

# The headless shell comes first: it runs these tests in half the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# A full Chromium loads its address bar's pop-ups and a spare renderer for each visitor, unless they are off.
_COSTLY = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"
# Playwright turns these off too, but Chromium reads only the last such list.
_DISTURBING = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,MediaRouter,"
    "PaintHolding,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch"
)
FLAGS = [
    f"--disable-features={_COSTLY},{_DISTURBING}",
    "--disable-gpu",
    "--font-render-hinting=none",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
# apt-get waits for another one to finish, rather than failing.
APT = ("apt-get", "--yes", "--quiet", "--option", "DPkg::Lock::Timeout=120")


class NoBrowser(Exception):
    pass


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        program = _program(playwright.chromium.executable_path)
        if isinstance(program, NoBrowser):
            raise program
        with playwright.chromium.launch(executable_path=program, args=FLAGS) as browser:
            yield browser


@cache
def _program(playwrights_own):
    """The browser's path, or the reason why there is none. Either is remembered."""

    def find():
        return next(filter(None, map(shutil.which, (*NAMES, playwrights_own))), None)

    installers = _installers()
    complaints = []
    # Of tests that run side by side, one installs and the others wait.
    with Path(tempfile.gettempdir(), f"piggery-test-browser-{os.getuid()}").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        while not find() and installers:
            complaints += _run(installers.pop(0))
    return find() or NoBrowser(" ".join(["No Chromium on PATH, and none could be installed.", *complaints]))


def install_from_debian(*packages):
    """What went wrong, if anything."""
    return [complaint for command in _apt_commands(*packages) for complaint in _run(command)]


def _apt_commands(*packages):
    return [[*APT, "update"], [*APT, "install", "--no-install-recommends", *packages]]


def _installers():
    download = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        return [download]
    # Debian's build brings the libraries that it needs. Ubuntu has none.
    return [*_apt_commands(NAMES[0]), [*download, "--with-deps"]]


def _run(command):
    """What went wrong, if anything."""
    quiet = {"env": os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, "stdin": subprocess.DEVNULL}
    try:
        subprocess.run(command, check=True, capture_output=True, timeout=600, **quiet)
    except subprocess.SubprocessError as error:
        return [f"{error} {(error.stderr or b'').decode(errors='replace')[-300:]}"]
    return []
