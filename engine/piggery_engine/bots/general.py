"""Who plays a level for which a game brings no bot of its own."""

from collections.abc import Mapping, Sequence
from typing import Any

from piggery_engine.bots.search import Search
from piggery_engine.chance import Chance
from piggery_engine.declare import Command
from piggery_engine.game import AnyGame, Bot, Level, Sight


def at_random(sight: Sight[Any, Any], chance: Chance) -> Sequence[Command]:
    return [chance.choice(sight.legal)]


def yardstick(game: AnyGame) -> Bot[Any, Any]:
    """The player of no skill that levels are measured against: the game's `yardstick`, if it has one."""
    return getattr(game, "yardstick", at_random)


GENERAL: Mapping[Level, Bot[Any, Any]] = {
    Level.EASY: at_random,
    Level.NORMAL: Search(budget=600),
    Level.HARD: Search(budget=3000),
}
