"""The OpenAPI 3.1 document."""

from collections.abc import Sequence
from importlib.metadata import version

from piggery_engine.shapes import Field, Object, doc, shape_of
from piggery_schema.contract.declaration import Role
from piggery_schema.contract.problems import Problem
from piggery_schema.contract.routes import Route, routes
from piggery_schema.generators.json_schema import Components, Json

_INTRODUCTION = """\
Play board games without knowing their rules: create a player, create a match with its token, then send
any `code` from `legalCommands`. The same operations are offered over GraphQL.
"""

_SECURITY = {
    "token": {"type": "http", "scheme": "bearer", "description": "A player's token."},
    "operatorKey": {"type": "http", "scheme": "bearer", "description": "One of `PIGGERY_OPERATOR_KEYS`."},
}

_ERRORS = {
    400: "The body is not JSON.",
    401: "The token is missing or wrong.",
    403: "The caller may not do this, or is banned.",
    404: "There is no such thing, or the caller may not see it.",
    409: "The rules, the match's status, or an expected turn or version forbid it.",
    412: "`If-Match` or `If-None-Match` does not hold.",
    413: "The body is over 64 KiB.",
    415: "The body's `Content-Encoding` is neither gzip nor deflate.",
    422: "The request is not valid.",
    429: "A rate limit or a quota was reached.",
    503: "The store did not answer. A write may or may not have happened: repeat it with its key.",
}


def document() -> Json:
    return describe(routes(), "piggery", _INTRODUCTION)


def describe(described: Sequence[Route], title: str, introduction: str) -> Json:
    components = Components()
    paths: dict[str, Json] = {}
    for route in described:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, components)
    problem = {"application/problem+json": {"schema": components.of(shape_of(Problem), is_input=False)}}
    # Unlike other answers, a Problem omits its null fields, so only these are required.
    components.schemas["Problem"]["required"] = ["type", "title", "status", "detail", "code"]
    errors = {status for route in described for status in _errors(route)}
    schemes = {_scheme(route) for route in described}
    retry = {"headers": {"Retry-After": _header("Seconds to wait.", "integer")}}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": title,
            "version": version("piggery"),
            "description": introduction,
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        # The URL is relative, so clients call whichever server they got the document from.
        "servers": [{"url": "/"}],
        "paths": paths,
        "components": {
            "schemas": dict(sorted(components.schemas.items())),
            "responses": {
                f"Error{status}": {"description": text, "content": problem}
                | (retry if status in (429, 503) else {})
                for status, text in _ERRORS.items()
                if status in errors
            },
            "securitySchemes": {name: _SECURITY[name] for name in sorted(schemes)},
        },
    }


def _operation(route: Route, components: Components) -> Json:
    operation = route.operation
    described: Json = {
        "operationId": route.id,
        "tags": [operation.tag],
        "summary": operation.summary,
        "security": [{_scheme(route): []}] + ([] if operation.needs_token else [{}]),
        "parameters": _parameters(route, components),
        "responses": _successes(route, components)
        | {str(status): {"$ref": f"#/components/responses/Error{status}"} for status in _errors(route)},
    }
    if route.in_body:
        cls = operation.arguments
        content: Json = {
            "schema": components.of(Object(cls.__name__, doc(cls), route.in_body, cls), is_input=True)
        }
        if examples := operation.examples:
            content["examples"] = {title: {"value": value} for title, value in examples.items()}
        required = any(field.required for field in route.in_body)
        described["requestBody"] = {"required": required, "content": {"application/json": content}}
    return described


def _errors(route: Route) -> list[int]:
    errors = {401, 403, 422, 429, 503, *route.operation.errors}
    errors |= {400, 413, 415} if route.method in ("POST", "PUT", "PATCH") else set()
    # Without an operator key in the settings, its routes don't exist.
    errors |= {404} if route.in_path or route.operation.role is Role.OPERATOR else set()
    return sorted(errors)


def _scheme(route: Route) -> str:
    return "operatorKey" if route.operation.role is Role.OPERATOR else "token"


def _parameters(route: Route, components: Components) -> list[Json]:
    def declared(field: Field, place: str, name: str | None = None) -> Json:
        schema = components.of(field.shape, is_input=True)
        if isinstance(field.default, int):
            schema["default"] = field.default
        if plural := route.repeated.get(field.name):
            # The parameter takes one value or a list. The list is wrapped in an `if`, which openapi-generator
            # skips, because for a plain array here it writes Java that doesn't compile.
            several = {"if": components.of(plural.shape, is_input=True), "else": {"not": {}}}
            schema = {"anyOf": [schema, several]}
            return _parameter(field.name, place, f"{field.description} Repeat it for several.", schema)
        return _parameter(name or field.name, place, field.description, schema)

    text = {"type": "string"}
    parameters = [declared(field, "path", name) for name, field in route.in_path.items()]
    # An empty parameter or header counts as absent.
    parameters += [declared(field, "query") | {"allowEmptyValue": True} for field in route.in_query]
    if route.key:
        parameters.append(key := declared(route.key, "header", "Idempotency-Key"))
        key["schema"]["minLength"] = 0
    if route.operation.etag:
        parameters.append(_parameter("If-None-Match", "header", "The `ETag` of the last answer.", text))
    if 412 in route.operation.errors:
        parameters.append(_parameter("If-Match", "header", "Do it only if this is still the `ETag`.", text))
    if route.resumes:
        about = "The last event's id, a cursor or a checkpoint. The stream goes on from there."
        parameters.append(_parameter("Last-Event-ID", "header", about, text))
    return [*parameters, _parameter("Accept-Language", "header", "`en` or `zh-TW`.", text)]


def _parameter(name: str, place: str, description: str, schema: Json) -> Json:
    return {
        "name": name,
        "in": place,
        "required": place == "path",
        "description": description,
        "schema": schema,
    }


def _header(description: str, kind: str = "string") -> Json:
    return {"description": description, "schema": {"type": kind}}


def _successes(route: Route, components: Components) -> Json:
    operation = route.operation
    headers = {"Idempotent-Replayed": _header("`true` if the key was used before.")} if route.key else {}
    if operation.answer is None:
        return {"204": {"description": "Done.", "headers": headers}}
    schema = components.of(shape_of(operation.answer), is_input=False)
    if operation.streams:
        description = f"Server-sent events. The `data` of each is the schema `{operation.answer.__name__}`."
        data = {"type": "string", "contentMediaType": "application/json", "contentSchema": schema}
        event = {"type": "object", "description": "One event.", "properties": {"data": data}}
        return {"200": {"description": description, "content": {"text/event-stream": {"schema": event}}}}
    answer: Json = {
        "description": doc(operation.answer),
        "headers": headers,
        "content": {"application/json": {"schema": schema}},
    }
    answers = {str(operation.status): answer}
    if operation.location:
        headers["Location"] = _header("The path of what was created.")
    if operation.etag:
        headers["ETag"] = _header("Identifies this version, for this viewer and language.")
        answers["304"] = {"description": "Nothing has changed."}
    if links := _links(route):
        answer["links"] = links
    return answers


def _links(route: Route) -> Json:
    """The OpenAPI links from a route's answer. Each fills the first path parameter of its target."""
    # No link gives a `requestBody`: openapi-generator refuses a whole document for one that is an object.
    return {
        target.id: {
            "operationId": target.id,
            "parameters": {next(iter(target.in_path)): f"$response.body#{pointer}"},
        }
        for start, pointer in route.operation.links.items()
        for target in routes()
        if target.path.startswith(start)
    }
