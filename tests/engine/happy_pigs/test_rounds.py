"""The opening, picks and shares, turns, the end, and resigning."""

import pytest

from piggery_engine import Result, Standing
from piggery_engine.codes import parse
from piggery_engine.happy_pigs import GAME
from piggery_engine.happy_pigs.events import (
    ActionChosen,
    ActionsShared,
    FluStruck,
    HerdSold,
    RoundStarted,
    Share,
    TurnEnded,
)
from tests.engine.happy_pigs.table import Table, acting, choosing, farm


def test_a_game_opens_with_45_coins_and_a_pen_each():
    table = Table(seats=4, first=2)
    view = table.view()
    assert (view.phase, view.round, view.start_seat, view.card, view.past_cards) == (
        "OPENING",
        0,
        2,
        None,
        (),
    )
    assert {(f.money, f.pens, f.actions_left, f.pigs, f.has_chosen) for f in view.farms} == {
        (45, 1, 4, (), False)
    }
    assert [shelf.stock for shelf in view.shop] == [40, 40, 40, 40, 25, 25, 25, 16]
    assert (table.to_move, table.turn, table.events, table.result) == ((2,), 1, [], None)


def test_the_opening_allows_four_purchases_at_base_prices():
    table = Table()
    table.play(0, "BUY PIGLET", "BUY PIGLET", "BUY LARGE", "BUY VACCINE")
    assert (table.herd(), table.farm().money, table.legal(0)) == ("P P L", 23, ["END_TURN"])
    assert table.refused(0, "BUY CHARM") == "NO_ACTIONS_LEFT"


def test_the_opening_goes_round_once_and_pays_nothing():
    table = Table(first=2)
    assert table.play(2, "END_TURN") == [TurnEnded(2, 0)]
    assert (table.farm(2).money, table.farm(2).actions_left, table.turn) == (45, 0, 2)
    table.play(0, "END_TURN")
    assert table.play(1, "END_TURN") == [TurnEnded(1, 0), RoundStarted(None, 1, table.view().card, 2)]
    assert (table.view().phase, table.to_move, table.turn) == ("CHOOSE", (0, 1, 2), 4)


def test_secret_picks_come_in_any_order_and_are_one_turn():
    table = choosing()
    assert table.legal(2) == ["CHOOSE FEED", "CHOOSE BUY", "CHOOSE MATE", "CHOOSE SELL"]
    assert table.play(2, "CHOOSE MATE") == [ActionChosen(2, "MATE", True)]
    table.play(1, "CHOOSE FEED")
    assert (table.to_move, table.turn) == ((0,), 1)
    assert table.play(0, "CHOOSE FEED") == [
        ActionChosen(0, "FEED", True),
        ActionsShared(None, (Share(0, "FEED", 4), Share(1, "FEED", 4), Share(2, "MATE", 9))),
    ]
    assert (table.view().phase, table.to_move, table.turn) == ("ACT", (0,), 2)


def test_open_picks_go_in_turn_order_and_are_a_turn_each():
    table = choosing(first=1, open_choice=True)
    for turn, seat in enumerate((1, 2, 0), 1):
        assert (table.to_move, table.turn) == ((seat,), turn)
        chosen = table.play(seat, "CHOOSE BUY")[0]
        assert chosen.seen_by(None) == ActionChosen(seat, "BUY", False)
        assert table.view().farms[seat].choice == "BUY"
    assert (table.view().phase, table.to_move, table.turn) == ("ACT", (1,), 4)


@pytest.mark.parametrize(
    ("first", "picks", "shares"),
    [
        (0, "FEED FEED FEED", [3, 3, 2]),
        (2, "FEED FEED FEED", [3, 2, 3]),
        (1, "SELL BUY SELL MATE", [3, 10, 4, 9]),
        (3, "BUY BUY BUY BUY BUY BUY", [2, 1, 1, 2, 2, 2]),
    ],
)
def test_the_remainder_goes_to_the_earliest_in_turn_order(first, picks, shares):
    table = choosing(seats=len(shares), first=first).pick(*picks.split())
    assert [farm.actions_left for farm in table.view().farms] == shares
    assert table.events[1].shares[0].seat == first


def test_farmers_act_in_turn_order_and_then_the_start_seat_moves_on():
    table = choosing(first=2).pick("FEED", "BUY", "MATE")
    for turn, seat in enumerate((2, 0, 1), 2):
        assert (table.to_move, table.turn) == ((seat,), turn)
        table.play(seat, "END_TURN")
    view = table.view()
    assert table.events[1:] == [RoundStarted(None, 2, view.card, 0)]
    assert (view.round, view.start_seat, table.to_move, table.turn) == (2, 0, (0, 1, 2), 5)
    assert view.past_cards == ("SPRING_NO_EVENT",)
    assert {(f.has_chosen, f.choice, f.actions_left) for f in view.farms} == {(False, None, 0)}


def test_only_a_pick_or_the_end_of_a_turn_can_reveal_a_secret():
    codes = ["CHOOSE BUY", "BUY PEN", "FEED 1", "MATE 1", "SELL 1", "VACCINATE 1", "END_TURN"]
    assert [code for code in codes if GAME.reveals(parse(GAME, code))] == ["CHOOSE BUY", "END_TURN"]


def last_round(*farms, card="WINTER_BACON_FESTIVAL", **rest):
    """Passing pays each of the three farmers 3 coins."""
    return choosing(*farms, card=card, round=16, **rest)


