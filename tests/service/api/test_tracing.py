"""`opentelemetry-instrument piggery serve`, with the stock instrumentations and the console exporter."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.players import NEARLY_WON, Client, refused
from tests.harness.processes import PIGGERY, RedisServer, environment, eventually
from tests.harness.streams import by_subscription
from tests.harness.transports import GraphQL, Rest

SEED = "truffle-seed"
OTEL = {
    "OTEL_TRACES_EXPORTER": "console",
    "OTEL_METRICS_EXPORTER": "none",
    "OTEL_LOGS_EXPORTER": "none",
    # This records a URL under both its older and its newer attribute names.
    "OTEL_SEMCONV_STABILITY_OPT_IN": "http/dup",
}


def use_secrets(rest, graphql):
    """Send secrets in headers, paths, query strings, bodies, variables and literals, and return them."""
    ada, bob = rest.crowd(2)
    twin = ada.through(graphql.transport)
    match, other = (one.createMatch(game="drecksau", seats=2, seed=SEED, **NEARLY_WON) for one in (ada, twin))
    code = match["inviteCode"]
    bob.joinMatch(inviteCode=code)
    for path in f"/v1/invites/{other['inviteCode']}/", f"/nowhere/{code}?token={ada.token}":
        ada.transport.request("GET", path)
    literal = f'mutation {{ createMatch(input: {{game: "drecksau", seats: 2, seed: "{SEED}"}}) {{ id }} }}'
    for query in literal, literal.replace("2", "BARN"), f'{{ "{SEED}" }}', f"{{ me {{ id }} }} # {code}":
        ada.transport.request("POST", "/graphql", json={"query": query}, headers=ada.headers)
        ada.transport.request("GET", "/graphql", params={"query": query}, headers=ada.headers)
    with by_subscription(ada, match["id"]) as updates:
        next(updates)
        with refused("CARD_NOT_IN_HAND"):
            twin.send(match, "ROD 0")
        twin.send(match, "MUD 0")
        next(updates)
    return [ada.token, bob.token, code, other["inviteCode"], SEED, "MUD", "BARN", "ROD"]


@pytest.fixture(scope="module")
def traced(tmp_path_factory):
    """What the exporter wrote, and the secrets that were sent."""
    folder = tmp_path_factory.mktemp("tracing")
    ready, output = folder / "ready", folder / "spans"
    command = [Path(sys.executable).with_name("opentelemetry-instrument"), *PIGGERY, "serve"]
    with RedisServer(folder) as redis, output.open("w") as spans:
        settings = environment(redis_url=redis.url, port=0, ready_file=ready) | OTEL
        with subprocess.Popen(command, env=settings, stdout=spans) as server:
            try:
                url = eventually(lambda: ready.exists() and ready.read_text().strip())
                with Rest(url) as rest, GraphQL(url) as graphql:
                    secrets = use_secrets(Client(rest), Client(graphql))
            finally:
                server.terminate()
    return output.read_text(), secrets


def paths_from_redis(output):
    """For each Redis span, the names of the spans above it, each followed by its GraphQL outline."""
    spans = [json.loads(text) for text in re.findall(r"^\{$.*?^\}$", output, re.MULTILINE | re.DOTALL)]
    by_id = {span["context"]["span_id"]: span for span in spans}

    def above(span):
        parent = by_id.get(span["parent_id"])
        return (
            (*above(parent), f"{parent['name']} {parent['attributes'].get('query', '')}".strip())
            if parent
            else ()
        )

    return {above(span) for span in spans if span["attributes"].get("db.system") == "redis"}


@pytest.mark.parametrize(
    "path",
    [
        ("POST /v1/invites/{code}/join",),
        ("POST /graphql", "GraphQL Query mutation { play }"),
        ("/graphql", "GraphQL Query subscription { matchUpdates }"),
    ],
)
def test_a_trace_goes_from_the_request_down_to_redis(traced, path):
    assert path in paths_from_redis(traced[0])


def test_no_trace_holds_a_token_a_hand_a_seed_or_an_invite_code(traced):
    output, secrets = traced
    assert "http.url" in output and "url.path" in output
    assert [secret for secret in secrets if secret in output] == []
