"""The types whose fields depend on the installed games, such as `{"drecksau": …}` for a match's state."""

from collections.abc import Callable, Sequence

from piggery_engine.declare import Between, Command, Event, camel
from piggery_engine.game import AnyGame
from piggery_engine.memo import memo
from piggery_engine.registry import games
from piggery_engine.shapes import Field, Keyed, OneOf, Scalar, Shape, doc, shape_of


def keyed(game: AnyGame, value: Command | Event) -> Keyed:
    """Wrap a command or an event as the API sends it, as in `{"drecksau": {"mud": {"pig": 0}}}`."""
    return Keyed(game.key, Keyed(camel(type(value).__name__), value))


def prefix(game: AnyGame) -> str:
    """The start of the game's type names in the schemas, such as `HappyPigs`."""
    return game.key[0].upper() + game.key[1:]


def _by_game(name: str, what: str, shape: Callable[[AnyGame], Shape], *first: Field) -> OneOf:
    keys = (_key(game.key, shape(game), f"For {game.name.en}.") for game in games().values())
    return OneOf(name, f"{what}, under the key of its game.", (*first, *keys))


def _key(name: str, shape: Shape, description: str) -> Field:
    return Field(name, shape, description, nullable=True, default=None)


def _one_of(game: AnyGame, name: str, description: str, kinds: Sequence[type]) -> OneOf:
    keys = (_key(camel(kind.__name__), shape_of(kind, prefix(game)), doc(kind)) for kind in kinds)
    return OneOf(prefix(game) + name, description, tuple(keys))


@memo
def commands_of(game: AnyGame) -> OneOf:
    return _one_of(game, "Command", f"One command of {game.name.en}.", game.commands)


@memo
def events_of(game: AnyGame) -> OneOf:
    return _one_of(game, "Event", f"The details of an event of {game.name.en}, under its type.", game.events)


@memo
def state() -> OneOf:
    return _by_game("GameState", "What the viewer may know", lambda g: shape_of(g.view_type, prefix(g)))


@memo
def options() -> OneOf:
    return _by_game("GameOptions", "A choice of rules", lambda g: shape_of(g.options_type, prefix(g)))


@memo
def setup() -> OneOf:
    return _by_game("GameSetup", "A position to start from", lambda g: shape_of(g.setup_type, prefix(g)))


@memo
def command() -> OneOf:
    return _by_game("GameCommand", "A command as an object", commands_of)


@memo
def code_or_command() -> OneOf:
    code = _key("code", Scalar("str", Between(0, 200)), "The command as a code, such as `MUD 0`.")
    return _by_game("Command", "A command: either its code, or an object", commands_of, code)


@memo
def details() -> OneOf:
    return _by_game("EventDetails", "An event's details", events_of)
