"""Every bot of every installed game, and every general bot, plays legally and from its own view alone."""

from functools import cache

import pytest

from piggery_engine import Chance, Level, registry
from piggery_engine.bots.general import GENERAL
from piggery_engine.bots.turn import bot_for, think, whole_turn
from piggery_engine.deal import deal

SEED = "fair play"
CASES = [
    pytest.param(game, bot, id=f"{game.id}-{name}")
    for game in registry.games().values()
    for name, bot in [*((level, bot_for(game, level)) for level in Level), ("search", GENERAL[Level.NORMAL])]
]


@cache
def random_game(game, seats):
    """Each running state of a random game. With three seats or more, the last resigns early."""
    (state, _), chance, states = deal(game, seats, SEED), Chance(SEED), []
    while movers := game.to_move(state):
        states.append(state)
        if len(states) == 20 and seats > 2:
            state, _ = game.resign(state, seats - 1)
        else:
            state, _ = game.apply(state, movers[0], chance.choice(game.legal_commands(state, movers[0])))
    return states


def moments(game):
    for seats in game.seats[0], game.seats[-1]:
        states = random_game(game, seats)
        yield from (states[3], states[len(states) // 2], states[-1])


@pytest.mark.parametrize(("game", "bot"), CASES)
def test_a_bot_finishes_its_turn_with_legal_commands(game, bot):
    for state in moments(game):
        seat = game.to_move(state)[0]
        after, commands = whole_turn(game, bot, state, seat, game.options_type(), SEED)
        for command in commands:
            assert command in game.legal_commands(state, seat)
            state, _ = game.apply(state, seat, command)
        assert commands and state == after


@pytest.mark.parametrize(("game", "bot"), CASES)
def test_changing_every_secret_never_changes_a_move(game, bot):
    # A resampled state may count its turns differently, and a bot's chance follows from the turn.
    def with_fixed_chance(sight, _):
        return bot(sight, Chance(SEED))

    options = game.options_type()
    for state in moments(game):
        seat = game.to_move(state)[0]
        twin = game.resample(game.view(state, seat), seat, options, Chance("twin"))
        assert twin != state
        one, other = (think(game, with_fixed_chance, s, seat, options, SEED) for s in (state, twin))
        assert one == other


def simultaneous(game):
    return [state for state in random_game(game, game.seats[0]) if len(game.to_move(state)) > 2]


@pytest.mark.parametrize(("game", "bot"), [case for case in CASES if simultaneous(case.values[0])])
def test_neither_who_has_picked_nor_what_changes_a_move(game, bot):
    for state in simultaneous(game)[1:3]:
        seat, rival, *_ = game.to_move(state)
        picked = [game.apply(state, rival, command)[0] for command in game.legal_commands(state, rival)]
        moves = {tuple(think(game, bot, s, seat, game.options_type(), SEED)) for s in (state, *picked)}
        assert len(moves) == 1
