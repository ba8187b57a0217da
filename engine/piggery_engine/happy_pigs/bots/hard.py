"""HARD thinks through every farmer's round with a trained judge, and plays for its lead over the best."""

from collections.abc import Sequence

from piggery_engine.chance import Chance
from piggery_engine.declare import Command
from piggery_engine.game import Sight
from piggery_engine.happy_pigs.bots.holding import holding_of, outlook
from piggery_engine.happy_pigs.bots.network import trained
from piggery_engine.happy_pigs.bots.picks import certain, draw, expected, foresee, leaning, mean, prospects
from piggery_engine.happy_pigs.bots.plans import best_plans, carry_out
from piggery_engine.happy_pigs.legality import CHOICES
from piggery_engine.happy_pigs.rounds import result
from piggery_engine.happy_pigs.state import ACT, CHOOSE, OPENING, Options, State, turn_order
from piggery_engine.happy_pigs.view import View, state_from

_OWN_WIDTH = 6  # of the beam, while picking
_TURN_WIDTH = 16
_RIVAL_WIDTH = 2
_TRIES = 8  # plans followed to the end of the round
# In coins; see `leaning`.
_RIVAL_SLACK = 3.0
_OWN_SLACK = 0.3
_THREAT_SLACK = 15.0


def play(sight: Sight[View, Options], chance: Chance) -> Sequence[Command]:
    state = state_from(sight.view, sight.seat, sight.options, chance)
    return [CHOICES[_pick(state, sight.seat, chance)]] if state.phase == CHOOSE else _turn(state, sight.seat)


def _pick(state: State, me: int, chance: Chance) -> int:
    table = {
        seat: prospects(
            state, seat, _OWN_WIDTH if seat == me else _RIVAL_WIDTH, outlook(state, seat, trained().taste)
        )
        for seat in turn_order(state)
    }
    known = {seat: pick for seat in table if (pick := state.farmers[seat].choice) is not None}
    unaware = foresee(table, known, _RIVAL_SLACK)
    leads = []
    for action in range(len(CHOICES)):
        if state.options.open_choice:
            odds = foresee(table, {**known, me: action}, _RIVAL_SLACK)
        else:
            odds = {**unaware, me: certain(action)}
        leads.append(_lead({seat: mean(expected(table[seat], seat, odds), odds[seat]) for seat in table}, me))
    return draw(leaning(leads, _OWN_SLACK), chance)


def _turn(state: State, me: int) -> list[Command]:
    plans = best_plans(state, me, _TURN_WIDTH, outlook(state, me, trained().taste))
    tried = [carry_out(state, me, plan) for plan in plans[:_TRIES]]
    return max(tried, key=lambda outcome: _lead(_after_the_round(state, outcome[0]), me))[1]


def _after_the_round(now: State, state: State) -> dict[int, float]:
    """What each farm is worth once the remaining farmers have had their turns."""
    taste = trained().taste
    while state.phase in (OPENING, ACT) and state.mover is not None:
        plans = best_plans(state, state.mover, _RIVAL_WIDTH, outlook(state, state.mover, taste))
        state, _ = carry_out(state, state.mover, plans[0])
    if final := result(state):
        return {standing.seat: standing.score for standing in final.standings}
    # The next card, which is only a guess, stays face down.
    state = state._replace(round=now.round, start_seat=now.start_seat)
    return {seat: taste(state, seat)(holding_of(state.farmers[seat])) for seat in turn_order(state)}


def _lead(worths: dict[int, float], me: int) -> float:
    rivals = [worth for seat, worth in worths.items() if seat != me]
    return worths[me] - mean(rivals, leaning(rivals, _THREAT_SLACK))
