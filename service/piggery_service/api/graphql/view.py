"""The ASGI application for `/graphql`: Strawberry's view, with this API's media types and statuses."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing
from datetime import timedelta
from functools import lru_cache
from typing import Any

import orjson
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.http import GraphQLHTTPResponse, GraphQLRequestData, process_result
from strawberry.schema.exceptions import InvalidOperationTypeError
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL, GRAPHQL_WS_PROTOCOL
from strawberry.types import ExecutionResult
from strawberry.types.execution import PreExecutionError
from strawberry.types.graphql import OperationType

from piggery_engine import Refusal
from piggery_schema.codecs.reading import parse_json
from piggery_service.api import pages
from piggery_service.api.dispatch import Dispatcher
from piggery_service.api.graphql import refusals, streaming
from piggery_service.api.graphql.context import Context, problem_of
from piggery_service.api.graphql.execution import Subscribed
from piggery_service.api.graphql.extra_work import ExtraWork
from piggery_service.api.graphql.requests import PersistedQueries, check_request, unchecked_request
from piggery_service.api.graphql.schema import build_schema, results_of
from piggery_service.api.graphql.sockets import Socket
from piggery_service.api.requests import caller_of, headers_of, read_body
from piggery_service.common.clock import Clock
from piggery_service.common.settings import Settings
from piggery_service.players.limits import Limits

MOST_IN_BATCH = 25
INIT_SECONDS = 10

JSON = "application/json"
GRAPHQL_RESPONSE = "application/graphql-response+json"
EVENT_STREAM = "text/event-stream"
MULTIPART = "multipart/mixed"


class _Request(Request):
    """A request whose body is limited in size, and may be compressed."""

    context: Context

    async def body(self) -> bytes:
        return await read_body(self)


class GraphQLView(GraphQL[Context, None]):
    def __init__(self, dispatcher: Dispatcher, limits: Limits, settings: Settings, clock: Clock) -> None:
        self.stream_transport_classes_by_protocol = streams = streaming.transports(settings.heartbeat_seconds)
        super().__init__(
            build_schema(),
            subscription_protocols=(GRAPHQL_TRANSPORT_WS_PROTOCOL, GRAPHQL_WS_PROTOCOL, *streams),
            connection_init_wait_timeout=timedelta(seconds=INIT_SECONDS),
            # Clients of the legacy protocol hang up after 30 seconds without a keep-alive message.
            keep_alive=True,
            keep_alive_interval=min(settings.heartbeat_seconds, 15),
            # Socket has this limit instead, so that the error has a problem.
            max_subscriptions_per_connection=None,
            # The middleware has checked the origin.
            allowed_origins=["*"],
        )
        self.websocket_adapter_class = lambda _view, request, _response: request.scope.pop("piggery.socket")  # type: ignore[assignment]
        self._dispatcher, self._limits = dispatcher, limits
        self._extra_work = ExtraWork(dispatcher, limits, settings, clock)
        self._persisted_queries = PersistedQueries()
        self._unsent_bytes = defaultdict[str, int](int)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        context = Context(self._dispatcher, self._extra_work, caller_of(HTTPConnection(scope)))
        async with context.cleanup:
            if scope["type"] == "websocket":
                ws = WebSocket(scope, receive, send)
                socket = Socket(self, ws, context, self._limits, self._persisted_queries, self._unsent_bytes)
                scope["piggery.socket"] = socket
                await socket.serve(self.run(ws, context))
            else:
                response = await self._respond(_Request(scope, receive), context)
                await response(scope, receive, send)

    async def _respond(self, request: _Request, context: Context) -> Response:
        request.context = context
        try:
            return await self.run(request, context)
        except Refusal as refusal:
            result, response = await context.refuse(refusal), await self.get_sub_response(request)
            _set_status(response, result)
            return self.create_response(await self.process_result(request, result), response)

    def is_request_allowed(self, request: Any) -> bool:
        """The route has checked the method, and Strawberry would refuse HEAD."""
        return True

    def should_render_graphql_ide(self, request: Any) -> bool:
        return request.method != "POST" and not {"query", "extensions"} & request.query_params.keys()

    async def render_graphql_ide(self, request: Request) -> Response:
        """Strawberry's own page loads GraphiQL from other hosts."""
        return await pages.file_response("explore/graphiql.html", request)

    def decode_json(self, data: str | bytes) -> object:
        return parse_json(data.encode() if isinstance(data, str) else data)

    def encode_json(self, data: object) -> bytes:
        return orjson.dumps(data)

    async def parse_http_body(self, request: Any) -> GraphQLRequestData | list[GraphQLRequestData]:
        """Read a body of any `Content-Type`. Its requests are checked one by one, when they are run."""
        if request.method != "POST":
            given = {name: value for name, value in request.query_params.items() if value}
            return unchecked_request(self.parse_query_params(given))
        body = self.decode_json(await request.get_body())
        if not isinstance(body, list):
            return unchecked_request(body)
        if not 0 < len(body) <= MOST_IN_BATCH:
            raise refusals.bad_batch(most=MOST_IN_BATCH)
        return [unchecked_request(item) for item in body]

    async def get_sub_response(self, request: Request | WebSocket) -> Response:
        response = await super().get_sub_response(request)
        response.media_type = _media_type(headers_of(request).get("accept", "")[:300])
        if request.scope["method"] != "POST":
            response.headers["vary"] = "Accept, Authorization, Accept-Language"
        return response

    async def execute_operation(
        self,
        request: Request,
        request_adapter: Any,
        request_data: GraphQLRequestData | list[GraphQLRequestData],
        context: Context,
        root_value: None,
        sub_response: Response,
    ) -> Any:
        """Run a batch in order. Whether one request is answered by a stream depends on its operation."""
        allowed = {OperationType.QUERY, *([OperationType.MUTATION] if request.method == "POST" else [])}
        if isinstance(request_data, list):
            results = []
            for data in request_data:
                results.append(await self._execute(data, context, allowed, sub_response))
                # A request may not wait for anything, and other clients must have their turn.
                await asyncio.sleep(0)
            return results
        accept = headers_of(request).get("accept", "").lower() if request.method != "HEAD" else ""
        if MULTIPART in accept or EVENT_STREAM in accept:
            allowed.add(OperationType.SUBSCRIPTION)
        result = await self._execute(request_data, context, allowed, sub_response)
        if isinstance(result, Subscribed):
            context.cleanup.push_async_callback(result.updates.aclose)
        if context.replayed:
            sub_response.headers["idempotent-replayed"] = "true"
        # graphql-sse wants every result as an event. Other clients name JSON too, and expect that.
        wants_events = EVENT_STREAM in accept and "json" not in accept and MULTIPART not in accept
        if isinstance(result, Subscribed) or (wants_events and not sub_response.status_code):
            request_data.protocol = "multipart-subscription" if MULTIPART in accept else "sse"
            return results_of(result)
        _set_status(sub_response, result)
        return result

    async def _execute(
        self, data: GraphQLRequestData, context: Context, allowed: set[OperationType], response: Response
    ) -> ExecutionResult:
        try:
            check_request(data, self._persisted_queries)
            return await self.schema.execute(
                data.query,
                variable_values=data.variables,
                context_value=context,
                operation_name=data.operation_name,
                allowed_operation_types=allowed,
            )
        except Refusal as refusal:
            return await context.refuse(refusal)
        except InvalidOperationTypeError as error:
            if error.operation_type is OperationType.SUBSCRIPTION:
                return await context.refuse(refusals.needs_stream())
            response.status_code, response.headers["allow"] = 405, "POST"
            return await context.refuse(refusals.needs_post())

    async def process_result(self, request: Request, result: ExecutionResult) -> GraphQLHTTPResponse:
        """The answer to a request that was not run has no `data`, as the specification asks."""
        response = process_result(result)
        if isinstance(result, PreExecutionError):
            del response["data"]
        return response

    def create_response(self, response_data: Any, sub_response: Response) -> Response:
        body, status = self.encode_json(response_data), sub_response.status_code or 200
        return Response(body, status, sub_response.headers, sub_response.media_type)

    async def create_streaming_response(
        self, request: Any, stream: Any, sub_response: Response, headers: Mapping[str, str]
    ) -> Response:
        context = request.context
        source = await context.cleanup.enter_async_context(aclosing(stream()))

        async def chunks() -> AsyncIterator[str]:
            if headers["Content-Type"].startswith(MULTIPART):
                yield streaming.BOUNDARY
            async for chunk in source:
                # At shutdown, `complete` would tell a graphql-sse client not to subscribe again.
                if not (context.stopping and chunk.startswith("event:")):
                    yield chunk

        return StreamingResponse(chunks(), headers={**sub_response.headers, **headers})


