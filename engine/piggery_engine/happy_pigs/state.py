"""The whole truth of a game. It is stored by position, so fields are only ever added at the end."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, TypeVar

from piggery_engine.declare import Term
from piggery_engine.happy_pigs.cards import CARDS, Market, SeasonEvent, market_for
from piggery_engine.happy_pigs.pieces import VACCINE
from piggery_engine.happy_pigs.pigs import Pigs
from piggery_engine.memo import memo

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Options:
    """The advanced rule, and other readings of the rules."""

    open_choice: Annotated[bool, "Actions are picked openly, in turn order."] = False
    feed_once_per_round: Annotated[bool, "Each pig may be fed at most once a round."] = False
    starting_pen_counts: Annotated[bool, "The starting pen counts as the first: the next costs 10."] = False
    label_raises_sale_price: Annotated[bool, "The health label also adds 3 to sale prices."] = False
    festival_prices_final_sale: Annotated[bool, "A festival in round 16 prices the final sale too."] = False


class Phase(Term):
    """What the farmers are doing."""

    OPENING = "OPENING", "Each in turn buys up to four pigs or tools."
    CHOOSE = "CHOOSE", "Each picks an action for the round."
    ACT = "ACT", "Each in turn takes their share of the action they picked."
    OVER = "OVER", "The game has ended."


PHASES = tuple(Phase)
OPENING, CHOOSE, ACT, OVER = range(len(PHASES))


class Farmer(NamedTuple):
    money: int
    pens: int  # none exactly when the farmer has resigned
    tools: tuple[int, ...]  # vaccines, supplements, charms
    pigs: Pigs
    choice: int | None
    actions_left: int

    def has(self, tool: int) -> int:
        return self.tools[tool - VACCINE]


class State(NamedTuple):
    farmers: tuple[Farmer, ...]
    shop: tuple[int, ...]  # the stock, by item
    next_pig: int
    phase: int
    mover: int | None  # None during secret picks, and once the game is over
    turn: int
    round: int
    start_seat: int
    deck: tuple[int, ...]  # the card of every round, past and future
    options: Options


def put(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[place] = item
    return tuple(changed)


def plus(counts: tuple[int, ...], place: int, more: int) -> tuple[int, ...]:
    changed = list(counts)
    changed[place] += more
    return tuple(changed)


def with_farmer(state: State, seat: int, farmer: Farmer, shop: tuple[int, ...], new_pigs: int = 0) -> State:
    # By position, as `_replace` would take a tenth of a move's time.
    return State._make((put(state.farmers, seat, farmer), shop, state.next_pig + new_pigs, *state[3:]))


@memo
def clockwise(first: int, seats: int) -> tuple[int, ...]:
    return tuple((first + step) % seats for step in range(seats))


def turn_order(state: State) -> list[int]:
    """The seats that still play, from the start seat on."""
    farmers = state.farmers
    return [seat for seat in clockwise(state.start_seat, len(farmers)) if farmers[seat].pens]


def to_move(state: State) -> tuple[int, ...]:
    if state.mover is not None:
        return (state.mover,)
    if state.phase == OVER:
        return ()
    return tuple([seat for seat, farmer in enumerate(state.farmers) if farmer.choice is None and farmer.pens])


_NO_EVENT = SeasonEvent.NO_EVENT


def market(state: State) -> Market:
    event = CARDS[state.deck[state.round - 1]].event if state.phase in (CHOOSE, ACT) else _NO_EVENT
    return market_for(event, state.options.starting_pen_counts, state.options.label_raises_sale_price)
