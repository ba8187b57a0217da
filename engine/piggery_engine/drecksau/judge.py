"""Drecksau's chances of winning: those of HARD's network, corrected for tables of all levels."""

from collections.abc import Sequence
from math import exp, inf

from piggery_engine.bots.judge import Judge, Line, certain_outcome, estimate
from piggery_engine.drecksau.bot import log_odds_of
from piggery_engine.drecksau.pieces import TURN_LIMIT
from piggery_engine.drecksau.setup import Options
from piggery_engine.drecksau.view import View
from piggery_engine.game import Sight

# The slope and the offset of the correction, by the number of players. tools/calibrate.py fits them.
CORRECTIONS = {2: (0.933, 0.097), 3: (1.048, 0.101), 4: (1.18, 0.18)}


class NetworkJudge(Judge[View, Options]):
    def chances(self, sight: Sight[View, Options], lines: Sequence[Line]) -> list[float]:
        if sight.view.turns + 1 >= TURN_LIMIT:
            return [certain_outcome(sight, command) or 0.0 for (command,) in lines]
        log_odds, correction = log_odds_of(sight), CORRECTIONS[players(sight.view)]
        return [corrected(log_odds(command), correction) for (command,) in lines]


def players(view: View) -> int:
    return sum(bool(yard.pigs) for yard in view.yards)


def corrected(log_odds: float, correction: Sequence[float]) -> float:
    slope, offset = correction
    return 1.0 if log_odds == inf else estimate(1 / (1 + exp(-slope * log_odds - offset)))
