"""Small positions for the rule tests.

A herd is written as letters: `P S M L` by size, with a `+` after a vaccinated pig. Pigs are numbered from 1
in the order written, seat after seat.
"""

import pytest

from piggery_engine import Refusal, Voice
from piggery_engine.codes import code_of, parse
from piggery_engine.deal import deal
from piggery_engine.happy_pigs import GAME
from piggery_engine.happy_pigs.cards import CARDS, PILES, CardId
from piggery_engine.happy_pigs.pieces import Size
from piggery_engine.happy_pigs.setup import FarmSetup, PigSetup, Setup
from piggery_engine.happy_pigs.state import Options

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
ENGLISH, CHINESE = Voice("en", NAMES), Voice("zh", NAMES)
LETTERS = {size[0]: size for size in Size}
DECK = tuple(CARDS[card].id for pile in PILES for card in pile[:4])


def farm(herd="", **rest):
    return FarmSetup(pigs=tuple(PigSetup(LETTERS[pig[0]], "+" in pig) for pig in herd.split()), **rest)


class Table:
    """A game in progress, played with command codes."""

    def __init__(self, setup=None, seats=3, first=0, seed="test", **options):
        self.options = Options(**options)
        self.state, self.events = deal(GAME, seats, seed, self.options, setup, first)

    def play(self, seat, *codes):
        """Play the commands, and return the last one's events."""
        for code in codes:
            assert code in self.legal(seat)
            self.state, self.events = GAME.apply(self.state, seat, parse(GAME, code))
        return list(self.events)

    def refusal(self, seat, code):
        assert code not in self.legal(seat)
        with pytest.raises(Refusal) as raised:
            GAME.apply(self.state, seat, parse(GAME, code))
        return raised.value

    def refused(self, seat, code):
        return self.refusal(seat, code).code

    def resign(self, seat):
        self.state, self.events = GAME.resign(self.state, seat)
        return list(self.events)

    def pick(self, *actions):
        """Have those to move pick these actions, in the order of their seats."""
        for seat, action in zip(self.to_move, actions, strict=True):
            self.play(seat, f"CHOOSE {action}")
        return self

    def finish_round(self):
        """Let everybody pass, picking SELL if need be. Returns the events after the last turn."""
        while self.view().phase == "CHOOSE":
            self.play(self.to_move[0], "CHOOSE SELL")
        while self.view().phase in ("OPENING", "ACT"):
            self.play(self.to_move[0], "END_TURN")
        return list(self.events[1:])

    def legal(self, seat):
        return [code_of(command) for command in GAME.legal_commands(self.state, seat)]

    def view(self, seat=None):
        return GAME.view(self.state, seat)

    def farm(self, seat=0):
        return self.view(seat).farms[seat]

    def herd(self, seat=0):
        return " ".join(pig.size[0] + "+" * pig.vaccinated for pig in self.farm(seat).pigs)

    def stock(self, item):
        return next(shelf.stock for shelf in self.view().shop if shelf.item == item)

    @property
    def to_move(self):
        return GAME.to_move(self.state)

    @property
    def turn(self):
        return GAME.turn(self.state)

    @property
    def result(self):
        return GAME.result(self.state)


def choosing(*farms, card="SPRING_NO_EVENT", round=None, seats=3, **rest):
    """The picks of a round with this card: the first of its season, unless `round` says otherwise."""
    season = next(place for place, pile in enumerate(PILES) if card in [CARDS[c].id for c in pile])
    round = round or 4 * season + 1
    cards = [CARDS[c].id for c in PILES[season]]
    cards.remove(card)
    cards.insert((round - 1) % 4, CardId(card))
    deck = (*DECK[: 4 * season], *cards[:4], *DECK[4 * season + 4 :])
    return Table(Setup(deck, round, (*farms, *[farm()] * (seats - len(farms)))), seats, **rest)


def acting(action, *farms, **rest):
    """Seat 0's turn, as the only one of three to have picked this action."""
    other = "FEED" if action == "SELL" else "SELL"
    return choosing(*farms, **rest).pick(action, other, other)
