"""The season deck, and every event."""

from collections import Counter

import pytest

from piggery_engine.happy_pigs import GAME
from piggery_engine.happy_pigs.events import FluStruck, GiftReceived, ItemBought, PigSold
from piggery_engine.happy_pigs.setup import Setup
from tests.engine.happy_pigs.table import Table, acting, choosing, farm

BOX = {
    "SPRING_CHEAP_PENS": (8, 10, 9, 8, 1),
    "SPRING_MATING_SEASON": (7, 9, 8, 6, 2),
    "SPRING_VACCINATION": (7, 10, 9, 6, 2),
    "SPRING_NO_EVENT": (8, 10, 9, 7, 1),
    "SUMMER_FIELD_TRIP": (9, 7, 10, 8, 1),
    "SUMMER_HEALTH_LABEL": (9, 7, 9, 8, 2),
    "SUMMER_MATING_SEASON": (8, 6, 9, 7, 2),
    "SUMMER_VACCINATION": (9, 6, 9, 7, 1),
    "AUTUMN_SUBSIDY": (9, 8, 7, 9, 1),
    "AUTUMN_CLEARANCE": (9, 7, 6, 8, 2),
    "AUTUMN_PIG_CONTEST": (10, 8, 7, 9, 2),
    "AUTUMN_HEALTH_LABEL": (9, 7, 6, 9, 1),
    "WINTER_BACON_FESTIVAL": (6, 8, 7, 9, 2),
    "WINTER_FIELD_TRIP": (7, 9, 8, 9, 1),
    "WINTER_HAM_FESTIVAL": (6, 9, 7, 9, 1),
    "WINTER_PIG_CONTEST": (6, 9, 7, 10, 1),
    "WINTER_VACCINATION": (7, 9, 8, 10, 1),
}


def gifts(table):
    return [event for event in table.finish_round() if isinstance(event, GiftReceived)]


@pytest.mark.parametrize("name", BOX)
def test_a_card_gives_its_printed_counts(name):
    *counts, copies = BOX[name]
    table = choosing(card=name, seats=4).pick("FEED", "BUY", "MATE", "SELL")
    card = table.view().card
    assert (card.id, f"{card.season}_{card.event}") == (name, name)
    assert [card.feed, card.buy, card.mate, card.sell] == counts
    assert [farm.actions_left for farm in table.view().farms] == counts
    assert [piece.count for piece in GAME.pieces if piece.code == name] == [copies]


def test_a_deck_has_four_of_each_seasons_six_cards():
    decks = []
    for seed in range(20):
        table = Table(Setup(round=16), seed=str(seed))
        deck = (*table.view().past_cards, table.view().card.id)
        seasons = [season for season in ("SPRING", "SUMMER", "AUTUMN", "WINTER") for _ in range(4)]
        assert [card.split("_")[0] for card in deck] == seasons
        assert all(count <= BOX[card][-1] for card, count in Counter(deck).items())
        decks.append(deck)
    assert len(set(decks)) == 20
    assert {card for deck in decks for card in deck} == set(BOX)


@pytest.mark.parametrize(
    ("card", "option", "buy", "sell"),
    [
        ("SPRING_CHEAP_PENS", False, [3, 6, 10, 15], [3, 6, 10, 15]),
        ("SPRING_NO_EVENT", True, [3, 6, 10, 15], [3, 6, 10, 15]),
        ("SUMMER_HEALTH_LABEL", False, [6, 9, 13, 18], [3, 6, 10, 15]),
        ("SUMMER_HEALTH_LABEL", True, [6, 9, 13, 18], [6, 9, 13, 18]),
        ("WINTER_BACON_FESTIVAL", False, [6, 10, 15, 21], [6, 10, 15, 21]),
        ("WINTER_HAM_FESTIVAL", False, [5, 9, 14, 20], [5, 9, 14, 20]),
    ],
)
def test_a_cards_prices_hold_from_its_reveal(card, option, buy, sell):
    farms = farm("P S M L"), farm(money=99)
    table = choosing(*farms, card=card, label_raises_sale_price=option)
    assert [shelf.buy_price for shelf in table.view().shop] == [*buy, 1, 1, 1, None]
    assert [shelf.sell_price for shelf in table.view().shop] == [*sell, None, None, None, None]
    table.pick("SELL", "BUY", "FEED")
    for pig, price in enumerate(sell, 1):
        assert table.play(0, f"SELL {pig}") == [PigSold(0, pig, price)]
    table.play(0, "END_TURN")
    table.play(1, "BUY PIGLET", "BUY SMALL", "BUY MEDIUM", "BUY LARGE")
    assert table.farm(1).money == 99 - sum(buy)


def test_prices_go_back_with_the_next_card():
    table = choosing(card="SPRING_CHEAP_PENS")
    assert gifts(table) == []
    assert table.farm().next_pen_price == 5


def test_a_clearance_brings_a_second_item_for_one_action_and_price():
    table = acting("BUY", card="AUTUMN_CLEARANCE")
    assert table.play(0, "BUY LARGE") == [ItemBought(0, "LARGE", 2, 15, (1, 2))]
    assert table.play(0, "BUY VACCINE") == [ItemBought(0, "VACCINE", 2, 1, ())]
    assert (table.herd(), table.farm().vaccines) == ("L L", 2)
    assert (table.farm().money, table.farm().actions_left) == (29, 5)


