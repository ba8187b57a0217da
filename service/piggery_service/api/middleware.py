"""What every HTTP request passes through, on any path: its id, the access log, CORS and errors."""

import itertools
import re
import secrets
import time
from dataclasses import dataclass
from urllib.parse import unquote

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from piggery_service.api import refusals
from piggery_service.api.content_encoding import ENCODINGS
from piggery_service.api.dispatch import as_refusal
from piggery_service.api.requests import CALLER, caller_of, headers_of
from piggery_service.api.responses import problem_response
from piggery_service.common.logs import log, request_id
from piggery_service.players.caller import language_of

_SAFE_REQUEST_ID = re.compile(r"[\w.:=-]{1,100}", re.ASCII)
_PROCESS = secrets.token_hex(6)
_serial = itertools.count()
_EXPOSED = ("ETag", "Location", "Retry-After", "Idempotent-Replayed", "X-Request-Id")


def new_request_id() -> str:
    return f"{_PROCESS}-{next(_serial):x}"


def usual_headers(this_id: str) -> list[tuple[bytes, bytes]]:
    return [(b"x-content-type-options", b"nosniff"), (b"x-request-id", this_id.encode())]


@dataclass
class RequestMiddleware:
    """Normalizes a request's path, gives it an id, adds the usual headers to its answer, and logs it."""

    app: ASGIApp
    access_log: bool = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if "path" in scope:
            scope["path"] = _path_to_route(scope)
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        started, status = time.perf_counter(), None
        given = headers_of(HTTPConnection(scope)).get("x-request-id")
        this_id = given if given and _SAFE_REQUEST_ID.fullmatch(given) else new_request_id()
        request_id.set(this_id)

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                headers = message["headers"] = [*message.get("headers", ()), *usual_headers(this_id)]
                if b"cache-control" not in dict(headers):
                    headers.append((b"cache-control", b"private, no-cache"))
                if status == 415:
                    headers.append((b"accept-encoding", ENCODINGS))
            await send(message)

        await self.app(scope, receive, send_with_headers)
        # The caller refers back to the scope, so both would otherwise wait for the garbage collector.
        caller = scope.pop(CALLER, None)
        if self.access_log:
            # The route is logged instead of the path, since a path may hold an invite code.
            route = scope["route"].path if "route" in scope else None
            milliseconds = round((time.perf_counter() - started) * 1000, 2)
            fields = {"method": scope["method"], "route": route, "status": status}
            fields |= {"playerId": caller and caller.id, "ms": milliseconds}
            log.info("Answered", extra={"fields": fields})
        return None


def _path_to_route(scope: Scope) -> str:
    """The path without a slash at its end. In the API, an escaped slash stays inside its parameter."""
    path: str = scope["path"]
    if b"%" in scope["raw_path"] and path.startswith("/v1/"):
        segments = scope["raw_path"].split(b"/")
        path = "/".join(unquote(segment).replace("/", "%2F") for segment in segments)
    return path.rstrip("/") or "/"


class OriginMiddleware(CORSMiddleware):
    """CORS with problem documents. It checks the origin of a WebSocket too, since browsers don't."""

    def __init__(self, app: ASGIApp, origins: list[str]) -> None:
        methods = ("GET", "POST", "PUT", "PATCH", "DELETE")
        super().__init__(app, origins, methods, allow_headers=("*",), expose_headers=_EXPOSED, max_age=7200)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = {} if scope["type"] == "lifespan" else headers_of(HTTPConnection(scope))
        if not (origin := headers.get("origin")):
            await self.app(scope, receive, send)
        elif scope["type"] == "http" or self._may_open_socket(origin, headers.get("host")):
            await super().__call__(scope, receive, send)
        else:
            language = caller_of(HTTPConnection(scope)).language
            await problem_response(refusals.foreign_origin(), language)(scope, receive, send)

    def _may_open_socket(self, origin: str, host: str | None) -> bool:
        return origin.partition("://")[2] == host or self.is_allowed_origin(origin)

    def preflight_response(self, request_headers: Headers) -> Response:
        response = super().preflight_response(request_headers)
        if response.status_code == 200:
            return response
        is_allowed = self.is_allowed_origin(request_headers["origin"])
        refusal = refusals.bad_preflight() if is_allowed else refusals.foreign_origin()
        headers = {name: value for name, value in response.headers.items() if not name.startswith("content-")}
        return problem_response(refusal, language_of(request_headers.get("accept-language", "")), headers)


@dataclass
class ProblemMiddleware:
    """Answers with a problem document when a request ends in a refusal, or in any other exception."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        has_answered = False

        async def watched_send(message: Message) -> None:
            nonlocal has_answered
            has_answered = True
            await send(message)

        try:
            await self.app(scope, receive, watched_send)
        except ClientDisconnect:
            pass
        except Exception as error:
            response = problem_response(as_refusal(error), caller_of(HTTPConnection(scope)).language)
            if not has_answered:
                await response(scope, receive, send)
        return None
