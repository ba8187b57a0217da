"""A search that plays any game: it guesses the secrets, tries each command, and plays on at random."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from piggery_engine.chance import Chance
from piggery_engine.declare import Command
from piggery_engine.game import AnyGame, Sight
from piggery_engine.result import Result

_LONGEST_PLAYOUT = 1000
# A win sooner, or a loss later, is worth a little more.
_DISCOUNT = 0.999


class _Playout(NamedTuple):
    worth: float  # from 1 for beating every rival to -1 for losing to all; 0 if the game didn't end
    commands: int  # how much of the budget it spent


@dataclass(frozen=True, slots=True)
class Search:
    """Sequential halving: each round spends an equal share of the budget, then drops the worse half.

    The budget counts commands applied, so the same sight and chance always give the same move.
    It is overrun by one playout at most.
    """

    budget: int

    def __call__(self, sight: Sight[Any, Any], chance: Chance) -> Sequence[Command]:
        game, seat = sight.game, sight.seat
        # The order decides ties, and which commands a small budget reaches, so it is made random.
        candidates = chance.shuffled(sight.legal)
        totals = dict.fromkeys(candidates, 0.0)
        left, worlds = self.budget, 0
        while len(candidates) > 1 and left > 0:
            rounds_left = (len(candidates) - 1).bit_length()
            reserve = left - left // rounds_left
            while left >= max(reserve, 1):
                # A world is one guess at the secrets. Every candidate meets the same world and the same
                # luck, so that only the command differs.
                world = chance.stream(f"world {worlds}")
                state = game.resample(sight.view, seat, sight.options, world)
                worths = {}
                for command in candidates:
                    if left > 0:
                        playout = _playout(game, state, seat, command, world.stream("playout"))
                        worths[command] = playout.worth
                        left -= playout.commands
                # A world that the budget cut short would be unfair, so it counts only if it is the first.
                if worlds == 0 or len(worths) == len(candidates):
                    candidates = list(worths)
                    totals |= {command: totals[command] + worth for command, worth in worths.items()}
                worlds += 1
            candidates.sort(key=totals.__getitem__, reverse=True)
            del candidates[(len(candidates) + 1) // 2 :]
        return candidates[:1]


def play_at_random(
    game: AnyGame, state: object, seat: int, command: Command, chance: Chance
) -> tuple[Result | None, int]:
    """Apply the command and play on. Return the result, if the game ends, and the number of commands."""
    state, _ = game.apply(state, seat, command)
    spent = 1
    while spent < _LONGEST_PLAYOUT and (movers := game.to_move(state)):
        state, _ = game.apply(state, movers[0], chance.choice(game.legal_commands(state, movers[0])))
        spent += 1
    return game.result(state), spent


def _playout(game: AnyGame, state: object, seat: int, command: Command, chance: Chance) -> _Playout:
    result, spent = play_at_random(game, state, seat, command, chance)
    if result is None:
        return _Playout(0, spent)
    ranks = {standing.seat: standing.rank for standing in result.standings}
    lead = sum((rank > ranks[seat]) - (rank < ranks[seat]) for rank in ranks.values())
    won = 1 if seat in result.winners else -1
    return _Playout((won + lead / max(len(ranks) - 1, 1)) / 2 * _DISCOUNT**spent, spent)
