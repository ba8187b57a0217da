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
