"""Checking the fields of a request, and looking up persisted queries, for HTTP and sockets alike."""

from hashlib import sha256

from cachetools import LRUCache
from strawberry.http import GraphQLRequestData

from piggery_service.api.graphql import refusals
from piggery_service.api.graphql.documents import CACHE_TOKENS, tokens_in


class PersistedQueries:
    """Apollo's automatic persisted queries. Each worker learns a text when a client sends it."""

    def __init__(self) -> None:
        self._texts = LRUCache[str, str](CACHE_TOKENS, tokens_in)

    def text_of(self, text: object, persisted: object) -> str:
        match persisted, text:
            case {"version": 1, "sha256Hash": str(digest)}, None | "":
                if (known := self._texts.get(digest.lower())) is None:
                    raise refusals.not_persisted()
                return known
            case {"version": 1, "sha256Hash": str(digest)}, str(given):
                if digest.lower() == sha256(given.encode()).hexdigest():
                    self._texts[digest.lower()] = given
                    return given
        raise refusals.bad_hash()


def unchecked_request(given: object) -> GraphQLRequestData:
    fields = given if isinstance(given, dict) else {}
    query, variables, name, extensions = map(
        fields.get, ("query", "variables", "operationName", "extensions")
    )
    return GraphQLRequestData(query, variables, name, extensions)


def check_request(request: GraphQLRequestData, persisted_queries: PersistedQueries) -> None:
    """Raise a Refusal unless each field has the right type. A persisted query is given its text."""
    if isinstance(request.extensions, dict) and (persisted := request.extensions.get("persistedQuery")):
        request.query = persisted_queries.text_of(request.query, persisted)
    match request.query, request.variables, request.operation_name:
        case str(text), dict() | None, str() | None as name if text:
            request.operation_name = name or None
        case _:
            raise refusals.bad_shape()
