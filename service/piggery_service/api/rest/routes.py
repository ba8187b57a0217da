"""Each route runs its operation with the request's arguments, and writes the answer out."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from starlette import routing
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from piggery_schema.codecs.writing import to_json
from piggery_schema.contract.routes import Route, routes
from piggery_service.api import refusals
from piggery_service.api.dispatch import Dispatcher, Stream
from piggery_service.api.requests import caller_of, headers_of
from piggery_service.api.rest.arguments import arguments_of, body_of, has_checkpoint
from piggery_service.api.rest.event_stream import event_stream
from piggery_service.common.preconditions import Preconditions, precondition_failed
from piggery_service.common.replies import Reply
from piggery_service.common.settings import Settings


@dataclass
class Rest:
    dispatcher: Dispatcher
    settings: Settings

    def routes(self, declared: Iterable[Route]) -> list[routing.Route]:
        """One Starlette route for each path, so that a 405 names all of the path's methods."""
        paths: dict[str, dict[str, Route]] = defaultdict(dict)
        # Paths are tried in order, so moves come first, and `/v1/players/me` before `/v1/players/{id}`.
        for route in sorted(declared, key=lambda route: (not route.operation.frequent, len(route.in_path))):
            paths[route.path][route.method] = route
        for by_method in paths.values():
            if "GET" in by_method:
                by_method["HEAD"] = by_method["GET"]
        # Each takes any method, or Starlette would pass `GET /v1/players/sign-in` on to `/v1/players/{id}`.
        return [routing.Route(path, partial(self._answer, paths[path]), methods=()) for path in paths]

    async def _answer(self, by_method: dict[str, Route], request: Request) -> Response:
        if (route := by_method.get(request.method)) is None:
            raise HTTPException(405, headers={"Allow": ", ".join(by_method)})
        body, caller = await body_of(route, request), caller_of(request)
        preconditions = caller.preconditions = Preconditions.of(headers_of(request))
        given = partial(_given, route, preconditions, request, body)
        render = partial(self._render, route, request, preconditions)
        return await self.dispatcher.run("rest", route.operation, caller, given, render)

    def _render(
        self, route: Route, request: Request, preconditions: Preconditions | None, reply: Reply
    ) -> Response:
        operation, answer = route.operation, reply.answer
        if isinstance(answer, Stream):
            return event_stream(answer, self.settings.heartbeat_seconds, has_checkpoint(request))
        headers = {"idempotent-replayed": "true"} if reply.replayed else {}
        if answer is None:
            return Response(None, 204, headers)
        if route.method == "GET":
            headers["vary"] = "Authorization, Accept-Language"
        if operation.location:
            headers["location"] = operation.location.format(id=answer.id)
        if reply.etag:
            headers["etag"] = reply.etag
        if route.method == "GET" and preconditions:
            etags = {reply.etag} if reply.etag else set()
            if not preconditions.if_match_holds(etags):
                raise precondition_failed() if etags else refusals.no_etag()
            if not preconditions.if_none_match_holds(etags):
                return Response(None, 304, headers)
        return Response(to_json(answer), operation.status, headers, "application/json")


def _given(route: Route, preconditions: Preconditions | None, request: Request, body: bytes) -> object:
    operation = route.operation
    # A plain GET is checked against its answer, and an operation that declares 412 checks for itself.
    if preconditions and (route.method != "GET" or operation.streams) and 412 not in operation.errors:
        _check_without_etag(route, preconditions)
    return arguments_of(route, request, body)


def _check_without_etag(route: Route, preconditions: Preconditions) -> None:
    if not preconditions.if_match_holds(set()):
        raise refusals.no_etag()
    # `If-None-Match: *` forbids a change to anything that can be read at the same address.
    can_be_read = any(other.path == route.path and other.method == "GET" for other in routes())
    if can_be_read and route.method != "GET" and not preconditions.if_none_match_holds(set()):
        raise precondition_failed()
