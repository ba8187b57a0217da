"""EASY lives for the day: it likes pigs and keeps them from the flu, but looks at no rival or later card."""

from collections.abc import Sequence

from piggery_engine.chance import Chance
from piggery_engine.declare import Command
from piggery_engine.game import Sight
from piggery_engine.happy_pigs.bots.holding import MONEY, Holding, Judge, outlook
from piggery_engine.happy_pigs.bots.picks import draw, leaning, prospects
from piggery_engine.happy_pigs.bots.plans import best_plans, carry_out
from piggery_engine.happy_pigs.cards import ROUNDS, SEASON_ROUNDS
from piggery_engine.happy_pigs.legality import CHOICES
from piggery_engine.happy_pigs.pieces import PEN, VACCINE
from piggery_engine.happy_pigs.state import CHOOSE, Options, State
from piggery_engine.happy_pigs.view import View, state_from

_HOPED_FOR_SHARE = 4
_SLACK = 4.0


def play(sight: Sight[View, Options], chance: Chance) -> Sequence[Command]:
    state, seat = state_from(sight.view, sight.seat, sight.options, chance), sight.seat
    judge = outlook(state, seat, _taste)
    if state.phase != CHOOSE:
        return carry_out(state, seat, best_plans(state, seat, 1, judge)[0])[1]
    worths = [by_share[_HOPED_FOR_SHARE] for by_share in prospects(state, seat, 1, judge)]
    return [CHOICES[draw(leaning(worths, _SLACK), chance)]]


def _taste(state: State, seat: int) -> Judge:
    fondness = 1.5 * (state.round < ROUNDS - 2)
    second_pen = 7 * (state.round < ROUNDS - SEASON_ROUNDS)

    def judge(held: Holding) -> float:
        piglets, small, medium, large = held[:VACCINE]
        exposed = piglets + small + medium + large - sum(held[PEN + 1 : MONEY])
        return (
            held[MONEY]
            + (3 * piglets + 6 * small + 10 * medium + 15 * large)
            + fondness * (piglets + small + medium)
            + 3 * min(exposed, held[VACCINE])
            + second_pen * (held[PEN] > 1)
        )

    return judge
