"""The OpenAPI document with further links, which let a fuzzer start matches and play legal moves.

A fuzzer seldom makes up a match that starts, and never a legal move. These links are not in the main
document, since openapi-generator refuses a document in which a link's `requestBody` is an object.
"""

from piggery_engine.registry import games
from piggery_schema.contract.following import Update
from piggery_schema.contract.games import GamePage
from piggery_schema.contract.lobby import CREATE_MATCH
from piggery_schema.contract.matches import Match, MatchPage
from piggery_schema.contract.players import Player, SignedIn
from piggery_schema.contract.playing import PLAY
from piggery_schema.contract.routes import routes
from piggery_schema.generators import openapi
from piggery_schema.generators.json_schema import Json

# The answers that hold a match, with the JSON pointer to it.
_MATCH_IN = {Match: "", Update: "/match", MatchPage: "/items/0"}
_BEFORE_A_MATCH = (Player, SignedIn, GamePage, MatchPage)
# Schemathesis picks among hundreds of links by chance, so it takes several of each kind to be picked often.
_SIZES_LINKED = 4
_COMMANDS_LINKED = 4
_COPIES = 8


def document_with_links() -> Json:
    document = openapi.document()
    for route in routes():
        operation = route.operation
        added = _moves(_MATCH_IN[operation.answer]) if operation.answer in _MATCH_IN else []
        added += _new_matches() if operation.answer in _BEFORE_A_MATCH else []
        if added and not operation.streams:
            answer = document["paths"][route.path][route.method.lower()]["responses"][str(operation.status)]
            named = {f"{link['operationId']}{n}": link for n, link in enumerate(added * _COPIES)}
            answer["links"] = answer.get("links", {}) | named
    return document


def _new_matches() -> list[Json]:
    return [
        _link(CREATE_MATCH.name, {"game": game.id, "seats": seats, "hotSeat": True})
        for game in games().values()
        for seats in game.seats[:_SIZES_LINKED]
    ]


def _moves(pointer: str) -> list[Json]:
    match = f"$response.body#{pointer}"
    return [
        _link(PLAY.name, {"commands": [{"code": f"{match}/legalCommands/{n}/code"}]}, id=f"{match}/id")
        for n in range(_COMMANDS_LINKED)
    ]


def _link(operation_id: str, body: Json, **path: str) -> Json:
    """A link with a whole request. A random field or a used idempotency key would get it refused."""
    return {
        "operationId": operation_id,
        "parameters": path | {"Idempotency-Key": ""},
        "requestBody": body,
        "x-schemathesis": {"merge_body": False},
    }
