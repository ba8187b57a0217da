"""The cards, and what a pig can be."""

from piggery_engine.declare import Term


class Card(Term):
    """A card. Hands are always in this order."""

    MUD = "MUD", "Makes one of your pigs dirty."
    RAIN = "RAIN", "Cleans every pig outside a barn."
    BARN = "BARN", "Keeps rain off one of your pigs."
    LIGHTNING = "LIGHTNING", "Burns another player's barn, and its lock."
    ROD = "ROD", "Keeps lightning off one of your barns."
    FARMER = "FARMER", "Cleans another player's pig."
    LOCK = "LOCK", "Keeps the farmer out of one of your barns."


# A state spells each card with one letter, so that hands and piles are short strings that sort in order.
MUD, RAIN, BARN, LIGHTNING, ROD, FARMER, LOCK = LETTERS = tuple("abcdefg")
CARD = dict(zip(LETTERS, Card, strict=True))
LETTER = dict(zip(Card, LETTERS, strict=True))
COPIES = {MUD: 21, RAIN: 4, BARN: 9, LIGHTNING: 4, ROD: 4, FARMER: 8, LOCK: 4}

# A pig is a sum of these; 0 is clean and out in the open.
DIRTY, IN_BARN, HAS_ROD, LOCKED = 1, 2, 4, 8
BUILDINGS = {BARN: IN_BARN, ROD: HAS_ROD, LOCK: LOCKED}

PIGS_EACH = {2: 5, 3: 4, 4: 3}
TURN_LIMIT = 2000


def buildings(pigs: tuple[int, ...]) -> str:
    """The cards that lie on the table with these pigs."""
    return "".join(card for pig in pigs for card, flag in BUILDINGS.items() if pig & flag)


def dirty_count(pigs: tuple[int, ...]) -> int:
    return sum(pig & DIRTY for pig in pigs)
