"""Schemathesis finds no server error and no answer outside the schema, in running games too."""

import re
from collections import Counter

import hypothesis
import pytest
import schemathesis
from graphql import get_introspection_query
from hypothesis import strategies
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.graphql import nodes
from schemathesis.specs.openapi import checks

from tests.harness.controls import OPERATOR_KEY
from tests.harness.players import finished
from tests.harness.processes import LONG

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
WITH_LINKS = "/v1/test/openapi-with-links.json"
STREAMS = ["matchUpdates", "myMatchUpdates"]
RUNNING = [
    {"game": "drecksau", "seats": 2, "hotSeat": True, "seed": "fuzzed"},
    {"game": "happy-pigs", "seats": 3, "hotSeat": True, "seed": "fuzzed"},
]
WAITING = {"game": "drecksau", "seats": 4, "visibility": "PUBLIC"}


def effort(examples, **more):
    # The server remembers, so a failure can't be replayed to shrink it.
    return hypothesis.settings(
        max_examples=examples * (40 if LONG else 1),
        derandomize=True,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        **more,
    )


def for_each(strategy, examples, attempt):
    @effort(examples)
    @hypothesis.given(strategy)
    def run(drawn):
        attempt(drawn)

    run()


def matches_of(ada):
    """The ids of a match in each state."""
    made = [ada.createMatch(**request) for request in (*RUNNING, WAITING)]
    return [match["id"] for match in (*made, finished([ada, ada.sign_up("Bob")]))]


def without_waiting(case):
    """Requests go one at a time, so no news could end a long poll."""
    if isinstance(case.query, dict) and "wait" in case.query:
        case.query["wait"] = 0


def headers_for(operation, player):
    return {"Authorization": f"Bearer {OPERATOR_KEY}"} if "operator" in operation.label else player.headers


@pytest.fixture
def openapi(controls):
    # An empty configuration, since the repository's own leaves operations out.
    return schemathesis.openapi.from_url(f"{controls.url}{WITH_LINKS}", config=schemathesis.Config())


def test_every_rest_operation_with_valid_and_invalid_requests(openapi, sandbox):
    statuses = Counter()
    for operation in (found.ok() for found in openapi.exclude(operation_id=STREAMS).get_all_operations()):
        ada = sandbox.sign_up()
        ids = matches_of(ada) if "/matches/{id}" in operation.path else []
        headers = headers_for(operation, ada)

        def attempt(drawn, headers=headers, ids=ids):
            case, which = drawn
            without_waiting(case)
            if which < len(ids):
                case.path_parameters = {**case.path_parameters, "id": ids[which]}
            statuses[case.call_and_validate(headers=headers, checks=CHECKS).status_code] += 1

        for mode in GenerationMode:
            cases = operation.as_strategy(generation_mode=mode)
            for_each(strategies.tuples(cases, strategies.integers(0, len(ids))), 2, attempt)

    assert {200, 201, 204, 404, 409, 422} <= statuses.keys()


def test_rest_along_its_links_makes_legal_moves(openapi, sandbox):
    ada, played = sandbox.sign_up(), []
    in_play = ["me", "createMatch", "match", "play", "hint", "updates"]

    class Player(openapi.include(operation_id=in_play).as_state_machine()):
        def get_call_kwargs(self, case):
            without_waiting(case)
            return {"headers": ada.headers}

        def validate_response(self, response, case, **_):
            case.validate_response(response, checks=CHECKS)
            if case.path.endswith("/commands") and response.status_code == 200:
                played.append(case.body)

    Player.run(settings=effort(8, stateful_step_count=10))

    assert played


def test_the_main_document_is_the_same_for_schemathesis(sandbox):
    usual, fuzzers = (
        sandbox.transport.request("GET", "/openapi.json", headers={"User-Agent": agent}).content
        for agent in ("curl/8", "schemathesis/4")
    )
    assert usual == fuzzers


def test_every_graphql_operation(sandbox):
    # Schemathesis's own introspection doesn't ask which inputs are @oneOf.
    query = {"query": get_introspection_query(one_of=True)}
    introspection = sandbox.transport.request("POST", "/graphql", json=query).json()["data"]
    schema = schemathesis.graphql.from_dict(introspection, config=schemathesis.Config())
    ids, codes = [], Counter()
    known = strategies.integers(0, 4).map(lambda which: nodes.String([*ids, "drecksau"][which]))
    schemathesis.graphql.scalar("ID", known)
    numbers = strategies.sampled_from([0, 1, 1, 2, 2, 3, -1, 2**31 - 1])
    schemathesis.graphql.scalar("Int", numbers.map(nodes.Int))

    for operation in (found.ok() for found in schema.get_all_operations()):
        ada = sandbox.sign_up()
        ids[:] = matches_of(ada)

        def attempt(case, ada=ada, operation=operation):
            query = re.sub(r"wait: \d+", "wait: 0", case.body)
            answer = ada.transport.request(
                "POST", "/graphql", headers=headers_for(operation, ada), json={"query": query}
            )
            assert answer.status_code == 200
            problems = [error["extensions"] for error in answer.json().get("errors", ())]
            assert all(problem["status"] < 500 for problem in problems), case.body
            codes[operation.label, problems[0]["code"] if problems else "OK"] += 1

        for_each(operation.as_strategy(), 3, attempt)

    assert codes["Query.match", "OK"] and codes["Query.record", "OK"]