def test_the_survivors_of_the_last_flu_are_sold_at_base_prices():
    table = last_round(farm("P+ S+ M+ L+"), farm("L", money=100), farm("M+"))
    assert table.finish_round() == [FluStruck(1, (5,)), HerdSold(0, 34), HerdSold(2, 10)]
    standings = Standing(1, 1, 103, 5), Standing(0, 2, 82, 5), Standing(2, 3, 58, 5)
    assert table.result == Result("COMPLETED", (1,), standings)
    view = table.view()
    assert (view.phase, view.round, view.card, len(view.past_cards), table.to_move) == (
        "OVER",
        16,
        None,
        16,
        (),
    )
    assert (table.herd(), table.farm().money, view.shop[3].sell_price) == ("P+ S+ M+ L+", 48, 15)


@pytest.mark.parametrize(
    ("card", "coins"), [("WINTER_BACON_FESTIVAL", 27), ("WINTER_HAM_FESTIVAL", 25), ("WINTER_FIELD_TRIP", 18)]
)
def test_a_festival_pricing_the_final_sale_is_an_option(card, coins):
    table = last_round(farm("P+ L+"), card=card, festival_prices_final_sale=True)
    assert table.finish_round() == [HerdSold(0, coins)]
    assert table.result.standings[0].score == 48 + coins


def test_tools_and_pens_break_a_tie():
    table = last_round(farm(pens=2), farm(vaccines=1, supplements=2, charms=4), farm(pens=3, money=44))
    table.finish_round()
    assert table.result.standings == (Standing(0, 1, 48, 15), Standing(1, 2, 48, 12), Standing(2, 3, 47, 30))


def test_farmers_equal_on_both_share_the_rank():
    table = last_round(farm(money=0), farm(pens=2), farm(charms=10))
    table.finish_round()
    assert table.result.winners == (1, 2)
    assert [standing.rank for standing in table.result.standings] == [1, 1, 3]


def test_a_resigning_farmers_pieces_go_back_to_the_shop():
    table = acting("BUY", farm(), farm("P S M L", pens=3, vaccines=1, supplements=2, charms=3))
    assert table.resign(1) == []
    gone = table.farm(1)
    assert (gone.money, gone.pens, gone.vaccines, gone.supplements, gone.charms) == (0, 0, 0, 0, 0)
    assert (gone.pigs, gone.actions_left, gone.has_chosen, gone.choice) == ((), 0, False, None)
    assert [shelf.stock for shelf in table.view().shop] == [40, 40, 40, 40, 25, 25, 25, 18]


def test_shares_stay_as_they_are_and_the_resigned_seat_is_skipped():
    table = acting("BUY")
    table.resign(1)
    assert (table.to_move, table.turn, table.farm(2).actions_left) == ((0,), 2, 3)
    table.play(0, "END_TURN")
    assert table.to_move == (2,)
    table.play(2, "END_TURN")
    assert (table.view().start_seat, table.to_move) == (2, (0, 2))


def test_resigning_ends_ones_turn_and_the_start_seat_stays_for_the_round():
    table = acting("BUY")
    table.resign(0)
    assert (table.to_move, table.turn, table.view().start_seat) == ((1,), 3, 0)


def test_the_last_to_act_ends_the_round_by_resigning():
    table = acting("BUY", farm("P"), round=4)
    table.play(0, "END_TURN")
    table.play(1, "END_TURN")
    assert table.resign(2) == [FluStruck(0, (1,)), RoundStarted(None, 5, table.view().card, 1)]


def test_round_one_skips_a_start_seat_that_resigned_in_the_opening():
    table = Table()
    table.resign(0)
    assert (table.to_move, table.turn) == ((1,), 2)
    table.finish_round()
    assert (table.view().round, table.view().start_seat) == (1, 1)


@pytest.mark.parametrize("open_choice", [False, True])
def test_a_resigned_farmers_pick_takes_no_share(open_choice):
    table = choosing(open_choice=open_choice)
    table.play(0, "CHOOSE FEED")
    assert table.resign(0) == []
    table.play(1, "CHOOSE FEED")
    assert table.play(2, "CHOOSE BUY")[1] == ActionsShared(None, (Share(1, "FEED", 8), Share(2, "BUY", 10)))
    assert table.to_move == (1,)


def test_a_dropped_pick_leaves_no_trace():
    states = set()
    for action in ("FEED", "SELL"):
        table = choosing()
        table.play(0, f"CHOOSE {action}")
        table.resign(0)
        states.add(table.state)
    assert len(states) == 1


@pytest.mark.parametrize("open_choice", [False, True])
def test_picks_are_revealed_when_the_only_one_missing_resigns(open_choice):
    table = choosing(open_choice=open_choice)
    table.play(0, "CHOOSE FEED")
    table.play(1, "CHOOSE FEED")
    assert table.resign(2) == [ActionsShared(None, (Share(0, "FEED", 4), Share(1, "FEED", 4)))]


def test_the_last_farmer_left_wins_at_once_with_no_flu_and_no_festival():
    table = choosing(farm(), farm("L"), card="WINTER_BACON_FESTIVAL", festival_prices_final_sale=True)
    table.play(1, "CHOOSE SELL")
    table.resign(2)
    assert table.resign(0) == [HerdSold(1, 15)]
    standings = Standing(1, 1, 60, 5), Standing(0, 2, 0, 0), Standing(2, 2, 0, 0)
    assert (table.result, table.to_move) == (Result("LAST_PLAYER", (1,), standings), ())
    assert (len(table.view().past_cards), table.view().farms[1].choice) == (13, None)


def test_a_game_that_two_finish_is_completed():
    table = last_round(farm(money=0), farm(money=99))
    table.resign(1)
    table.finish_round()
    assert table.result.reason == "COMPLETED"
    assert [standing.seat for standing in table.result.standings] == [2, 0, 1]
