"""Records must replay in every release, so the pinned values here never change."""

from collections import Counter
from itertools import permutations

import pytest

from piggery_engine import Chance
from piggery_engine.deal import deal, draw_first_seat, seed_hash
from piggery_engine.drecksau import GAME


def draws(chance, bound, count):
    return [chance.below(bound) for _ in range(count)]


def test_draws_are_pinned_beyond_the_first_block():
    pinned = [35, 3, 42, 77, 32, 99, 55, 36, 96, 47, 11, 24, 67, 54, 24, 46, 78, 35, 74, 26]
    assert draws(Chance("pig"), 100, 20) == pinned


def test_streams_shuffles_and_first_seats_are_pinned():
    assert Chance("pig").stream("deal").key == "0b137a1e84943bb5cd806faea99fd4a7"
    assert Chance("小豬").shuffled(range(10)) == [7, 3, 2, 8, 6, 1, 4, 0, 5, 9]
    assert Chance("pig").choice("abcdefg") == "e"
    assert [draw_first_seat(seed, 6) for seed in "abcdefgh"] == [0, 3, 4, 5, 1, 3, 2, 1]


def test_words_that_would_favour_low_numbers_are_passed_over():
    words = draws(Chance("pig"), 2**32, 8)
    bound = 2**31 + 1
    assert draws(Chance("pig"), bound, 3) == [word for word in words if word < bound]
    assert Chance("pig").below(words[0]) != 0


@pytest.mark.parametrize("bound", [0, -1, 2**32 + 1])
def test_an_impossible_bound_is_named(bound):
    with pytest.raises(ValueError, match=f"from 1 to 2..32, not {bound}"):
        Chance("pig").below(bound)


def test_a_stream_depends_on_its_key_and_name_alone():
    used = Chance("pig")
    used.below(6)
    assert used.stream("a").key == Chance("pig").stream("a").key != Chance("pig").stream("b").key
    assert Chance("a:b").stream("c").key != Chance("a").stream("b:c").key


def test_every_order_is_about_as_likely():
    chance, pile = Chance("orders"), [0, 1, 2]
    orders = Counter(tuple(chance.shuffled(pile)) for _ in range(6000))
    assert pile == [0, 1, 2]
    # The margin is nearly four standard deviations.
    assert all(abs(orders[order] - 1000) < 110 for order in permutations(pile))


def test_the_seed_hash_is_the_sha_256_of_its_text():
    assert seed_hash("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_choosing_the_first_seat_changes_no_shuffle():
    drawn, chosen = (deal(GAME, 4, "b", first_seat=seat)[0] for seat in (None, 0))
    assert GAME.to_move(drawn) == (draw_first_seat("b", 4),) != GAME.to_move(chosen) == (0,)
    assert all(GAME.view(drawn, seat) == GAME.view(chosen, seat) for seat in range(4))
