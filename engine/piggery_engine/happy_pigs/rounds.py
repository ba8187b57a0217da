"""The course of a game: from turn to turn, from round to round, and to the end."""

from collections.abc import Sequence

from piggery_engine.declare import Event
from piggery_engine.game import Step
from piggery_engine.happy_pigs.cards import CARDS, COUNTS, FESTIVAL_PRICES, ROUNDS, SEASON_ROUNDS
from piggery_engine.happy_pigs.events import (
    ActionsShared,
    FluStruck,
    GiftReceived,
    HerdSold,
    RoundStarted,
    Share,
)
from piggery_engine.happy_pigs.gifts import GIFTS, earned
from piggery_engine.happy_pigs.pieces import ACTIONS, BASE_PRICES, ITEMS, PEN_PRICE_STEP, ActionIndex
from piggery_engine.happy_pigs.pigs import for_a_new_round, herd_of, is_vaccinated, number_of, size_of
from piggery_engine.happy_pigs.shop import hand_over, restocked
from piggery_engine.happy_pigs.state import (
    ACT,
    CHOOSE,
    OPENING,
    OVER,
    Farmer,
    State,
    clockwise,
    next_turn,
    to_move,
    turn_order,
    with_farmer,
)
from piggery_engine.result import Reason, Result, rank

_RESIGNED = Farmer(money=0, pens=0, tools=(0, 0, 0), pigs=(), choice=None, actions_left=0)


def move_on(state: State, events: list[Event]) -> Step[State]:
    """Go on to whatever comes next, now that a seat has finished its turn or its pick."""
    if state.mover is None:
        return (state, events) if to_move(state) else _share(state, events)
    order = clockwise(state.start_seat, len(state.farmers))
    for seat in order[order.index(state.mover) + 1 :]:
        if state.farmers[seat].pens:
            return next_turn(state, state.farmers, state.phase, seat), events
    if state.phase == CHOOSE:
        return _share(state, events)
    if state.phase == OPENING:
        return start_round(state, 1, state.start_seat, events)
    state = _give_gifts(state, events)
    if state.round % SEASON_ROUNDS == 0:
        state = _spread_flu(state, events)
    if state.round == ROUNDS:
        return _finish(state, events)
    return start_round(state, state.round + 1, state.start_seat + 1, events)


def start_round(state: State, number: int, start_seat: int, events: list[Event]) -> Step[State]:
    seats = len(state.farmers)
    start_seat = next(seat for seat in clockwise(start_seat, seats) if state.farmers[seat].pens)
    farmers = tuple(
        [Farmer(f.money, f.pens, f.tools, for_a_new_round(f.pigs), None, 0) for f in state.farmers]
    )
    events.append(RoundStarted(None, number, CARDS[state.deck[number - 1]], start_seat))
    state = state._replace(round=number, start_seat=start_seat)
    return next_turn(state, farmers, CHOOSE, start_seat if state.options.open_choice else None), events


def shares(counts: Sequence[int], picks: Sequence[ActionIndex]) -> list[int]:
    """Each farmer's share of a card's actions. The picks are in turn order, and the first get any extra."""
    got = []
    for place, action in enumerate(picks):
        each, remainder = divmod(counts[action], picks.count(action))
        got.append(each + (picks[:place].count(action) < remainder))
    return got


def resign(state: State, seat: int) -> Step[State]:
    farmer = state.farmers[seat]
    owned = (*herd_of(farmer.pigs), *farmer.tools, farmer.pens)
    shop = tuple(stock + count for stock, count in zip(state.shop, owned, strict=True))
    state = with_farmer(state, seat, _RESIGNED, shop)
    if len(turn_order(state)) == 1:
        return _finish(state, [])
    return move_on(state, []) if state.mover in (seat, None) else (state, [])


def result(state: State) -> Result | None:
    if state.phase != OVER:
        return None
    scores = [score(state, farmer) if farmer.pens else None for farmer in state.farmers]
    return rank(Reason.LAST_PLAYER if len(turn_order(state)) == 1 else Reason.COMPLETED, scores)


def score(state: State, farmer: Farmer) -> tuple[int, int]:
    """The farmer's coins after selling every pig, and their tie-break."""
    return farmer.money + _final_sale(state, farmer), _tie_break(farmer)


def final_prices(state: State) -> tuple[int, ...]:
    if state.round == ROUNDS and state.options.festival_prices_final_sale:
        return FESTIVAL_PRICES.get(CARDS[state.deck[-1]].event, BASE_PRICES)
    return BASE_PRICES


def _share(state: State, events: list[Event]) -> Step[State]:
    order = turn_order(state)
    farmers = list(state.farmers)
    picks = [pick for seat in order if (pick := farmers[seat].choice) is not None]
    shared = []
    counts = shares(COUNTS[state.deck[state.round - 1]], picks)
    for seat, pick, count in zip(order, picks, counts, strict=True):
        farmers[seat] = farmers[seat].changed(actions_left=count)
        shared.append(Share(seat, ACTIONS[pick], count))
    events.append(ActionsShared(None, tuple(shared)))
    return next_turn(state, tuple(farmers), ACT, order[0]), events


def _give_gifts(state: State, events: list[Event]) -> State:
    event = CARDS[state.deck[state.round - 1]].event
    if event not in GIFTS:
        return state
    item = GIFTS[event]
    amounts = earned(event, [herd_of(farmer.pigs) for farmer in state.farmers])
    for seat in turn_order(state):
        if not (amount := amounts[seat]):
            continue
        if item is None:
            farmer = state.farmers[seat]
            state = with_farmer(state, seat, farmer.changed(money=farmer.money + amount), state.shop)
            events.append(GiftReceived(seat, event, amount, None, 0, ()))
        else:
            delivery = hand_over(state, seat, item, amount)
            state = delivery.state
            if delivery.given:
                events.append(GiftReceived(seat, event, 0, ITEMS[item], delivery.given, delivery.pig_numbers))
    return state


def _spread_flu(state: State, events: list[Event]) -> State:
    for seat in turn_order(state):
        farmer = state.farmers[seat]
        if dead := tuple(pig for pig in farmer.pigs if not is_vaccinated(pig)):
            alive = tuple(pig for pig in farmer.pigs if is_vaccinated(pig))
            state = with_farmer(state, seat, farmer.changed(pigs=alive), restocked(state.shop, dead))
            events.append(FluStruck(seat, tuple(map(number_of, dead))))
    return state


def _finish(state: State, events: list[Event]) -> Step[State]:
    for seat in turn_order(state):
        if coins := _final_sale(state, state.farmers[seat]):
            events.append(HerdSold(seat, coins))
    farmers = tuple(farmer._replace(choice=None, actions_left=0) for farmer in state.farmers)
    return state._replace(farmers=farmers, phase=OVER, mover=None), events


def _final_sale(state: State, farmer: Farmer) -> int:
    prices = final_prices(state)
    return sum(prices[size_of(pig)] for pig in farmer.pigs)


def _tie_break(farmer: Farmer) -> int:
    """The worth of the farmer's tools and pens: 1 for each tool, and 5, 10, 15 and so on for the pens."""
    return sum(farmer.tools) + PEN_PRICE_STEP * sum(range(farmer.pens + 1))
