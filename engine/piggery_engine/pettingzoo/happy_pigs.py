"""Happy Pigs as numbered actions and an observation.

Pigs' numbers grow without end, so both name a pig by its place in the agent's herd, oldest first.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from piggery_engine.declare import Command
from piggery_engine.happy_pigs.cards import CARDS, COPIES, ROUNDS
from piggery_engine.happy_pigs.commands import Feed, Mate, Sell, Vaccinate
from piggery_engine.happy_pigs.legality import CHOICES, END_TURN, PURCHASES
from piggery_engine.happy_pigs.pieces import ACTIONS, IN_THE_BOX, PEN, SIZES, VACCINE
from piggery_engine.happy_pigs.state import PHASES
from piggery_engine.happy_pigs.view import Farm, View

# No herd can be larger, since these are all the pigs in the box.
_PLACES = sum(IN_THE_BOX[: len(SIZES)])
_ACTIONS_ON_A_PIG = 6
_FEATURES_OF_A_PIG = len(SIZES) + 3
# Coins, prices and actions are observed as fractions of these.
_MUCH_MONEY, _HIGH_PRICE, _MOST_ACTIONS = 1000, 100, 10


def actions(view: View, seat: int) -> list[Command | None]:
    herd = [pig.number for pig in view.farms[seat].pigs]
    found: list[Command | None] = [*CHOICES, *PURCHASES, END_TURN]
    for pig in herd:
        found += (Feed(pig), Feed(pig, True), Mate(pig), Mate(pig, True), Sell(pig), Vaccinate(pig))
    return found + [None] * _ACTIONS_ON_A_PIG * (_PLACES - len(herd))


def features(view: View, seat: int) -> Iterator[float]:
    yield from (view.phase is phase for phase in PHASES)
    yield from (view.round == number for number in range(1, ROUNDS + 1))
    yield from (view.card == card for card in CARDS)
    yield from (view.past_cards.count(card.id) / copies for card, copies in zip(CARDS, COPIES, strict=True))
    for shelf, most in zip(view.shop, IN_THE_BOX, strict=True):
        yield shelf.stock / most
        yield from ((price or 0) / _HIGH_PRICE for price in (shelf.buy_price, shelf.sell_price))
    for farm in view.farms[seat:] + view.farms[:seat]:
        yield farm.seat == view.start_seat
        yield from _farm(farm)
    herd = view.farms[seat].pigs
    for pig in herd:
        yield from (*(pig.size is size for size in SIZES), pig.vaccinated, pig.fed, pig.mated)
    yield from [0] * _FEATURES_OF_A_PIG * (_PLACES - len(herd))


def _farm(farm: Farm) -> Iterator[float]:
    """Whether a secret pick has been made yet is left out, so the order of the picks changes nothing."""
    yield from (farm.money / _MUCH_MONEY, farm.pens / IN_THE_BOX[PEN], farm.next_pen_price / _HIGH_PRICE)
    yield from (tools / IN_THE_BOX[VACCINE] for tools in (farm.vaccines, farm.supplements, farm.charms))
    yield from (farm.choice is action for action in ACTIONS)
    yield farm.actions_left / _MOST_ACTIONS
    herd = Counter((pig.size, pig.vaccinated) for pig in farm.pigs)
    yield from (herd[kind] / IN_THE_BOX[0] for kind in product(SIZES, (False, True)))
