"""Who plays a level for which a game brings no bot of its own."""

from collections.abc import Mapping, Sequence
from typing import Any

from piggery_engine.chance import Chance
from piggery_engine.declare import Command
from piggery_engine.game import Bot, Level, Sight


def at_random(sight: Sight[Any, Any], chance: Chance) -> Sequence[Command]:
    return [chance.choice(sight.legal)]


GENERAL: Mapping[Level, Bot[Any, Any]] = dict.fromkeys(Level, at_random)
