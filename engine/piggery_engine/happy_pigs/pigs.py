"""A pig is one small int, which keeps states cheap to copy and to store.

From the lowest bit up: size (2 bits), vaccinated, fed, mated, pen (5 bits), then its number.
"""

from collections.abc import Iterable
from functools import lru_cache

from piggery_engine.happy_pigs.packing import Herd, divide, fits

SIZE = 0b11
VACCINATED = 1 << 2
FED = 1 << 3
MATED = 1 << 4
PEN_SHIFT = 5
PEN_BITS = 0b11111 << PEN_SHIFT
NUMBER_SHIFT = 10

Pigs = tuple[int, ...]  # in the order of their numbers


def new_pig(number: int, size: int) -> int:
    return number << NUMBER_SHIFT | size


def pen_of(pig: int) -> int:
    return (pig & PEN_BITS) >> PEN_SHIFT


def find(pigs: Pigs, number: int) -> int:
    """The pig with this number, or 0."""
    for pig in pigs:
        if pig >> NUMBER_SHIFT == number:
            return pig
    return 0


def without(pigs: Pigs, pig: int) -> Pigs:
    place = pigs.index(pig)
    return pigs[:place] + pigs[place + 1 :]


@lru_cache(maxsize=4096)
def herd_of(pigs: Pigs) -> Herd:
    herd = [0, 0, 0, 0]
    for pig in pigs:
        herd[pig & SIZE] += 1
    return tuple(herd)


@lru_cache(maxsize=16384)
def has_room(herd: Herd, pens: int, size: int, outgrown: int | None = None) -> bool:
    """Whether one more pig of this size fits, in place of one of the `outgrown` size if there is one."""
    return fits([count + (of == size) - (of == outgrown) for of, count in enumerate(herd)], pens)


def by_pen(pigs: Iterable[int], pens: int) -> list[list[int]]:
    groups: list[list[int]] = [[] for _ in range(pens)]
    for pig in pigs:
        groups[(pig & PEN_BITS) >> PEN_SHIFT].append(pig)
    return groups


def house(pigs: Pigs, pens: int, pig: int) -> Pigs:
    """Add a pig for which the farm has room: to its own pen, else the first with room, else by repacking."""
    groups = by_pen(pigs, pens)
    for pen in (pen_of(pig), *range(pens)):
        if has_room(herd_of(tuple(groups[pen])), 1, pig & SIZE):
            return tuple(sorted((*pigs, _moved(pig, pen))))
    return _repacked((*pigs, pig), pens)


def _repacked(pigs: Pigs, pens: int) -> Pigs:
    places = [list(part) for part in divide(herd_of(pigs), pens)]
    staying, moving = [], []
    for pig in pigs:
        if places[pen_of(pig)][pig & SIZE]:
            places[pen_of(pig)][pig & SIZE] -= 1
            staying.append(pig)
        else:
            moving.append(pig)
    for pig in moving:
        pen = next(pen for pen in range(pens) if places[pen][pig & SIZE])
        places[pen][pig & SIZE] -= 1
        staying.append(_moved(pig, pen))
    return tuple(sorted(staying))


def _moved(pig: int, pen: int) -> int:
    return pig & ~PEN_BITS | pen << PEN_SHIFT
