"""`make tools`: the stock tools of testers, run as `docs/test-mode.md` says, and Redocly's strict lint."""

import os
import re
import shutil
import sys
from pathlib import Path

import httpx
import pytest

from tests.harness.controls import OPERATOR_KEY
from tests.shipping.npm_package import app_with_client
from tests.shipping.shipped import ROOT, run
from tests.shipping.tools import from_conda_forge

pytestmark = pytest.mark.timeout(1800)

EXAMPLES = ROOT / "examples"
SCRIPTS = Path(sys.executable).parent
AS_ADA = ["-H", "Authorization: Bearer test:ada"]


@pytest.fixture
def node(tmp_path):
    """Run a program of Node.js in an empty folder, with `piggery` on the path."""
    path = f"{from_conda_forge('node', 'nodejs 24.*')}:{SCRIPTS}:{os.environ['PATH']}"
    variables = os.environ | {"PATH": path, "REDOCLY_TELEMETRY": "off", "NO_COLOR": "1"}
    return lambda *words: run(*words, cwd=tmp_path, env=variables)


def moves_played(url, transport):
    line = rf'piggery_requests_total{{(?=.*"OK")(?=.*"play")(?=.*"{transport}").*}} (\d+)'
    return sum(map(int, re.findall(line, httpx.get(f"{url}/metrics").text)))


@pytest.mark.parametrize("path", ["/openapi.json", "/v1/test/openapi.json"])
def test_redoclys_strict_lint(controls, node, tmp_path, path):
    (tmp_path / "openapi.json").write_text(httpx.get(controls.url + path).text)
    node("npx", "--yes", "@redocly/cli@2", "lint", "--extends", "recommended-strict", "openapi.json")


def test_newman(controls, node):
    collection = EXAMPLES / "drecksau.postman_collection.json"
    node("npx", "--yes", "newman@6", "run", collection, "--env-var", f"baseUrl={controls.url}")
    assert controls.webhooks("match.finished")


def test_vitest(tmp_path):
    shutil.copytree(
        EXAMPLES / "vitest", tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("node_modules")
    )
    assert "2 passed" in app_with_client(tmp_path)("npm", "test")


def fuzz_rest(document, folder, *flags):
    shutil.copy(ROOT / "schemathesis.toml", folder)
    run(SCRIPTS / "schemathesis", "run", document, *flags, cwd=folder)


def test_schemathesis_on_rest(controls, tmp_path):
    before = moves_played(controls.url, "rest")
    fuzz_rest(f"{controls.url}/v1/test/openapi-with-links.json", tmp_path, *AS_ADA)
    # Two moves come from the examples, and the others from links.
    assert moves_played(controls.url, "rest") - before > 2


def test_schemathesis_on_the_operators_routes(controls, tmp_path):
    flags = ["-H", f"Authorization: Bearer {OPERATOR_KEY}", "--include-path-regex", "^/v1/operator"]
    fuzz_rest(f"{controls.url}/openapi.json", tmp_path, *flags)


def fuzz_graphql(url, folder, *more):
    variables = os.environ | {"SCHEMATHESIS_HOOKS": str(EXAMPLES / "graphql_hooks.py")}
    flags = [*AS_ADA, "--checks", "piggery_holds", *more]
    run(SCRIPTS / "schemathesis", "run", f"{url}/graphql", *flags, cwd=folder, env=variables)


def test_schemathesis_on_graphql(controls, tmp_path):
    before = moves_played(controls.url, "graphql")
    fuzz_graphql(controls.url, tmp_path)
    assert moves_played(controls.url, "graphql") - before >= 10


def test_the_graphql_gate_fails_on_a_server_error(controls, tmp_path):
    controls.fault("play", "UNAVAILABLE", times=1000)
    with pytest.raises(AssertionError, match="The server failed"):
        fuzz_graphql(controls.url, tmp_path, "--include-name", "Mutation.play", "--max-examples", "10")
