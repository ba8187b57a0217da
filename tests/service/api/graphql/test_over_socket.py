import json

import pytest
from websockets.exceptions import ConnectionClosed

from piggery_service.api.graphql import sockets, view
from tests.harness.controls import OPERATOR_KEY
from tests.harness.players import Client, seat
from tests.harness.streams import Socket
from tests.harness.transports import full_query
from tests.service.api.graphql.test_graphql import codes
from tests.service.api.graphql.test_over_http import persisted


@pytest.fixture
def api(graphql):
    return graphql


@pytest.mark.parametrize("where", ["payload", "headers"])
def test_any_operation_runs_over_a_socket(ada, where):
    given = ada.headers | {"Accept-Language": "zh-TW"}
    options = {"payload": given} if where == "payload" else {"additional_headers": given}
    with Socket(ada.transport.url(), **options) as socket:
        assert socket.receive() == {"type": "connection_ack"}
        for query, data in [
            ('mutation { renamePlayer(name: "Grace") { name } }', {"renamePlayer": {"name": "Grace"}}),
            (
                '{ game(id: "drecksau") { name } me { id } }',
                {"game": {"name": "髒小豬"}, "me": {"id": ada.id}},
            ),
        ]:
            socket.subscribe(query)
            assert socket.receive() == {"type": "next", "id": "1", "payload": {"data": data}}
            assert socket.receive() == {"type": "complete", "id": "1"}
        for invalid in (
            "{ nope }",
            "{ me",
            "",
            None,
            "subscription {}",
            "query A { me { id } } query B { me { id } }",
        ):
            socket.subscribe(invalid)
            failed = socket.receive()
            assert (failed["type"], codes({"errors": failed["payload"]})) == ("error", ["INVALID_REQUEST"])


def test_operations_start_in_the_order_of_sending_though_one_is_new_and_one_persisted(ada):
    with Socket(ada.transport.url(), ada.headers) as socket:
        known = {"extensions": persisted("{ me { name } }")}
        socket.send(type="subscribe", id="1", payload=known | {"query": "{ me { name } }"})
        assert [socket.receive()["type"] for _ in range(3)] == ["connection_ack", "next", "complete"]
        socket.subscribe(f"{{ __typename }} # {ada.id}", id="new")
        socket.send(type="subscribe", id="known", payload=known)
        results = [message for message in (socket.receive() for _ in range(4)) if message["type"] == "next"]
        assert [result["id"] for result in results] == ["new", "known"]


@pytest.mark.parametrize("directive", ["", "@skip(if: false)"])
def test_a_subscription_runs_until_it_is_completed_or_refused(ada, directive):
    match = seat([ada], seats=4)
    query = f'subscription {{ matchUpdates(matchId: "{match["id"]}") {{ cursor {directive} }} }}'

    def pushed(name, cursor):
        return {"type": "next", "id": name, "payload": {"data": {"matchUpdates": {"cursor": cursor}}}}

    with Socket(ada.transport.url(), ada.headers) as socket:
        socket.receive()
        socket.subscribe(query, id="dropped")
        assert socket.receive() == pushed("dropped", 1)
        socket.send(type="complete", id="dropped")
        socket.subscribe(query, id="kept")
        assert socket.receive() == pushed("kept", 1)
        ada.addBot(matchId=match["id"], level="EASY")
        assert socket.receive() == pushed("kept", 2)
        ada.deleteMatch(id=match["id"])
        failed = socket.receive()
        assert (failed["type"], failed["id"], codes({"errors": failed["payload"]})) == (
            "error",
            "kept",
            ["NOT_FOUND"],
        )


INIT = {"type": "connection_init"}
WAIT = {
    "type": "subscribe",
    "id": "小" * 99,
    "payload": {"query": "subscription { matchUpdates(matchId: ID) { cursor } }"},
}


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        ([INIT | {"payload": {"Authorization": "Bearer wrong"}}, WAIT], 4403),
        ([WAIT], 4401),
        ([INIT, INIT], 4429),
        ([INIT, WAIT, WAIT], 4409),
        ([INIT, {"type": "oink"}], 4400),
        ([INIT, {"type": "subscribe", "id": 1, "payload": {}}], 4400),
        ([INIT | {"payload": 3}], 4400),
        ([[]], 4400),
        ([INIT, {"type": "complete", "id": []}], 4400),
        ([INIT, {"type": "小" * 99}], 4400),
    ],
)
def test_a_breach_of_the_protocol_closes_the_socket(ada, messages, code):
    match = seat([ada], seats=2, visibility="PUBLIC")
    with Socket(ada.transport.url(), init=False) as socket:
        for message in messages:
            socket.ws.send(json.dumps(message).replace("ID", f'\\"{match["id"]}\\"'))
        assert socket.close_code() == code


def test_an_unknown_protocol_is_refused(api):
    with Socket(api.transport.url(), init=False, subprotocols=["oink"]) as socket:
        assert socket.close_code() == 4406


def test_a_revoked_token_closes_its_socket(ada):
    match = seat([ada], seats=2)
    with Socket(ada.transport.url(), ada.headers) as socket:
        socket.subscribe(full_query("matchUpdates"), {"matchId": match["id"]})
        assert [socket.receive()["type"] for _ in range(2)] == ["connection_ack", "next"]
        ada.revokeToken(id=ada.myTokens()["items"][0]["id"])
        assert socket.close_code() == 4403


