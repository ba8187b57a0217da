"""Weighing the four actions, when what each is worth depends on who else picks it."""

from collections.abc import Mapping, Sequence
from math import exp
from operator import mul
from typing import TypeAlias

from piggery_engine.chance import Chance
from piggery_engine.happy_pigs.bots.holding import Judge
from piggery_engine.happy_pigs.bots.plans import search, worth_by_share
from piggery_engine.happy_pigs.cards import COUNTS
from piggery_engine.happy_pigs.state import State

# What a farmer's turn is worth, by action and then by share.
Prospects: TypeAlias = list[list[float]]
# How likely each action is, for every seat that plays, in turn order.
Odds: TypeAlias = Mapping[int, Sequence[float]]


def prospects(state: State, seat: int, width: int, judge: Judge) -> Prospects:
    return [
        worth_by_share(search(state, seat, action, count, width, judge), count)
        for action, count in enumerate(COUNTS[state.deck[state.round - 1]])
    ]


def expected(worths: Prospects, seat: int, odds: Odds) -> list[float]:
    """What each action is worth to the seat on average, if the others pick by these odds."""
    place = list(odds).index(seat)
    averages = []
    for by_share, chances in zip(worths, zip(*odds.values(), strict=True), strict=True):
        count, average = len(by_share) - 1, 0.0
        behind = _crowd(chances[place + 1 :])
        for earlier, chance in enumerate(_crowd(chances[:place])):
            for pickers, other_chance in enumerate(behind, earlier + 1):
                average += chance * other_chance * by_share[(count + pickers - 1 - earlier) // pickers]
        averages.append(average)
    return averages


def foresee(table: Mapping[int, Prospects], known: Mapping[int, int], slack: float) -> Odds:
    """Odds under which every farmer whose pick isn't known leans to what suits them, given the others'."""
    odds = {seat: certain(known[seat]) if seat in known else [0.25] * 4 for seat in table}
    for _ in range(4):
        for seat in table.keys() - known.keys():
            reply = leaning(expected(table[seat], seat, odds), slack)
            odds[seat] = [0.4 * old + 0.6 * new for old, new in zip(odds[seat], reply, strict=True)]
    return odds


def mean(values: Sequence[float], odds: Sequence[float]) -> float:
    return sum(map(mul, values, odds), 0.0)


def leaning(worths: Sequence[float], slack: float) -> list[float]:
    """Odds that favour the best: `slack` coins less makes a thing e times less likely."""
    best = max(worths)
    weights = [exp((worth - best) / slack) for worth in worths]
    total = sum(weights)
    return [weight / total for weight in weights]


def certain(action: int) -> list[float]:
    return [float(other == action) for other in range(4)]


def draw(odds: Sequence[float], chance: Chance) -> int:
    return chance.choice([action for action, share in enumerate(odds) for _ in range(round(100 * share))])


def _crowd(chances: Sequence[float]) -> list[float]:
    """The chance that exactly 0, 1, 2, … of these farmers pick an action."""
    crowd = [1.0]
    for chance in chances:
        moved = 0.0
        for size, had in enumerate(crowd):
            crowd[size] = had * (1 - chance) + moved
            moved = had * chance
        crowd.append(moved)
    return crowd
