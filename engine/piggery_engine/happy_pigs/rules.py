"""What each command does."""

from collections.abc import Callable
from typing import Any

from piggery_engine.declare import Command
from piggery_engine.game import Refusal, Step
from piggery_engine.happy_pigs.commands import Buy, Choose, EndTurn, Feed, Mate, Sell, Vaccinate
from piggery_engine.happy_pigs.events import (
    ActionChosen,
    ItemBought,
    PigBorn,
    PigFed,
    PigSold,
    PigVaccinated,
    TurnEnded,
)
from piggery_engine.happy_pigs.legality import objection, price_of
from piggery_engine.happy_pigs.pieces import (
    ACTIONS,
    CHARM,
    ITEM_PLACES,
    PIGLET,
    SIZES,
    SMALL,
    SUPPLEMENT,
    VACCINE,
)
from piggery_engine.happy_pigs.pigs import FED, MATED, SIZE, VACCINATED, find, house, new_pig, without
from piggery_engine.happy_pigs.refusals import refusal
from piggery_engine.happy_pigs.rounds import move_on
from piggery_engine.happy_pigs.shop import hand_over
from piggery_engine.happy_pigs.state import ACT, Farmer, State, market, plus, put, to_move, with_farmer


def apply(state: State, seat: int, command: Command) -> Step[State]:
    if seat not in to_move(state):
        raise Refusal.not_your_turn()
    farmer = state.farmers[seat]
    if code := objection(state, farmer, command):
        raise refusal(code, state, farmer, command)
    return _EFFECTS[type(command)](state, seat, command)


def _choose(state: State, seat: int, command: Choose) -> Step[State]:
    money, pens, tools, pigs, _, actions = state.farmers[seat]
    farmer = Farmer(money, pens, tools, pigs, ACTIONS.index(command.action), actions)
    chosen = ActionChosen(seat, command.action, not state.options.open_choice)
    return move_on(with_farmer(state, seat, farmer, state.shop), [chosen])


def _buy(state: State, seat: int, command: Buy) -> Step[State]:
    item = ITEM_PLACES[command.item]
    price = price_of(state, state.farmers[seat], item)
    state, count, numbers = hand_over(state, seat, item, market(state).lot)
    money, pens, tools, pigs, choice, actions = state.farmers[seat]
    farmer = Farmer(money - price, pens, tools, pigs, choice, actions - 1)
    bought = ItemBought(seat, command.item, count, price, numbers)
    return with_farmer(state, seat, farmer, state.shop), [bought]


def _feed(state: State, seat: int, command: Feed) -> Step[State]:
    money, pens, tools, pigs, choice, actions = state.farmers[seat]
    pig = find(pigs, command.pig)
    grown = (pig + 1 + command.supplement) | FED
    shop = plus(plus(state.shop, pig & SIZE, 1), grown & SIZE, -1)
    if command.supplement:
        tools, shop = _spend(tools, shop, SUPPLEMENT)
    farmer = Farmer(money, pens, tools, house(without(pigs, pig), pens, grown), choice, actions - 1)
    fed = PigFed(seat, command.pig, SIZES[grown & SIZE], command.supplement)
    return with_farmer(state, seat, farmer, shop), [fed]


def _mate(state: State, seat: int, command: Mate) -> Step[State]:
    money, pens, tools, pigs, choice, actions = state.farmers[seat]
    parent = find(pigs, command.pig)
    size = SMALL if command.charm else PIGLET
    shop = plus(state.shop, size, -1)
    if command.charm:
        tools, shop = _spend(tools, shop, CHARM)
    pigs = house(put(pigs, pigs.index(parent), parent | MATED), pens, new_pig(state.next_pig, size))
    born = PigBorn(seat, state.next_pig, SIZES[size], command.pig, command.charm)
    return with_farmer(state, seat, Farmer(money, pens, tools, pigs, choice, actions - 1), shop, 1), [born]


def _sell(state: State, seat: int, command: Sell) -> Step[State]:
    money, pens, tools, pigs, choice, actions = state.farmers[seat]
    pig = find(pigs, command.pig)
    price = market(state).sell[pig & SIZE]
    farmer = Farmer(money + price, pens, tools, without(pigs, pig), choice, actions - 1)
    shop = plus(state.shop, pig & SIZE, 1)
    return with_farmer(state, seat, farmer, shop), [PigSold(seat, command.pig, price)]


def _vaccinate(state: State, seat: int, command: Vaccinate) -> Step[State]:
    money, pens, tools, pigs, choice, actions = state.farmers[seat]
    pig = find(pigs, command.pig)
    tools, shop = _spend(tools, state.shop, VACCINE)
    farmer = Farmer(money, pens, tools, put(pigs, pigs.index(pig), pig | VACCINATED), choice, actions)
    return with_farmer(state, seat, farmer, shop), [PigVaccinated(seat, command.pig)]


def _end_turn(state: State, seat: int, command: EndTurn) -> Step[State]:
    money, pens, tools, pigs, choice, actions = state.farmers[seat]
    coins = actions if state.phase == ACT else 0
    farmer = Farmer(money + coins, pens, tools, pigs, choice, 0)
    return move_on(with_farmer(state, seat, farmer, state.shop), [TurnEnded(seat, coins)])


def _spend(
    tools: tuple[int, ...], shop: tuple[int, ...], tool: int
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return plus(tools, tool - VACCINE, -1), plus(shop, tool, 1)


_EFFECTS: dict[type[Command], Callable[[State, int, Any], Step[State]]] = {
    Choose: _choose,
    Buy: _buy,
    Feed: _feed,
    Mate: _mate,
    Sell: _sell,
    Vaccinate: _vaccinate,
    EndTurn: _end_turn,
}
