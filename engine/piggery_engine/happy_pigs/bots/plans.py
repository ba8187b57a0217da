"""Planning a whole turn: a beam search over holdings, and the commands that carry a plan out."""

from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from piggery_engine.declare import Command
from piggery_engine.happy_pigs.bots.holding import MONEY, SAFE, Judge, flu_is_due, holding_of
from piggery_engine.happy_pigs.cards import Market
from piggery_engine.happy_pigs.commands import Feed, Mate, Sell, Vaccinate
from piggery_engine.happy_pigs.legality import END_TURN, PURCHASES
from piggery_engine.happy_pigs.pieces import (
    BUY,
    CHARM,
    FEED,
    LARGE,
    MATE,
    MEDIUM,
    PEN,
    PIGLET,
    SMALL,
    SUPPLEMENT,
    VACCINE,
)
from piggery_engine.happy_pigs.pigs import FED, MATED, NUMBER_SHIFT, SIZE, VACCINATED, has_room
from piggery_engine.happy_pigs.rules import apply
from piggery_engine.happy_pigs.state import OPENING, State, market

# While planning, a holding goes on with the pigs that can't take the action again, by kind.
# A pig's kind is its size and its vaccination; all that have mated count under the first.
_SPENT = MONEY + 1
_KIND = SIZE | VACCINATED

# One action: the item bought or the kind of pig, and whether a tool is used.
Move: TypeAlias = tuple[int, bool]
_Moves: TypeAlias = Iterator[tuple[Move, list[int]]]


class Plan(NamedTuple):
    worth: float  # without the coins for unused actions
    moves: tuple[Move, ...]
    holding: tuple[int, ...]


class _Terms(NamedTuple):
    prices: Market
    limits: list[int]  # of each item, what the farm and the shop have between them
    feed_once: bool


def search(state: State, seat: int, action: int, depth: int, width: int, judge: Judge) -> list[list[Plan]]:
    """The best `width` plans of each length from 0 to `depth`, as far as there are any."""
    farmer = state.farmers[seat]
    holding = holding_of(farmer)
    limits = [stock + held for stock, held in zip(state.shop, holding, strict=False)]
    if state.phase == OPENING:
        limits[PEN] = 0
    terms = _Terms(market(state), limits, state.options.feed_once_per_round)
    spent = [0] * (_KIND + 1)
    for pig in farmer.pigs:
        spent[0] += bool(pig & MATED)
        spent[pig & _KIND] += bool(pig & FED and terms.feed_once)
    layers = [[Plan(judge(holding), (), (*holding, *spent))]]
    for _ in range(depth):
        found = {}
        for _, moves, before in layers[-1]:
            for move, changed in _MOVES[action](before, terms):
                if (after := tuple(changed)) not in found:
                    found[after] = (judge(after), moves, move, after)
        if not found:
            break
        best = sorted(found.values(), key=itemgetter(0), reverse=True)[:width]
        layers.append([Plan(worth, (*moves, move), after) for worth, moves, move, after in best])
    return layers


def worth_by_share(layers: list[list[Plan]], most: int) -> list[float]:
    """What the turn is worth with each share from 0 to `most`."""
    worths = [layers[0][0].worth]
    for share in range(1, most + 1):
        idle = worths[-1] + 1
        worths.append(max(idle, layers[share][0].worth) if share < len(layers) else idle)
    return worths


def best_plans(state: State, seat: int, width: int, judge: Judge) -> list[Plan]:
    """Plans for the rest of the seat's turn, best first."""
    layers = search(state, seat, _action(state, seat), state.farmers[seat].actions_left, width, judge)
    idle_pay = state.phase != OPENING
    plans = [plan for layer in layers for plan in layer]
    return sorted(plans, key=lambda plan: idle_pay * len(plan.moves) - plan.worth)


