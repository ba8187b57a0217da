"""Pieces passing between the shop and a farm."""

from piggery_engine.happy_pigs.legality import lacking
from piggery_engine.happy_pigs.pieces import LARGE, PEN, VACCINE
from piggery_engine.happy_pigs.pigs import SIZE, Pigs, house, new_pig
from piggery_engine.happy_pigs.state import Farmer, State, plus, with_farmer


def hand_over(state: State, seat: int, item: int, wanted: int) -> tuple[State, int, tuple[int, ...]]:
    """Give as many as the shop and the pens allow. Also returns how many, and the new pigs' numbers."""
    first_pig = state.next_pig
    given = 0
    while given < wanted and not lacking(state.shop, state.farmers[seat], item):
        money, pens, tools, pigs, choice, actions_left = state.farmers[seat]
        if item <= LARGE:
            pigs = house(pigs, pens, new_pig(state.next_pig, item))
        elif item == PEN:
            pens += 1
        else:
            tools = plus(tools, item - VACCINE, 1)
        farmer = Farmer(money, pens, tools, pigs, choice, actions_left)
        state = with_farmer(state, seat, farmer, plus(state.shop, item, -1), item <= LARGE)
        given += 1
    return state, given, tuple(range(first_pig, state.next_pig))


def restocked(shop: tuple[int, ...], pigs: Pigs) -> tuple[int, ...]:
    stock = list(shop)
    for pig in pigs:
        stock[pig & SIZE] += 1
    return tuple(stock)
