"""Train the networks of Drecksau's HARD bot by self-play, one for each number of players.

    uv run --with numba tools/tune_drecksau.py PLAYERS GAMES

A network learns, by TD(λ), the mover's chance of winning just after a move and before the draw.
Half of its rivals play by the NORMAL bot's rules of thumb, so that it doesn't expect only its own style.
The game is written again here, on arrays, since training takes some hundred million moves.
The inputs and the file's layout are those of piggery_engine/drecksau/network.py.

It overwrites the shipped weights. 100,000 games come within a few points of them, and weights worth keeping
take millions. Compare old and new in the arena on a seed of your own, and then run tools/calibrate.py.
"""

import sys
from pathlib import Path

import numpy as np
from numba import njit

FOLDER = Path(__file__).parent.parent / "engine/piggery_engine/drecksau/networks"
WIDE, NARROW = 64, 32
LAMBDA, EXPLORE, FIRST_RATE, LAST_RATE = 0.5, 0.02, 0.03, 0.0002
ROUNDS, MAX_TURNS, THUMB_SHARE = 20, 400, 0.5

MUD, RAIN, BARN, LIGHTNING, ROD, FARMER, LOCK, EXCHANGE = range(8)
COPIES = np.array([21, 4, 9, 4, 4, 8, 4])
# A yard counts its pigs of each kind: open, barn, barn and rod (clean, then dirty); locked; locked with rod.
# What a card makes of each kind, or -1 where it can't be played.
BECOMES = np.array(
    [
        [1, -1, 3, -1, 5, -1, -1, -1],
        [-1, -1, -1, -1, -1, -1, -1, -1],
        [2, 3, -1, -1, -1, -1, -1, -1],
        [-1, -1, 0, 1, -1, -1, 1, -1],
        [-1, -1, 4, 5, -1, -1, 7, -1],
        [-1, 0, -1, 2, -1, 4, -1, -1],
        [-1, -1, -1, 6, -1, 7, -1, -1],
    ]
)
# For the rules of thumb: how urgent each card is on each kind of pig, and how unwilling it is to discard it.
URGENCY = np.array(
    [
        [40, 0, 60, 0, 65, 0, 0, 0],
        [0, 0, 0, 0, 0, 0, 0, 0],
        [45, 62, 0, 0, 0, 0, 0, 0],
        [0, 0, 20, 35, 0, 0, 55, 0],
        [0, 0, 30, 45, 0, 0, 65, 0],
        [0, 30, 0, 40, 0, 45, 0, 0],
        [0, 0, 0, 70, 0, 75, 0, 0],
    ]
)
SPARE = np.array([6, 3, 4, 1, 0, 5, 2])
# The first row of each group of inputs.
BIAS, BIG_HAND, PILE, SHARES, GONE, HAND, YARDS, YARD_ROWS = 0, 1, 2, 3, 10, 17, 38, 45
fast = njit(fastmath=True, cache=True)


@fast
def context(values, hands, pile, seat, size):
    """The inputs that no move changes: what is known of the unseen cards."""
    total = pile.sum()
    values[BIAS], values[BIG_HAND], values[PILE] = 1, size - 3, total / 20 - 1
    total += size * (len(hands) - 1)
    for card in range(7):
        unseen = pile[card] + hands[:, card].sum() - hands[seat, card]
        values[SHARES + card] = 6 * (unseen / total - COPIES[card] / 54)
        values[GONE + card] = unseen == 0


@fast
def position(rows, yards, hand, seat):
    """List the inputs that are 1 for these yards and this hand, and count them."""
    n = 0
    for card in range(7):
        for nth in range(hand[card]):
            rows[n] = HAND + 3 * card + nth
            n += 1
    for place in range(len(yards)):
        owner, first = (seat + place) % len(yards), YARDS + YARD_ROWS * place
        for kind in range(8):
            for nth in range(yards[owner, kind]):
                rows[n] = first + 5 * kind + nth
                n += 1
        rows[n] = first + 39 + clean(yards, owner)
        n += 1
    return n


@fast
def clean(yards, seat):
    return yards[seat, 0] + yards[seat, 2] + yards[seat, 4]


@fast
def spread(base, first, values):
    base[:] = 0
    for row in range(HAND):
        for i in range(WIDE):
            base[i] += values[row] * first[row, i]


