"""The ASGI application: every route, and the background tasks that run beside them."""

import asyncio
import gc
import os
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from urllib.parse import unquote

from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Router
from starlette.types import ASGIApp, Receive, Scope, Send

from piggery_schema.contract.routes import routes
from piggery_schema.generators import graphql_types
from piggery_service.api import pages
from piggery_service.api.exchange import JSON, Endpoint, Handler
from piggery_service.api.graphql.extra_work import ExtraWork
from piggery_service.api.graphql.over_http import GraphQLOverHttp
from piggery_service.api.graphql.over_socket import Sockets
from piggery_service.api.graphql.requests import Requests
from piggery_service.api.rest.routes import Rest
from piggery_service.common.logs import log
from piggery_service.common.pushing import REPLY_NOW
from piggery_service.server.bootstrap import Service
from piggery_service.server.health import Health
from piggery_service.server.routing import PathRouter
from piggery_service.storage.checks import keep_checking
from piggery_service.testing.mode import control_paths

_EXPOSED = ("ETag", "Location", "Retry-After", "Idempotent-Replayed", "X-Request-Id")


def build_app(service: Service) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        graphql_types.schema()
        # These objects are never freed, so the garbage collector need not delay requests to scan them.
        gc.freeze()
        gc.set_threshold(20_000, 20, 20)
        background = asyncio.create_task(_run_background(service))
        background.add_done_callback(_exit_on_failure)
        yield
        background.cancel()
        with suppress(asyncio.CancelledError):
            await background
        await service.close()

    settings = service.settings
    extra_work = ExtraWork(service.dispatcher, service.limits, settings, service.clock)
    requests = Requests(extra_work)
    graphql = GraphQLOverHttp(service.dispatcher, requests, extra_work, settings)
    sockets = Sockets(service.dispatcher, requests, extra_work, service.limits, settings)
    endpoints = {
        path: Endpoint(path, handlers, settings.access_log)
        for path, handlers in _paths(service, graphql).items()
    }
    router = PathRouter(endpoints, {"/graphql": sockets}, Router(lifespan=lifespan, redirect_slashes=False))
    for_browsers = CORSMiddleware(
        router,
        allow_origins=settings.cors_origins,
        allow_methods=("GET", "POST", "PUT", "PATCH", "DELETE"),
        allow_headers=("*",),
        expose_headers=_EXPOSED,
        max_age=7200,
    )

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        if "path" in scope:
            scope["path"] = _path_to_route(scope)
        if b"origin" in dict(scope.get("headers", ())):
            # The answer must pass through `send`, where the CORS headers are added.
            scope.pop(REPLY_NOW, None)
            await for_browsers(scope, receive, send)
        else:
            await router(scope, receive, send)

    return app


def _path_to_route(scope: Scope) -> str:
    """The path without a slash at its end. In the API, an escaped slash stays inside its parameter."""
    path: str = scope["path"]
    if b"%" in scope["raw_path"] and path.startswith("/v1/"):
        segments = scope["raw_path"].split(b"/")
        path = "/".join(unquote(segment).replace("/", "%2F") for segment in segments)
    return path.rstrip("/") or "/"


async def _run_background(service: Service) -> None:
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(keep_checking(service.redis))
        for run in service.background:
            tasks.create_task(run())


def _exit_on_failure(background: asyncio.Task[None]) -> None:
    """A worker without its background tasks would look healthy while bots, clocks and streams stand still."""
    if not background.cancelled():
        log.critical("The jobs have stopped, and so does this worker", exc_info=background.exception())
        os._exit(1)


def _paths(service: Service, graphql: GraphQLOverHttp) -> dict[str, dict[str, Handler]]:
    rest, health = (
        Rest(service.dispatcher, service.settings),
        Health(service.redis, service.webhooks, service.settings),
    )
    paths: dict[str, dict[str, Handler]] = defaultdict(dict)
    paths["/graphql"] = {"POST": graphql.answer, "GET": graphql.answer_or_explore}
    # Paths are tried in order, so moves come first, and `/v1/players/me` before `/v1/players/{id}`.
    for route in sorted(routes(), key=lambda route: (not route.operation.frequent, len(route.in_path))):
        paths[route.path][route.method] = partial(rest.answer, route)
    reads: dict[str, Handler] = {
        "/healthz": health.liveness,
        "/readyz": health.readiness,
        "/metrics": health.metrics,
        "/openapi.json": partial(pages.send_schema, "openapi.json", JSON),
        "/schema.graphql": partial(pages.send_schema, "schema.graphql", b"text/plain; charset=utf-8"),
        "/": partial(pages.send_file, "table/index.html"),
        "/docs": partial(pages.send_file, "explore/swagger.html"),
        "/static/{path:path}": pages.send_static,
    }
    paths |= {path: {"GET": handler} for path, handler in reads.items()}
    if service.settings.test_mode:
        paths |= control_paths(rest)
    return paths | {"/{rest:path}": {}}