@pytest.mark.parametrize("blank", ["", " ", None])
def test_a_blank_authorization_is_absent(ada, blank):
    for headers, errors in ({}, ["UNAUTHENTICATED"]), (ada.headers, []):
        with Socket(ada.transport.url(), {"Authorization": blank}, additional_headers=headers) as socket:
            socket.subscribe("{ me { id } }")
            socket.subscribe("{ games { nextCursor } }", id="2")
            messages = [socket.receive() for _ in range(5)]
            results = {one["id"]: one["payload"] for one in messages if one["type"] == "next"}
            assert codes({"errors": []} | results["1"]) == errors
            assert "errors" not in results["2"]


def test_a_stale_token_can_only_sign_up_before_its_socket_closes(api, monkeypatch):
    monkeypatch.setattr(sockets, "SIGN_IN_SECONDS", 1)
    with Socket(api.transport.url(), {"Authorization": "Bearer stale"}) as socket:
        socket.subscribe('mutation { __typename createPlayer(name: "Ada") { token } }')
        acknowledged, answer, completed = (socket.receive() for _ in range(3))
        assert (acknowledged["type"], completed["type"]) == ("connection_ack", "complete")
        assert answer["payload"]["data"]["createPlayer"]["token"]
        assert socket.close_code() == 4403


def test_the_legacy_protocol_has_the_same_authentication(ada):
    match = seat([ada], seats=2)
    follow = {"query": "subscription($id: ID!) { matchUpdates(matchId: $id) { cursor } }", "variables": match}
    with Socket(ada.transport.url(), ada.headers, subprotocols=["graphql-ws"]) as socket:
        assert [socket.receive()["type"] for _ in range(2)] == ["connection_ack", "ka"]
        socket.send(type="start", id="1", payload={"query": "{ me { id } }"})
        assert [socket.receive()["type"] for _ in range(2)] == ["data", "complete"]
        socket.send(type="start", id="1", payload={"query": "{ nope }"})
        assert socket.receive()["payload"]["extensions"]["code"] == "INVALID_REQUEST"
        for _ in range(2):
            socket.send(type="start", id="1", payload=follow)
            assert socket.receive() == {
                "type": "data",
                "id": "1",
                "payload": {"data": {"matchUpdates": {"cursor": 1}}},
            }
        ada.revokeToken(id=ada.myTokens()["items"][0]["id"])
        assert [socket.receive()["type"] for _ in range(2)] == ["error", "connection_error"]
        assert socket.close_code() == 4403


def test_a_socket_holds_only_so_many_bytes_of_running_requests(ada):
    match = seat([ada], seats=2)
    with Socket(ada.transport.url(), ada.headers) as socket:
        socket.receive()

        def follow(name):
            socket.subscribe(full_query("matchUpdates"), {"matchId": match["id"]}, id=name.ljust(55_000))
            return socket.receive()

        answers = [follow(str(number)) for number in range(20)]
        assert {answer["type"] for answer in answers[:15]} == {"next"}
        assert codes({"errors": answers[-1]["payload"]}) == ["RATE_LIMITED"]
        socket.send(type="complete", id="0".ljust(55_000))
        assert follow("again")["type"] == "next"


def test_a_ban_closes_its_players_socket(sandbox):
    ada, bob = sandbox.crowd(2)
    match = seat([bob], seats=2, visibility="PUBLIC")
    with Socket(ada.transport.url(), ada.headers) as socket:
        socket.subscribe(full_query("matchUpdates"), {"matchId": match["id"]})
        assert [socket.receive()["type"] for _ in range(2)] == ["connection_ack", "next"]
        Client(ada.transport, OPERATOR_KEY).operatorChangePlayer(id=ada.id, banned=True)
        assert codes({"errors": socket.receive()["payload"]}) == ["BANNED"]
        assert socket.close_code() == 4403


def test_an_operator_key_works_on_a_socket(sandbox):
    ada = sandbox.sign_up()
    with Socket(ada.transport.url(), {"Authorization": f"Bearer {OPERATOR_KEY}"}) as socket:
        socket.subscribe(full_query("operatorChangePlayer"), {"id": ada.id, "name": "Grace"})
        assert [socket.receive()["type"] for _ in range(3)] == ["connection_ack", "next", "complete"]
    assert ada.me()["name"] == "Grace"


def test_a_wrong_token_gets_its_error_and_then_4403(api):
    with Socket(api.transport.url(), {"headers": {"authorization": "Bearer stale"}}) as socket:
        socket.subscribe("{ me { id } }")
        _, answer, completed = (socket.receive() for _ in range(3))
        assert (codes(answer["payload"]), completed["type"]) == (["UNAUTHENTICATED"], "complete")
        assert socket.close_code() == 4403


def test_a_socket_is_closed_when_it_is_silent_or_one_too_many_and_at_shutdown(start, connect, monkeypatch):
    monkeypatch.setattr(view, "INIT_SECONDS", 0.5)
    server = start(rate_limit=True, streams_per_process=2)
    ada = connect(server).sign_up()
    with Socket(server.url, ada.headers) as socket:
        socket.subscribe(full_query("matchUpdates"), {"matchId": seat([ada], seats=2)["id"]})
        assert [socket.receive()["type"] for _ in range(2)] == ["connection_ack", "next"]
        with Socket(server.url, init=False) as silent:
            silent.send(type="ping")
            assert silent.receive() == {"type": "pong"}
            with Socket(server.url, init=False) as third:
                assert (third.close_code(), silent.close_code()) == (1013, 4408)
        server.stop()
        with pytest.raises(ConnectionClosed, match="1012"):
            socket.receive()
