"""Scripted starts."""

import pytest

from piggery_engine import SetupError
from piggery_engine.happy_pigs.cards import CardId
from piggery_engine.happy_pigs.events import RoundStarted
from piggery_engine.happy_pigs.setup import Setup
from tests.engine.happy_pigs.table import CHINESE, DECK, ENGLISH, Table, farm


def test_a_scripted_game_starts_at_its_rounds_picks():
    farms = farm("L+ P", money=20, pens=3, vaccines=1, supplements=2, charms=3), farm(), farm("S")
    table = Table(Setup(DECK, 13, farms), first=1)
    view, mine = table.view(), table.farm()
    assert (view.phase, view.round, view.start_seat, table.turn) == ("CHOOSE", 13, 1, 1)
    assert (view.past_cards, view.card.id) == (DECK[:12], DECK[12])
    assert table.events == [RoundStarted(None, 13, view.card, 1)]
    assert (mine.money, mine.next_pen_price, mine.vaccines, mine.supplements, mine.charms) == (
        20,
        15,
        1,
        2,
        3,
    )
    assert (table.herd(), mine.actions_left) == ("L+ P", 0)
    assert [[pig.number for pig in farm.pigs] for farm in view.farms] == [[1, 2], [], [3]]
    assert (view.next_pig_number, [shelf.stock for shelf in view.shop]) == (
        4,
        [39, 39, 40, 39, 24, 23, 22, 15],
    )


def test_without_a_round_the_opening_is_played():
    table = Table(Setup(DECK, farms=(farm("M"), farm(), farm())))
    assert (table.view().phase, table.herd(), table.farm().actions_left) == ("OPENING", "M", 4)
    assert table.finish_round()[0].card.id == DECK[0]


def test_the_whole_box_may_be_used():
    farms = farm("P " * 40 + "S " * 40, pens=18, vaccines=25), farm(supplements=25), farm(charms=25)
    assert [shelf.stock for shelf in Table(Setup(farms=farms)).view().shop] == [0, 0, 40, 40, 0, 0, 0, 0]


def cards(**changes):
    return Setup(tuple(CardId(changes.get(f"at{place}", card)) for place, card in enumerate(DECK)))


def farms(*given):
    return Setup(farms=(*given, *[farm()] * (3 - len(given))))


@pytest.mark.parametrize(
    ("setup", "path", "detail"),
    [
        (Setup(round=0), "round", "not 0"),
        (Setup(round=17), "round", "not 17"),
        (Setup(()), "seasonCards", "not 0"),
        (Setup(DECK[:15]), "seasonCards", "not 15"),
        (Setup((*DECK, DECK[-1])), "seasonCards", "not 17"),
        (cards(at4="SPRING_NO_EVENT"), "seasonCards.4", "Round 5 is in summer"),
        (cards(at3="SPRING_MATING_SEASON"), "seasonCards.3", "only 2 of the card SPRING_MATING_SEASON"),
        (cards(at1="SPRING_CHEAP_PENS"), "seasonCards.1", "only 1 of the card SPRING_CHEAP_PENS"),
        (Setup(farms=()), "farms", "3 farms, not 0"),
        (Setup(farms=(farm(),) * 4), "farms", "3 farms, not 4"),
        (farms(farm(), farm(pens=0)), "farms.1.pens", "at least one pen"),
        (farms(farm(pens=21)), "farms.0.pens", "only 20 pens"),
        (farms(farm(pens=19)), "farms.2.pens", "only 20 pens"),
        (farms(farm(vaccines=13), farm(vaccines=13)), "farms.1.vaccines", "only 25 vaccines"),
        (farms(farm(supplements=26)), "farms.0.supplements", "only 25 supplements"),
        (farms(farm(charms=26)), "farms.0.charms", "only 25 charms"),
        (farms(farm("P " * 40, pens=5), farm("P")), "farms.1.pigs", "only 40 piglets"),
        (farms(farm("M " * 41, pens=11)), "farms.0.pigs", "only 40 medium pigs"),
        (farms(farm(), farm("L L L")), "farms.1.pigs", "don't fit"),
    ],
)
def test_an_impossible_setup_is_refused_with_where_and_why(setup, path, detail):
    with pytest.raises(SetupError) as raised:
        Table(setup)
    assert (raised.value.code, raised.value.path) == ("INVALID_SETUP", path)
    assert detail in raised.value.detail(ENGLISH)
    assert not raised.value.detail(CHINESE).isascii()
