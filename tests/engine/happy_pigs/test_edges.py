"""Corners that ordinary positions don't reach."""

from itertools import permutations

import pytest

from piggery_engine import Chance, SetupError
from piggery_engine.happy_pigs import GAME
from piggery_engine.happy_pigs.setup import Setup
from tests.engine.happy_pigs.table import DECK, Table, acting, choosing


def test_a_pig_with_a_high_number_is_found():
    table = acting("BUY")
    table.state = table.state._replace(next_pig=1000)
    table.play(0, "BUY PIGLET", "BUY VACCINE", "VACCINATE 1000")
    assert [(pig.number, pig.vaccinated) for pig in table.farm().pigs] == [(1000, True)]


def test_a_resampled_opening_is_at_the_first_turn():
    table = Table()
    assert GAME.turn(GAME.resample(table.view(0), 0, table.options, Chance("edges"))) == 1


def test_three_to_six_farmers_play():
    assert list(GAME.seats) == [3, 4, 5, 6]


def test_a_guessed_deck_never_repeats_a_card_that_the_box_has_once():
    table = choosing(card="SPRING_CHEAP_PENS")
    for seed in range(20):
        deck = GAME.resample(table.view(0), 0, table.options, Chance(str(seed))).deck
        assert deck.count(table.state.deck[0]) == 1


@pytest.mark.parametrize(("place", "source"), list(permutations((0, 4, 8, 12), 2)))
def test_a_card_of_any_other_season_is_refused(place, source):
    with pytest.raises(SetupError, match="so its card can't be") as raised:
        Table(Setup((*DECK[:place], DECK[source], *DECK[place + 1 :])))
    assert raised.value.path == f"seasonCards.{place}"
