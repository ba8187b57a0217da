"""Feeding, buying, mating, selling and vaccinating."""

import pytest

from piggery_engine.happy_pigs.events import ItemBought, PigBorn, PigFed, PigSold, PigVaccinated, TurnEnded
from tests.engine.happy_pigs.table import acting, farm


@pytest.mark.parametrize(("before", "after"), [("PIGLET", "SMALL"), ("SMALL", "MEDIUM"), ("MEDIUM", "LARGE")])
def test_a_fed_pig_grows_one_size_and_its_old_tile_goes_back(before, after):
    table = acting("FEED", farm(before[0]))
    assert table.play(0, "FEED 1") == [PigFed(0, 1, after, False)]
    assert (table.herd(), table.stock(before), table.stock(after)) == (after[0], 40, 39)
    assert (table.farm().actions_left, table.farm().money) == (7, 45)


@pytest.mark.parametrize(("before", "after"), [("P", "MEDIUM"), ("S", "LARGE")])
def test_a_supplement_makes_two_sizes_of_one_feed(before, after):
    table = acting("FEED", farm(before, supplements=2))
    assert table.play(0, "FEED 1 SUPPLEMENT") == [PigFed(0, 1, after, True)]
    assert (table.farm().supplements, table.stock("SUPPLEMENT"), table.farm().actions_left) == (1, 24, 7)


def test_a_supplement_skips_a_size_that_is_sold_out():
    table = acting("FEED", farm("P", supplements=1), farm("S " * 40, pens=7))
    assert table.refused(0, "FEED 1") == "SOLD_OUT"
    table.play(0, "FEED 1 SUPPLEMENT")
    assert table.herd() == "M"


def test_a_pig_keeps_its_number_and_vaccination_as_it_grows():
    table = acting("FEED", farm("P P+ P"))
    table.play(0, "FEED 2", "FEED 2", "FEED 2")
    assert table.herd() == "P L+ P"
    assert [(pig.number, pig.fed) for pig in table.farm().pigs] == [(1, False), (2, True), (3, False)]
    assert table.view().next_pig_number == 4


def test_a_growing_pig_frees_its_old_squares():
    table = acting("FEED", farm("M M M S"))
    table.play(0, "FEED 4")
    assert table.herd() == "M M M M"


def test_one_feed_a_round_is_an_option():
    table = acting("FEED", farm("P P"), feed_once_per_round=True)
    table.play(0, "FEED 1")
    assert table.legal(0) == ["FEED 2", "END_TURN"]
    table.finish_round()
    table.pick("FEED", "SELL", "SELL").play(1, "END_TURN")
    table.play(2, "END_TURN")
    assert table.legal(0) == ["FEED 1", "FEED 2", "END_TURN"]


@pytest.mark.parametrize(("item", "price"), [("PIGLET", 3), ("SMALL", 6), ("MEDIUM", 10), ("LARGE", 15)])
def test_a_bought_pig_is_unvaccinated_and_takes_the_next_number(item, price):
    table = acting("BUY", farm(money=price), farm("P+"))
    assert table.play(0, f"BUY {item}") == [ItemBought(0, item, 1, price, (2,))]
    assert (table.herd(), table.farm().money, table.farm().actions_left) == (item[0], 0, 9)
    assert table.view().next_pig_number == 3


@pytest.mark.parametrize(
    ("item", "tools"), [("VACCINE", (1, 0, 0)), ("SUPPLEMENT", (0, 1, 0)), ("CHARM", (0, 0, 1))]
)
def test_a_tool_costs_one_and_needs_no_room(item, tools):
    table = acting("BUY", farm("M M M M"))
    assert table.play(0, f"BUY {item}") == [ItemBought(0, item, 1, 1, ())]
    mine = table.farm()
    assert (mine.vaccines, mine.supplements, mine.charms) == tools
    assert (mine.money, table.stock(item), table.view().next_pig_number) == (44, 24, 5)


