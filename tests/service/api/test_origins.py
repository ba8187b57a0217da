import pytest
from websockets.exceptions import InvalidStatus

from tests.harness.streams import Socket

APP, OTHER = "https://app.example", "https://other.example"


def preflight(client, origin, method="POST"):
    asked = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": "authorization"}
    return client.transport.request("OPTIONS", "/v1/matches", headers=asked | {"Origin": origin})


def test_any_origin_may_call_by_default(rest):
    assert preflight(rest, OTHER).headers["access-control-allow-headers"] == "authorization"
    refusal = rest.transport.request("GET", "/v1/players/me", headers={"Origin": OTHER})
    assert refusal.headers["access-control-allow-origin"] == "*"
    assert "Idempotent-Replayed" in refusal.headers["access-control-expose-headers"]
    with Socket(rest.transport.url(), origin=OTHER) as socket:
        assert socket.receive() == {"type": "connection_ack"}


def test_a_setting_narrows_the_origins(start, connect):
    server = start(cors_origins=f"{APP}/")
    assert preflight(connect(server), APP).is_success
    assert preflight(connect(server), OTHER).json()["code"] == "ORIGIN_NOT_ALLOWED"
    assert preflight(connect(server), APP, "TRACE").json()["code"] == "BAD_REQUEST"
    for origin in (APP, server.url, None):
        with Socket(server.url, origin=origin) as socket:
            assert socket.receive() == {"type": "connection_ack"}
    with pytest.raises(InvalidStatus, match="403") as refused:
        Socket(server.url, origin=OTHER)
    assert b"ORIGIN_NOT_ALLOWED" in refused.value.response.body


# What a page of a rebound name sends with a GET over plain HTTP, if it hides all that it can.
REBOUND = {"Host": "other.example:8000", "Accept-Language": "*", "User-Agent": "curl"}


@pytest.mark.parametrize("path", ["/metrics", "/metrics/", "/%6detrics"])
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "piggery.example:8000", "User-Agent": "Prometheus/3.0"}, 200),
        ({"Host": "piggery.example", "Accept-Language": "*", "Sec-Fetch-Mode": "cors"}, 200),
        ({"Sec-Fetch-Site": "none", "User-Agent": "Mozilla/5.0"}, 200),
        ({"Host": "192.168.1.5:8000", "User-Agent": "Mozilla/5.0"}, 200),
        ({"Origin": OTHER}, 403),
        ({"Origin": "http://localhost:5173"}, 403),
        ({"Sec-Fetch-Site": "same-origin"}, 403),
        (REBOUND, 403),
    ],
)
def test_no_page_may_read_the_metrics(rest, path, headers, status):
    answer = rest.transport.request("GET", path, headers=headers)
    assert (answer.status_code, "access-control-allow-origin" in answer.headers) == (status, False)


@pytest.mark.parametrize(
    ("headers", "allowed"),
    [
        ({"Host": "piggery.example"}, True),
        ({"Origin": "http://localhost:5173"}, True),
        ({"Origin": "http://app.localhost"}, True),
        ({"Origin": "http://[::1]:3000"}, True),
        ({"Origin": "http://piggery:8000", "Host": "piggery:8000"}, True),
        ({"Origin": OTHER}, False),
        ({"Origin": "null"}, False),
        ({"Origin": "http://["}, False),
        ({"Origin": "http://localhost.other.example"}, False),
        ({"Origin": "http://127.0.0.1.other.example"}, False),
        ({"Origin": "http://other.example:8000", "Host": "other.example:8000"}, False),
        (REBOUND, False),
    ],
)
def test_only_local_pages_may_use_the_test_controls(sandbox, headers, allowed):
    ada, send = sandbox.sign_up(), sandbox.transport.request
    assert send("GET", "/v1/test/webhooks", headers=headers).is_success == allowed
    reset = send("POST", "/v1/test/reset/", headers=headers | {"Content-Type": "text/plain"})
    assert reset.status_code == (204 if allowed else 403)
    assert send("GET", "/v1/players/me", headers=ada.headers).status_code == (401 if allowed else 200)
    if "Origin" in headers:
        asked = headers | {"Access-Control-Request-Method": "POST"}
        assert send("OPTIONS", "/v1/test/clock", headers=asked).is_success == allowed


def test_an_origin_that_is_named_may_use_the_controls(start, connect):
    send = connect(start(cors_origins=f"* {APP}")).transport.request
    # The request gets past the guard, to a server that has no controls.
    assert send("POST", "/v1/test/reset", headers={"Origin": APP}).status_code == 404
    assert send("POST", "/v1/test/reset", headers={"Origin": OTHER}).status_code == 403


@pytest.mark.parametrize(("origin", "allowed"), [("http://localhost:5173", True), (OTHER, False)])
def test_only_local_pages_may_be_a_test_servers_operator(sandbox, origin, allowed):
    ada, send = sandbox.sign_up(), sandbox.transport.request
    key, query = {"Authorization": "Bearer test-operator"}, "{ operatorPlayers { items { id } } }"
    with Socket(sandbox.transport.url(), key, origin=origin) as socket:
        socket.receive()
        socket.subscribe(query)
        over_socket = socket.receive()
    over_http = send("POST", "/graphql", headers=key | {"Origin": origin}, json={"query": query}).json()
    for answer in map(str, (over_socket, over_http)):
        assert (ada.id in answer, "ORIGIN_NOT_ALLOWED" in answer) == (allowed, not allowed)

    deletion = send("DELETE", f"/v1/operator/players/{ada.id}", headers=key | {"Origin": origin})

    assert deletion.status_code == (204 if allowed else 403)
    as_player = send("GET", "/v1/players/me", headers=ada.headers | {"Origin": origin})
    assert as_player.status_code == (401 if allowed else 200)
