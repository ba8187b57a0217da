"""Judging a seat's chance of winning after each of its moves, from nothing but what the seat can see."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import Any, Generic, TypeAlias

from piggery_engine.bots.search import play_at_random
from piggery_engine.chance import Chance
from piggery_engine.declare import Command
from piggery_engine.game import AnyGame, OptionsT, Sight, ViewT

# The commands of one decision: a single command, or a turn's.
Line: TypeAlias = tuple[Command, ...]

# An estimate stays this far from 0 and 1, so that those two always mean that the move ends the game.
_DOUBT = 0.001
# The commands that the general judge may apply for one decision, and the bounds on its guessed worlds.
_BUDGET = 20_000
_FEWEST_WORLDS, _MOST_WORLDS = 4, 400
# A move counts as ending the game for certain if it ends it alike in this many guessed worlds.
_WORLDS_FOR_CERTAINTY = 64


class Judge(Generic[ViewT, OptionsT]):
    """Judges any game, by guessing its secrets and playing on at random. A game may have its own `judge`."""

    # Whether all of a seat's commands in one turn are one decision. Otherwise each command is one.
    whole_turns = False

    def candidates(self, sight: Sight[ViewT, OptionsT]) -> list[Line]:
        """The lines among which to look for the best."""
        return [(command,) for command in sight.legal]

    def chances(self, sight: Sight[ViewT, OptionsT], lines: Sequence[Line]) -> list[float]:
        """The seat's chance of winning, alone or not, after each line."""
        certain = {command: certain_outcome(sight, command) for command in sight.legal}
        open_ended = [command for command, outcome in certain.items() if outcome is None]
        estimates = _pooled(_play_out(sight, open_ended)) if open_ended else {}
        return [estimates.get(command) or certain[command] or 0.0 for (command,) in lines]


def judge_for(game: AnyGame) -> Judge[Any, Any]:
    judge = getattr(game, "judge", None)
    return judge if isinstance(judge, Judge) else Judge()


def estimate(probability: float) -> float:
    """A probability as the chance in a game that is not over yet."""
    return _DOUBT + (1 - 2 * _DOUBT) * probability


def guessed_world(sight: Sight[Any, Any], number: int = 0) -> Any:
    """A state that fits the sight. The guess is fixed: one that followed the match's seed would be a leak."""
    return sight.game.resample(sight.view, sight.seat, sight.options, Chance(f"judge's world {number}"))


def certain_outcome(sight: Sight[Any, Any], command: Command) -> float | None:
    """1 if the command wins at once whatever the secrets are, 0 if it loses so, and otherwise None."""
    outcomes = set()
    for number in range(_WORLDS_FOR_CERTAINTY):
        state, _ = sight.game.apply(guessed_world(sight, number), sight.seat, command)
        result = sight.game.result(state)
        outcomes.add(None if result is None else float(sight.seat in result.winners))
        if None in outcomes or len(outcomes) > 1:
            return None
    return outcomes.pop()


def _play_out(sight: Sight[Any, Any], commands: list[Command]) -> dict[Command, list[float]]:
    """Whether each command won in each guessed world. All meet the same worlds and the same luck."""
    wins: dict[Command, list[float]] = {command: [] for command in commands}
    # A forced move needs no close comparison.
    left = _BUDGET if len(sight.legal) > 1 else _BUDGET // 4
    for number in range(_MOST_WORLDS):
        if left <= 0 and number >= _FEWEST_WORLDS:
            break
        state = guessed_world(sight, number)
        for command in commands:
            luck = Chance(f"judge's playout {number}")
            result, spent = play_at_random(sight.game, state, sight.seat, command, luck)
            wins[command].append(0.5 if result is None else float(sight.seat in result.winners))
            left -= spent
    return wins


def _pooled(wins: dict[Command, list[float]]) -> dict[Command, float]:
    """Each command's chance. Those that the playouts can't tell apart share one, so luck is no mistake."""
    groups: list[list[Command]] = []
    for command in sorted(wins, key=lambda one: sum(wins[one]), reverse=True):
        if groups and not _is_clearly_better(wins[groups[-1][0]], wins[command]):
            groups[-1].append(command)
        else:
            groups.append([command])
    chances: dict[Command, float] = {}
    for group in groups:
        chances |= dict.fromkeys(group, estimate(fmean(win for command in group for win in wins[command])))
    return chances


def _is_clearly_better(first: list[float], second: list[float]) -> bool:
    """Whether the first wins more of the same worlds than the second, by over three standard errors."""
    gaps = [one - other for one, other in zip(first, second, strict=True)]
    return fmean(gaps) > 3 * stdev(gaps) / sqrt(len(gaps))
