"""A quick check of the installed games, which a server runs at start.

It finds the faults that would crash the server or every match of a game. The conformance suite finds more.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, get_type_hints

from pydantic import PydanticUserError, ValidationError

from piggery_engine import Text, snapshot
from piggery_engine.deal import deal
from piggery_engine.game import AnyGame
from piggery_engine.registry import BrokenGame, games
from piggery_engine.serialization import write_shape
from piggery_engine.shapes import Choice, Field, ListOf, Object, OneOf, Scalar, Shape, fields_of, shape_of
from piggery_schema.contract import by_game

_ATTRIBUTES = ("name", "summary", "designer", "seats", "commands", "events")
_TYPES = ("state_type", "view_type", "options_type", "setup_type")
_GRAPHQL_NAME = re.compile("(?!__)[A-Za-z_][A-Za-z0-9_]*")


def check_installed_games() -> None:
    """Raise BrokenGame, with one line that names the game and the field, unless all games can be served."""
    for game in games().values():
        check_game(game)
    # These modules read the games' types as they load, so they are imported only now.
    with _reported_as(f"The schemas can't be built for the games {', '.join(games())}"):
        from piggery_schema.generators import graphql_types, openapi

        openapi.document()
        graphql_types.schema()


def check_game(game: AnyGame) -> None:
    with _reported_as(f"The game “{game.id}” can't be served"):
        _check_attributes(game)
        _check_wire_types(game)
        _check_inputs(game)
        for kind in game.state_type, *game.events:
            _check_storable(kind)
        _check_first_deal(game)


@contextmanager
def _reported_as(heading: str) -> Iterator[None]:
    """Turn any error into a one-line BrokenGame. A game's own code runs here, and may raise anything."""
    try:
        yield
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, (error.title, *fault["loc"])))
        raise BrokenGame.because(heading, TypeError(f"{where}: {fault['msg']}")) from error
    except Exception as error:
        raise BrokenGame.because(heading, error) from error


def _check_attributes(game: AnyGame) -> None:
    for name in (*_ATTRIBUTES, *_TYPES):
        if not hasattr(game, name):
            raise TypeError(f"it has no `{name}`")
    if not game.seats or not game.commands or not game.events:
        raise TypeError("its `seats`, `commands` and `events` must not be empty")
    texts = [("name", game.name), ("summary", game.summary)]
    texts += [(f"option_texts[{name!r}]", text) for name, pair in game.option_texts.items() for text in pair]
    texts += [(f"pieces[{p.code!r}]", text) for p in game.pieces for text in (p.name, p.text)]
    for where, text in texts:
        if not isinstance(text, Text):
            raise TypeError(f"`{where}` must be given as Text({text!r})")


def _check_wire_types(game: AnyGame) -> None:
    shapes = []
    for kind in game.view_type, game.options_type, game.setup_type, *game.commands, *game.events:
        try:
            shapes.append(shape_of(kind, by_game.prefix(game)))
        except NameError as error:
            raise TypeError(f"an annotation in {kind.__name__} can't be resolved: {error}") from None
        except RecursionError:
            raise TypeError(f"{kind.__name__} holds a type that holds itself") from None
    named: dict[str, Shape] = {}
    for shape in (*shapes, by_game.commands_of(game), by_game.events_of(game)):
        _check_names(shape, named)


def _check_names(shape: Shape, named: dict[str, Shape]) -> None:
    """Both schemas need one name for each type, and GraphQL takes only ASCII names."""
    if isinstance(shape, ListOf):
        _check_names(shape.item, named)
    if not isinstance(shape, Choice | Object | OneOf):
        return
    if named.setdefault(shape.name, shape) != shape:
        raise TypeError(f"two of its types would be named {shape.name} in the schemas")
    if isinstance(shape, Choice):
        parts = list(shape.term.__members__)
    else:
        parts = [field.name for field in shape.fields]
        for field in shape.fields:
            _check_names(field.shape, named)
    for name in shape.name, *parts:
        if not _GRAPHQL_NAME.fullmatch(name):
            raise TypeError(f"the name “{name}” in {shape.name} must be ASCII letters, digits and _")


def _check_inputs(game: AnyGame) -> None:
    for kind in game.options_type, game.setup_type:
        for field in fields_of(kind):
            if field.required:
                raise TypeError(f"{kind.__name__}.{field.attribute} needs a default")
    for verb in game.commands:
        for field in fields_of(verb):
            match field:
                case Field(shape=Choice() | Scalar("int" | "bool"), nullable=False):
                    continue
            where = f"{verb.__name__}.{field.attribute}"
            raise TypeError(f"{where} must be an int, a bool or a Term, to fit in a code")


def _check_storable(kind: Any) -> None:
    if _is_storable(kind):
        return
    for name, hint in get_type_hints(kind).items():
        if not _is_storable(hint):
            raise TypeError(f"{kind.__name__}.{name}: {hint!r} can't be stored as JSON")
    raise TypeError(f"{kind!r} can't be stored as JSON: use a NamedTuple or a dataclass")


def _is_storable(kind: Any) -> bool:
    try:
        snapshot.adapter(kind)
    except PydanticUserError:
        return False
    return True


def _check_first_deal(game: AnyGame) -> None:
    with _reported_as("its first state can't be dealt and stored"):
        state, _ = deal(game, game.seats[0], "check")
        state = snapshot.load_state(game, snapshot.dump_state(game, state))
    with _reported_as("its first view can't be sent"):
        write_shape(shape_of(game.view_type), game.view(state, 0))
