"""Refusals as problem documents (RFC 9457)."""

from collections.abc import Mapping

import orjson
from starlette.responses import Response

from piggery_engine import Refusal, Voice
from piggery_engine.text import Language
from piggery_schema.contract.problems import problem


def problem_response(
    refusal: Refusal, language: Language, headers: Mapping[str, str] | None = None
) -> Response:
    body = problem(refusal, Voice(language))
    response = Response(orjson.dumps(body), body["status"], headers, "application/problem+json")
    if "retryAfter" in body:
        response.headers["retry-after"] = str(body["retryAfter"])
    if body["status"] == 401:
        response.headers["www-authenticate"] = "Bearer"
    return response
