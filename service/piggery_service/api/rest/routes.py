"""Each route runs its operation with the request's arguments, and writes the answer out."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from piggery_schema.codecs.writing import to_json
from piggery_schema.contract.routes import Route, routes
from piggery_service.api import refusals
from piggery_service.api.dispatch import Dispatcher, Stream
from piggery_service.api.exchange import REPLAYED, Exchange, Headers
from piggery_service.api.rest.arguments import arguments_of, read_body
from piggery_service.api.rest.event_stream import send_events
from piggery_service.common.preconditions import Preconditions, precondition_failed
from piggery_service.common.replies import Reply
from piggery_service.common.settings import Settings

_VARY = (b"vary", b"Authorization, Accept-Language")


@dataclass
class Rest:
    dispatcher: Dispatcher
    settings: Settings

    async def answer(self, route: Route, exchange: Exchange) -> None:
        body = await read_body(route, exchange)
        exchange.caller.preconditions = Preconditions.of(exchange.headers)
        given = partial(_given, route, exchange, body)
        response = await self.dispatcher.run(
            "rest", route.operation, exchange.caller, given, partial(_render, route, exchange)
        )
        if isinstance(response, Stream):
            await send_events(exchange, response, self.settings.heartbeat_seconds)
        else:
            await exchange.reply(response.status, response.body, headers=response.headers)


class _Response(NamedTuple):
    status: int
    headers: Headers
    body: bytes = b""


def _render(route: Route, exchange: Exchange, reply: Reply) -> _Response | Stream:
    operation, answer = route.operation, reply.answer
    if isinstance(answer, Stream):
        return answer
    headers = [REPLAYED] if reply.replayed else []
    if answer is None:
        return _Response(204, headers)
    if route.method == "GET":
        headers.append(_VARY)
    if operation.location:
        headers.append((b"location", operation.location.format(id=answer.id).encode()))
    if reply.etag:
        headers.append((b"etag", reply.etag.encode()))
    if route.method == "GET" and (preconditions := exchange.caller.preconditions):
        etags = {reply.etag} if reply.etag else set()
        if not preconditions.if_match_holds(etags):
            raise precondition_failed() if etags else refusals.no_etag()
        if not preconditions.if_none_match_holds(etags):
            return _Response(304, headers)
    return _Response(operation.status, headers, to_json(answer))


def _given(route: Route, exchange: Exchange, body: bytes) -> object:
    preconditions, operation = exchange.caller.preconditions, route.operation
    # A plain GET is checked against its answer, and an operation that declares 412 checks for itself.
    if preconditions and (route.method != "GET" or operation.streams) and 412 not in operation.errors:
        _check_without_etag(route, preconditions)
    return arguments_of(route, exchange, body)


def _check_without_etag(route: Route, preconditions: Preconditions) -> None:
    if not preconditions.if_match_holds(set()):
        raise refusals.no_etag()
    # `If-None-Match: *` forbids a change to anything that can be read at the same address.
    can_be_read = any(other.path == route.path and other.method == "GET" for other in routes())
    if can_be_read and route.method != "GET" and not preconditions.if_none_match_holds(set()):
        raise precondition_failed()
