"""The OpenAPI document says what the server does, and any declared operation can be described."""

from dataclasses import dataclass, replace
from typing import Annotated

import pytest
from jsonschema import Draft202012Validator

from piggery_schema.contract.common import MatchId, Nothing
from piggery_schema.contract.declaration import Operation, Role
from piggery_schema.contract.lobby import CREATE_MATCH, CreateMatch
from piggery_schema.contract.matches import Match
from piggery_schema.contract.routes import routes, routes_of
from piggery_schema.generators import openapi


@dataclass(kw_only=True)
class OneVersion:
    """A version of a match."""

    match_id: MatchId
    version: Annotated[int, "The version."]


@dataclass(kw_only=True)
class LongerCreateMatch(CreateMatch):
    """A new match, with a setting that was added later."""

    weather: Annotated[str | None, "The weather."] = None


@pytest.fixture(scope="module")
def document():
    return openapi.document()


def test_a_route_may_have_several_path_parameters(monkeypatch):
    route = "GET /v1/matches/{id:matchId}/versions/{version}"
    added = (
        *routes(),
        *routes_of([Operation("version", route, OneVersion, Match, "A version.", tag="matches")]),
    )
    monkeypatch.setattr(openapi, "routes", lambda: added)

    paths = openapi.describe(added, "piggery", "")["paths"]

    parameters = paths["/v1/matches/{id}/versions/{version}"]["get"]["parameters"]
    in_path = [(one["name"], one["schema"]["type"]) for one in parameters if one["in"] == "path"]
    assert in_path == [("id", "string"), ("version", "integer")]
    link = paths["/v1/matches"]["post"]["responses"]["201"]["links"]["version"]
    assert link["parameters"] == {"id": "$response.body#/id"}


def test_a_field_at_the_end_of_a_wrapped_input_leaves_the_key_outside():
    longer = replace(CREATE_MATCH, arguments=LongerCreateMatch)

    [route] = routes_of([longer])

    assert (route.key.name, route.in_body[-1].name) == ("idempotencyKey", "weather")


def test_operator_routes_have_a_security_scheme_of_their_own():
    audit = Operation("audit", "GET /v1/operator/audit", Nothing, None, "Audit.", tag="t", role=Role.OPERATOR)
    described = openapi.describe(routes_of([audit, CREATE_MATCH]), "piggery", "")

    assert described["paths"]["/v1/operator/audit"]["get"]["security"] == [{"operatorKey": []}]
    assert described["paths"]["/v1/matches"]["post"]["security"] == [{"token": []}]
    assert described["components"]["securitySchemes"].keys() == {"operatorKey", "token"}


@pytest.mark.parametrize(
    ("more", "taken"),
    [
        ({"weather": None}, True),
        ({"weather": "rain"}, False),
        ({"options": {"drecksau": {"weather": None}, "chess": None}}, True),
        ({"options": {"drecksau": {"weather": 0}}}, False),
        ({"name": " " * 100 + "Friday"}, True),
        ({"name": ""}, False),
        ({"seats": None}, False),
    ],
)
def test_the_schema_and_the_server_take_the_same_bodies(document, rest_sandbox, more, taken):
    body = {"game": "drecksau", "seats": 2} | more
    validator = Draft202012Validator(document | {"$ref": "#/components/schemas/CreateMatchInput"})
    answer = rest_sandbox.transport.request(
        "POST", "/v1/matches", json=body, headers=rest_sandbox.sign_up().headers
    )
    assert (validator.is_valid(body), answer.is_success) == (taken, taken)
