"""A farm boiled down to counts, which is all that a plan needs; and what the round's end does to it."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from piggery_engine.happy_pigs.cards import CARDS, PRIZE_COINS, ROUNDS, SEASON_ROUNDS, SeasonEvent
from piggery_engine.happy_pigs.gifts import CONTESTS, GIFTS
from piggery_engine.happy_pigs.packing import Herd
from piggery_engine.happy_pigs.pieces import LARGE, MEDIUM, PEN, PIGLET, SMALL, VACCINE
from piggery_engine.happy_pigs.pigs import SIZE, VACCINATED, has_room, herd_of
from piggery_engine.happy_pigs.rounds import final_prices
from piggery_engine.happy_pigs.state import Farmer, State

# The count of each item; then, from SAFE, the vaccinated pigs of each size; then the money.
Holding: TypeAlias = Sequence[int]
SAFE = PEN + 1
MONEY = SAFE + 4

# What a holding is worth, in coins at the end of the game.
Judge: TypeAlias = Callable[[Holding], float]
# Makes a seat's judge of holdings as they will stand when the present round is over.
Taste: TypeAlias = Callable[[State, int], Judge]


def holding_of(farmer: Farmer) -> tuple[int, ...]:
    safe = herd_of(tuple([pig & SIZE for pig in farmer.pigs if pig & VACCINATED]))
    return (*herd_of(farmer.pigs), *farmer.tools, farmer.pens, *safe, farmer.money)


def rival_herds(state: State, seat: int) -> list[Herd]:
    return [herd_of(farmer.pigs) for other, farmer in enumerate(state.farmers) if other != seat]


def flu_is_due(state: State) -> bool:
    return state.round > 0 and state.round % SEASON_ROUNDS == 0


def outlook(state: State, seat: int, taste: Taste) -> Judge:
    """A judge of holdings at the end of the seat's turn: it plays out the gift and the flu first."""
    judge = _final_score(state) if state.round == ROUNDS else taste(state, seat)
    event = CARDS[state.deck[state.round - 1]].event if state.round else SeasonEvent.NO_EVENT
    flu = flu_is_due(state)
    if event not in GIFTS and not flu:
        return judge
    contested, prize = CONTESTS.get(event, (PIGLET, 0))
    to_match = max(1, *[herd[contested] for herd in rival_herds(state, seat)])
    prize_place = GIFTS.get(event) or MONEY
    trip, litters = event is SeasonEvent.FIELD_TRIP, event is SeasonEvent.MATING_SEASON and not flu

    def after_the_round(holding: Holding) -> float:
        held = list(holding)
        if flu:
            _vaccinate_and_bury(held)
        if prize and holding[contested] >= to_match:
            held[prize_place] += prize
        elif trip and all(holding[:VACCINE]):
            held[MONEY] += PRIZE_COINS
        elif litters:
            for _ in range((held[MEDIUM] + held[LARGE]) // 2):
                held[PIGLET] += has_room(tuple(held[:VACCINE]), held[PEN], PIGLET)
        return judge(held)

    return after_the_round


def _vaccinate_and_bury(held: list[int]) -> None:
    for size in (LARGE, MEDIUM, SMALL, PIGLET):
        if exposed := held[size] - held[SAFE + size]:
            saved = min(exposed, held[VACCINE])
            held[VACCINE] -= saved
            held[size] = held[SAFE + size] = held[SAFE + size] + saved


def _final_score(state: State) -> Judge:
    piglet, small, medium, large = final_prices(state)
    return lambda held: held[MONEY] + piglet * held[0] + small * held[1] + medium * held[2] + large * held[3]
