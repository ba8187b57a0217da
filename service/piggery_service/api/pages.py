"""What a browser opens: the table, the console and the explorers, all from `web/`, and the schemas."""

from functools import cache
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from piggery_schema.generators.files import contents
from piggery_service.api import refusals
from piggery_service.api.requests import headers_of

_FILES = StaticFiles(directory=Path(__file__).parents[1] / "web")
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
# With trusted types, the browser refuses to turn any text into markup, so a name can't inject any.
_TABLE_POLICY = _POLICY + "; require-trusted-types-for 'script'"
# Both explorers set styles from script and embed their icons.
_EXPLORER_POLICY = _POLICY + "; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:"

_schemas = cache(contents)


async def file_response(path: str, request: Request) -> Response:
    # Starlette reads only the first of several `If-None-Match` lines, so it is given the joined ones.
    # It would refuse a bad `Range` in plain text, and these files are small, so each is sent whole.
    request.scope["headers"] = [
        (name.encode("latin-1"), value.encode("latin-1"))
        for name, value in headers_of(request).items()
        if name != "range"
    ]
    try:
        response = await _FILES.get_response(path, request.scope)
    except (HTTPException, ValueError, OSError):
        raise refusals.no_route() from None
    policy = _EXPLORER_POLICY if path.startswith("explore/") else _TABLE_POLICY
    response.headers["content-security-policy"] = policy
    response.headers["referrer-policy"] = "no-referrer"
    response.headers["cache-control"] = "no-cache"
    response.headers["accept-ranges"] = "none"
    return response


async def static_file(has_console: bool, request: Request) -> Response:
    path = request.path_params["path"]
    # However a path is spelt, it must name the console's folder to reach a file in it.
    if not has_console and "console" in Path(path.casefold()).parts:
        raise refusals.no_route()
    return await file_response(path, request)


async def schema_file(name: str, media_type: str, _: Request) -> Response:
    return Response(_schemas()[name], media_type=media_type)
