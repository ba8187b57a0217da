"""What GraphQL counts against the rate limit, beyond one for each top-level field."""

from contextlib import ExitStack

import pytest
from graphql import get_introspection_query

from tests.harness.players import Client
from tests.harness.threads import ThreadServer
from tests.harness.transports import GraphQL

LIMIT = 20
PIGS = "state { happyPigs { farms { pigs { size } } } }"


@pytest.fixture(scope="module")
def transport(tmp_path_factory):
    with ExitStack() as stack:
        settings = {"rate_limit": "on", "requests_per_minute": LIMIT}
        server = stack.enter_context(ThreadServer(tmp_path_factory.mktemp("counting"), **settings))
        yield stack.enter_context(GraphQL(server.url))


@pytest.fixture(scope="module")
def players(transport):
    """They sign up first, since a test uses up the allowance of the address."""
    return iter(Client(transport).crowd(8))


def post(client, body):
    return client.transport.request("POST", "/graphql", json=body, headers=client.headers).json()


def is_limited(result):
    return any(error["extensions"]["code"] == "RATE_LIMITED" for error in result.get("errors", ()))


def admitted(client, query):
    """How many times the query is answered before the limit is reached. `#N` differs each time."""
    results = (post(client, {"query": query.replace("#N", f"#{n}\n")}) for n in range(LIMIT + 1))
    return next(count for count, result in enumerate(results) if is_limited(result))


@pytest.mark.parametrize(
    ("query", "times"),
    [
        ("{ __typename me { id } }", LIMIT),
        ("{ nope }", LIMIT),
        ("{ matches { items { " + " ".join(f"a{n}: {PIGS}" for n in range(9)) + " } } }", LIMIT // 2),
        ("{ me { id } } #N" + " " * 20_000, 3),
        ('{ match(id: "' + "x" * 2000 + '") { id } }', LIMIT // 2),
    ],
    ids=["plain", "invalid", "costly", "long and new", "large input"],
)
def test_a_query_counts_by_its_cost(players, query, times):
    assert admitted(next(players), query) == times


def test_each_request_of_a_batch_counts(players):
    results = post(next(players), [{"query": "{ me { id } }"}] * (LIMIT + 2))
    assert list(map(is_limited, results)) == [False] * LIMIT + [True] * 2


def test_introspection_uses_up_the_address_but_shuts_out_no_good_token(transport, players):
    ada = next(players)
    assert 0 < admitted(Client(transport), get_introspection_query()) < LIMIT // 2
    assert is_limited(post(Client(transport, "wrong"), {"query": "{ nope }"}))
    assert "errors" not in post(ada, {"query": get_introspection_query()})
    assert ada.me()["id"] == ada.id


def test_introspection_that_repeats_the_schema_is_refused(players):
    fields = " ".join(f"a{n}: fields {{ ...F }}" for n in range(50))
    query = "{ __schema { types {" + fields + "} } } fragment F on __Field { name type { name } }"
    assert "answer to introspection" in post(next(players), {"query": query})["errors"][0]["message"]