@fast
def forward(net, base, rows, n, wide, narrow):
    first, second, last = net
    for i in range(WIDE):
        wide[i] = base[i]
    for k in range(n):
        row = rows[k]
        for i in range(WIDE):
            wide[i] += first[row, i]
    for i in range(WIDE):
        wide[i] = max(wide[i], np.float32(0))
    out = last[NARROW]
    for j in range(NARROW):
        total = second[j, WIDE]
        for i in range(WIDE):
            total += second[j, i] * wide[i]
        narrow[j] = max(total, np.float32(0))
        out += last[j] * narrow[j]
    return 1 / (1 + np.exp(-out))


@fast
def learn(net, values, rows, n, target, rate, scratch):
    first, second, last = net
    base, wide, narrow, gradient = scratch[0], scratch[1], scratch[2], scratch[3]
    spread(base, first, values)
    step = np.float32(rate * (target - forward(net, base, rows, n, wide, narrow)))
    gradient[:] = 0
    for j in range(NARROW):
        if narrow[j] > 0:
            share = step * last[j]
            last[j] += step * narrow[j]
            second[j, WIDE] += share
            for i in range(WIDE):
                gradient[i] += share * second[j, i]
                second[j, i] += share * wide[i]
    last[NARROW] += step
    for i in range(WIDE):
        gradient[i] *= wide[i] > 0
    for row in range(HAND):
        for i in range(WIDE):
            first[row, i] += values[row] * gradient[i]
    for k in range(n):
        row = rows[k]
        for i in range(WIDE):
            first[row, i] += gradient[i]


@fast
def list_moves(moves, yards, hand, seat):
    """Each move is a card, the pig's owner (-1 for a discard) and its kind."""
    n, playable = 0, hand[RAIN] > 0
    for card in range(7):
        if not hand[card]:
            continue
        for owner in range(-1, len(yards)):
            for kind in range(8):
                if owner < 0 or card == RAIN:
                    fits = kind == 0 and (owner < 0 or owner == seat)
                else:
                    sided = (owner != seat) == (card in (LIGHTNING, FARMER))
                    fits = sided and yards[owner, kind] > 0 and BECOMES[card, kind] >= 0
                    playable |= fits
                if fits:
                    moves[n, 0], moves[n, 1], moves[n, 2] = card, owner, kind
                    n += 1
    moves[n, 0], moves[n, 1] = EXCHANGE, -1
    return n + (not playable)


@fast
def make(move, yards, hand, discards):
    card, owner, kind = move[0], move[1], move[2]
    if card == EXCHANGE:
        discards += hand
        hand[:] = 0
        return
    hand[card] -= 1
    discards[card] += owner < 0 or card not in (BARN, ROD, LOCK)
    if owner >= 0 and card == RAIN:
        for seat in range(len(yards)):
            yards[seat, 0] += yards[seat, 1]
            yards[seat, 1] = 0
    elif owner >= 0:
        yards[owner, kind] -= 1
        yards[owner, BECOMES[card, kind]] += 1
        discards[BARN] += card == LIGHTNING
        discards[LOCK] += card == LIGHTNING and kind == 6


@fast
def urgency(move, yards, seat):
    """The NORMAL bot's rule of thumb."""
    card, owner, kind = move[0], move[1], move[2]
    if owner < 0:
        return 0.5 if card == EXCHANGE else -SPARE[card]
    if card == RAIN:
        gain, danger = -float(yards[seat, 1]), 0
        for rival in range(len(yards)):
            if rival != seat and yards[rival, 1]:
                gain += yards[rival, 1] / (len(yards) - 1)
                danger = max(danger, threat(yards, rival))
        return 30 * gain + danger if gain > 0.01 or danger >= 100 else -10
    if card == LIGHTNING:
        return URGENCY[card, kind] + yards[owner].sum() - clean(yards, owner)
    return URGENCY[card, kind] + (threat(yards, owner) if card == FARMER else 0)


@fast
def threat(yards, rival):
    left = clean(yards, rival)
    return 100 if left == 1 else 3 * (yards[rival].sum() - left)


