"""Fits the corrections that turn the networks' values into chances of winning.

    python -m tools.calibrate drecksau 2500

It prints the constants for the game's judge. Its seeds are not those of tests/benchmarks/calibration.py.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from math import log

from scipy.optimize import minimize

from piggery_engine.bots.judge import guessed_world
from piggery_engine.drecksau import judge as drecksau
from piggery_engine.drecksau.bot import log_odds_of
from piggery_engine.happy_pigs.bots import judge as happy_pigs
from piggery_engine.review import sight_of
from tools.bot_games import play, sample, table


def examples(game_id: str, count: int):
    """Sampled decisions: what the seat saw, what it played, and whether it won."""
    for number in range(count):
        seed = f"fit {number}"
        match = play(game_id, table(game_id, seed), seed)
        for seat, decision in sample(match):
            sight = sight_of(match.game, match.options, decision.state, seat)
            yield sight, decision.played, seat in match.result.winners


def fit(cases: list[tuple[Callable, bool]], start: Sequence[float]) -> tuple[float, ...]:
    """The constants under which the outcomes are most likely. A case gives its chance for any constants."""

    def loss(constants) -> float:
        chances = ((chance_for(constants.tolist()), won) for chance_for, won in cases)
        return -sum(log(chance if won else 1 - chance) for chance, won in chances) / len(cases)

    best = minimize(loss, start, method="L-BFGS-B", bounds=[(-5, 5)] * len(start))
    return tuple(round(constant, 3) for constant in best.x.tolist())


def fit_drecksau(count: int) -> None:
    cases = defaultdict(list)
    for sight, (command,), won in examples("drecksau", count):
        chance_for = partial(drecksau.corrected, log_odds_of(sight)(command))
        cases[drecksau.players(sight.view)].append((chance_for, won))
    print("CORRECTIONS =", {players: fit(cases[players], (1, 0)) for players in sorted(cases)})


def fit_happy_pigs(count: int) -> None:
    cases = []
    for sight, played, won in examples("happy-pigs", count):
        state = guessed_world(sight)
        [[outlook]] = happy_pigs.outlooks(state, sight.seat, [played])
        cases.append((partial(happy_pigs.chance_of, outlook, happy_pigs.doubts(state)), won))
    print("WEIGHTS =", fit(cases, [2] + [0] * (len(happy_pigs.WEIGHTS) - 1)))


if __name__ == "__main__":
    {"drecksau": fit_drecksau, "happy-pigs": fit_happy_pigs}[sys.argv[1]](int(sys.argv[2]))
