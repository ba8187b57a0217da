"""Drecksau's bots."""

from collections.abc import Callable, Sequence
from math import inf

from piggery_engine.chance import Chance
from piggery_engine.declare import Command
from piggery_engine.drecksau.commands import Barn, Discard, Exchange, Farmer, Lightning, Lock, Mud, Rain, Rod
from piggery_engine.drecksau.judge import Judge
from piggery_engine.drecksau.pieces import DIRTY, HAS_ROD, IN_BARN, LOCKED, Card, dirty_count
from piggery_engine.drecksau.rules import Yards, effect
from piggery_engine.drecksau.setup import Options
from piggery_engine.drecksau.view import View, flags, letters, unseen
from piggery_engine.game import Level, Sight

Look = Sight[View, Options]

# From the card that is missed least to the one that is missed most.
_SPARE_FIRST = (Card.ROD, Card.LIGHTNING, Card.LOCK, Card.RAIN, Card.BARN, Card.FARMER, Card.MUD)


def yardstick(sight: Look, chance: Chance) -> Sequence[Command]:
    """Plays a card at random whenever it can."""
    plays = [command for command in sight.legal if not isinstance(command, (Discard, Exchange))]
    return [chance.choice(plays or sight.legal)]


def easy(sight: Look, chance: Chance) -> Sequence[Command]:
    """Wins when it can, and otherwise plays any card that does some good."""
    yards = _yards(sight)

    def sense(command: Command) -> float:
        worth = _rule_of_thumb(yards, sight.seat, command)
        return worth if worth == inf else min(worth, 1)

    return _best(sight, sense, chance)


def normal(sight: Look, chance: Chance) -> Sequence[Command]:
    """Stops a rival who is about to win, shelters its dirty pigs, and attacks the leader."""
    yards = _yards(sight)
    return _best(sight, lambda command: _rule_of_thumb(yards, sight.seat, command), chance)


def hard(sight: Look, chance: Chance) -> Sequence[Command]:
    """Makes the move after which a network, trained by self-play, gives it the best chance."""
    seat, view, yards = sight.seat, sight.view, _yards(sight)
    hand = letters(view.hand)
    order = [owner for owner in (*range(seat, len(yards)), *range(seat)) if yards[owner]]
    judge = Judge(len(order), len(hand), view.draw_pile_size, unseen(view))
    known: dict[tuple[Yards, str], float] = {}

    def log_odds(command: Command) -> float:
        after, kept, _, _ = effect(yards, hand, seat, command)
        if not _clean(after[seat]):
            return inf
        position = tuple(tuple(sorted(after[owner])) for owner in order), kept
        if position not in known:
            known[position] = judge.log_odds(*position)
        return known[position]

    return _best(sight, log_odds, chance)


def _rule_of_thumb(yards: Yards, seat: int, command: Command) -> float:
    """How urgent a command is. Only a card that does some good scores above 1."""
    mine = yards[seat]
    match command:
        case Mud(pig):
            if _clean(mine) == 1:
                return inf
            return 60 + 5 * bool(mine[pig] & HAS_ROD) if mine[pig] & IN_BARN else 40
        case Lock(pig):
            return 70 + 5 * bool(mine[pig] & HAS_ROD)
        case Barn(pig):
            return 62 if mine[pig] & DIRTY else 45
        case Rod(pig):
            return 30 + 15 * (mine[pig] & DIRTY) + 20 * bool(mine[pig] & LOCKED)
        case Farmer(owner, pig):
            target = yards[owner][pig]
            return 30 + _threat(yards, owner) + 10 * bool(target & IN_BARN) + 5 * bool(target & HAS_ROD)
        case Lightning(owner, pig):
            target = yards[owner][pig]
            return 20 + dirty_count(yards[owner]) + 15 * (target & DIRTY) + 20 * bool(target & LOCKED)
        case Rain():
            wet = [owner for owner, pigs in enumerate(yards) if owner != seat and DIRTY in pigs]
            rivals = sum(map(bool, yards)) - 1
            gain = sum(yards[owner].count(DIRTY) for owner in wet) / rivals - mine.count(DIRTY)
            threat = max((_threat(yards, owner) for owner in wet), default=0)
            return 30 * gain + threat if gain > 0 or threat >= 100 else -10
        case Discard(card):
            return -_SPARE_FIRST.index(card)
    return 0.5


def _threat(yards: Yards, owner: int) -> int:
    """How much it matters to wash one of this rival's pigs."""
    return 100 if _clean(yards[owner]) == 1 else 3 * dirty_count(yards[owner])


def _clean(pigs: tuple[int, ...]) -> int:
    return len(pigs) - dirty_count(pigs)


def _yards(sight: Look) -> Yards:
    return tuple(map(flags, sight.view.yards))


def _best(sight: Look, worth: Callable[[Command], float], chance: Chance) -> Sequence[Command]:
    worths = list(map(worth, sight.legal))
    top = max(worths)
    return [chance.choice([command for command, w in zip(sight.legal, worths, strict=True) if w == top])]


BOTS = {Level.EASY: easy, Level.NORMAL: normal, Level.HARD: hard}
