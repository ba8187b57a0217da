"""Which herds fit into how many pens, and where their tiles then lie.

A herd is how many pigs there are of each size, smallest first.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from piggery_engine.happy_pigs.pieces import PEN_SIDE, TILES
from piggery_engine.memo import memo

Herd = tuple[int, ...]


class Tile(NamedTuple):
    x: int
    y: int
    width: int
    height: int


# Herds that the area allows and the shapes don't, as (small pigs, spare squares, large pigs mod 2).
_AWKWARD = frozenset(
    {(0, 0, 1), (0, 1, 0), (0, 1, 1), (0, 2, 0), (0, 3, 0), (0, 5, 1)}
    | {(1, 0, 0), (1, 1, 0), (1, 3, 1), (2, 1, 1)}
)


def fits(herd: Sequence[int], pens: int) -> bool:
    """Whether some arrangement exists. The tests hold this formula equal to an exhaustive search."""
    piglets, small, medium, large = herd
    spare = 36 * pens - 4 * piglets - 6 * small - 9 * medium - 12 * large
    return (
        spare >= 0
        and medium + 2 * large <= 4 * pens
        and (small, spare, large % 2) not in _AWKWARD
        and not (spare == 1 and large == 0 and small in (2, 4))
    )


# Largest pigs first, so that a search through them meets the hardest tiles first.
_ONE_PEN = [herd[::-1] for herd in product(range(9, -1, -1), repeat=4) if fits(herd[::-1], 1)]


def divide(herd: Herd, pens: int) -> list[Herd]:
    """Split a herd that fits into one herd for each pen."""
    parts = []
    for pens_left in reversed(range(pens)):
        for full in _ONE_PEN:
            part = tuple(map(min, full, herd))
            rest = tuple(had - taken for had, taken in zip(herd, part, strict=True))
            if fits(rest, pens_left):
                break
        parts.append(part)
        herd = rest
    return parts


@memo
def layout(herd: Herd) -> tuple[tuple[Tile, ...], ...]:
    """The tiles of a herd that fits one pen, by size. Each of these few herds is laid out once."""
    spare = PEN_SIDE**2 - sum(count * w * h for count, (w, h) in zip(herd, TILES, strict=True))
    laid = _lay(list(herd), 0, spare)
    assert laid is not None
    return tuple(tuple(tile for of, tile in laid if of == size) for size in range(len(TILES)))


def _lay(herd: list[int], covered: int, spare: int) -> list[tuple[int, Tile]] | None:
    """Put a tile's corner on the first free square, or leave it bare. `covered` has a bit a square."""
    if not any(herd):
        return []
    free = ~covered & (covered + 1)
    y, x = divmod(free.bit_length() - 1, PEN_SIDE)
    for size in reversed(range(len(TILES))):
        for width, height in dict.fromkeys((TILES[size], TILES[size][::-1])):
            if not herd[size] or x + width > PEN_SIDE or y + height > PEN_SIDE:
                continue
            squares = sum(free * (2**width - 1) << PEN_SIDE * row for row in range(height))
            if not squares & covered:
                rest = _lay([n - (of == size) for of, n in enumerate(herd)], covered | squares, spare)
                if rest is not None:
                    return [(size, Tile(x, y, width, height)), *rest]
    return _lay(herd, covered | free, spare - 1) if spare else None