def _set_status(response: Response, result: ExecutionResult) -> None:
    """Only a request that was not run has a status other than 200. docs/graphql.md has the table."""
    if not isinstance(result, PreExecutionError) or not result.errors or response.status_code:
        return
    problem = problem_of(result.errors[0])
    if "retryAfter" in problem:
        response.headers["retry-after"] = str(problem["retryAfter"])
    # Clients of `application/json`, and those that send a hash, read `errors` only from a 200.
    reads_any_status = response.media_type != JSON and problem["code"] != "PERSISTED_QUERY_NOT_FOUND"
    if reads_any_status or problem["status"] in (400, 413, 415):
        response.status_code = 400 if problem["status"] == 422 else problem["status"]


@lru_cache(maxsize=64)
def _media_type(accept: str) -> str:
    """A tie goes to `application/json`: Apollo iOS names both types, and reads no errors from a 400."""
    weights = {}
    for choice in accept.lower().replace(" ", "").split(","):
        name, _, parameters = choice.partition(";")
        try:
            weights[name] = float(f";{parameters}".partition(";q=")[2].partition(";")[0] or 1)
        except ValueError:
            continue
    plain = weights.get(JSON, weights.get("application/*", weights.get("*/*", 0)))
    named_alone = JSON not in weights and weights.get(GRAPHQL_RESPONSE, 0) == plain > 0
    return GRAPHQL_RESPONSE if named_alone or weights.get(GRAPHQL_RESPONSE, 0) > plain else JSON
