"""Playing on a server with a bot that was written for the arena. Only this module needs the game's rules."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from piggery_client.operations import Json
from piggery_engine import Chance, Sight, codes
from piggery_engine.bots.custom import CustomBot, as_bot
from piggery_engine.registry import games
from piggery_engine.shapes import Choice, Flag, ListOf, Object, Shape, shape_of

__all__ = ["from_arena"]


def from_arena(bot: CustomBot, *, seed: str | None = None) -> Callable[[Json], list[str]]:
    """Turn `bot(sight, chance)` into a function that takes the API's Match and gives the codes to play.

    The bot's luck follows from the seat, the turn and `seed`, which by default is the match's id.
    """
    think = as_bot(bot)

    # A bot that is asked again within a turn must draw on, or it could repeat one choice for ever.
    @lru_cache(maxsize=4096)
    def chance_in(match_id: str, seat: int, turn: int) -> Chance:
        return Chance(seed or match_id).stream(f"bot {seat} {turn}")

    def choose(match: Json) -> list[str]:
        chance = chance_in(match["id"], match["you"], match["turn"])
        return [codes.code_of(command) for command in think(_sight(match), chance)]

    return choose


def _sight(match: Json) -> Sight[Any, Any]:
    if (game := games().get(match["game"])) is None:
        raise LookupError(f"The bot needs the rules of {match['game']}: install that game's package.")
    options = _built(shape_of(game.options_type), match["options"][game.key])
    view = _built(shape_of(game.view_type), match["state"][game.key])
    legal = [codes.parse(game, command["code"]) for command in match["legalCommands"]]
    return Sight(game, match["you"], options, view, legal)


def _built(shape: Shape, value: Any) -> Any:
    """The engine's objects for a part of an answer. Its own reader is for input, where a null is absent."""
    match shape:
        case _ if value is None:
            return None
        case Object():
            return shape.cls(**{one.attribute: _built(one.shape, value[one.name]) for one in shape.fields})
        case ListOf():
            return tuple(_built(shape.item, item) for item in value)
        case Choice():
            return shape.term(value)
        case Flag():
            return shape.cls()
        case _:
            return value
