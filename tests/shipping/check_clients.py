"""`make clients`: play both games through our own and generated clients, and run the usual GraphQL ones."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.shipping.npm_package import app_with_client
from tests.shipping.shipped import ROOT, UV, run
from tests.shipping.tools import from_conda_forge
from tools.npm import PACKAGE

pytestmark = pytest.mark.timeout(1200)

CLIENTS = ROOT / "examples/clients"
OPENAPI = ROOT / "schema/openapi.json"
BOTH_GAMES = re.compile(r"drecksau: COMPLETED, with \d dirty pigs\nhappy-pigs: COMPLETED, with \$\d+\n")
DEBIAN_JARS = [Path(f"/usr/share/java/{name}.jar") for name in ("geronimo-annotation-1.3-spec", "httpmime")]


@pytest.fixture(scope="module")
def app_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    shutil.copytree(PACKAGE / "test", folder, dirs_exist_ok=True)
    (folder / "package.json").write_text('{"type": "module"}')
    return folder


@pytest.fixture(scope="module")
def in_app(app_folder):
    return app_with_client(app_folder, "typescript@5", "jest@30")


@pytest.mark.parametrize("tests", ["client.test.js", "outages.test.js"])
def test_the_installed_npm_package(in_app, tests):
    assert re.search(r"pass [1-9]", in_app("node", "--test", tests))


@pytest.mark.parametrize("name", ["app.mts", "app.cts"])
def test_the_installed_npm_package_has_its_types(in_app, app_folder, name):
    source = (app_folder / "types.ts").read_text().replace("../src/index.js", "piggery-client")
    (app_folder / name).write_text(source)
    in_app("npx", "tsc", "--strict", "--noEmit", "--module", "nodenext", name)


def test_the_installed_npm_package_starts_a_server_for_jest(in_app):
    assert '"numPassedTests":1' in in_app("npx", "jest", "--json", "--testMatch", "**/jest.cjs")


def test_python(replicas, tmp_path):
    tool = [UV, "tool", "run", "--from", "openapi-python-client", "--with", "ruff"]
    flags = ["--path", OPENAPI, "--meta", "none", "--output-path", tmp_path / "piggery_api"]
    run(*tool, "openapi-python-client", "generate", "--fail-on-warning", *flags, cwd=tmp_path)

    variables = os.environ | {"PYTHONPATH": str(tmp_path)}
    assert BOTH_GAMES.fullmatch(run(*tool, "python", CLIENTS / "python/play.py", replicas[0], env=variables))


@pytest.fixture(scope="module")
def npm(tmp_path_factory):
    """Runs npm in a copy of the TypeScript example, whose packages are installed."""
    root = tmp_path_factory.mktemp("typescript")
    folder = root / "examples/clients/typescript"
    shutil.copytree(
        CLIENTS / "typescript", folder, ignore=shutil.ignore_patterns("node_modules", "generated")
    )
    (root / "schema").symlink_to(ROOT / "schema")
    variables = os.environ | {"PATH": f"{from_conda_forge('node', 'nodejs 24.*')}:{os.environ['PATH']}"}

    def npm(*words, **more):
        return run("npm", *words, cwd=folder, env=variables | more)

    npm("install", "--no-audit")
    return npm


def test_typescript(replicas, npm):
    npm("run", "generate")
    assert BOTH_GAMES.fullmatch(npm("run", "--silent", "play", replicas[0]))


def test_apollo_client_urql_and_the_graphql_over_http_audit(replicas, npm):
    assert re.search(r"pass [1-9]", npm("test", PIGGERY_URL=replicas[0]))


def test_java(replicas, tmp_path):
    if not (shutil.which("javac") and all(jar.exists() for jar in DEBIAN_JARS)):
        pytest.skip("apt-get install default-jdk libgeronimo-annotation-1.3-spec-java libhttpmime-java")
    run(UV, "pip", "install", "--python", sys.executable, "--target", tmp_path, "openapi-generator-cli")
    generator = tmp_path / "openapi_generator_cli/openapi-generator.jar"
    flags = ["-i", OPENAPI, "-g", "java", "--library", "native", "-p", "openApiNullable=false"]
    run("java", "-jar", generator, "generate", *flags, "-o", tmp_path / "client")

    # The generator's own jar holds the Jackson that its clients need, so Maven has nothing to fetch.
    classes = ":".join(map(str, [tmp_path / "classes", generator, *DEBIAN_JARS]))
    sources = [CLIENTS / "java/Play.java", *(tmp_path / "client/src/main").rglob("*.java")]
    run("javac", "-encoding", "UTF-8", "-proc:none", "-cp", classes, "-d", tmp_path / "classes", *sources)
    assert BOTH_GAMES.fullmatch(run("java", "-cp", classes, "Play", replicas[0]))
