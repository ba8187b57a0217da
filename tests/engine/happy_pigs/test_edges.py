"""Corners that ordinary positions don't reach."""

from piggery_engine import Chance
from piggery_engine.happy_pigs import GAME
from tests.engine.happy_pigs.table import Table, acting


def test_a_pig_with_a_high_number_is_found():
    table = acting("BUY")
    table.state = table.state._replace(next_pig=1000)
    table.play(0, "BUY PIGLET", "BUY VACCINE", "VACCINATE 1000")
    assert [(pig.number, pig.vaccinated) for pig in table.farm().pigs] == [(1000, True)]


def test_a_resampled_opening_is_at_the_first_turn():
    table = Table()
    assert GAME.turn(GAME.resample(table.view(0), 0, table.options, Chance("edges"))) == 1
