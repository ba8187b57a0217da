"""HARD's judge of a farm: a network with one hidden layer, trained by `tools/tune_happy_pigs.py`.

It predicts what a farm will still gain, beyond its coins and its pigs' base prices.
"""

import json
from collections.abc import Sequence
from importlib.resources import files
from operator import mul

from piggery_engine.happy_pigs.bots.holding import MONEY, Holding, Judge, rival_herds
from piggery_engine.happy_pigs.cards import CARDS, PILES, ROUNDS, SEASON_ROUNDS, SeasonEvent
from piggery_engine.happy_pigs.pieces import LARGE, PEN, VACCINE
from piggery_engine.happy_pigs.state import State, turn_order
from piggery_engine.memo import memo

PER_COIN = 1024  # weights are whole numbers
_LANE = 30  # bits; CPython divides fastest by numbers up to this size


class Network:
    """Each input has a row of weights, one for each unit. The first half of the units add, the rest subtract.

    A row is packed into one big int with a lane for each unit, so that one multiplication serves them all.
    """

    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        self._rows = [_packed(row) for row in rows]
        self._signs = _packed([1 << _LANE - 1] * len(rows[0]))
        self._half = _LANE * len(rows[0]) // 2

    def taste(self, state: State, seat: int) -> Judge:
        setting = setting_inputs(state, seat)
        most_large = max(herd[LARGE] for herd in rival_herds(state, seat))
        rows, signs, half = self._rows[len(setting) :], self._signs, self._half
        # A lane's top bit starts set, and so stays set exactly if the unit's sum is not negative.
        start = sum(map(mul, setting, self._rows), signs)
        first_half, lane = (1 << half) - 1, (1 << _LANE) - 1

        def judge(held: Holding) -> float:
            units: int = sum(map(mul, farm_inputs(held, most_large), rows), start)
            firing = units & signs
            units &= firing - (firing >> _LANE - 1)
            # Casting out nines, in base 2**30: the remainder is the sum of the lanes.
            gain = (units & first_half) % lane - (units >> half) % lane
            return held[MONEY] + 3 * held[0] + 6 * held[1] + 10 * held[2] + 15 * held[3] + gain / PER_COIN

        return judge


@memo
def trained() -> Network:
    return Network(json.loads(files(__package__).joinpath("weights.json").read_text()))


def farm_inputs(held: Holding, most_large: int) -> tuple[int, ...]:
    piglets, small, medium, large, vaccines, supplements, charms, pens, p, s, m, lg, money = held[: MONEY + 1]
    unprotected = piglets + small + medium + large - p - s - m - lg - vaccines
    lead = large - most_large
    return (
        *(piglets, small, medium, large, p, s, m, lg, vaccines, supplements, charms, pens),
        money if money < 60 else 60,
        20 - money if money < 20 else 0,
        unprotected if unprotected > 0 else 0,
        -4 if lead < -4 else 3 if lead > 3 else lead,
        (piglets > 0) + (small > 0) + (medium > 0) + (large > 0),
    )


def setting_inputs(state: State, seat: int) -> list[int]:
    """What the next round will be like, for any farm: its date, its likely card, the rivals and the shop."""
    order, options, done = turn_order(state), state.options, state.round
    season, week = divmod(done, SEASON_ROUNDS)
    unseen = [CARDS[card].event for card in PILES[season]]
    for card in state.deck[done - week : done]:
        unseen.remove(CARDS[card].event)
    farmers = max(len(order), 3)
    rivals = rival_herds(state, seat)
    return [
        1,
        *[(ROUNDS - done) * (farmers == count) for count in range(3, 7)],
        *[done == number for number in range(ROUNDS)],
        *[week == number for number in range(SEASON_ROUNDS)],
        *[season == number for number in range(len(PILES))],
        *[60 * unseen.count(event) // len(unseen) for event in SeasonEvent],
        farmers,
        60 * ((order.index(seat) - (done > 0)) % len(order)) // len(order),
        *[min(max(counts), 10) for counts in zip(*rivals, strict=True)],
        *[min(stock, 10) for stock in state.shop[VACCINE : PEN + 1]],
        options.feed_once_per_round,
        options.starting_pen_counts,
        options.label_raises_sale_price,
        options.festival_prices_final_sale,
    ]


def _packed(row: Sequence[int]) -> int:
    return sum(weight << _LANE * unit for unit, weight in enumerate(row))
