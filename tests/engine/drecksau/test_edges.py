"""Corners that ordinary positions don't reach."""

import pytest

from piggery_engine import Chance
from piggery_engine.deal import deal
from piggery_engine.drecksau import GAME
from piggery_engine.drecksau.setup import Options, Setup
from piggery_schema.reading import read
from tests.engine.drecksau.position import play, position, refusal


@pytest.mark.parametrize(("seats", "last"), [(2, 4), (3, 3), (4, 2)])
def test_a_pig_that_is_not_there_is_told_the_last_number(seats, last):
    state = position("MUD MUD MUD", *[""] * seats)
    detail = f"There is no pig {last + 1}. Pigs are numbered from 0 to {last}."
    assert refusal(state, f"MUD {last + 1}") == ("NO_SUCH_PIG", detail)


def test_empty_piles_in_a_setup_change_nothing():
    setup = read(Setup, {"drawPile": [], "discardPile": []})
    assert deal(GAME, 2, "edges", setup=setup) == deal(GAME, 2, "edges")


@pytest.mark.parametrize("played", range(4))
def test_a_resampled_state_is_at_the_same_turn(played):
    state = play(position("MUD MUD MUD"), *["DISCARD MUD"] * played)
    (seat,) = GAME.to_move(state)
    twin = GAME.resample(GAME.view(state, seat), seat, Options(), Chance("edges"))
    assert GAME.turn(twin) == GAME.turn(state) == played + 1


def test_each_resampled_state_reshuffles_in_its_own_way():
    view, chance = GAME.view(position("MUD MUD MUD"), 0), Chance("edges")
    assert len({GAME.resample(view, 0, Options(), chance).key for _ in range(100)}) == 100
