import pytest
from typer.testing import CliRunner

from piggery_service.cli.commands import app
from tests.harness.players import Client, refused

CONTROLS = {"/v1/test/reset", "/v1/test/clock", "/v1/test/faults", "/v1/test/webhooks", "/v1/test/id-tokens"}


@pytest.mark.parametrize(
    ("flags", "variables", "cause"),
    [
        (["--redis-url", "redis://127.0.0.1:1"], {}, "--redis-url"),
        ([], {"PIGGERY_REDIS_URL": "redis://127.0.0.1:1"}, "PIGGERY_REDIS_URL"),
        (["--data-dir", "data"], {}, "--data-dir"),
        ([], {"PIGGERY_DATA_DIR": "data"}, "PIGGERY_DATA_DIR"),
        (["--workers", "2"], {}, "--workers"),
    ],
)
def test_it_refuses_whatever_could_reach_real_data(flags, variables, cause):
    ran = CliRunner().invoke(app, ["serve", "--test-mode", *flags], env=variables)
    assert ran.exit_code == 1
    assert ran.stderr.startswith("piggery: Test mode")
    assert cause in ran.stderr


def test_a_real_server_knows_nothing_of_it(rest):
    for path in (*CONTROLS, "/v1/test/openapi.json", "/v1/test/openapi-with-links.json"):
        assert [rest.transport.request(method, path).status_code for method in ("GET", "POST")] == [404, 404]
    for token in ("test:ada", "test-operator"):
        with refused("UNAUTHENTICATED"):
            Client(rest.transport, token).me()


def test_it_says_that_it_is_not_for_production(serve):
    assert "not for production" in serve(test_mode=True, data_dir="").log_path.read_text()


def test_the_controls_have_a_schema_of_their_own(sandbox):
    def get(path):
        return sandbox.transport.request("GET", path)

    assert set(get("/v1/test/openapi.json").json()["paths"]) == CONTROLS
    assert not CONTROLS & set(get("/openapi.json").json()["paths"])
    assert "advanceClock" not in get("/schema.graphql").text


def test_it_serves_the_table_and_the_explorers(sandbox):
    for path in ("/", "/docs", "/graphql"):
        assert sandbox.transport.request("GET", path).headers["content-type"].startswith("text/html")
