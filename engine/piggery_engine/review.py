"""Reviewing a seat's play: each of its decisions beside the best that it could have made."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from piggery_engine import codes
from piggery_engine.bots.judge import Line, judge_for
from piggery_engine.declare import Term
from piggery_engine.game import AnyGame, Sight
from piggery_engine.records import ABANDON, RESIGN, Move, Mover

# A move that gives away at least this much of the chance of winning gets that verdict.
_MISTAKE, _BLUNDER = 0.05, 0.15
_DIGITS = 5


class Verdict(Term):
    """How much of its chance of winning a decision gave away."""

    BEST = "BEST", "Nothing better was found."
    GOOD = "GOOD", f"Less than {_MISTAKE}."
    MISTAKE = "MISTAKE", f"At least {_MISTAKE}."
    BLUNDER = "BLUNDER", f"At least {_BLUNDER}, or it missed a win in one move."


class Decision(NamedTuple):
    """What a seat played, and the state before it."""

    # The place of its first command among the match's moves.
    first_move: int
    state: Any
    played: Line


class Judgement(NamedTuple):
    chance: float
    best: Sequence[str]
    best_chance: float

    @property
    def verdict(self) -> Verdict:
        loss = round(self.best_chance - self.chance, _DIGITS)
        if loss == 0:
            return Verdict.BEST
        # Only a move that wins at once has a chance of 1.
        if loss >= _BLUNDER or self.best_chance == 1:
            return Verdict.BLUNDER
        return Verdict.MISTAKE if loss >= _MISTAKE else Verdict.GOOD


def decisions(game: AnyGame, state: Any, moves: Iterable[Move], seat: int) -> Iterator[Decision]:
    """Replay the moves from the first state. Resigning is no decision, nor is what the clock played."""
    whole_turns = judge_for(game).whole_turns
    current: Decision | None = None
    for index, move in enumerate(moves):
        is_own = move.seat == seat and move.by is not Mover.CLOCK and move.code != RESIGN
        # A rival who resigns in mid-turn changes the table, so the rest of the turn is a new decision.
        if current and not (is_own and whole_turns and game.turn(state) == game.turn(current.state)):
            yield current
            current = None
        if move.code == RESIGN:
            state, _ = game.resign(state, move.seat)
        elif move.code != ABANDON:
            command = codes.parse(game, move.code)
            if is_own:
                current = current or Decision(index, state, ())
                current = current._replace(played=(*current.played, command))
            state, _ = game.apply(state, move.seat, command)
    if current:
        yield current


def judge(game: AnyGame, options: object, seat: int, decision: Decision) -> Judgement:
    """Of several equally good lines, the one that was played is the best."""
    sight = sight_of(game, options, decision.state, seat)
    lines = list(dict.fromkeys([decision.played, *judge_for(game).candidates(sight)]))
    chances = _chances(sight, lines)
    best = lines[chances.index(max(chances))]
    return Judgement(chances[0], tuple(map(codes.code_of, best)), max(chances))


def evaluate(game: AnyGame, options: object, state: object, seat: int) -> dict[str, float]:
    """The seat's chance of winning after each of its legal codes."""
    sight = sight_of(game, options, state, seat)
    return dict(zip(sight.legal_codes, _chances(sight, [(one,) for one in sight.legal]), strict=True))


def sight_of(game: AnyGame, options: object, state: object, seat: int) -> Sight[Any, Any]:
    """A judge sees what a bot sees, so neither a secret nor who has picked already can sway it."""
    return Sight(game, seat, options, game.bot_view(state, seat), game.legal_commands(state, seat))


def _chances(sight: Sight[Any, Any], lines: list[Line]) -> list[float]:
    return [round(chance, _DIGITS) for chance in judge_for(sight.game).chances(sight, lines)]
