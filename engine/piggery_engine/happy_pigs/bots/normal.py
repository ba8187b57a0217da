"""NORMAL plays by rules of thumb about what growth, room, tools and safety are worth at this time of year."""

from collections.abc import Sequence

from piggery_engine.chance import Chance
from piggery_engine.declare import Command
from piggery_engine.game import Sight
from piggery_engine.happy_pigs.bots.holding import MONEY, Holding, Judge, outlook, rival_herds
from piggery_engine.happy_pigs.bots.picks import certain, draw, expected, leaning, prospects
from piggery_engine.happy_pigs.bots.plans import best_plans, carry_out
from piggery_engine.happy_pigs.cards import ROUNDS, SEASON_ROUNDS, SEASONS, Season
from piggery_engine.happy_pigs.legality import CHOICES
from piggery_engine.happy_pigs.pieces import LARGE
from piggery_engine.happy_pigs.state import CHOOSE, Options, State, turn_order
from piggery_engine.happy_pigs.view import View, state_from

_USUAL_SHARE = 4
_RIVAL_SLACK = 15.0
_OWN_SLACK = 1.5


def play(sight: Sight[View, Options], chance: Chance) -> Sequence[Command]:
    state, seat = state_from(sight.view, sight.seat, sight.options, chance), sight.seat
    judge = outlook(state, seat, taste)
    if state.phase != CHOOSE:
        return carry_out(state, seat, best_plans(state, seat, 2, judge)[0])[1]
    mine = prospects(state, seat, 1, judge)
    # What tempts this farmer probably tempts the others a little too.
    guess = leaning([by_share[_USUAL_SHARE] for by_share in mine], _RIVAL_SLACK)
    picks = {other: state.farmers[other].choice for other in turn_order(state)}
    odds = {other: guess if pick is None else certain(pick) for other, pick in picks.items()}
    return [CHOICES[draw(leaning(expected(mine, seat, odds), _OWN_SLACK), chance)]]


def taste(state: State, seat: int) -> Judge:
    rounds_left = ROUNDS - state.round
    to_flu = SEASON_ROUNDS - state.round % SEASON_ROUNDS
    later = min(rounds_left / SEASON_ROUNDS, 1)  # promise fades during the last season
    pen_worth = 1.6 * rounds_left
    immunity_worth = (rounds_left - to_flu) / 8
    flu_risk = 0.6 / to_flu
    contests_ahead = state.round >= 7
    trips_ahead = SEASONS[state.round // SEASON_ROUNDS] in (Season.SUMMER, Season.WINTER)
    most_large = max(herd[LARGE] for herd in rival_herds(state, seat))

    def judge(held: Holding) -> float:
        piglets, small, medium, large, vaccines, supplements, charms, pens, p, s, m, lg = held[:MONEY]
        price = 3 * piglets + 6 * small + 10 * medium + 15 * large
        spare = 36 * pens - 4 * piglets - 6 * small - 9 * medium - 12 * large
        immune = p + s + m + lg
        exposed = piglets + small + medium + large - immune
        # Each thing counts only as far as a farm can soon use it.
        promise = (
            1.1 * min(3 * piglets + 2 * small + medium, 10, spare / 2.5 + 2)
            + 0.08 * min(spare, 30)
            + min(medium + large, 5)
            + 3 * min(supplements, 3)
            + 1.6 * min(charms, 3)
            + 2 * min(vaccines, exposed + 2)
        )
        if contests_ahead:
            promise += 1.5 * max(-2, min(large - most_large, 1))
        worth = held[MONEY] + price + later * promise + pen_worth * min(pens, 4) + immunity_worth * immune
        if exposed > vaccines:
            worth -= flu_risk * (price - 3 * p - 6 * s - 10 * m - 15 * lg) * (1 - vaccines / exposed)
        if trips_ahead and piglets and small and medium and large:
            worth += 4
        return worth

    return judge