def carry_out(state: State, seat: int, plan: Plan) -> tuple[State, list[Command]]:
    """The plan's commands up to the end of the turn, and the state after them."""
    commands = []
    for move in plan.moves:
        commands.append(_command(state, seat, *move))
        state, _ = apply(state, seat, commands[-1])
    # A vaccine kept until the flu is due can't be wasted on a pig that is then sold.
    if flu_is_due(state):
        farmer = state.farmers[seat]
        exposed = sorted((pig for pig in farmer.pigs if not pig & VACCINATED), key=lambda pig: -(pig & SIZE))
        for pig in exposed[: farmer.has(VACCINE)]:
            commands.append(Vaccinate(pig >> NUMBER_SHIFT))
            state, _ = apply(state, seat, commands[-1])
    return apply(state, seat, END_TURN)[0], [*commands, END_TURN]


def _action(state: State, seat: int) -> int:
    choice = state.farmers[seat].choice
    return BUY if choice is None else choice


def _command(state: State, seat: int, kind: int, tool: bool) -> Command:
    action, pigs = _action(state, seat), state.farmers[seat].pigs
    if action == BUY:
        return PURCHASES[kind]
    if action == MATE:
        return Mate(next(p for p in pigs if p & SIZE >= MEDIUM and not p & MATED) >> NUMBER_SHIFT, tool)
    barred = FED * state.options.feed_once_per_round
    number = next(pig for pig in pigs if pig & (_KIND | barred) == kind) >> NUMBER_SHIFT
    return Feed(number, tool) if action == FEED else Sell(number)


def _feeds(held: tuple[int, ...], terms: _Terms) -> _Moves:
    herd = held[:VACCINE]
    for size in (MEDIUM, SMALL, PIGLET):
        if not held[size]:
            continue
        for tool in (False, True) if held[SUPPLEMENT] and size < MEDIUM else (False,):
            grown = size + 1 + tool
            if held[grown] == terms.limits[grown] or not has_room(herd, held[PEN], grown, size):
                continue
            for safe, count in ((VACCINATED, held[SAFE + size]), (0, held[size] - held[SAFE + size])):
                if count > held[_SPENT + safe + size]:
                    after = list(held)
                    after[size] -= 1
                    after[grown] += 1
                    after[SUPPLEMENT] -= tool
                    after[_SPENT + safe + grown] += terms.feed_once
                    if safe:
                        after[SAFE + size] -= 1
                        after[SAFE + grown] += 1
                    yield (safe | size, tool), after


def _purchases(held: tuple[int, ...], terms: _Terms) -> _Moves:
    for item, price in enumerate((*terms.prices.buy, terms.prices.pen_price(held[PEN]))):
        if price > held[MONEY]:
            continue
        after = list(held)
        after[MONEY] -= price
        for _ in range(terms.prices.lot):
            after[item] += after[item] < terms.limits[item] and (
                item > LARGE or has_room(tuple(after[:VACCINE]), held[PEN], item)
            )
        if after[item] > held[item]:
            yield (item, False), after


def _births(held: tuple[int, ...], terms: _Terms) -> _Moves:
    if held[MEDIUM] + held[LARGE] == held[_SPENT]:
        return
    for tool in (False, True) if held[CHARM] else (False,):
        size = SMALL if tool else PIGLET
        if held[size] < terms.limits[size] and has_room(held[:VACCINE], held[PEN], size):
            after = list(held)
            after[size] += 1
            after[CHARM] -= tool
            after[_SPENT] += 1
            yield (size, tool), after


def _sales(held: tuple[int, ...], terms: _Terms) -> _Moves:
    for size, price in enumerate(terms.prices.sell):
        if held[size]:
            only_safe = held[size] == held[SAFE + size]
            after = list(held)
            after[size] -= 1
            after[SAFE + size] -= only_safe
            after[MONEY] += price
            yield (size | VACCINATED * only_safe, False), after


# By action.
_MOVES: tuple[Callable[[tuple[int, ...], _Terms], _Moves], ...] = (_feeds, _purchases, _births, _sales)
