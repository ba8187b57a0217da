import json

import pytest

from tests.harness.players import play_on, seat


def ask(client, query, **more):
    response = client.transport.request(
        "POST", "/graphql", json={"query": query, **more}, headers=client.headers
    )
    assert response.status_code == 200
    return response.json()


def codes(result):
    return [error["extensions"]["code"] for error in result["errors"]]


@pytest.fixture
def api(graphql):
    return graphql


@pytest.mark.parametrize("game", ["drecksau", "happy-pigs"])
def test_selecting_every_field_gives_rests_json(rest, graphql, game):
    ada = rest.sign_up().speaking("zh-TW")
    twin = ada.through(graphql.transport).speaking("zh-TW")
    setup = {"drecksau": {"drawPile": ["RAIN"]}} if game == "drecksau" else {"happyPigs": {"round": 12}}
    match = ada.createMatch(game=game, seats=3, hotSeat=True, turnSeconds=999, seed="all", setup=setup)
    about = {"matchId": match["id"]}
    while True:
        reads = {"match": {"id": match["id"]}, "updates": about, "record": about, "myMatches": {}}
        reads |= {"me": {}, "myTokens": {}, "games": {}} if match["result"] else {"hint": about}
        for name, given in reads.items():
            expected, found = (getattr(client, name)(**given) | {"now": None} for client in (ada, twin))
            assert found == expected
        if match["result"]:
            break
        match = play_on([ada], match, moves=25)


@pytest.mark.parametrize(
    ("query", "message", "line", "column"),
    [
        ("{\r\n  me { nmae } }", "Cannot query field 'nmae' on type 'Player'. Did you mean 'name'?", 2, 8),
        ("{ me ", "Syntax Error: Expected Name, found <EOF>.", 1, 6),
        ("query($id: ID!) { match(id: $id) { id } }", "Variable '$id' has invalid value", 1, 7),
    ],
)
def test_an_invalid_query_is_told_its_first_fault_and_where_it_is(api, query, message, line, column):
    (error,) = (result := ask(api, query)).pop("errors")
    assert error["message"].startswith(message) and error["extensions"]["detail"] == error["message"]
    assert (error["locations"], result) == ([{"line": line, "column": column}], {})


def test_literal_arguments_fragments_and_directives(ada):
    created = ask(
        ada,
        """mutation { createMatch(input: {game: "happy-pigs", seats: 3, hotSeat: true, bots: [NORMAL],
                firstSeat: 0, options: {happyPigs: {openChoice: true}}}) { id } }""",
    )["data"]["createMatch"]
    for directive in ("", "@include(if: true)"):
        played = ask(
            ada,
            f"""mutation($id: ID!) {{
                go: play(matchId: $id, commands: {{happyPigs: {{buy: {{item: CHARM}}}}}})
                {{ ...Told }} }} fragment Told on Update {{ events {directive} {{ __typename type }} }}""",
            variables=created,
        )
        assert played == {"data": {"go": {"events": [{"__typename": "Event", "type": "ITEM_BOUGHT"}]}}}


@pytest.mark.parametrize("also", ["", "__typename"], ids=["alone", "with __typename"])
def test_a_refusal_is_an_error_with_a_problem_in_its_extensions(ada, also):
    match = seat([ada], seats=2)
    result = ask(ada, f'mutation {{ resign(matchId: "{match["id"]}") {{ cursor }} {also} }}')

    detail = "The match has not started yet."
    problem = {
        "type": "about:blank",
        "title": "Conflict",
        "status": 409,
        "detail": detail,
        "code": "NOT_STARTED",
    }
    error = {"message": detail, "locations": [{"line": 1, "column": 12}], "path": ["resign"]}
    assert result == {"data": None, "errors": [error | {"extensions": problem}]}
    assert ask(ada, f'{{ match(id: "none") {{ id }} {also} }}')["data"]["match"] is None


@pytest.mark.parametrize(
    "body",
    [
        {"query": "{ me { nope } }"},
        {"query": "{ me "},
        {"query": ""},
        {"query": '{ game(id: "\\ud800") { id } }'},
        {"query": "type A { a: Int }"},
        {"query": "query A { __typename } query B { __typename }"},
        {"query": "query A { __typename }", "operationName": "B"},
        {"query": "query($id: ID!) { match(id: $id) { id } }"},
        {"query": "query($id: ID!) { match(id: $id) { id } __typename }", "variables": {"id": {}}},
        {"query": "query($n: Int) { games(limit: $n) { nextCursor } }", "variables": {"n": 1e30}},
        {"query": 'query($id: ID = "x") { match(id: $id) { id } }', "variables": {"id": None}},
        {"query": "query($b: Boolean = true) { me @skip(if: $b) { id } }", "variables": {"b": None}},
        {"query": 'mutation { play(matchId: "x", commands: {code: "A", drecksau: {rain: true}}) { after } }'},
        {"query": 'mutation { play(matchId: "x", commands: [{code: null}]) { cursor } }'},
        {"query": 'mutation($c: String) { play(matchId: "x", commands: [{code: $c}]) { cursor } }'},
        {"query": "mutation { joinMatch { id } }"},
        {"query": 'subscription { matchUpdates(matchId: "x") { cursor } }'},
        {"query": "{ __typename }", "variables": []},
        {"query": 1},
        {"query": "{ __typename }", "operationName": 1},
        7,
        {"query": "{ __typename }", "variables": {"deep": json.loads("[" * 300 + "]" * 300)}},
        [],
    ],
)
def test_a_request_that_does_not_validate_is_invalid(ada, body):
    response = ada.transport.request("POST", "/graphql", json=body, headers=ada.headers)
    assert (response.status_code, set(codes(response.json()))) == (200, {"INVALID_REQUEST"})


@pytest.mark.parametrize("accept", ["*/*", "text/html,*/*;q=0.8", "application/json"])
def test_a_get_with_a_query_is_answered_and_one_without_gets_graphiql(api, accept):
    def get(method="GET", **params):
        return api.transport.request(method, "/graphql", params=params, headers={"Accept": accept})

    asked = {
        "query": "query($id: ID!) { game(id: $id) { key } }",
        "variables": json.dumps({"id": "happy-pigs"}),
    }
    assert get(**asked, operationName="", extensions="").json() == {"data": {"game": {"key": "happyPigs"}}}
    assert "Authorization" in get("HEAD", **asked).headers["vary"]
    assert get(query="{ __typename }", variables="{").status_code == 400
    assert get().headers["content-type"].startswith("text/html")
