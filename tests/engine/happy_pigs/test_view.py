"""Secrets, shared view parts, guessed states and the stored form."""

from piggery_engine import Chance
from piggery_engine.happy_pigs import GAME
from piggery_engine.happy_pigs.events import ActionChosen
from piggery_engine.snapshot import dump_state, load_state
from tests.engine.happy_pigs.table import Table, acting, choosing, farm


def test_a_secret_pick_shows_only_to_its_owner():
    table = choosing()
    [chosen] = table.play(1, "CHOOSE FEED")
    for viewer, pick in ((1, "FEED"), (0, None), (None, None)):
        assert chosen.seen_by(viewer) == ActionChosen(1, pick, True)
        assert [(f.has_chosen, f.choice) for f in table.view(viewer).farms][:2] == [
            (False, None),
            (True, pick),
        ]
    table.pick("BUY", "SELL")
    assert [farm.choice for farm in table.view().farms] == ["BUY", "FEED", "SELL"]


def test_a_bot_is_not_shown_who_has_picked():
    table = choosing()
    before = GAME.bot_view(table.state, 0)
    table.play(1, "CHOOSE FEED")
    assert GAME.bot_view(table.state, 0) == before != table.view(0)


def test_unchanged_parts_of_a_view_are_the_same_objects():
    table = acting("FEED", farm("L P", pens=2), farm("M"))
    before = table.view(0)
    table.play(0, "FEED 2")
    after = table.view(1)
    assert after.farms[1] is before.farms[1]
    assert after.farms[0].pigs[0] is before.farms[0].pigs[0]
    assert after.shop[3] is before.shop[3]
    assert after.shop is table.view().shop
    assert after.farms is table.view().farms
    assert after.card is before.card
    assert after.past_cards is before.past_cards


def test_a_guessed_state_differs_only_in_the_cards_to_come():
    table = acting("FEED", farm("L+ L P M", pens=2, vaccines=1, charms=2), card="SUMMER_FIELD_TRIP", round=6)
    table.play(0, "FEED 3")
    guesses = [GAME.resample(table.view(0), 0, table.options, Chance(seed)) for seed in "ab"]
    for guess in guesses:
        assert guess._replace(deck=table.state.deck, turn=table.turn) == table.state
        assert guess.deck[:6] == table.state.deck[:6]
        assert table.state.deck[5] not in guess.deck[6:]
    assert guesses[0].deck != guesses[1].deck


def test_a_secret_pick_is_guessed_anew():
    table = choosing()
    table.play(0, "CHOOSE SELL")
    table.play(1, "CHOOSE FEED")
    guesses = [GAME.resample(table.view(0), 0, table.options, Chance(str(seed))) for seed in range(30)]
    assert {GAME.to_move(guess) for guess in guesses} == {(2,)}
    assert {GAME.view(guess, 0).farms[0].choice for guess in guesses} == {"SELL"}
    assert {GAME.view(guess, 1).farms[1].choice for guess in guesses} == {"FEED", "BUY", "MATE", "SELL"}


def test_the_census_counts_the_shop_and_the_farms():
    table = choosing(farm("P S M L", pens=2, vaccines=1, supplements=2, charms=3))
    assert list(GAME.census(table.state).values()) == [40, 40, 40, 40, 25, 25, 25, 20]


STORED = (
    b"[[[45,2,[1,0,0],[1047,2051,3104,4096],2,8],[45,1,[0,0,0],[],3,4],[45,1,[0,0,0],[],3,3]],"
    b"[38,40,40,38,24,25,25,16],5,2,0,2,1,0,[3,0,1,1,4,5,5,6,8,9,9,10,12,12,13,14],"
    b'{"open_choice":false,"feed_once_per_round":true,"starting_pen_counts":false,'
    b'"label_raises_sale_price":false,"festival_prices_final_sale":false}]'
)


def test_a_state_stored_by_the_first_release_still_loads():
    table = Table()
    table.state = load_state(GAME, STORED)
    assert (table.herd(), [pig.pen for pig in table.farm().pigs]) == ("L+ L P P", [0, 0, 1, 0])
    assert (table.view().card.id, table.farm().choice) == ("SPRING_NO_EVENT", "MATE")
    assert table.legal(0) == ["MATE 2", "VACCINATE 2", "VACCINATE 3", "VACCINATE 4", "END_TURN"]
    assert load_state(GAME, dump_state(GAME, table.state)) == table.state
