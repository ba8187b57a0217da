"""What a seat may know, and guessing the rest."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from piggery_engine.chance import Chance
from piggery_engine.drecksau.pieces import (
    CARD,
    COPIES,
    DIRTY,
    HAS_ROD,
    IN_BARN,
    LETTER,
    LOCKED,
    Card,
    buildings,
)
from piggery_engine.drecksau.state import State


@dataclass(frozen=True, slots=True)
class Pig:
    """A pig, and the cards that lie with it."""

    dirty: Annotated[bool, "Whether it is dirty."]
    barn: Annotated[bool, "Whether a barn keeps rain off it."]
    rod: Annotated[bool, "Whether a rod keeps lightning off its barn."]
    lock: Annotated[bool, "Whether a lock keeps the farmer out of its barn."]


@dataclass(frozen=True, slots=True)
class Yard:
    """What everybody can see of one seat."""

    seat: Annotated[int, "The seat."]
    hand_size: Annotated[int, "How many cards it holds."]
    pigs: Annotated[tuple[Pig, ...], "Its pigs, numbered from 0; none once it has resigned."]


@dataclass(slots=True)
class View:
    """A game of Drecksau, as the viewer may know it."""

    turns: Annotated[int, "How many commands have been played."]
    draw_pile_size: Annotated[int, "Cards left to draw before the next reshuffle."]
    discard_pile: Annotated[tuple[Card, ...], "The discard pile, oldest card first."]
    hand: Annotated[tuple[Card, ...] | None, "The viewer's cards; null for a spectator."]
    yards: Annotated[tuple[Yard, ...], "Every seat's pigs, by seat."]


_PIGS = [Pig(*(bool(pig & flag) for flag in (DIRTY, IN_BARN, HAS_ROD, LOCKED))) for pig in range(16)]


def view(state: State, seat: int | None) -> View:
    hand = None if seat is None else _cards(state.hands[seat])
    yards = _yards(state.yards, tuple(map(len, state.hands)))
    return View(state.turns, len(state.pile), _cards(state.discards), hand, yards)


def flags(yard: Yard) -> tuple[int, ...]:
    """A yard's pigs as a state holds them."""
    return tuple(p.dirty * DIRTY + p.barn * IN_BARN + p.rod * HAS_ROD + p.lock * LOCKED for p in yard.pigs)


def letters(cards: tuple[Card, ...] | None) -> str:
    return "".join(LETTER[card] for card in cards or ())


def unseen(view: View) -> str:
    """The cards in the draw pile and in other hands, sorted."""
    table = "".join(buildings(flags(yard)) for yard in view.yards)
    seen = Counter(table + letters(view.hand) + letters(view.discard_pile))
    return "".join(card * (copies - seen[card]) for card, copies in COPIES.items())


def resample(view: View, seat: int, chance: Chance) -> State:
    """A view doesn't say whose turn it is, so it is the viewer's."""
    pile = "".join(chance.shuffled(unseen(view)))
    hands = []
    for yard in view.yards:
        if yard.seat == seat:
            hands.append(letters(view.hand))
        else:
            hands.append("".join(sorted(pile[: yard.hand_size])))
            pile = pile[yard.hand_size :]
    yards = tuple(map(flags, view.yards))
    key = chance.stream(f"reshuffles {chance.below(2**32)}").key
    return State(yards, tuple(hands), pile, letters(view.discard_pile), seat, view.turns, view.turns + 1, key)


# The viewers of one state get the very same tuples, so that those are written out only once.
@lru_cache(maxsize=8)
def _cards(cards: str) -> tuple[Card, ...]:
    return tuple(map(CARD.__getitem__, cards))


@lru_cache(maxsize=4)
def _yards(yards: tuple[tuple[int, ...], ...], hand_sizes: tuple[int, ...]) -> tuple[Yard, ...]:
    return tuple(map(_yard, range(len(yards)), hand_sizes, yards))


@lru_cache(maxsize=8192)
def _yard(seat: int, hand_size: int, pigs: tuple[int, ...]) -> Yard:
    return Yard(seat, hand_size, tuple(_PIGS[pig] for pig in pigs))
