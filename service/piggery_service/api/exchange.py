"""One HTTP request and its answer, in plain ASGI."""

import itertools
import re
import secrets
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial
from urllib.parse import parse_qsl

import orjson
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from piggery_engine import Refusal, Voice
from piggery_schema.contract.problems import problem
from piggery_service.api import refusals
from piggery_service.api.content_encoding import decode
from piggery_service.api.dispatch import as_refusal
from piggery_service.common.logs import log
from piggery_service.common.pushing import REPLY_NOW, ReplyNow
from piggery_service.players.caller import Caller, language_of

MOST_BYTES = 64 * 1024
JSON = b"application/json"
REPLAYED = (b"idempotent-replayed", b"true")

Headers = Iterable[tuple[bytes, bytes]]

_ALWAYS = ((b"cache-control", b"private, no-cache"), (b"x-content-type-options", b"nosniff"))
# These hold lists, so several lines of one mean the same as one line with commas (RFC 9110, 5.3).
_LIST_HEADERS = (b"accept", b"accept-language", b"content-encoding", b"if-match", b"if-none-match")
# Compression makes a body that it can't shrink a little longer.
_ENCODING_OVERHEAD = 1024
_SAFE_REQUEST_ID = re.compile(rb"[\w.:=-]{1,100}")
_PROCESS = secrets.token_hex(6).encode()
_serial = itertools.count()


def headers_of(scope: Scope) -> dict[bytes, bytes]:
    lines = scope["headers"]
    headers = dict(lines)
    if len(headers) < len(lines):
        for name in headers.keys() & _LIST_HEADERS:
            headers[name] = b", ".join(value for other, value in lines if other == name)
    return headers


def caller_of(scope: Scope, headers: Mapping[bytes, bytes]) -> Caller:
    authorization = headers.get(b"authorization")
    return Caller(
        None if authorization is None else authorization.decode("latin-1"),
        language_of(headers.get(b"accept-language", b"")[:200].decode("latin-1")),
        scope["client"][0] if scope.get("client") else "",
    )


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


class Exchange:
    __slots__ = ("caller", "headers", "id", "receive", "scope", "send", "status", "until_gone")

    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.scope, self.receive, self.send = scope, receive, send
        self.headers = headers_of(scope)
        self.caller = caller_of(scope, self.headers)
        self.caller.until_gone = self.until_gone = partial(_until_gone, receive)
        given = self.headers.get(b"x-request-id")
        self.id = (
            given if given and _SAFE_REQUEST_ID.fullmatch(given) else b"%b-%x" % (_PROCESS, next(_serial))
        )
        scope["piggery.caller"] = self.caller
        self.status: int | None = None

    def parameters(self) -> list[tuple[str, str]]:
        """The query's names and values, in order. One with an empty value counts as absent."""
        return parse_qsl(self.scope["query_string"].decode(errors="replace"))

    def query(self) -> dict[str, str]:
        return dict(self.parameters())

    async def body(self) -> bytes:
        """The whole body, with its `Content-Encoding` undone."""
        if encoding := self.headers.get(b"content-encoding"):
            encoded = await self._read(MOST_BYTES + _ENCODING_OVERHEAD)
            return decode(encoded, encoding.decode("latin-1"), MOST_BYTES)
        return await self._read(MOST_BYTES)

    async def _read(self, most: int) -> bytes:
        # Python refuses to parse a number of thousands of digits, even if they are leading zeros.
        if int(self.headers.get(b"content-length", b"").lstrip(b"0") or 0) > most:
            raise refusals.too_large()
        body: bytes = b""
        while True:
            message = await self.receive()
            if message["type"] == "http.disconnect":
                raise ClientDisconnect
            body += bytes(message.get("body", b""))
            if len(body) > most:
                raise refusals.too_large()
            if not message.get("more_body"):
                return body

    def start(self, status: int, headers: Headers) -> Awaitable[None]:
        return self._start(self._with_usual(status, headers))

    def _start(self, headers: Headers) -> Awaitable[None]:
        return self.send({"type": "http.response.start", "status": self.status, "headers": headers})

    def _with_usual(self, status: int, headers: Headers) -> list[tuple[bytes, bytes]]:
        """Note the answer's status, and add the headers that go with it."""
        self.status = status
        return list(headers)

    async def reply(self, status: int, body: bytes = b"", kind: bytes = JSON, headers: Headers = ()) -> None:
        if body:
            headers = [(b"content-type", kind), (b"content-length", b"%d" % len(body)), *headers]
        headers = self._with_usual(status, headers)
        reply_now: ReplyNow | None = self.scope.get(REPLY_NOW)
        if not (body and reply_now and reply_now(status, headers, body)):
            await self._start(headers)
            await self.send({"type": "http.response.body", "body": body})

    async def refuse(self, refusal: Refusal, headers: Headers = ()) -> None:
        body = problem(refusal, Voice(self.caller.language))
        if "retryAfter" in body:
            headers = [*headers, (b"retry-after", b"%d" % body["retryAfter"])]
        if body["status"] == 401:
            headers = [*headers, (b"www-authenticate", b"Bearer")]
        await self.reply(body["status"], orjson.dumps(body), b"application/problem+json", headers)


Handler = Callable[[Exchange], Awaitable[None]]


class Endpoint:
    """The ASGI application for one path: a handler for each method, and every error as a Problem."""

    def __init__(self, path: str, handlers: Mapping[str, Handler], access_log: bool) -> None:
        self._path = path
        self._handlers = {**handlers, **({"HEAD": handlers["GET"]} if "GET" in handlers else {})}
        self._access_log = access_log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        exchange, started = Exchange(scope, receive, send), time.perf_counter()
        try:
            await self._handlers.get(scope["method"], self._refuse_method)(exchange)
        except ClientDisconnect:
            pass
        except Exception as error:
            refusal = as_refusal(error)
            if exchange.status is None:
                await exchange.refuse(refusal)
        if self._access_log:
            # The route is logged instead of the path, since a path may hold an invite code.
            fields = {"method": scope["method"], "route": self._path, "status": exchange.status}
            fields |= {"playerId": exchange.caller.id, "ms": round((time.perf_counter() - started) * 1000, 2)}
            log.info("Answered", extra={"fields": fields})

    async def _refuse_method(self, exchange: Exchange) -> None:
        if not self._handlers:
            raise refusals.no_route()
        methods = ", ".join(self._handlers)
        await exchange.refuse(refusals.wrong_method(methods=methods), [(b"allow", methods.encode())])
