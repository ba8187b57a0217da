"""The manual's examples run as they are written, and its links lead somewhere."""

import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import piggery_service
from piggery_schema.contract.problems import STATUSES
from piggery_schema.contract.routes import routes

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["README.md", "README.zh-TW.md", "docs/testing-kit.md", "docs/test-mode.md"])
def test_the_shell_examples_print_what_their_comments_say(request, tmp_path, page):
    fixture = request.getfixturevalue
    url = fixture("controls").url if page == "docs/test-mode.md" else fixture("replicas")[0]
    blocks = re.findall(r"```sh\n(.*?)```", text_of(page), re.DOTALL)
    script = "".join(block for block in blocks if not block.startswith("make "))
    if missing := [tool for tool in ("curl", "jq") if tool in script and not shutil.which(tool)]:
        pytest.skip(f"needs {missing[0]}")

    printed = subprocess.run(
        ["bash", "-c", script.replace("http://127.0.0.1:8000", url)],
        cwd=tmp_path,
        env=os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ).stdout

    assert printed and printed.splitlines() == re.findall(r"^# (.*)", script, re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_has_its_target(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]


def test_the_readme_lists_every_page():
    assert not [page for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in text_of("README.md")]


def test_the_manual_has_every_route():
    manual = re.sub(r"{\w+}", "{}", "".join(map(text_of, PAGES)))
    listed = set(re.findall(r"^\| `([A-Z]+) (/v1/(?!test/)[^`?]*)", manual, re.MULTILINE))
    assert listed == {(route.method, re.sub(r"{\w+}", "{}", route.path)) for route in routes()}


def declared_codes():
    """The code of each refusal that a `refusals` module of the service declares."""
    for module in pkgutil.walk_packages(piggery_service.__path__, "piggery_service."):
        if module.name.endswith(".refusals"):
            for declared in vars(importlib.import_module(module.name)).values():
                if isinstance(declared, partial):
                    yield declared().code


def test_the_manual_has_every_error():
    codes = {*STATUSES, *declared_codes()}
    assert {"MATCH_FULL", "IDENTITY_TAKEN"} <= codes
    manual = "".join(map(text_of, PAGES))
    assert not [code for code in codes if f"`{code}`" not in manual]
