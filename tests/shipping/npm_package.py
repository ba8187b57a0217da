"""piggery-client as an app gets it: packed, and installed in a folder outside the checkout."""

import os
import sys
from pathlib import Path

from tests.shipping.shipped import run
from tests.shipping.tools import from_conda_forge
from tools.npm import npm


def app_with_client(folder, *more_packages):
    """Install the client there, and give a function that runs a program there with `piggery` on the path."""
    npm("pack", "--pack-destination", str(folder))
    [package] = folder.glob("piggery-client-*.tgz")
    path = f"{from_conda_forge('node', 'nodejs 24.*')}:{Path(sys.executable).parent}:{os.environ['PATH']}"

    def in_app(*words):
        return run(*words, cwd=folder, env=os.environ | {"PATH": path, "NO_COLOR": "1"})

    in_app("npm", "install", "--no-audit", "--prefix", folder, package, *more_packages)
    return in_app
