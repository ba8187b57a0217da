"""Happy Pigs' chances of winning, from what HARD expects each farm to be worth at the end."""

from collections.abc import Sequence
from math import exp, log
from operator import mul
from typing import NamedTuple

from piggery_engine.bots.judge import Judge, Line, estimate, guessed_world
from piggery_engine.game import Sight
from piggery_engine.happy_pigs.bots import hard
from piggery_engine.happy_pigs.bots.picks import softmax
from piggery_engine.happy_pigs.cards import ROUNDS
from piggery_engine.happy_pigs.legality import CHOICES, END_TURN
from piggery_engine.happy_pigs.rounds import result
from piggery_engine.happy_pigs.rules import apply
from piggery_engine.happy_pigs.state import CHOOSE, Options, State, turn_order
from piggery_engine.happy_pigs.view import View

# The weight of each of `doubts` in the logarithm of the temperature. tools/calibrate.py fits them.
WEIGHTS = (1.59, 0.937, -0.844, 0.445, -0.086)


class Outlook(NamedTuple):
    """What a line leads to."""

    # What each farm should be worth at the end, in coins, with the seat's own first.
    worths: list[float]
    # Whether the seat has won, if the line ends the game.
    has_won: bool | None = None


class FarmJudge(Judge[View, Options]):
    whole_turns = True

    def candidates(self, sight: Sight[View, Options]) -> list[Line]:
        state = guessed_world(sight)
        if state.phase == CHOOSE:
            return super().candidates(sight)
        return [tuple(turn.commands) for turn in hard.promising_turns(state, sight.seat)]

    def chances(self, sight: Sight[View, Options], lines: Sequence[Line]) -> list[float]:
        """A line that leaves the turn unfinished is judged by the best way to finish it."""
        state = guessed_world(sight)
        unknown = doubts(state)
        return [
            max(chance_of(outlook, unknown, WEIGHTS) for outlook in endings)
            for endings in outlooks(state, sight.seat, lines)
        ]


def outlooks(state: State, seat: int, lines: Sequence[Line]) -> list[list[Outlook]]:
    """For each line, what it leads to: one outlook, or one for each good way to finish the turn."""
    if state.phase == CHOOSE:
        by_pick = hard.worths_by_pick(state, seat)
        return [[Outlook(_own_first(by_pick[CHOICES.index(pick)], seat))] for (pick,) in lines]
    return [[_after_turn(state, end, seat) for end in _endings(state, seat, line)] for line in lines]


def doubts(state: State) -> list[float]:
    """How much of the game is still open, and among how many. That decides what a lead in coins is worth."""
    rounds_left, is_pick = ROUNDS - state.round, state.phase == CHOOSE
    return [
        1,
        log(1 + rounds_left),
        rounds_left / ROUNDS,
        is_pick / (1 + rounds_left),
        len(turn_order(state)),
    ]


def chance_of(outlook: Outlook, unknown: Sequence[float], weights: Sequence[float]) -> float:
    if outlook.has_won is not None:
        return float(outlook.has_won)
    return estimate(softmax(outlook.worths, exp(sum(map(mul, unknown, weights))))[0])


def _endings(state: State, seat: int, line: Line) -> list[State]:
    for command in line:
        state, _ = apply(state, seat, command)
    return [state] if line[-1] == END_TURN else [turn.state for turn in hard.promising_turns(state, seat)]


def _after_turn(before: State, after: State, seat: int) -> Outlook:
    if final := result(after):
        return Outlook([], seat in final.winners)
    return Outlook(_own_first(hard.after_the_round(before, after), seat))


def _own_first(worths: dict[int, float], seat: int) -> list[float]:
    return [worths[seat], *(worth for other, worth in worths.items() if other != seat)]
