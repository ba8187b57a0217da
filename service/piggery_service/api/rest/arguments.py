"""An operation's arguments, gathered from a request's path, query, headers and body.

An argument that is misspelt or in the wrong place is refused. If it were ignored, a filter or a guard
would silently not apply.
"""

import re
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import parse_qsl

from starlette.requests import Request

from piggery_engine import Refusal, Text
from piggery_engine.shapes import Field, ListOf, Scalar, Shape
from piggery_schema.codecs.reading import loosely, parse_json, read_shape
from piggery_schema.contract.problems import Rejection, invalid
from piggery_schema.contract.routes import KEY, KEY_HEADER, Route, routes
from piggery_service.api.requests import caller_of, headers_of, read_body

_WITH_BODY = ("POST", "PUT", "PATCH")
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,30}(\.0*)?")
_TRUTHS = {"true": True, "false": False, "1": True, "0": False}

_IN_QUERY = Text("Give this as the query parameter `{name}`.", "請改用查詢參數 `{name}`。")
_IN_BODY = Text("Give this as `{name}` in the JSON body.", "請改放在 JSON 內容的 `{name}` 欄位。")
_IN_HEADER = Text("Give this as the header `{name}`.", "請改用 `{name}` 標頭。")
_IN_PATH = Text("Give this only in the path: `{name}`.", "這個值只能放在路徑中：`{name}`。")
_ONLY_ONCE = Text("This takes one value, and was given several.", "這個參數只能有一個值，卻收到好幾個。")


async def body_of(route: Route, request: Request) -> bytes:
    if route.method in _WITH_BODY:
        return await read_body(request)
    # The body of a GET or a DELETE is read only to see whether an argument was put there.
    if headers_of(request).keys() & {"content-length", "transfer-encoding"}:
        with suppress(Refusal):
            return await read_body(request)
    return b""


def arguments_of(route: Route, request: Request, body: bytes) -> object:
    """The request's arguments as one JSON object, which has not been validated yet."""
    given = parse_json(body) if route.method in _WITH_BODY and body.strip() else {}
    if not isinstance(given, dict):
        return given
    for name in sorted(given.keys() - _body_names(route)):
        if given[name] is not None and (meant := _argument(route, name)) and meant not in route.in_body:
            raise _misplaced(route, name, meant)
    for name, value in request.path_params.items():
        given[route.in_path[name].name] = _typed(route.in_path[name].shape, value)
    if request.scope["query_string"]:
        given |= _from_query(route, request)
    headers = headers_of(request)
    if route.resumes and (last := headers.get("last-event-id")):
        if "." in last:
            given["checkpoint"] = last
        else:
            given["after"], caller_of(request).resumes = _typed(Scalar("int"), last), True
    if route.key and (key := headers.get("idempotency-key")):
        # The IETF draft puts the key in quotes, and most clients don't.
        text = key.encode("latin-1").decode(errors="backslashreplace").strip()
        given[KEY] = text[1:-1] if len(text) > 2 and text[0] == text[-1] == '"' else text
    if body and route.method not in _WITH_BODY:
        _check_unused_body(route, body, given)
    return given


def has_checkpoint(request: Request) -> bool:
    """Whether a stream was opened with a checkpoint, which differs from a plain cursor by its dot."""
    return "." in request.query_params.get("checkpoint", "") + headers_of(request).get("last-event-id", "")


def _from_query(route: Route, request: Request) -> dict[str, Any]:
    given: dict[str, Any] = {}
    # Unlike Starlette's `query_params`, this reads unescaped UTF-8, and leaves out empty values.
    for name, text in parse_qsl(request.scope["query_string"].decode(errors="replace")):
        field = _argument(route, name)
        # A cache buster is ignored, and so is a copy of a path parameter, which some proxies add.
        if field is None or request.path_params.get(name) == text:
            continue
        if field.name != name or field not in route.in_query:
            raise _misplaced(route, name, field)
        if plural := route.repeated.get(name):
            given[plural.name] = list(dict.fromkeys([*given.get(plural.name, ()), _valid(field, text)]))
        elif isinstance(field.shape, ListOf):
            given.setdefault(name, []).append(_typed(field.shape.item, text))
        elif given.setdefault(name, value := _typed(field.shape, text)) != value:
            raise invalid(name, _ONLY_ONCE)
    return given


def _valid(field: Field, text: str) -> Any:
    """Validate one value of a repeated parameter, so that an error names the parameter as it was sent."""
    try:
        read_shape(field.shape, value := _typed(field.shape, text))
    except Rejection as rejection:
        raise Rejection.at(*((field.name, fault) for _, fault in rejection.faults)) from None
    return value


def _check_unused_body(route: Route, body: bytes, given: dict[str, Any]) -> None:
    try:
        unused = parse_json(body)
    except Refusal:
        return
    for name, value in unused.items() if isinstance(unused, dict) else ():
        if value is not None and (meant := _argument(route, name)) and given.get(meant.name) != value:
            raise _misplaced(route, name, meant)


def _argument(route: Route, name: str) -> Field | None:
    """The argument that a client means by this name. Some clients write a list's name as `status[]`."""
    return _loose_names(route).get(loosely(name.partition("[")[0]))


@cache
def _loose_names(route: Route) -> dict[str, Field]:
    return {loosely(field.name): field for field in route.arguments}


@cache
def _body_names(route: Route) -> frozenset[str]:
    return frozenset(field.name for field in route.in_body)


def _misplaced(route: Route, name: str, meant: Field) -> Rejection:
    """The refusal that says where an argument goes, and how it is spelt."""
    if meant in route.in_body:
        return invalid(name, _IN_BODY, name=meant.name)
    if meant == route.key:
        return invalid(name, _IN_HEADER, name=KEY_HEADER)
    for other in (route, *routes()):
        if other.operation is route.operation and meant in other.in_path.values():
            return invalid(name, _IN_PATH, name=other.path)
    singular = (parameter for parameter, plural in route.repeated.items() if plural == meant)
    return invalid(name, _IN_QUERY, name=next(singular, meant.name))


def _typed(shape: Shape, text: str) -> Any:
    """The JSON value that a text in the URL spells. Any other text is left for validation to refuse."""
    match shape:
        case Scalar("int") if _WHOLE_NUMBER.fullmatch(text):
            return int(text.partition(".")[0])
        case Scalar("bool"):
            return _TRUTHS.get(text.lower(), text)
    return text
