"""A small neural network that tells a player's chance of winning, just after a move and before the draw.

tools/tune_drecksau.py trains one for each number of players, and must agree with the inputs here.
"""

import struct
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from operator import mul

from piggery_engine.drecksau.pieces import COPIES, DIRTY, HAS_ROD, IN_BARN, LETTERS, LOCKED, dirty_count

Row = Sequence[float]

_WIDE, _NARROW = 64, 32
_HAND, _YARDS, _YARD_ROWS = 17, 38, 45  # where those inputs start, and how many a yard has
_KINDS = [home + dirt for home in (0, IN_BARN, IN_BARN + HAS_ROD) for dirt in (0, DIRTY)]
_KINDS += [DIRTY + IN_BARN + LOCKED, DIRTY + IN_BARN + HAS_ROD + LOCKED]
_DECK = sum(COPIES.values())


class Judge:
    """Compares the moves of one turn."""

    def __init__(self, players: int, hand_size: int, pile_size: int, unseen: str) -> None:
        self._first, self._second, self._last = _network(players)
        inputs: list[float] = [1, hand_size - 3, pile_size / 20 - 1]
        inputs += [6 * (unseen.count(card) / len(unseen) - COPIES[card] / _DECK) for card in LETTERS]
        inputs += [card not in unseen for card in LETTERS]
        self._base = [_dot(inputs, column) for column in zip(*self._first[:_HAND], strict=True)]

    def log_odds(self, yards: Sequence[tuple[int, ...]], hand: str) -> float:
        """`yards` are those still playing, in order of play from the player's own. Nobody has won."""
        rows = [_HAND + 3 * i + nth for i, card in enumerate(LETTERS) for nth in range(hand.count(card))]
        for place, pigs in enumerate(yards):
            start = _YARDS + _YARD_ROWS * place
            rows += [start + 5 * i + nth for i, kind in enumerate(_KINDS) for nth in range(pigs.count(kind))]
            rows.append(start + 39 + len(pigs) - dirty_count(pigs))
        wide = _layer(map(sum, zip(self._base, *(self._first[row] for row in rows), strict=True)))
        return _dot(_layer(_dot(wide, weights) for weights in self._second), self._last)


def _dot(left: Row, right: Row) -> float:
    total: float = sum(map(mul, left, right))
    return total


def _layer(sums: Iterable[float]) -> Row:
    """The units' outputs, then a 1 for the next layer's bias."""
    return [value if value > 0 else 0.0 for value in sums] + [1.0]


@cache
def _network(players: int) -> tuple[list[Row], list[Row], Row]:
    data = (files(__package__) / "networks" / f"{players}.f16").read_bytes()
    weights = iter(struct.unpack(f"<{len(data) // 2}e", data))

    def rows(count: int, length: int) -> list[Row]:
        return [[next(weights) for _ in range(length)] for _ in range(count)]

    return rows(_YARDS + _YARD_ROWS * players, _WIDE), rows(_NARROW, _WIDE + 1), list(weights)
