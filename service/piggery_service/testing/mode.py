"""What test mode changes in a worker: the parts that it replaces, and the routes that it adds."""

from functools import cache, partial

import orjson

from piggery_schema.contract.routes import routes_of
from piggery_schema.generators import openapi
from piggery_service.api.exchange import JSON, Exchange, Handler
from piggery_service.api.pages import send_schema
from piggery_service.api.rest.routes import Rest
from piggery_service.testing import fuzzing
from piggery_service.testing.contract import CONTROLS

_INTRODUCTION = "The controls of `piggery serve --test-mode`. The games' API is in `/openapi.json`."


def control_paths(rest: Rest) -> dict[str, dict[str, Handler]]:
    paths: dict[str, dict[str, Handler]] = {
        "/openapi.json": {"GET": partial(fuzzing.send_document, partial(send_schema, "openapi.json", JSON))},
        "/v1/test/openapi.json": {"GET": _send_schema},
    }
    return paths | {route.path: {route.method: partial(rest.answer, route)} for route in routes_of(CONTROLS)}


async def _send_schema(exchange: Exchange) -> None:
    await exchange.reply(200, _schema())


@cache
def _schema() -> bytes:
    return orjson.dumps(openapi.describe(routes_of(CONTROLS), "piggery test mode", _INTRODUCTION))
