"""The games that can be played."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_engine.shapes import Keyed
from piggery_schema.contract import by_game
from piggery_schema.contract.common import Id, NextCursor, Page
from piggery_schema.contract.declaration import Operation, Role

GameId = Annotated[str, "The game's id, such as `drecksau` or `happy-pigs`."]


@dataclass(slots=True)
class Piece:
    """A card or piece of a game."""

    code: Annotated[str, "How states, events and commands spell it."]
    kind: Annotated[str, "The group it belongs to, such as `CARD`."]
    count: Annotated[int, "How many the box holds."]
    name: Annotated[str, "Its name, in the caller's language."]
    text: Annotated[str, "What it does, in the caller's language."]


@dataclass(slots=True)
class Option:
    """A rule that the creator of a match may choose."""

    name: Annotated[str, "Its key in `options`."]
    label: Annotated[str, "A short title, in the caller's language."]
    text: Annotated[str, "What it changes, in the caller's language."]


@dataclass(slots=True)
class Game:
    """A game that can be played here."""

    id: Annotated[Id, "What to send as `game`, such as `happy-pigs`."]
    key: Annotated[str, "The key of its state, options, commands and events, such as `happyPigs`."]
    name: Annotated[str, "Its name, in the caller's language."]
    text: Annotated[str, "Its rules in short, in the caller's language."]
    designer: Annotated[str, "Who designed it."]
    min_seats: Annotated[int, "The fewest seats."]
    max_seats: Annotated[int, "The most seats."]
    options: Annotated[Sequence[Option], "Its options."]
    default_options: Annotated[Keyed, by_game.options, "The options of a match that chooses none."]
    pieces: Annotated[Sequence[Piece], "Every card and piece."]


@dataclass(slots=True)
class GamePage:
    """A page of games."""

    items: Annotated[Sequence[Game], "In the order of their ids."]
    next_cursor: NextCursor


@dataclass(frozen=True, slots=True, kw_only=True)
class OneGame:
    """One game."""

    id: Annotated[Id, "The game's id."]


GAMES = Operation(
    "games",
    "GET /v1/games",
    Page,
    GamePage,
    "The games that can be played here.",
    tag="games",
    role=Role.ANYBODY,
)
GAME = Operation(
    "game",
    "GET /v1/games/{game:id}",
    OneGame,
    Game,
    "One game.",
    tag="games",
    role=Role.ANYBODY,
    nullable=True,
)
