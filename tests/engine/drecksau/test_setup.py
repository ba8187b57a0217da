import pytest

from piggery_engine import SetupError
from piggery_engine.deal import deal
from piggery_engine.drecksau import GAME
from piggery_engine.drecksau.setup import Options, Setup
from tests.engine.drecksau.position import EN, cards, discards, hand, play, yard, yards

DECK = {"MUD": 21, "RAIN": 4, "BARN": 9, "LIGHTNING": 4, "ROD": 4, "FARMER": 8, "LOCK": 4}
ALL = cards("".join(f"{card} " * count for card, count in DECK.items()))
MUDS, CLEAN = cards("MUD MUD MUD"), yard("", 5)


def start(seed="setup", **setup):
    return deal(GAME, 2, seed, None, Setup(**setup), 0)[0]


@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.parametrize(("seats", "pigs"), [(2, 5), (3, 4), (4, 3)])
def test_the_deal(seats, pigs, size):
    state, events = deal(GAME, seats, "deal", Options(size), first_seat=1)
    view = GAME.view(state, 0)
    assert [(y.seat, y.hand_size, len(y.pigs)) for y in view.yards] == [(s, size, pigs) for s in range(seats)]
    assert (yards(state), view.discard_pile, view.draw_pile_size) == ([""] * seats, (), 54 - seats * size)
    assert (view.turns, GAME.turn(state), GAME.to_move(state), list(events)) == (0, 1, (1,), [])
    assert GAME.census(state) == DECK == {piece.code: piece.count for piece in GAME.pieces}


def test_hands_hold_three_cards_unless_the_option_says_four():
    assert len(hand(start()).split()) == 3


def test_the_seed_decides_the_shuffle():
    assert start("a") == start("a")
    assert start("a").pile != start("b").pile


def test_a_setup_places_every_part():
    state = start(
        hands=(cards("LOCK MUD RAIN"), MUDS),
        draw_pile=cards("ROD BARN"),
        discard_pile=cards("FARMER MUD"),
        yards=(yard("dbrl b", 5), yard(". d", 5)),
    )
    assert (hand(state), discards(state), yards(state)) == ("MUD RAIN LOCK", "FARMER MUD", ["dbrl b", ". d"])
    assert GAME.census(state) == DECK
    state = play(state, "MUD 1", "MUD 0")
    assert (hand(state, 0), hand(state, 1)) == ("RAIN ROD LOCK", "MUD MUD BARN")


def test_missing_hands_are_dealt_from_the_cards_left_over_and_not_from_the_given_top():
    state = start(draw_pile=ALL[6:])
    assert (hand(state, 0), hand(state, 1), GAME.view(state, 0).draw_pile_size) == ("MUD MUD MUD",) * 2 + (
        48,
    )


def test_an_empty_top_of_the_pile_is_no_empty_pile():
    assert start(draw_pile=()) == start()


@pytest.mark.parametrize(
    ("setup", "path", "reason"),
    [
        ({"hands": ()}, "hands", "each of the 2 seats, not 0"),
        ({"hands": (MUDS,) * 3}, "hands", "each of the 2 seats, not 3"),
        ({"hands": (MUDS, MUDS[:2])}, "hands.1", "holds 3 cards, not 2"),
        ({"hands": (MUDS + MUDS[:1], MUDS)}, "hands.0", "holds 3 cards, not 4"),
        ({"hands": (cards("ROD ROD ROD"),) * 2}, "hands.1.1", "only 4 Lightning Rod cards"),
        ({"hands": (MUDS, MUDS), "draw_pile": ALL}, "drawPile.15", "only 21 Mud cards"),
        ({"discard_pile": cards("RAIN " * 5)}, "discardPile.4", "only 4 Rain cards"),
        ({"yards": (CLEAN,)}, "yards", "each of the 2 seats, not 1"),
        ({"yards": (CLEAN, yard("", 4))}, "yards.1.pigs", "With 2 players, each has 5 pigs, not 4"),
        ({"yards": (yard("", 6), CLEAN)}, "yards.0.pigs", "each has 5 pigs, not 6"),
        ({"yards": (CLEAN, yard("r", 5))}, "yards.1.pigs.0", "needs a barn"),
        ({"yards": (CLEAN, yard(". dl", 5))}, "yards.1.pigs.1", "needs a barn"),
        ({"yards": (yard(". . bl", 5), CLEAN)}, "yards.0.pigs.2", "Only a dirty pig"),
        ({"yards": (yard("b " * 5, 5),) * 2}, "yards.1.pigs.4", "only 9 Barn cards"),
        ({"yards": (yard("dbl dbl dbl", 5),) * 2}, "yards.1.pigs.1", "only 4 Lock cards"),
        ({"yards": (CLEAN, yard("d d d d db", 5))}, "yards.1.pigs", "already won"),
        ({"draw_pile": ALL[5:]}, "hands", "takes 6 cards, but the set-up leaves only 5"),
        ({"discard_pile": ALL[6:]}, "drawPile", "no card for the draw pile"),
        ({"hands": (MUDS, MUDS), "discard_pile": ALL[6:]}, "drawPile", "no card for the draw pile"),
    ],
)
def test_an_impossible_setup_is_refused_with_its_place(setup, path, reason):
    with pytest.raises(SetupError) as caught:
        start(**setup)
    assert (caught.value.code, caught.value.path) == ("INVALID_SETUP", path)
    assert reason in caught.value.detail(EN)