def test_a_free_pen_counts_as_bought():
    table = acting("BUY", card="AUTUMN_CLEARANCE")
    assert table.play(0, "BUY PEN") == [ItemBought(0, "PEN", 2, 5, ())]
    assert (table.farm().pens, table.farm().next_pen_price) == (3, 15)


def test_the_free_item_is_lost_without_room_or_stock():
    table = acting("BUY", farm("L"), farm(charms=24, pens=17), card="AUTUMN_CLEARANCE")
    assert table.play(0, "BUY LARGE") == [ItemBought(0, "LARGE", 1, 15, (2,))]
    assert table.play(0, "BUY CHARM") == [ItemBought(0, "CHARM", 1, 1, ())]
    assert table.play(0, "BUY PEN") == [ItemBought(0, "PEN", 1, 5, ())]


def test_mating_season_brings_a_piglet_for_every_two_adults():
    farms = farm("M L M", pens=2), farm("L S S"), farm("M M L L", pens=2)
    table = choosing(*farms, card="SPRING_MATING_SEASON")
    assert gifts(table) == [
        GiftReceived(0, "MATING_SEASON", 0, "PIGLET", 1, (11,)),
        GiftReceived(2, "MATING_SEASON", 0, "PIGLET", 2, (12, 13)),
    ]
    assert (table.herd(2), table.stock("PIGLET")) == ("M M L L P P", 37)


def test_piglets_without_room_are_lost():
    table = choosing(farm("M M M M"), farm("M M M M M M M", pens=2), card="SPRING_MATING_SEASON")
    assert gifts(table) == [GiftReceived(1, "MATING_SEASON", 0, "PIGLET", 1, (12,))]


def test_a_scarce_gift_goes_out_whole_in_turn_order():
    adults = farm("M M M M", pens=2)
    table = choosing(adults, farm("P " * 37, pens=5), adults, card="SPRING_MATING_SEASON", first=1)
    assert [(gift.seat, gift.count) for gift in gifts(table)] == [(2, 2), (0, 1)]
    table = choosing(farm("S"), farm("S"), farm("S", vaccines=21), card="SPRING_VACCINATION", first=2)
    assert [(gift.seat, gift.count) for gift in gifts(table)] == [(2, 3), (0, 1)]


@pytest.mark.parametrize(
    ("card", "pig", "other", "gift"),
    [
        ("SUMMER_VACCINATION", "S", "P P P", ("VACCINATION", 0, "VACCINE", 3, ())),
        ("AUTUMN_SUBSIDY", "P", "S S S", ("SUBSIDY", 0, "SUPPLEMENT", 3, ())),
        ("AUTUMN_PIG_CONTEST", "L", "M M", ("PIG_CONTEST", 25, None, 0, ())),
    ],
)
def test_all_who_have_the_most_get_the_full_prize_if_they_have_one(card, pig, other, gift):
    one, two = farm(f"{pig} {other}"), farm(f"{pig} {pig}")
    assert gifts(choosing(one, two, card=card)) == [GiftReceived(1, *gift)]
    assert gifts(choosing(two, one, two, card=card)) == [GiftReceived(0, *gift), GiftReceived(2, *gift)]
    assert gifts(choosing(one, card=card)) == [GiftReceived(0, *gift)]
    assert gifts(choosing(farm(other), card=card)) == []


def test_prizes_reach_the_farm():
    table = choosing(farm("S"), card="SPRING_VACCINATION")
    table.finish_round()
    assert (table.farm().vaccines, table.stock("VACCINE")) == (3, 22)
    table = choosing(farm("L"), card="AUTUMN_PIG_CONTEST")
    table.finish_round()
    assert table.farm(0).money - table.farm(1).money == 25


def test_a_field_trip_pays_everybody_with_all_four_sizes():
    lacking = [farm(herd) for herd in ("S M L", "P M L", "P S L", "P S M")]
    table = choosing(farm("P S M L"), *lacking, farm("P P S M L"), card="SUMMER_FIELD_TRIP", seats=6)
    assert gifts(table) == [GiftReceived(seat, "FIELD_TRIP", 25, None, 0, ()) for seat in (0, 5)]


def test_no_event_gives_nothing():
    assert gifts(choosing(farm("P S M L"), card="SPRING_NO_EVENT")) == []


@pytest.mark.parametrize("round", range(1, 17))
def test_flu_ends_each_season(round):
    table = Table(Setup(round=round, farms=(farm("S P+ L"), farm("M+"), farm())))
    flu = [event for event in table.finish_round() if isinstance(event, FluStruck)]
    if round in (4, 8, 12, 16):
        assert flu == [FluStruck(0, (1, 3))]
        assert (table.herd(), table.stock("SMALL"), table.stock("LARGE")) == ("P+", 40, 40)
    else:
        assert (flu, table.herd()) == ([], "S P+ L")


def test_flu_comes_after_the_event_and_takes_its_piglets_too():
    table = choosing(farm("M+ M"), card="SPRING_MATING_SEASON", round=4)
    assert table.finish_round()[:2] == [
        GiftReceived(0, "MATING_SEASON", 0, "PIGLET", 1, (3,)),
        FluStruck(0, (2, 3)),
    ]
