"""Where a card may be played: the one source of both the legal commands and the refusals."""

from functools import lru_cache

from piggery_engine.declare import Command
from piggery_engine.drecksau import refusals
from piggery_engine.drecksau.commands import Barn, Discard, Exchange, Farmer, Lightning, Lock, Mud, Rain, Rod
from piggery_engine.drecksau.pieces import (
    BARN,
    CARD,
    DIRTY,
    FARMER,
    HAS_ROD,
    IN_BARN,
    LIGHTNING,
    LOCK,
    LOCKED,
    MUD,
    RAIN,
    ROD,
)
from piggery_engine.drecksau.state import State
from piggery_engine.text import Text

_CARE = {MUD: Mud, BARN: Barn, ROD: Rod, LOCK: Lock}
_ATTACKS = {LIGHTNING: Lightning, FARMER: Farmer}
CARD_OF: dict[type[Command], str] = {Rain: RAIN} | {verb: card for card, verb in (_CARE | _ATTACKS).items()}

# What each card asks of a pig: a flag, whether the pig must have it, and what to say otherwise.
_NEEDS = {
    MUD: [(DIRTY, False, refusals.ALREADY_DIRTY)],
    BARN: [(IN_BARN, False, refusals.ALREADY_IN_BARN)],
    LIGHTNING: [(IN_BARN, True, refusals.NO_BARN), (HAS_ROD, False, refusals.ROD_PROTECTS)],
    ROD: [(IN_BARN, True, refusals.NO_BARN), (HAS_ROD, False, refusals.ALREADY_HAS_ROD)],
    FARMER: [(DIRTY, True, refusals.ALREADY_CLEAN), (LOCKED, False, refusals.LOCK_PROTECTS)],
    LOCK: [
        (IN_BARN, True, refusals.NO_BARN),
        (DIRTY, True, refusals.LOCK_NEEDS_DIRT),
        (LOCKED, False, refusals.ALREADY_LOCKED),
    ],
}

_RAIN, _EXCHANGE = Rain(), Exchange()
_DISCARD = {letter: Discard(card) for letter, card in CARD.items()}


def objection(card: str, pig: int, own: bool) -> Text | None:
    """Why the card can't be played on such a pig, if it can't."""
    if own and card in _ATTACKS:
        return refusals.OWN_PIG
    return next((why for flag, wanted, why in _NEEDS[card] if bool(pig & flag) != wanted), None)


def plays(state: State, seat: int) -> list[Command]:
    """Every way to play a card of the seat's hand for its effect."""
    found: list[Command] = []
    for card in dict.fromkeys(state.hands[seat]):
        if card == RAIN:
            found.append(_RAIN)
        elif card in _CARE:
            found += _plays_on(card, seat, state.yards[seat], True)
        else:
            for owner, pigs in enumerate(state.yards):
                found += _plays_on(card, owner, pigs, owner == seat)
    return found


def legal_commands(state: State, seat: int) -> list[Command]:
    if state.ending or seat != state.mover:
        return []
    found = plays(state, seat)
    discards = [_DISCARD[card] for card in dict.fromkeys(state.hands[seat])]
    return found + discards if found else [*discards, _EXCHANGE]


@lru_cache(maxsize=16384)
def _plays_on(card: str, owner: int, pigs: tuple[int, ...], own: bool) -> tuple[Command, ...]:
    return tuple(_play(card, owner, n) for n, pig in enumerate(pigs) if not objection(card, pig, own))


@lru_cache
def _play(card: str, owner: int, pig: int) -> Command:
    return _CARE[card](pig) if card in _CARE else _ATTACKS[card](owner, pig)
