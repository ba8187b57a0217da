"""Train the network of Happy Pigs' HARD bot by self-play, and write its weights into the package.

    uv run --with numpy python tools/tune_happy_pigs.py

Each generation plays games with the latest network, and fits it to their TD(λ) returns.
Compare the new weights with the old in the arena on a seed of your own, and then run tools/calibrate.py.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from piggery_engine import Chance
from piggery_engine.deal import deal
from piggery_engine.happy_pigs import GAME
from piggery_engine.happy_pigs.bots import network, normal
from piggery_engine.happy_pigs.bots.holding import MONEY, holding_of, rival_herds, turn_evaluator
from piggery_engine.happy_pigs.bots.picks import action_values, draw, expected, mean, predict_picks, softmax
from piggery_engine.happy_pigs.bots.plans import best_plans, carry_out
from piggery_engine.happy_pigs.legality import CHOICES
from piggery_engine.happy_pigs.pieces import BASE_PRICES, ITEMS, LARGE
from piggery_engine.happy_pigs.shop import hand_over
from piggery_engine.happy_pigs.state import ACT, OPENING, OVER, Options, turn_order

UNITS = 96
LAMBDA = 0.6
SEATS = (3, 3, 4, 4, 4, 5, 6)
BATCH = 256


def play_turns(state, make_evaluator, chance):
    while state.phase in (OPENING, ACT):
        plans = best_plans(state, state.mover, 2, turn_evaluator(state, state.mover, make_evaluator))
        plan = chance.choice(plans[:6]) if chance.below(20) == 0 else plans[0]
        state = carry_out(state, state.mover, plan).state
    return state


def play_round(state, make_evaluator, chance):
    """The state after the round, and how lucky each seat was in the others' picks."""
    table = {
        seat: action_values(state, seat, 1, turn_evaluator(state, seat, make_evaluator))
        for seat in turn_order(state)
    }
    odds = predict_picks(table, {}, 3.0)
    hopes = {}
    for seat in table:
        worths = expected(table[seat], seat, odds)
        own = softmax(worths, 1.5)
        hopes[seat] = mean(worths, own)
        state, _ = GAME.apply(state, seat, CHOICES[draw(own, chance)])
    luck = [table[seat][f.choice][f.actions_left] - hopes[seat] for seat, f in enumerate(state.farmers)]
    return play_turns(state, make_evaluator, chance), np.array(luck)


def with_random_items(state, chance):
    """Hand out a few items at random, so that the network also meets farms it would not have built."""
    for seat in range(len(state.farmers)):
        if chance.below(6) == 0:
            item = chance.below(len(ITEMS))
            state = hand_over(state, seat, item, 1 if ITEMS[item] == "PEN" else 1 + chance.below(3)).state
    return state


def appraise(state, make_evaluator):
    """Each seat's inputs, its coins and pigs at base prices, and its worth, before this round's card."""
    before = state._replace(round=state.round - 1)
    rows = []
    for seat, farmer in enumerate(state.farmers):
        held = holding_of(farmer)
        most_large = max(herd[LARGE] for herd in rival_herds(state, seat))
        # The inputs count turn order from the start seat of the round before.
        start = (state.start_seat - (before.round > 0)) % len(state.farmers)
        before = before._replace(start_seat=start)
        inputs = [*network.setting_inputs(before, seat), *network.farm_inputs(held, most_large)]
        assets = held[MONEY] + sum(price * count for price, count in zip(BASE_PRICES, held, strict=False))
        rows.append((inputs, assets, make_evaluator(before, seat)(held)))
    return tuple(map(np.array, zip(*rows, strict=True)))


def self_play(seed, make_evaluator, fade):
    """One game's inputs, the gains they led to, and the final scores."""
    chance = Chance(seed)
    options = Options(False, *[chance.below(5) == 0 for _ in range(4)])
    state = play_turns(deal(GAME, chance.choice(SEATS), seed, options)[0], make_evaluator, chance)
    steps = []
    while state.phase != OVER:
        state = with_random_items(state, chance)
        inputs, assets, worth = appraise(state, make_evaluator)
        state, luck = play_round(state, make_evaluator, chance)
        if state.phase == OVER:
            reached = np.array([s.score for s in sorted(GAME.result(state).standings, key=lambda s: s.seat)])
        else:
            reached = appraise(state, make_evaluator)[2]
        steps.append((inputs, worth - assets, reached - luck - worth))
    error, gains = 0, []
    for _, predicted, surprise in reversed(steps):
        error = surprise + fade * error
        gains.insert(0, predicted + error)
    return np.concatenate([step[0] for step in steps]), np.concatenate(gains), reached


class Learner:
    """The network in floats, over standardised inputs, fitted by Adam."""

    def __init__(self, inputs):
        self.random = np.random.default_rng(0)
        self.centre, self.spread = inputs.mean(0), np.maximum(inputs.std(0), 0.5)
        self.centre[0] = 0
        self.weights = self.random.normal(0, 0.4, (inputs.shape[1], UNITS)).astype(np.float32)
        self.signs = np.repeat(np.float32([1, -1]), UNITS // 2)
        self.momentum, self.energy = np.zeros_like(self.weights), np.ones_like(self.weights)

    def fit(self, inputs, gains, steps, rate):
        inputs, gains = np.float32((inputs - self.centre) / self.spread), np.float32(gains)
        for step in range(steps):
            batch = self.random.integers(len(gains), size=BATCH)
            units = inputs[batch] @ self.weights
            errors = np.maximum(units, 0) @ self.signs - gains[batch]
            slope = inputs[batch].T @ (errors[:, None] * self.signs * (units > 0)) / BATCH
            slope += 0.002 * self.weights
            self.momentum += 0.1 * (slope - self.momentum)
            self.energy += 0.01 * (slope**2 - self.energy)
            self.weights -= rate * (1 - step / steps) * self.momentum / (np.sqrt(self.energy) + 1e-6)
        return np.sqrt(np.mean((np.maximum(inputs @ self.weights, 0) @ self.signs - gains) ** 2))

    def rows(self):
        """Whole-number weights over the raw inputs, of which the first is always 1."""
        rows = self.weights / self.spread[:, None]
        rows[0] -= self.centre @ rows
        return np.rint(rows * network.PER_COIN).astype(int).tolist()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--games", type=int, default=150, help="in each generation")
    parser.add_argument("--out", type=Path, default=Path(network.__file__).with_name("weights.json"))
    arguments = parser.parse_args()
    make_evaluator, learner, played = normal.evaluator, None, []
    for generation in range(arguments.generations):
        # NORMAL plays the first generation. Its values aren't forecasts, so only outcomes count there.
        fade = LAMBDA if generation else 1
        games = [self_play(f"tune {generation} {n}", make_evaluator, fade) for n in range(arguments.games)]
        inputs, gains, scores = map(np.concatenate, zip(*games, strict=True))
        learner = learner or Learner(inputs)
        played.append((inputs, gains))
        recent = map(np.concatenate, zip(*played[generation * 2 // 5 :], strict=True))
        error = learner.fit(*recent, steps=6000, rate=0.02 if generation < 5 else 0.008)
        rows = learner.rows()
        make_evaluator = network.Network(rows).evaluator
        lines = ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)
        arguments.out.write_text(f"[{lines}]\n")
        print(f"generation {generation}: mean score {scores.mean():.1f}, error {error:.2f}", flush=True)


if __name__ == "__main__":
    main()
