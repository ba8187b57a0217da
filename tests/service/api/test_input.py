"""Requests as tools and people really send them."""

import json
import re

import pytest

from piggery_engine.shapes import Choice, ListOf
from piggery_schema.contract.routes import routes
from piggery_service.matches.emotes import EMOTES
from tests.harness.players import refused, seat

CREATE = '{"game": "drecksau", "seats": 2, "name": "豬"}'


def post(client, body, path="/v1/matches", **headers):
    return client.transport.request("POST", path, content=body, headers=client.headers | headers)


@pytest.mark.parametrize(
    "body",
    [
        CREATE.encode("utf-8-sig"),
        CREATE.encode("utf-16"),
        f"\r\n {CREATE}\r\n".replace(",", ",\r\n\t").encode(),
        CREATE.replace("2", "2.0").encode(),
        CREATE.replace("2", "2e0").encode(),
        CREATE.replace("}", ', "bots": null, "seed": null, "hotSeat": null, "options": null}').encode(),
        CREATE.replace("}", ', "options": {"happyPigs": null, "drecksau": {"handSize": null}}}').encode(),
        CREATE.replace("}", ', "options": {}, "setup": {"drecksau": null}}').encode(),
    ],
)
@pytest.mark.parametrize("kind", ["application/json; charset=utf-8", "application/x-www-form-urlencoded"])
def test_a_body_is_read_however_it_was_saved_and_labelled(ada, body, kind):
    match = post(ada, body, **{"Content-Type": kind}).json()
    assert (match["name"], len(match["seats"]), match["scripted"]) == ("豬", 2, False)


@pytest.mark.parametrize("path", ["/v1/matches", "/graphql"])
@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"{'a': 1}",
        b"game=drecksau",
        b"\xff\xfe\xfd",
        b"\0",
        b'{"a": NaN}',
        b'{"a": "\\ud800"}',
        b"[" * 9999,
    ],
)
def test_what_is_not_json_is_a_400(ada, path, body):
    response = post(ada, body, path)
    problem = response.json()["errors"][0]["extensions"] if path == "/graphql" else response.json()
    assert (response.status_code, problem["code"]) == (400, "MALFORMED_JSON")


@pytest.mark.parametrize(
    ("change", "path"),
    [
        *(({"seats": value}, "seats") for value in (True, "2", 2.5, -1, 10**30, 1e300, [2], None)),
        *(({"game": value}, "game") for value in (1, "\0", "x" * 5000, {})),
        ({"hotSeat": 1}, "hotSeat"),
        ({"bots": "EASY"}, "bots"),
        ({"bots": ["easy"]}, "bots.0"),
        ({"bots": [None]}, "bots.0"),
        ({"bots": [[]]}, "bots.0"),
        ({"hot_seat": True}, "hot_seat"),
        ({f"commands.{10**30}": 1}, f"commands.{10**30}"),
        ({"idempotencyKey": "k"}, "idempotencyKey"),
        ({"options": {"drecksau": {}, "happyPigs": {}}}, "options"),
        ({"options": {"handSize": 4}}, "options.handSize"),
    ],
)
def test_a_wrong_shape_is_a_422_that_says_where(ada, change, path):
    response = post(ada, json.dumps(json.loads(CREATE) | change))
    assert response.json() | {"detail": None, "errors": None} == {
        "type": "about:blank",
        "title": "Unprocessable Content",
        "status": 422,
        "code": "INVALID_REQUEST",
        "detail": None,
        "errors": None,
    }
    assert [fault["path"] for fault in response.json()["errors"]] == [path]
    assert response.json()["detail"].startswith(f"{path}: ")


@pytest.mark.parametrize("body", ["", "null", "[]", "3", '"text"'])
def test_a_body_that_is_no_object_is_a_422(ada, body):
    assert post(ada, body).status_code == 422


def test_the_token_is_checked_before_the_body(api):
    assert post(api, "{").status_code == 401


@pytest.mark.parametrize(
    "code", ["", "\0", "MUD -1", "MUD 1 1", "MUD ²x", "MUD " + "9" * 99, "{code}", "RESIGN"]
)
def test_an_unreadable_code_is_a_422(ada, code):
    with refused("INVALID_REQUEST", 422) as caught:
        ada.send(seat([ada], bots=["EASY"]), code)
    assert caught.value.problem["commandIndex"] == 0


@pytest.mark.parametrize("cursor", ["x", "\0", "(", "+", "9" * 2000, "0000000000000-" + "g" * 20, "小"])
@pytest.mark.parametrize("name", ["matches", "myMatches", "myTokens", "games"])
def test_a_broken_cursor_is_a_422(ada, name, cursor):
    with refused("INVALID_REQUEST", 422):
        getattr(ada, name)(cursor=cursor)


@pytest.mark.parametrize(
    "query", ["after=x", "after=-1", "after=1.5", "after=" + "9" * 5000, "wait=%ff", "seat=%00", "after=٣"]
)
def test_a_broken_query_is_a_422(ada, query):
    path = f"/v1/matches/{seat([ada], seats=2)['id']}/updates?{query}"
    assert ada.transport.request("GET", path, headers=ada.headers).status_code == 422


def test_empty_parameters_are_absent(ada):
    match = seat([ada], seats=2)
    path = "/v1/players/me/matches?status=&yourTurn=&cursor=&limit=5.0"
    assert ada.transport.request("GET", path, headers=ada.headers).json()["items"] == [match]


def any_value(field):
    match field.shape:
        case Choice() as shape:
            return next(iter(shape.term)).value
        case ListOf():
            return [{"code": "RAIN"}]
    return 0 if field.shape.kind == "int" else {"emote": next(iter(EMOTES))}.get(field.name, "any")


@pytest.mark.parametrize("odd", ["%00", "%ed%a0%80", "%ff", "%7Ba%7D:log", "%2e%2e", "a%2Fb", "x" * 900])
def test_an_odd_id_is_simply_not_found(ada, odd):
    for route in routes():
        # Ending a block, a friendship or a request that doesn't exist is no error.
        if route.in_path and route.id not in ("unblockPlayer", "removeFriend", "withdrawFriendRequest"):
            path = re.sub(r"{\w+}", "0", re.sub(r"{\w+}", odd, route.path, count=1))
            needed = (field for field in (*route.in_query, *route.in_body) if field.required)
            given = {"json" if route.in_body else "params": {one.name: any_value(one) for one in needed}}
            assert (
                ada.transport.request(route.method, path, headers=ada.headers, **given).status_code == 404
            ), path


def test_a_seed_may_hold_anything(ada):
    match = ada.createMatch(game="drecksau", seats=2, hotSeat=True, seed="\0\n🐷 ", idempotencyKey="{k}")
    assert ada.record(matchId=match["id"])["seed"] == "\0\n🐷 "


def test_unknown_paths_and_methods_get_problems_too(api):
    for path in ("/v2/nothing", "/static/../pages.py", "/static/%2e%2e/pages.py", "/static/%00"):
        assert api.transport.request("GET", path).json()["code"] == "NOT_FOUND"
    response = api.transport.request("PUT", "/v1/players/me")
    assert (response.status_code, response.headers["allow"]) == (405, "GET, PATCH, DELETE, HEAD")
    assert api.transport.request("HEAD", "/healthz").status_code == 200
