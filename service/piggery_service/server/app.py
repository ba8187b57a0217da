"""The ASGI application: every route, and the background tasks that run beside them."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from piggery_schema.contract.routes import routes
from piggery_service.api import pages, refusals
from piggery_service.api.graphql.view import GraphQLView
from piggery_service.api.middleware import OriginMiddleware, ProblemMiddleware, RequestMiddleware
from piggery_service.api.private_routes import PrivateRoutesMiddleware
from piggery_service.api.requests import caller_of
from piggery_service.api.responses import problem_response
from piggery_service.api.rest.routes import Rest
from piggery_service.api.tracing import HideUrlMiddleware, is_tracing
from piggery_service.common.logs import log
from piggery_service.server.bootstrap import Service
from piggery_service.server.health import Health
from piggery_service.storage.checks import keep_checking
from piggery_service.testing.routes import control_routes


def build_app(service: Service) -> ASGIApp:
    settings = service.settings
    app = Starlette(
        routes=[*_graphql_routes(service), *_other_routes(service)],
        middleware=[
            *([Middleware(HideUrlMiddleware)] if is_tracing() else []),
            Middleware(RequestMiddleware, settings.access_log),
            Middleware(PrivateRoutesMiddleware, settings.cors_origins, settings.test_mode),
            Middleware(OriginMiddleware, settings.cors_origins),
            Middleware(ProblemMiddleware),
        ],
        exception_handlers={405: _refuse_method},
        lifespan=partial(_lifespan, service),
    )
    app.router.default, app.router.redirect_slashes = _refuse_path, False
    return app


def _graphql_routes(service: Service) -> list[BaseRoute]:
    view = GraphQLView(service.dispatcher, service.limits, service.settings, service.clock)
    return [Route("/graphql", view, methods=["GET", "POST"]), WebSocketRoute("/graphql", view)]


def _other_routes(service: Service) -> list[Route]:
    rest = Rest(service.dispatcher, service.settings)
    health = Health(service.redis, service.database, service.webhooks, service.settings)
    has_console = bool(service.settings.operator_keys)
    console = partial(pages.file_response, "console/index.html")
    return [
        *rest.routes(routes()),
        *(control_routes(rest) if service.settings.test_mode else ()),
        Route("/healthz", health.liveness),
        Route("/readyz", health.readiness),
        Route("/metrics", health.metrics),
        Route("/openapi.json", partial(pages.schema_file, "openapi.json", "application/json")),
        Route("/schema.graphql", partial(pages.schema_file, "schema.graphql", "text/plain")),
        Route("/", partial(pages.file_response, "table/index.html")),
        Route("/docs", partial(pages.file_response, "explore/swagger.html")),
        *(Route(path, console) for path in ("/operator", "/operator/") if has_console),
        Route("/static/{path:path}", partial(pages.static_file, has_console)),
    ]


async def _refuse_path(scope: Scope, receive: Receive, send: Send) -> None:
    raise refusals.no_route()


async def _refuse_method(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException) and error.headers
    refusal = refusals.wrong_method(methods=error.headers["Allow"])
    return problem_response(refusal, caller_of(request).language, error.headers)


@asynccontextmanager
async def _lifespan(service: Service, _: Starlette) -> AsyncIterator[None]:
    background = asyncio.create_task(_run_background(service))
    background.add_done_callback(_exit_on_failure)
    yield
    background.cancel()
    with suppress(asyncio.CancelledError):
        await background
    await service.close()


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
