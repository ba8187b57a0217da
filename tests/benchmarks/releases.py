"""The two programs that are compared: this checkout, and release 0.2.0 as built from git history."""

import subprocess
import sys

from tests.harness.processes import PIGGERY
from tests.shipping.shipped import ROOT, UV, run

CHECKOUT = "this checkout"
RELEASE = "0.2.0"
_RELEASE_COMMIT = "386cc11"


def programs(given):
    """The command of each program to measure, by name."""
    return {CHECKOUT: PIGGERY} if given.alone else {CHECKOUT: PIGGERY, RELEASE: _built_release()}


def _built_release():
    """The release gets its own locked dependencies, but this Python, so that the comparison is fair."""
    folder = ROOT / "build" / f"release-{RELEASE}"
    if not (folder / "uv.lock").exists():
        archive = subprocess.run(["git", "archive", _RELEASE_COMMIT], cwd=ROOT, capture_output=True)
        if archive.returncode:
            sys.exit(f"This clone lacks commit {_RELEASE_COMMIT}. Fetch its whole history, or pass --alone.")
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    run(UV, "sync", "--frozen", "--no-dev", "--python", sys.executable, cwd=folder)
    program = folder / ".venv/bin/piggery"
    assert run(program, "--version") == f"piggery {RELEASE}\n"
    return [program]
