"""A search that plays any game: it tries each command in guessed worlds, and plays on at random."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from piggery_engine.chance import Chance
from piggery_engine.declare import Command
from piggery_engine.game import AnyGame, Sight

_LONGEST_PLAYOUT = 1000
# A win sooner, or a loss later, is worth a little more.
_PATIENCE = 0.999


@dataclass(frozen=True, slots=True)
class Search:
    """Sequential halving: each round spends an equal share of the budget, then drops the worse half.

    The budget counts commands applied, so the same sight and chance always give the same move.
    It is overrun by one playout at most.
    """

    budget: int

    def __call__(self, sight: Sight[Any, Any], chance: Chance) -> Sequence[Command]:
        game, seat = sight.game, sight.seat
        # Shuffled, so that neither ties nor a budget too small to try them all favour one verb.
        candidates = chance.shuffled(sight.legal)
        totals = dict.fromkeys(candidates, 0.0)
        left, worlds = self.budget, 0
        while len(candidates) > 1 and left > 0:
            # Every candidate meets the same world and the same luck, so that only the command differs.
            reserve = left - left // (len(candidates) - 1).bit_length()
            while left >= max(reserve, 1):
                world = chance.stream(f"world {worlds}")
                state = game.resample(sight.view, seat, sight.options, world)
                worths = {}
                for command in candidates:
                    if left > 0:
                        worths[command], spent = _playout(game, state, seat, command, world.stream("playout"))
                        left -= spent
                if worlds == 0 or len(worths) == len(candidates):
                    candidates = list(worths)
                    totals |= {command: totals[command] + worth for command, worth in worths.items()}
                worlds += 1
            candidates.sort(key=totals.__getitem__, reverse=True)
            del candidates[(len(candidates) + 1) // 2 :]
        return candidates[:1]


def _playout(game: AnyGame, state: object, seat: int, command: Command, chance: Chance) -> tuple[float, int]:
    """From 1 for beating every rival to -1 for losing to all, or 0 if it doesn't end; and the cost."""
    state, _ = game.apply(state, seat, command)
    spent = 1
    while spent < _LONGEST_PLAYOUT and (movers := game.to_move(state)):
        state, _ = game.apply(state, movers[0], chance.choice(game.legal_commands(state, movers[0])))
        spent += 1
    result = game.result(state)
    if result is None:
        return 0, spent
    ranks = {standing.seat: standing.rank for standing in result.standings}
    lead = sum((rank > ranks[seat]) - (rank < ranks[seat]) for rank in ranks.values())
    won = 1 if seat in result.winners else -1
    return (won + lead / max(len(ranks) - 1, 1)) / 2 * _PATIENCE**spent, spent
