"""Run npm in `clients/typescript`, with its locked packages installed: `python -m tools.npm run lint`.

Where Node is missing or too old, it comes from conda-forge.
"""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

from piggery_service.storage.embedded import conda_forge

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "clients/typescript"
OLDEST_NODE = 20


def node_environment() -> dict[str, str]:
    """This process's environment, with `node` and `npm` on the path."""
    if shutil.which("node") and shutil.which("npm"):
        version = subprocess.check_output(["node", "--version"], text=True)
        if int(version.removeprefix("v").partition(".")[0]) >= OLDEST_NODE:
            return dict(os.environ)
    programs = conda_forge.install(ROOT / "build/node", "nodejs 24.*")
    return os.environ | {"PATH": f"{programs}:{os.environ['PATH']}"}


def npm(*words: str) -> None:
    """Raises CalledProcessError if npm fails."""
    variables = node_environment()
    installed = PACKAGE / "node_modules/.installed-lock"
    with (PACKAGE / "package-lock.json").open() as lock_file:
        # Tests that run side by side must not install at the same time.
        fcntl.flock(lock_file, fcntl.LOCK_EX)
        locked = lock_file.read()
        if not installed.exists() or installed.read_text() != locked:
            subprocess.run(["npm", "ci", "--ignore-scripts"], cwd=PACKAGE, env=variables, check=True)
            installed.write_text(locked)
    subprocess.run(["npm", *words], cwd=PACKAGE, env=variables, check=True)


if __name__ == "__main__":
    try:
        npm(*sys.argv[1:])
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)
