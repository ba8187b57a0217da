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
from piggery_engine.happy_pigs.pieces import ACTIONS, BASE_PRICES, ITEMS, PEN_PRICE_STEP
from piggery_engine.happy_pigs.pigs import FED, MATED, NUMBER_SHIFT, SIZE, VACCINATED, herd_of
from piggery_engine.happy_pigs.shop import hand_over, restocked
from piggery_engine.happy_pigs.state import (
    ACT,
    CHOOSE,
    OPENING,
    OVER,
    Farmer,
    State,
    clockwise,
    to_move,
    turn_order,
    with_farmer,
)
from piggery_engine.result import Reason, Result, rank


def move_on(state: State, events: list[Event]) -> Step[State]:
    """Go on to whatever comes next, now that a seat has finished its turn or its pick."""
    if state.mover is None:
        return (state, events) if to_move(state) else _share(state, events)
    order = clockwise(state.start_seat, len(state.farmers))
    for seat in order[order.index(state.mover) + 1 :]:
        if state.farmers[seat].pens:
            return _next_turn(state, state.farmers, state.phase, seat), events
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
    farmers = [
        Farmer(money, pens, tools, tuple([pig & ~(FED | MATED) for pig in pigs]), None, 0)
        for money, pens, tools, pigs, _, _ in state.farmers
    ]
    events.append(RoundStarted(None, number, CARDS[state.deck[number - 1]], start_seat))
    state = state._replace(round=number, start_seat=start_seat)
    return _next_turn(state, farmers, CHOOSE, start_seat if state.options.open_choice else None), events


def shares(counts: Sequence[int], picks: Sequence[int]) -> list[int]:
    """What each pick, given in turn order, gets of a card's counts."""
    got = []
    for place, action in enumerate(picks):
        each, remainder = divmod(counts[action], picks.count(action))
        got.append(each + (picks[:place].count(action) < remainder))
    return got


def resign(state: State, seat: int) -> Step[State]:
    farmer = state.farmers[seat]
    owned = (*herd_of(farmer.pigs), *farmer.tools, farmer.pens)
    shop = tuple(stock + count for stock, count in zip(state.shop, owned, strict=True))
    state = with_farmer(state, seat, Farmer(0, 0, (0, 0, 0), (), None, 0), shop)
    if len(turn_order(state)) == 1:
        return _finish(state, [])
    return move_on(state, []) if state.mover in (seat, None) else (state, [])


def result(state: State) -> Result | None:
    if state.phase != OVER:
        return None
    scores = [
        (farmer.money + _final_sale(state, farmer), _tie_break(farmer)) if farmer.pens else None
        for farmer in state.farmers
    ]
    return rank(Reason.LAST_PLAYER if len(turn_order(state)) == 1 else Reason.COMPLETED, scores)


def final_prices(state: State) -> tuple[int, ...]:
    if state.round == ROUNDS and state.options.festival_prices_final_sale:
        return FESTIVAL_PRICES.get(CARDS[state.deck[-1]].event, BASE_PRICES)
    return BASE_PRICES


def _next_turn(state: State, farmers: Sequence[Farmer], phase: int, mover: int | None) -> State:
    return State._make((tuple(farmers), state.shop, state.next_pig, phase, mover, state.turn + 1, *state[6:]))


def _share(state: State, events: list[Event]) -> Step[State]:
    order = turn_order(state)
    farmers = list(state.farmers)
    picks = [pick for seat in order if (pick := farmers[seat].choice) is not None]
    shared = []
    counts = shares(COUNTS[state.deck[state.round - 1]], picks)
    for seat, pick, count in zip(order, picks, counts, strict=True):
        farmers[seat] = Farmer._make((*farmers[seat][:-1], count))
        shared.append(Share(seat, ACTIONS[pick], count))
    events.append(ActionsShared(None, tuple(shared)))
    return _next_turn(state, farmers, ACT, order[0]), events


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
            state = with_farmer(state, seat, farmer._replace(money=farmer.money + amount), state.shop)
            events.append(GiftReceived(seat, event, amount, None, 0, ()))
        else:
            state, count, numbers = hand_over(state, seat, item, amount)
            if count:
                events.append(GiftReceived(seat, event, 0, ITEMS[item], count, numbers))
    return state


def _spread_flu(state: State, events: list[Event]) -> State:
    for seat in turn_order(state):
        farmer = state.farmers[seat]
        if dead := tuple(pig for pig in farmer.pigs if not pig & VACCINATED):
            alive = tuple(pig for pig in farmer.pigs if pig & VACCINATED)
            state = with_farmer(state, seat, farmer._replace(pigs=alive), restocked(state.shop, dead))
            events.append(FluStruck(seat, tuple(pig >> NUMBER_SHIFT for pig in dead)))
    return state


def _finish(state: State, events: list[Event]) -> Step[State]:
    for seat in turn_order(state):
        if coins := _final_sale(state, state.farmers[seat]):
            events.append(HerdSold(seat, coins))
    farmers = tuple(farmer._replace(choice=None, actions_left=0) for farmer in state.farmers)
    return state._replace(farmers=farmers, phase=OVER, mover=None), events


def _final_sale(state: State, farmer: Farmer) -> int:
    prices = final_prices(state)
    return sum(prices[pig & SIZE] for pig in farmer.pigs)


def _tie_break(farmer: Farmer) -> int:
    return sum(farmer.tools) + PEN_PRICE_STEP * sum(range(farmer.pens + 1))
