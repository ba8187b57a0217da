"""Schemathesis finds no server error and no answer outside the schema, in running games too."""

import random
import re
from collections import Counter
from contextlib import suppress

import hypothesis
import pytest
import schemathesis
from graphql import get_introspection_query
from hypothesis import strategies
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.graphql import nodes
from schemathesis.specs.openapi import checks

from tests.harness.doors import Refused
from tests.harness.players import finished, pick
from tests.harness.processes import LONG, RedisServer, Server

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
RUNNING = [
    {"game": "drecksau", "seats": 2, "hotSeat": True, "seed": "fuzzed"},
    {"game": "happy-pigs", "seats": 3, "hotSeat": True, "seed": "fuzzed"},
]
WAITING = {"game": "drecksau", "seats": 4, "visibility": "PUBLIC"}


def effort(examples, **more):
    # The server remembers, so a failure can't be replayed to shrink it.
    return hypothesis.settings(
        max_examples=examples * (20 if LONG else 1),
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


def never_wait(case):
    if isinstance(case.query, dict):
        case.query.pop("wait", None)


@pytest.fixture(scope="module")
def replicas(tmp_path_factory):
    """A server apart, so that stray quick matches meet no other test."""
    folder = tmp_path_factory.mktemp("fuzzed")
    with RedisServer(folder) as redis, Server(folder, redis_url=redis.url) as server:
        yield [server.url]


@pytest.fixture
def openapi(replicas):
    # An empty configuration, since the repository's own leaves operations out.
    schema = schemathesis.openapi.from_url(f"{replicas[0]}/openapi.json", config=schemathesis.Config())
    return schema.exclude(operation_id="matchUpdates")


def test_every_rest_operation_with_valid_and_invalid_requests(openapi, rest):
    statuses = Counter()
    for operation in (found.ok() for found in openapi.get_all_operations()):
        ada = rest.sign_up()
        ids = matches_of(ada)

        def attempt(drawn, ada=ada, ids=ids):
            case, which = drawn
            never_wait(case)
            if case.path.startswith("/v1/matches/") and which < len(ids):
                case.path_parameters = dict.fromkeys(case.path_parameters, ids[which])
            statuses[case.call_and_validate(headers=ada.headers, checks=CHECKS).status_code] += 1

        for mode in GenerationMode:
            cases = operation.as_strategy(generation_mode=mode)
            for_each(strategies.tuples(cases, strategies.integers(0, len(ids))), 6, attempt)

    assert {200, 201, 204, 401, 404, 409, 422} <= statuses.keys()


@pytest.mark.parametrize("running", RUNNING, ids=lambda request: request["game"])
def test_rest_along_its_links(openapi, rest, running):
    played = []
    in_play = ["createMatch", "match", "play", "hint", "updates", "resign", "record", "deleteMatch"]

    class Player(openapi.include(operation_id=in_play).as_state_machine()):
        """Chance alone seldom names a game or a legal move, so most requests are given one."""

        def setup(self):
            self.ada, self.seen = rest.sign_up(), {}

        def get_call_kwargs(self, case):
            return {"headers": self.ada.headers}

        def before_call(self, case):
            never_wait(case)
            # Hypothesis needs the same draws to have the same outcome.
            chance = random.Random(repr([case.body, [match["version"] for match in self.seen.values()]]))
            match_id = case.path_parameters.get("id")
            if case.path == "/v1/matches":
                case.body, case.headers = running, {}
            elif case.path.endswith("/commands") and match_id in self.seen and chance.random() < 0.8:
                with suppress(Refused):
                    if (match := self.ada.match(id=match_id))["legalCommands"]:
                        case.body, case.headers = {"commands": [pick(match, chance)["command"]]}, {}

        def validate_response(self, response, case, **_):
            case.validate_response(response, checks=CHECKS)
            if response.status_code in (200, 201):
                match = response.json().get("match", response.json())
                if "legalCommands" in match:
                    self.seen[match["id"]] = match
                if case.path.endswith("/commands"):
                    played.append(case.body)

    Player.run(settings=effort(15, stateful_step_count=20))

    assert played


def test_every_graphql_operation(graphql):
    # Schemathesis's own introspection doesn't ask which inputs are @oneOf.
    query = {"query": get_introspection_query(one_of=True)}
    introspection = graphql.door.request("POST", "/graphql", json=query).json()["data"]
    schema = schemathesis.graphql.from_dict(introspection, config=schemathesis.Config())
    ids, codes = [], Counter()
    known = strategies.integers(0, 4).map(lambda which: nodes.String([*ids, "drecksau"][which]))
    schemathesis.graphql.scalar("ID", known)
    numbers = strategies.sampled_from([0, 1, 1, 2, 2, 3, -1, 2**31 - 1])
    schemathesis.graphql.scalar("Int", numbers.map(nodes.Int))

    for operation in (found.ok() for found in schema.get_all_operations()):
        ada = graphql.sign_up()
        ids[:] = matches_of(ada)

        def attempt(case, ada=ada, operation=operation):
            query = re.sub(r"wait: \d+", "wait: 0", case.body)
            answer = ada.door.request("POST", "/graphql", headers=ada.headers, json={"query": query})
            assert answer.status_code == 200
            problems = [error["extensions"] for error in answer.json().get("errors", ())]
            assert all(problem["status"] < 500 for problem in problems), case.body
            codes[operation.label, problems[0]["code"] if problems else "OK"] += 1

        for_each(operation.as_strategy(), 8, attempt)

    assert codes["Query.match", "OK"] and codes["Query.record", "OK"]
