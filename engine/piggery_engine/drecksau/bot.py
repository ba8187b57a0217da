"""Drecksau's bots."""

from collections.abc import Sequence
from math import inf

from piggery_engine.bots.evaluation import Evaluator
from piggery_engine.chance import Chance
from piggery_engine.declare import Command
from piggery_engine.drecksau import network
from piggery_engine.drecksau.commands import Barn, Discard, Exchange, Farmer, Lightning, Lock, Mud, Rain, Rod
from piggery_engine.drecksau.pieces import Card
from piggery_engine.drecksau.pigs import (
    DIRTY_IN_THE_OPEN,
    Yards,
    clean_count,
    dirty_count,
    has_rod,
    in_barn,
    is_dirty,
    is_locked,
)
from piggery_engine.drecksau.rules import effect
from piggery_engine.drecksau.setup import Options
from piggery_engine.drecksau.view import View, letters, packed_pigs, unseen
from piggery_engine.game import Level, Sight

_Sight = Sight[View, Options]

# The order in which a bot would rather discard its cards.
_DISCARD_ORDER = (Card.ROD, Card.LIGHTNING, Card.LOCK, Card.RAIN, Card.BARN, Card.FARMER, Card.MUD)


def baseline(sight: _Sight, chance: Chance) -> Sequence[Command]:
    """Plays a card at random whenever it can."""
    plays = [command for command in sight.legal if not isinstance(command, (Discard, Exchange))]
    return [chance.choice(plays or sight.legal)]


def easy(sight: _Sight, chance: Chance) -> Sequence[Command]:
    """Wins when it can, and otherwise plays any card that does some good."""
    yards = _yards(sight)

    def usefulness(command: Command) -> float:
        worth = _rule_of_thumb(yards, sight.seat, command)
        return worth if worth == inf else min(worth, 1)

    return _best(sight, usefulness, chance)


def normal(sight: _Sight, chance: Chance) -> Sequence[Command]:
    """Stops a rival who is about to win, shelters its dirty pigs, and attacks the leader."""
    yards = _yards(sight)
    return _best(sight, lambda command: _rule_of_thumb(yards, sight.seat, command), chance)


def hard(sight: _Sight, chance: Chance) -> Sequence[Command]:
    """Makes the move after which a network, trained by self-play, gives it the best chance."""
    return _best(sight, log_odds_of(sight), chance)


def log_odds_of(sight: _Sight) -> Evaluator[Command]:
    """Gives the network's log-odds of winning after a command, or infinity if the command wins."""
    seat, view, yards = sight.seat, sight.view, _yards(sight)
    hand = letters(view.hand)
    order = [owner for owner in (*range(seat, len(yards)), *range(seat)) if yards[owner]]
    evaluate = network.evaluator(len(order), len(hand), view.draw_pile_size, unseen(view))

    def log_odds(command: Command) -> float:
        after = effect(yards, hand, seat, command)
        if not clean_count(after.yards[seat]):
            return inf
        # The pigs are sorted, so that moves which differ only in a pig's number are evaluated once.
        sorted_yards = tuple([tuple(sorted(after.yards[owner])) for owner in order])
        return evaluate(network.Position(sorted_yards, after.hand))

    return log_odds


def _rule_of_thumb(yards: Yards, seat: int, command: Command) -> float:
    """How urgent a command is. Only a card that does some good scores above 1."""
    mine = yards[seat]
    match command:
        case Mud(pig):
            if clean_count(mine) == 1:
                return inf
            return 60 + 5 * has_rod(mine[pig]) if in_barn(mine[pig]) else 40
        case Lock(pig):
            return 70 + 5 * has_rod(mine[pig])
        case Barn(pig):
            return 62 if is_dirty(mine[pig]) else 45
        case Rod(pig):
            return 30 + 15 * is_dirty(mine[pig]) + 20 * is_locked(mine[pig])
        case Farmer(owner, pig):
            target = yards[owner][pig]
            return 30 + _threat(yards, owner) + 10 * in_barn(target) + 5 * has_rod(target)
        case Lightning(owner, pig):
            target = yards[owner][pig]
            return 20 + dirty_count(yards[owner]) + 15 * is_dirty(target) + 20 * is_locked(target)
        case Rain():
            wet = [owner for owner, pigs in enumerate(yards) if owner != seat and DIRTY_IN_THE_OPEN in pigs]
            rivals = sum(map(bool, yards)) - 1
            gain = sum(yards[owner].count(DIRTY_IN_THE_OPEN) for owner in wet) / rivals - mine.count(
                DIRTY_IN_THE_OPEN
            )
            threat = max((_threat(yards, owner) for owner in wet), default=0)
            return 30 * gain + threat if gain > 0 or threat >= 100 else -10
        case Discard(card):
            return -_DISCARD_ORDER.index(card)
    return 0.5


def _threat(yards: Yards, owner: int) -> int:
    """How much it matters to wash one of this rival's pigs."""
    return 100 if clean_count(yards[owner]) == 1 else 3 * dirty_count(yards[owner])


def _yards(sight: _Sight) -> Yards:
    return tuple(map(packed_pigs, sight.view.yards))


def _best(sight: _Sight, evaluate: Evaluator[Command], chance: Chance) -> Sequence[Command]:
    worths = list(map(evaluate, sight.legal))
    top = max(worths)
    return [chance.choice([command for command, w in zip(sight.legal, worths, strict=True) if w == top])]


BOTS = {Level.EASY: easy, Level.NORMAL: normal, Level.HARD: hard}
