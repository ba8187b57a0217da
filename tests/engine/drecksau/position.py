"""Small positions in a few words.

A pig is spelt with d (dirty), b (barn), r (rod) and l (lock), or "." when it is clean and in the open.
Pigs that a yard doesn't mention are ".", and are left off the end when a yard is read back.
"""

import pytest

from piggery_engine import Refusal, Voice
from piggery_engine.codes import code_of, parse
from piggery_engine.deal import deal
from piggery_engine.drecksau import GAME
from piggery_engine.drecksau.pieces import Card
from piggery_engine.drecksau.setup import Options, Setup, SetupPig, SetupYard

NAMES = ["Ada", "Bo", "Cy", "Di"]
EN, ZH = Voice("en", NAMES), Voice("zh", NAMES)


def cards(text):
    return tuple(Card[word] for word in text.split())


def yard(text, pigs):
    words = text.split()
    words += ["."] * (pigs - len(words))
    return SetupYard(tuple(SetupPig(*(flag in word for flag in "dbrl")) for word in words))


def position(hand, *yards, others=None, pile="", discards="", seed="position", first_seat=0):
    """Seat 0 holds `hand`, and the others hold `others` or else mud. Two seats, unless more have yards."""
    yards += ("",) * (2 - len(yards))
    size = len(hand.split())
    hands = (cards(hand), *map(cards, others or ["MUD " * size] * (len(yards) - 1)))
    setup = Setup(hands, cards(pile), cards(discards), tuple(yard(text, 7 - len(yards)) for text in yards))
    return deal(GAME, len(yards), seed, Options(size), setup, first_seat)[0]


def step(state, code, seat=None):
    return GAME.apply(state, GAME.to_move(state)[0] if seat is None else seat, parse(GAME, code))


def play(state, *codes):
    for code in codes:
        state, _ = step(state, code)
    return state


def refusal(state, code, seat=0):
    with pytest.raises(Refusal) as caught:
        step(state, code, seat)
    assert code not in legal(state, seat)
    return caught.value.code, caught.value.detail(EN)


def legal(state, seat=0):
    return [code_of(command) for command in GAME.legal_commands(state, seat)]


def yards(state):
    def spell(pig):
        flags = zip("dbrl", (pig.dirty, pig.barn, pig.rod, pig.lock), strict=True)
        return "".join(letter for letter, on in flags if on) or "."

    return [" ".join(map(spell, yard.pigs)).rstrip(". ") for yard in GAME.view(state, None).yards]


def hand(state, seat=0):
    return " ".join(GAME.view(state, seat).hand)


def discards(state):
    return " ".join(GAME.view(state, None).discard_pile)


def standings(state):
    return [(s.seat, s.rank, s.score, s.tie_break) for s in GAME.result(state).standings]