@pytest.mark.parametrize(
    ("card", "counts", "prices"),
    [
        ("SPRING_NO_EVENT", False, [5, 10, 15]),
        ("SPRING_NO_EVENT", True, [10, 15, 20]),
        ("SPRING_CHEAP_PENS", False, [2, 7, 12]),
        ("SPRING_CHEAP_PENS", True, [7, 12, 17]),
    ],
)
def test_each_pen_costs_five_more_than_the_last(card, counts, prices):
    table = acting("BUY", card=card, starting_pen_counts=counts)
    for price in prices:
        assert table.farm().next_pen_price == price
        assert table.play(0, "BUY PEN") == [ItemBought(0, "PEN", 1, price, ())]
    assert (table.farm().pens, table.farm().money, table.stock("PEN")) == (4, 45 - sum(prices), 14)


def test_three_large_pigs_cover_a_pen_but_need_two():
    table = acting("BUY", farm("L L"))
    assert table.refused(0, "BUY LARGE") == "NO_ROOM"
    table.play(0, "BUY PEN", "BUY LARGE")
    assert [pig.pen for pig in table.farm().pigs] == [0, 0, 1]


@pytest.mark.parametrize("adult", ["M+", "L+"])
def test_an_adult_bears_an_unvaccinated_piglet(adult):
    table = acting("MATE", farm(adult))
    assert table.play(0, "MATE 1") == [PigBorn(0, 2, "PIGLET", 1, False)]
    assert (table.herd(), table.stock("PIGLET"), table.farm().actions_left) == (f"{adult} P", 39, 8)
    assert [pig.mated for pig in table.farm().pigs] == [True, False]
    assert table.view().next_pig_number == 3


def test_a_charm_brings_a_small_pig():
    table = acting("MATE", farm("M", charms=2))
    assert table.play(0, "MATE 1 CHARM") == [PigBorn(0, 2, "SMALL", 1, True)]
    assert (table.herd(), table.farm().charms) == ("M S", 1)
    assert (table.stock("CHARM"), table.stock("SMALL"), table.stock("PIGLET")) == (24, 39, 40)


def test_an_adult_may_mate_again_in_the_next_round():
    table = acting("MATE", farm("M"))
    table.play(0, "MATE 1")
    table.finish_round()
    assert not table.farm().pigs[0].mated


@pytest.mark.parametrize(("size", "price"), [("PIGLET", 3), ("SMALL", 6), ("MEDIUM", 10), ("LARGE", 15)])
def test_a_sold_pig_goes_back_to_the_shop(size, price):
    table = acting("SELL", farm(size[0]))
    assert table.play(0, "SELL 1") == [PigSold(0, 1, price)]
    assert (table.herd(), table.stock(size)) == ("", 40)
    assert (table.farm().money, table.farm().actions_left) == (45 + price, 6)


def test_a_sold_pigs_number_is_not_used_again():
    table = acting("SELL", farm("P"))
    table.play(0, "SELL 1")
    table.finish_round()
    table.pick("SELL", "BUY", "SELL")
    assert table.play(1, "BUY PIGLET")[0].pigs == (2,)


@pytest.mark.parametrize("action", ["FEED", "BUY", "MATE", "SELL"])
def test_vaccinating_is_free_with_any_action(action):
    table = acting(action, farm("P S", vaccines=2))
    share = table.farm().actions_left
    assert table.play(0, "VACCINATE 2") == [PigVaccinated(0, 2)]
    assert (table.herd(), table.farm().vaccines, table.stock("VACCINE")) == ("P S+", 1, 24)
    assert table.farm().actions_left == share


def test_the_turn_goes_on_when_the_actions_have_run_out():
    table = acting("SELL", farm("P " * 8, vaccines=1))
    table.play(0, *[f"SELL {pig}" for pig in range(1, 8)])
    assert table.legal(0) == ["VACCINATE 8", "END_TURN"]
    assert table.play(0, "VACCINATE 8", "END_TURN") == [TurnEnded(0, 0)]


def test_each_unused_action_pays_one_coin():
    table = acting("FEED", farm("P"))
    assert table.play(0, "FEED 1", "END_TURN") == [TurnEnded(0, 7)]
    assert (table.farm().money, table.farm().actions_left, table.to_move) == (52, 0, (1,))
