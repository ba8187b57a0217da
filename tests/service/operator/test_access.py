from hashlib import sha256

import pytest

from piggery_schema.contract.declaration import Role
from piggery_schema.contract.operations import OPERATIONS
from tests.harness.controls import OPERATOR_KEY
from tests.harness.players import Client, at_any_time, finished, refused, seat
from tests.harness.streams import Socket
from tests.harness.transports import GraphQL, Rest, full_query, unwrap


def calls(player="p", match="m", report="r"):
    """Every operation of the operator, in an order in which each works."""
    return {
        "operatorSignIn": {"subject": "someone"},
        "operatorPlayers": {"name": "a"},
        "operatorPlayer": {"id": player},
        "operatorPlayerMatches": {"id": player},
        "operatorPlayerData": {"id": player},
        "operatorCreateMatch": {"game": "drecksau", "players": [player], "bots": ["EASY"]},
        "operatorMatches": {},
        "operatorMatch": {"id": match},
        "operatorRecord": {"matchId": match},
        "operatorUpdates": {"matchId": match},
        "operatorFrames": {"matchId": match},
        "operatorRecords": {},
        "operatorFigures": {},
        "operatorReports": {},
        "operatorChangeReport": {"id": report, "resolved": True},
        "operatorDeleteReport": {"id": report},
        "operatorDeleteMatch": {"id": match},
        "operatorRecoveryCode": {"id": player},
        "operatorChangePlayer": {"id": player, "banned": True, "banReason": "Insults someone"},
        "operatorDeletePlayer": {"id": player},
    }


def test_the_role_the_name_and_the_path_go_together():
    for name, operation in OPERATIONS.items():
        marks = (
            operation.role is Role.OPERATOR,
            name.startswith("operator"),
            "/v1/operator" in operation.route,
        )
        assert set(marks) == {name in calls()}, name


@pytest.mark.parametrize("transport", [Rest, GraphQL])
def test_only_a_key_opens_each_operation_and_each_change_is_logged(
    controls, server_in_test_mode, connect, transport
):
    sandbox = connect(server_in_test_mode, transport=transport)
    operator, (ada, bob) = Client(sandbox.transport, OPERATOR_KEY), sandbox.crowd(2)
    match = finished([ada, bob])
    bob.reportPlayer(playerId=ada.id, reason="NAME")
    report = operator.operatorReports()["items"][0]
    day_token = operator.operatorSignIn(subject="other")["token"]
    wrong_keys = ["x" * 32, OPERATOR_KEY[:-1], f"{OPERATOR_KEY}x", OPERATOR_KEY.upper()]
    others = [
        (sandbox, "UNAUTHENTICATED", 401),
        *((Client(sandbox.transport, key), "UNAUTHENTICATED", 401) for key in wrong_keys),
        (ada, "NOT_OPERATOR", 403),
        (Client(sandbox.transport, day_token), "NOT_OPERATOR", 403),
    ]
    real, logged = calls(ada.id, match["id"], report["id"]), len(server_in_test_mode.log())

    for name, given in real.items():
        for client, code, status in others:
            with refused(code, status):
                getattr(client, name)(**given)
    assert len(server_in_test_mode.log()) == logged
    for name, given in real.items():
        getattr(operator, name)(**given)

    lines = server_in_test_mode.log()[logged:]
    assert [line["operation"] for line in lines] == [n for n in real if OPERATIONS[n].kind == "mutation"]
    assert lines[-2].items() >= {"playerId": ada.id, "banned": True, "renamed": False}.items()
    assert lines[-2]["reasonChanged"] is True
    assert {line["keyFingerprint"] for line in lines} == {sha256(OPERATOR_KEY.encode()).hexdigest()[:12]}
    assert OPERATOR_KEY not in str(lines) and "someone" not in str(lines)


def test_what_does_not_exist_is_not_found(operator):
    for name, given in calls().items():
        if given.keys() & {"id", "matchId", "players"}:
            with refused("NOT_FOUND", 404):
                getattr(operator, name)(**given)


def test_without_keys_no_operation_exists(api):
    for client in (api, api.sign_up(), Client(api.transport, OPERATOR_KEY)):
        for name, given in calls().items():
            with refused("NOT_FOUND", 404):
                getattr(client, name)(**given)


def test_a_key_is_no_players_token(operator):
    with refused("UNAUTHENTICATED", 401):
        operator.me()


def test_a_key_works_on_a_socket(sandbox):
    ada = sandbox.sign_up()
    with Socket(sandbox.transport.url(), {"Authorization": f"Bearer {OPERATOR_KEY}"}) as socket:
        assert socket.receive() == {"type": "connection_ack"}
        socket.subscribe(full_query("operatorPlayer"), {"id": ada.id})
        assert unwrap("operatorPlayer", socket.receive()["payload"])["name"] == "Ada"


@pytest.mark.parametrize("game", ["drecksau", "happy-pigs"])
def test_no_operation_shows_more_of_an_open_match_than_a_spectator_sees(sandbox, operator, ada, bob, game):
    for players in ([ada, bob, sandbox.sign_up()], [ada]):
        match_id = seat(players, game, seats=3, visibility="PUBLIC")["id"]
        watched = sandbox.match(id=match_id)

        assert operator.operatorMatch(id=match_id) == watched != ada.match(id=match_id)
        assert watched in operator.operatorPlayerMatches(id=ada.id)["items"]
        assert watched in operator.operatorPlayerData(id=ada.id)["matches"]["items"]
        assert operator.operatorUpdates(matchId=match_id) == at_any_time(sandbox.updates(matchId=match_id))
        assert operator.operatorFrames(matchId=match_id) == sandbox.frames(matchId=match_id)
        with refused("NOT_FINISHED", 409):
            operator.operatorFrames(matchId=match_id, seat=0)
        with refused("NOT_FINISHED", 409):
            operator.operatorRecord(matchId=match_id)
    assert operator.operatorRecords()["items"] == []
