"""HARD works out every farmer's round with a trained network, and aims to lead its strongest rival."""

from collections.abc import Sequence

from piggery_engine.chance import Chance
from piggery_engine.declare import Command
from piggery_engine.game import Sight
from piggery_engine.happy_pigs.bots.holding import holding_of, turn_evaluator
from piggery_engine.happy_pigs.bots.network import trained
from piggery_engine.happy_pigs.bots.picks import (
    action_values,
    certain,
    draw,
    expected,
    mean,
    predict_picks,
    softmax,
)
from piggery_engine.happy_pigs.bots.plans import Turn, best_plans, carry_out
from piggery_engine.happy_pigs.legality import CHOICES
from piggery_engine.happy_pigs.pieces import ActionIndex
from piggery_engine.happy_pigs.rounds import result
from piggery_engine.happy_pigs.state import ACT, CHOOSE, OPENING, Options, State, turn_order
from piggery_engine.happy_pigs.view import View, state_from

# How many plans the beam search keeps: for its own pick, for its own turn, and for a rival.
_OWN_WIDTH = 6
_TURN_WIDTH = 16
_RIVAL_WIDTH = 2
# This many of its best plans are played on to the end of the round.
_TRIES = 8
# In coins. The higher a temperature, the more likely a worse choice is.
_RIVAL_TEMPERATURE = 3.0
_OWN_TEMPERATURE = 0.3
_THREAT_TEMPERATURE = 15.0


def play(sight: Sight[View, Options], chance: Chance) -> Sequence[Command]:
    state = state_from(sight.view, sight.seat, sight.options, chance)
    return [CHOICES[_pick(state, sight.seat, chance)]] if state.phase == CHOOSE else _turn(state, sight.seat)


def _pick(state: State, me: int, chance: Chance) -> ActionIndex:
    leads = [_lead(worths, me) for worths in worths_by_pick(state, me)]
    return draw(softmax(leads, _OWN_TEMPERATURE), chance)


def worths_by_pick(state: State, me: int) -> list[dict[int, float]]:
    """For each action that the seat may pick, what every farm is expected to be worth after the round."""
    values = {
        seat: action_values(
            state,
            seat,
            _OWN_WIDTH if seat == me else _RIVAL_WIDTH,
            turn_evaluator(state, seat, trained().evaluator),
        )
        for seat in turn_order(state)
    }
    known = {seat: pick for seat in values if (pick := state.farmers[seat].choice) is not None}
    secret_odds = predict_picks(values, known, _RIVAL_TEMPERATURE)
    worths = []
    for action in range(len(CHOICES)):
        if state.options.open_choice:
            odds = predict_picks(values, {**known, me: action}, _RIVAL_TEMPERATURE)
        else:
            odds = {**secret_odds, me: certain(action)}
        worths.append({seat: mean(expected(values[seat], seat, odds), odds[seat]) for seat in values})
    return worths


def _turn(state: State, me: int) -> list[Command]:
    tried = promising_turns(state, me)
    return max(tried, key=lambda outcome: _lead(after_the_round(state, outcome.state), me)).commands


def promising_turns(state: State, me: int) -> list[Turn]:
    """The best few ways to play the rest of the seat's turn."""
    plans = best_plans(state, me, _TURN_WIDTH, turn_evaluator(state, me, trained().evaluator))
    return [carry_out(state, me, plan) for plan in plans[:_TRIES]]


def after_the_round(now: State, state: State) -> dict[int, float]:
    """What each farm is worth once the remaining farmers have had their turns."""
    make_evaluator = trained().evaluator
    while state.phase in (OPENING, ACT) and state.mover is not None:
        plans = best_plans(
            state, state.mover, _RIVAL_WIDTH, turn_evaluator(state, state.mover, make_evaluator)
        )
        state = carry_out(state, state.mover, plans[0]).state
    if final := result(state):
        return {standing.seat: standing.score for standing in final.standings}
    # The next round has begun with a card that is only a guess, so the farms are valued without it.
    state = state._replace(round=now.round, start_seat=now.start_seat)
    return {seat: make_evaluator(state, seat)(holding_of(state.farmers[seat])) for seat in turn_order(state)}


def _lead(worths: dict[int, float], me: int) -> float:
    """How far the bot is ahead of its rivals, among whom the strongest count most."""
    rivals = [worth for seat, worth in worths.items() if seat != me]
    return worths[me] - mean(rivals, softmax(rivals, _THREAT_TEMPERATURE))
