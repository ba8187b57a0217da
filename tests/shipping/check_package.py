"""`make package`: install the last commit by its git URL with plain pip, and the newest dependencies."""

import sys

import pytest

from tests.shipping.shipped import ROOT, run, try_installed

pytestmark = pytest.mark.timeout(1200)


def test_pip_installs_from_git(tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    commit = run("git", "rev-parse", "HEAD", cwd=ROOT).strip()
    run(tmp_path / "venv/bin/pip", "install", f"git+{ROOT.as_uri()}@{commit}", cwd=tmp_path)

    try_installed(tmp_path / "venv")
