"""The routes that test mode adds: its controls, and two more OpenAPI documents."""

from collections.abc import Callable
from functools import cache, partial

import orjson
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from piggery_schema.contract.routes import routes_of
from piggery_schema.generators import openapi
from piggery_service.api.rest.routes import Rest
from piggery_service.testing.contract import CONTROLS
from piggery_service.testing.fuzzing import document_with_links

_INTRODUCTION = "The controls of `piggery serve --test-mode`. The games' API is in `/openapi.json`."


def control_routes(rest: Rest) -> list[Route]:
    return [
        *rest.routes(routes_of(CONTROLS)),
        Route("/v1/test/openapi.json", partial(_document, _controls_document)),
        Route("/v1/test/openapi-with-links.json", partial(_document, document_with_links)),
    ]


def _controls_document() -> object:
    return openapi.describe(routes_of(CONTROLS), "piggery test mode", _INTRODUCTION)


async def _document(build: Callable[[], object], _: Request) -> Response:
    return Response(_encoded(build), media_type="application/json")


@cache
def _encoded(build: Callable[[], object]) -> bytes:
    return orjson.dumps(build())
