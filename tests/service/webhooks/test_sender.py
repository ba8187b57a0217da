"""How one message is posted: proxies, certificates, redirects, cookies and the time limit."""

import asyncio
import socket
from base64 import b64encode

import pytest

from piggery_service.common.settings import Settings
from piggery_service.webhooks import sender as module
from piggery_service.webhooks.sender import NoAnswer, Sender
from tests.harness.receiver import Receiver


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in "http_proxy", "https_proxy", "all_proxy", "no_proxy":
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


def post(url, times=1):
    """Post a message this many times, and return the statuses."""

    async def story():
        sender = Sender(Settings(webhook_url=url, webhook_secret="whsec_" + "A" * 44))
        closing = asyncio.create_task(sender.close_on_exit())
        await asyncio.sleep(0)
        try:
            return [(await sender.post("msg_1", '{"name":"小明"}'))[0] for _ in range(times)]
        finally:
            closing.cancel()
            await asyncio.wait([closing])

    return asyncio.run(story())


def test_redirects_cookies_and_the_body_of_the_answer_are_ignored():
    headers = ("Location", "/moved"), ("Set-Cookie", "a=b"), ("Content-Encoding", "gzip")
    with Receiver(lambda _: (307, b"not gzip", *headers)) as receiver:
        assert post(receiver.url, times=2) == [307, 307]
    sent = [(request.path, request.headers["cookie"], request.body.decode()) for request in receiver.requests]
    assert sent == [("/", None, '{"name":"小明"}')] * 2


def test_a_password_in_the_url_is_sent_as_basic_authentication():
    with Receiver(lambda _: (204, b"")) as receiver:
        post(receiver.url.replace("//", "//ada:secret@"))
    assert receiver.requests[0].headers["authorization"] == f"Basic {b64encode(b'ada:secret').decode()}"


def test_the_proxy_variables_count(monkeypatch):
    with Receiver(lambda _: (204, b"")) as receiver, Receiver(lambda _: (202, b"")) as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        assert post(receiver.url) == [202]
        monkeypatch.setenv("NO_PROXY", "fd00::/8,127.0.0.1")
        assert post(receiver.url) == [204]
    assert [request.path for request in proxy.requests] == [receiver.url]


def test_ssl_cert_file_is_read_and_a_wrong_one_fails_only_the_message(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    with Receiver(lambda _: (204, b"")) as receiver, pytest.raises(NoAnswer, match="FileNotFoundError"):
        post(receiver.url)


def test_a_silent_receiver_is_given_up_on(monkeypatch):
    monkeypatch.setattr(module, "TIMEOUT_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(NoAnswer, match="no answer within"):
        post(f"http://127.0.0.1:{silent.getsockname()[1]}/")
