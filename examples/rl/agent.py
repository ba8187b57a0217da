"""A Drecksau agent for two seats, trained by self-play with scikit-learn.

    pip install "piggery[rl]" scikit-learn
    python agent.py train [GAMES]
    piggery arena drecksau agent:bot RANDOM
    python agent.py play URL [INVITE_CODE]

A small network learns what each action is worth from how the game went on after it: Monte Carlo control.
"""

import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

import joblib
import numpy as np
from sklearn.neural_network import MLPRegressor

from piggery_client import Client
from piggery_client.bots import from_arena
from piggery_engine.pettingzoo import as_bot, env

MODEL = Path("agent.joblib")
GAMES_IN_A_BATCH = 50
DISCOUNT = 0.9
# A win is worth as much as leading by this many more dirty pigs.
WIN = 3


def candidates(observation):
    """The legal actions, and the network's input for each: the observation, and a 1 in the action's place."""
    mask = observation["action_mask"]
    legal = mask.nonzero()[0]
    return legal, np.hstack([np.tile(observation["observation"], (len(legal), 1)), np.eye(len(mask))[legal]])


def lead(observation):
    """The observation begins with five pigs for each seat, and a pig's first number says if it is dirty."""
    dirty = observation["observation"][0:40:4]
    return dirty[:5].sum() - dirty[5:].sum()


def play_game(table, network, exploration, chance):
    """Yield the input of each action that was taken, with the gains that followed it."""
    table.reset()
    steps = defaultdict(list)
    for agent in table.agent_iter():
        observation, reward, is_over, _, _ = table.last()
        if is_over:
            later, gains = lead(observation), WIN * (2 * reward - 1)
            for taken, before in reversed(steps[agent]):
                later, gains = before, later - before + DISCOUNT * gains
                yield taken, gains
            table.step(None)
            continue
        legal, inputs = candidates(observation)
        explores = chance.random() < exploration
        choice = chance.integers(len(legal)) if explores else network.predict(inputs).argmax()
        steps[agent].append((inputs[choice], lead(observation)))
        table.step(legal[choice])


def train(games="4000"):
    table, chance = env("drecksau", seats=2), np.random.default_rng(0)
    table.reset(seed=0)
    network = MLPRegressor(hidden_layer_sizes=(64,), random_state=0)
    batches = max(1, int(games) // GAMES_IN_A_BATCH)
    for batch in range(batches):
        exploration = max(0.1, 1 - 4 * batch / batches)
        steps = [
            step for _ in range(GAMES_IN_A_BATCH) for step in play_game(table, network, exploration, chance)
        ]
        network.partial_fit(*map(np.array, zip(*steps, strict=True)))
        if (batch + 1) % 20 == 0:
            print(f"{(batch + 1) * GAMES_IN_A_BATCH} games, loss {network.loss_:.2f}", flush=True)
    joblib.dump(network, MODEL)


@cache
def trained():
    return joblib.load(MODEL)


@as_bot
def bot(observation):
    legal, inputs = candidates(observation)
    return legal[trained().predict(inputs).argmax()]


def play(url, invite_code=None):
    """Play one match of two seats: the one with this code, or else a quick match against another program."""
    with Client(url) as client:
        client.ensure_player("Truffle", automated=True)
        if invite_code:
            joined = client.api.join_by_invite(invite_code)
        else:
            joined = client.api.quick_match(game="drecksau", seats=2)
        match = client.live_match(joined["id"]).play_out(from_arena(bot))
    print("I won." if match["you"] in match["result"]["winners"] else "I lost.")


if __name__ == "__main__":
    commands = {"train": train, "play": play}
    if sys.argv[1:2] not in (["train"], ["play"]):
        sys.exit(__doc__)
    commands[sys.argv[1]](*sys.argv[2:])
