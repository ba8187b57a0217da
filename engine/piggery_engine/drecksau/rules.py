"""Playing a turn, resigning, and the end of the game."""

from functools import lru_cache
from typing import TypeVar

from piggery_engine.chance import Chance
from piggery_engine.declare import Command, Event
from piggery_engine.drecksau import refusals
from piggery_engine.drecksau.commands import Barn, Discard, Exchange, Farmer, Lightning, Lock, Mud, Rod
from piggery_engine.drecksau.events import (
    CardDiscarded,
    CardDrawn,
    CardPlayed,
    HandExchanged,
    PileReshuffled,
    WashedPig,
)
from piggery_engine.drecksau.pieces import (
    BUILDINGS,
    CARD,
    DIRTY,
    FARMER,
    IN_BARN,
    LETTER,
    LIGHTNING,
    MUD,
    RAIN,
    TURN_LIMIT,
    buildings,
    dirty_count,
)
from piggery_engine.drecksau.state import State
from piggery_engine.drecksau.targets import CARD_OF, objection, plays
from piggery_engine.drecksau.texts import NAMES
from piggery_engine.game import Refusal, Step
from piggery_engine.result import Reason, Result, rank

T = TypeVar("T")
Yards = tuple[tuple[int, ...], ...]

_drawn = lru_cache(CardDrawn)
_discarded = lru_cache(CardDiscarded)


def apply(state: State, seat: int, command: Command) -> Step[State]:
    if state.ending or seat != state.mover:
        raise Refusal.not_your_turn()
    if isinstance(command, Exchange) and (playable := plays(state, seat)):
        card = CARD_OF[type(playable[0])]
        raise Refusal("HAND_IS_PLAYABLE", refusals.HAND_IS_PLAYABLE, card=NAMES[CARD[card]])
    return _end_turn(state, *effect(state.yards, state.hands[seat], seat, command))


def effect(yards: Yards, hand: str, seat: int, command: Command) -> tuple[Yards, str, str, Event]:
    """A command up to the draw: the yards, the cards kept, the cards for the discard pile, and the event."""
    if isinstance(command, Exchange):
        return yards, "", hand, HandExchanged(seat, tuple(CARD[card] for card in hand))
    card = LETTER[command.card] if isinstance(command, Discard) else CARD_OF[type(command)]
    if card not in hand:
        raise Refusal("CARD_NOT_IN_HAND", refusals.CARD_NOT_IN_HAND, card=NAMES[CARD[card]])
    spent = card
    event: Event
    if isinstance(command, Discard):
        event = _discarded(seat, command.card)
    elif isinstance(command, (Mud, Barn, Rod, Lock)):
        yards, spent, event = _play(yards, seat, card, seat, command.pig)
    elif isinstance(command, (Lightning, Farmer)):
        yards, spent, event = _play(yards, seat, card, command.target_seat, command.pig)
    else:
        yards, event = _rain(yards, seat)
    return yards, hand.replace(card, "", 1), spent, event


def resign(state: State, seat: int) -> Step[State]:
    cards = state.hands[seat] + buildings(state.yards[seat])
    yards = _put(state.yards, seat, ())
    state = state._replace(
        yards=yards,
        hands=_put(state.hands, seat, ""),
        discards=state.discards + cards,
        ending=Reason.LAST_PLAYER if sum(map(bool, yards)) == 1 else None,
    )
    if seat == state.mover:
        state = state._replace(mover=_next_seat(yards, seat), turn=state.turn + 1)
    return state, [_discarded(seat, CARD[card]) for card in cards]


def result(state: State) -> Result | None:
    if state.ending is None:
        return None
    return rank(state.ending, [(dirty_count(pigs), 0) if pigs else None for pigs in state.yards])


def _play(yards: Yards, seat: int, card: str, owner: int, number: int) -> tuple[Yards, str, Event]:
    """The yards after a card is played on one pig, the cards that this discards, and the event."""
    if not (0 <= owner < len(yards) and yards[owner]):
        raise Refusal("NO_SUCH_PIG", refusals.NO_SUCH_SEAT, seat=owner)
    pigs = yards[owner]
    if not 0 <= number < len(pigs):
        raise Refusal("NO_SUCH_PIG", refusals.NO_SUCH_PIG, pig=number, last=len(pigs) - 1)
    pig, spent, event = _outcome(seat, card, owner, number, pigs[number])
    return _put(yards, owner, _put(pigs, number, pig)), spent, event


@lru_cache(maxsize=2048)
def _outcome(seat: int, card: str, owner: int, number: int, pig: int) -> tuple[int, str, Event]:
    if why := objection(card, pig, owner == seat):
        raise Refusal("INVALID_TARGET", why, pig=number)
    if card == LIGHTNING:
        after, spent = pig & DIRTY, card + buildings((pig,))
    elif card in BUILDINGS:
        after, spent = pig | BUILDINGS[card], ""
    else:
        after, spent = pig ^ DIRTY, card
    washed = (WashedPig(owner, number),) if card == FARMER else ()
    return after, spent, CardPlayed(seat, CARD[card], owner, number, washed)


def _rain(yards: Yards, seat: int) -> tuple[Yards, Event]:
    wet = tuple(tuple(pig if pig & IN_BARN else 0 for pig in pigs) for pigs in yards)
    washed = tuple(
        WashedPig(owner, number)
        for owner, pigs in enumerate(yards)
        for number, pig in enumerate(pigs)
        if pig != wet[owner][number]
    )
    return wet, CardPlayed(seat, CARD[RAIN], None, None, washed)


def _end_turn(state: State, yards: Yards, hand: str, spent: str, event: Event) -> Step[State]:
    """Discard what was spent; then win, or fill the hand again."""
    _, hands, pile, discards, seat, turns, turn, key, ending = state
    discards += spent
    turns += 1
    events = [event]
    if spent == MUD and dirty_count(yards[seat]) == len(yards[seat]):
        ending = Reason.COMPLETED
    else:
        while len(hand) < len(hands[seat]):
            events.append(_drawn(seat, CARD[pile[0]]))
            hand, pile = hand + pile[0], pile[1:]
            if not pile:
                pile, discards = "".join(Chance(key).stream(f"reshuffle {turns}").shuffled(discards)), ""
                events.append(PileReshuffled(None, len(pile)))
        if turns >= TURN_LIMIT:
            ending = Reason.TURN_LIMIT
    hands = _put(hands, seat, "".join(sorted(hand)))
    return State(yards, hands, pile, discards, _next_seat(yards, seat), turns, turn + 1, key, ending), events


def _next_seat(yards: Yards, seat: int) -> int:
    while not yards[seat := (seat + 1) % len(yards)]:
        pass
    return seat


def _put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