@fast
def by_thumb(moves, n, yards, seat):
    choice, most = 0, -99.0
    for m in range(n):
        worth = urgency(moves[m], yards, seat) + np.random.random() / 100
        if worth > most:
            choice, most = m, worth
    return choice


@fast
def fill(hand, size, pile, discards):
    for _ in range(size - hand.sum()):
        place, card = np.random.randint(pile.sum()), 0
        while place >= pile[card]:
            place -= pile[card]
            card += 1
        hand[card] += 1
        pile[card] -= 1
        if not pile.sum():
            pile += discards
            discards[:] = 0


@fast
def self_play(net, players, games, rate, seed):
    """Play and learn. Returns the win rate of a seat that is always the network's."""
    np.random.seed(seed)
    values, rows = np.zeros((MAX_TURNS, HAND), np.float32), np.zeros((MAX_TURNS, 32), np.int64)
    counts, best, explored = np.zeros(MAX_TURNS, np.int64), np.zeros(MAX_TURNS), np.zeros(MAX_TURNS, np.bool_)
    moves, scratch = np.zeros((64, 3), np.int64), np.zeros((4, WIDE), np.float32)
    base, wide, narrow = scratch[0], scratch[1], scratch[2]
    tried, held, lost = np.zeros((players, 8), np.int64), np.zeros(7, np.int64), np.zeros(7, np.int64)
    won = 0
    for _ in range(games):
        size = 3 + (np.random.random() < 0.3)
        yards, hands = np.zeros((players, 8), np.int64), np.zeros((players, 7), np.int64)
        # Some games have the smaller yards that a resignation leaves.
        yards[:, 0] = 7 - players if np.random.random() < 0.9 else np.random.randint(3, 8 - players)
        pile, discards = COPIES.copy(), np.zeros(7, np.int64)
        for seat in range(players):
            fill(hands[seat], size, pile, discards)
        thumbs, learner = np.random.random(players) < THUMB_SHARE, np.random.randint(players)
        thumbs[learner] = False
        for turn in range(MAX_TURNS):
            seat = turn % players
            hand, listed = hands[seat], rows[turn]
            if hand[MUD] and clean(yards, seat) == 1:
                break
            n, choice, best[turn] = list_moves(moves, yards, hand, seat), 0, -1.0
            if thumbs[seat]:
                make(moves[by_thumb(moves, n, yards, seat)], yards, hand, discards)
                fill(hand, size, pile, discards)
                continue
            context(values[turn], hands, pile, seat, size)
            spread(base, net[0], values[turn])
            for m in range(n):
                for kind in range(8):
                    for owner in range(players):
                        tried[owner, kind] = yards[owner, kind]
                for card in range(7):
                    held[card] = hand[card]
                make(moves[m], tried, held, lost)
                worth = forward(net, base, listed, position(listed, tried, held, seat), wide, narrow)
                if worth > best[turn]:
                    choice, best[turn] = m, worth
            explored[turn] = np.random.random() < EXPLORE
            make(moves[np.random.randint(n) if explored[turn] else choice], yards, hand, discards)
            counts[turn] = position(listed, yards, hand, seat)
            fill(hand, size, pile, discards)
        targets = np.zeros(players)
        targets[seat] = turn < MAX_TURNS - 1
        won += seat == learner
        for t in range(turn - 1, -1, -1):
            seat = t % players
            if thumbs[seat]:
                continue
            learn(net, values[t], rows[t], counts[t], targets[seat], rate, scratch)
            targets[seat] = best[t] + (0 if explored[t] else LAMBDA * (targets[seat] - best[t]))
    return won / games


def train(players, games):
    random = np.random.default_rng(players)
    shapes = (YARDS + YARD_ROWS * players, WIDE), (NARROW, WIDE + 1), (NARROW + 1,)
    net = tuple(random.normal(0, 0.15, shape).astype(np.float32) for shape in shapes)
    for seed, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, ROUNDS)):
        won = self_play(net, players, games // ROUNDS, rate, seed)
        print(f"round {seed + 1} of {ROUNDS}: won {won:.1%}", flush=True)
    return net


if __name__ == "__main__":
    players, games = map(int, sys.argv[1:])
    weights = np.concatenate([layer.ravel() for layer in train(players, games)])
    (FOLDER / f"{players}.f16").write_bytes(weights.astype("<f2").tobytes())
