"""The rules: pure functions from a state and a command to a new state and events.

The names exported here are all that a game from outside needs, and the only ones kept stable.
"""

from piggery_engine.chance import Chance
from piggery_engine.declare import Between, Command, Event, Term
from piggery_engine.game import Bot, Game, Level, Piece, Refusal, SetupError, Sight, Step
from piggery_engine.result import Reason, Result, Standing, rank
from piggery_engine.text import Text, Voice

__all__ = [
    "Between",
    "Bot",
    "Chance",
    "Command",
    "Event",
    "Game",
    "Level",
    "Piece",
    "Reason",
    "Refusal",
    "Result",
    "SetupError",
    "Sight",
    "Standing",
    "Step",
    "Term",
    "Text",
    "Voice",
    "rank",
]
