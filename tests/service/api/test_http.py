import json
import socket
from http.client import HTTPResponse
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync import client as websockets

from piggery_schema.contract.routes import routes
from piggery_service.api import pages
from piggery_service.common.logs import log

HEAD = b"POST /v1/players HTTP/1.1\r\nHost: farm\r\nConnection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\n"


@pytest.mark.parametrize(
    "rest_of_it",
    [
        b'Content-Length: 14\r\n\r\n{"name":"Ada"}',
        b'Transfer-Encoding: chunked\r\n\r\ne\r\n{"name":"Ada"}\r\n0\r\n\r\n',
    ],
)
def test_a_request_that_offers_http_2_keeps_its_body(replicas, rest_of_it):
    with socket.create_connection(("127.0.0.1", urlsplit(replicas[0]).port), 30) as connection:
        for _ in range(2):
            connection.sendall(HEAD + rest_of_it)
            with HTTPResponse(connection) as answer:
                answer.begin()
                assert json.load(answer)["player"]["name"] == "Ada"


def test_so_does_one_that_also_closes_its_connection(replicas):
    with socket.create_connection(("127.0.0.1", urlsplit(replicas[0]).port), 30) as connection:
        connection.sendall(HEAD + b'Connection: close\r\nContent-Length: 14\r\n\r\n{"name":"Ada"}')
        with connection.makefile("rb") as answer:
            assert answer.read().startswith(b"HTTP/1.1 201")


@pytest.mark.parametrize(
    "start",
    [
        b"GET /",
        b"GET / HTTP/1.1\r\nCookie: ",
        b"POST /graphql HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nA: ",
    ],
)
def test_a_header_without_end_is_cut_off(replicas, start):
    with socket.create_connection(("127.0.0.1", urlsplit(replicas[0]).port), 30) as connection:
        connection.sendall(start)
        with pytest.raises(ConnectionError):
            for _ in range(500):
                connection.sendall(b"a" * 2**16)


def test_a_length_may_have_any_number_of_leading_zeros(replicas):
    with socket.create_connection(("127.0.0.1", urlsplit(replicas[0]).port), 30) as connection:
        connection.sendall(HEAD + b'Content-Length: %b14\r\n\r\n{"name":"Ada"}' % (b"0" * 5000))
        assert connection.recv(12) == b"HTTP/1.1 201"


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/v1/a%0Ab", 404),
        ("POST", "/v1/matches/a%2Fb/nothing", 404),
        ("GET", "/healthz%0A", 404),
        ("GET", "/static/a%0Ab", 404),
        ("GET", "/static/a%00b", 404),
        ("GET", "/static/%2e%2e/__init__.py", 404),
        ("GET", "/static/table", 404),
        ("PROPFIND", "/nothing", 404),
        ("POST", "/static/table/main.js", 405),
        ("OPTIONS", "/", 405),
        ("DELETE", "/graphql", 405),
    ],
)
def test_every_error_is_a_problem_document(rest, method, path, status):
    answer = rest.transport.request(method, path)
    assert (answer.status_code, answer.headers["content-type"]) == (status, "application/problem+json")
    assert answer.json()["status"] == status
    assert answer.headers["x-request-id"]


def test_a_405_names_every_method_of_its_path(rest):
    for path in {route.path for route in routes()}:
        methods = {route.method for route in routes() if route.path == path}
        for method in {"GET", "POST", "PUT", "PATCH", "DELETE"} - methods:
            allowed = rest.transport.request(method, path).headers["allow"].split(", ")
            assert set(allowed) == methods | ({"HEAD"} if "GET" in methods else set()), path


def test_a_socket_at_another_path_gets_a_problem_document(replicas):
    with pytest.raises(InvalidStatus) as refused:
        websockets.connect(replicas[0].replace("http", "ws") + "/v1/games")
    assert json.loads(refused.value.response.body)["code"] == "NOT_FOUND"


def test_a_file_is_sent_whole_whatever_the_range(rest):
    for wanted in ("bytes=0-1", "bytes=99999999-", "oink"):
        assert rest.transport.request("GET", "/", headers={"Range": wanted}).status_code == 200


def test_a_fault_is_a_problem_that_a_page_from_another_origin_can_read(rest, monkeypatch):
    monkeypatch.setattr(pages, "_schemas", lambda: 1 / 0)
    monkeypatch.setattr(log, "disabled", True)
    answer = rest.transport.request("GET", "/openapi.json", headers={"Origin": "https://app.example"})
    assert (answer.json()["code"], answer.headers["access-control-allow-origin"]) == ("INTERNAL_ERROR", "*")


def test_a_head_request_leaves_no_stream_open(start, connect):
    ada = connect(start(rate_limit=True, streams_per_player=1)).sign_up()
    path = f"/v1/matches/{ada.createMatch(game='drecksau', seats=2)['id']}/stream/"
    for _ in range(3):
        answer = ada.transport.request("HEAD", path, headers=ada.headers)
        assert (answer.status_code, answer.headers["content-type"]) == (
            200,
            "text/event-stream; charset=utf-8",
        )
