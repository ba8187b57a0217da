"""The routes that test mode adds: its controls, and two more OpenAPI documents."""

from collections.abc import Callable
from functools import partial

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from piggery_schema.contract.routes import routes_of
from piggery_schema.generators import openapi
from piggery_service.api.rest.routes import Rest
from piggery_service.testing.contract import CONTROLS
from piggery_service.testing.fuzzing import document_with_links

_INTRODUCTION = "The controls of `piggery serve --test-mode`. The games' API is in `/openapi.json`."


def control_routes(rest: Rest) -> list[Route]:
    controls = routes_of(CONTROLS)
    describe_controls = partial(openapi.describe, controls, "piggery test mode", _INTRODUCTION)
    return [
        *rest.routes(controls),
        Route("/v1/test/openapi.json", partial(_document, describe_controls)),
        Route("/v1/test/openapi-with-links.json", partial(_document, document_with_links)),
    ]


async def _document(build: Callable[[], object], _: Request) -> Response:
    return JSONResponse(build())
