"""Operations by name, with the session's token, idempotency keys and retries."""

import json
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from math import inf
from threading import Event
from typing import Any

import httpx

from piggery_client.errors import Aborted, Refused, Unreachable, refusal_of
from piggery_client.operations import Json, Operation, Request, operations
from piggery_client.retries import Retries
from piggery_client.session import Session

# A longer Retry-After on a change is a quota, which the caller should hear of instead of waiting.
_SHORT_RATE_LIMIT_SECONDS = 2


def new_key() -> str:
    return secrets.token_urlsafe(16)


@dataclass
class Transport:
    url: str
    http: httpx.Client
    session: Session
    operator_key: str | None
    language: str | None
    retry_seconds: float
    timeout_seconds: float
    silence_seconds: float
    closed: Event = field(default_factory=Event)
    _streams: set[httpx.Response] = field(default_factory=set)

    def close(self) -> None:
        self.closed.set()
        # Closing a socket doesn't wake a thread that is reading it, but shutting it down does.
        for response in self._streams.copy():
            with suppress(KeyError, OSError):
                response.extensions["network_stream"].get_extra_info("socket").shutdown(socket.SHUT_RDWR)

    def call(self, name: str, /, *positional: object, **named: object) -> Any:
        """Call an operation, and try again for `retry_seconds` if it fails in a way that may pass."""
        operation = operations()[name]
        request = operation.request(positional, named)
        if operation.route.key and self.retry_seconds and not request.idempotency_key:
            request = replace(request, idempotency_key=new_key())
        longest_rate_limit = inf if request.method == "GET" else _SHORT_RATE_LIMIT_SECONDS
        retries = Retries(self.closed, self.retry_seconds, longest_rate_limit)
        answer = self._until_answered(operation, request, retries)
        if operation.signs_in:
            self.session.token = answer["token"]
        elif name == "delete_player":
            self.session.token = None
        return answer

    def call_for(self, seconds: float, name: str, arguments: Json) -> Json:
        """Call an operation that is safe to repeat, and wait out outages and rate limits for this long."""
        operation = operations()[name]
        request = operation.request((), arguments)
        return dict(self._until_answered(operation, request, Retries(self.closed, seconds)))

    def _until_answered(self, operation: Operation, request: Request, retries: Retries) -> Any:
        gone = "UNAUTHENTICATED" if operation.name == "delete_player" else "NOT_FOUND"
        may_be_done = False
        while True:
            try:
                return self.send(request, for_operator=operation.for_operator)
            except Unreachable as error:
                may_be_done = True
                retries.wait_after(error)
            except Refused as error:
                # When an earlier try lost its reply, finding the thing gone means that the deletion worked.
                if may_be_done and request.method == "DELETE" and error.code == gone:
                    return None
                may_be_done |= error.status >= 500
                retries.wait_after(error)

    def send(self, request: Request, *, for_operator: bool = False) -> Any:
        """One try at a request."""
        timeout = self.timeout_seconds + float((request.query or {}).get("wait", 0))
        with self._open(request, timeout, for_operator) as response:
            return json.loads(body) if (body := response.read()) else None

    def listen(self, name: str) -> Iterator[Json]:
        """The messages of one connection to a stream. Its end is raised as Unreachable."""
        with self._open(operations()[name].request((), {}), self.silence_seconds) as response:
            self._streams.add(response)
            try:
                self._require_open()
                yield from _messages(response)
            finally:
                self._streams.discard(response)
        self._require_open()
        raise Unreachable(f"The stream from {response.url} ended.")

    @contextmanager
    def _open(self, request: Request, timeout: float, for_operator: bool = False) -> Iterator[httpx.Response]:
        self._require_open()
        token = (for_operator and self.operator_key) or self.session.token
        headers = {
            "Authorization": token and f"Bearer {token}",
            "Accept-Language": self.language,
            "Idempotency-Key": request.idempotency_key,
        }
        try:
            with self.http.stream(
                request.method,
                self.url + request.path,
                params=request.query or None,
                json=request.body,
                # httpx allows only ASCII in a str, and a token of test mode holds its player's name.
                headers={name.encode(): value.encode() for name, value in headers.items() if value},
                timeout=timeout,
            ) as response:
                if not response.is_success:
                    response.read()
                    raise refusal_of(response)
                yield response
        # An answer that is not JSON comes from something in between, such as a hotel network's page.
        except (httpx.RequestError, json.JSONDecodeError, UnicodeDecodeError) as error:
            self._require_open()
            raise Unreachable(f"No answer from {self.url}{request.path}: {error!r}") from error

    def _require_open(self) -> None:
        if self.closed.is_set():
            raise Aborted("The client was closed.")


def _messages(response: httpx.Response) -> Iterator[Json]:
    """The data of server-sent events. `iter_lines` would also split at a U+2028 inside a JSON string."""
    unfinished = b""
    for chunk in response.iter_bytes():
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        yield from (json.loads(line.removeprefix(b"data:")) for line in lines if line.startswith(b"data:"))
