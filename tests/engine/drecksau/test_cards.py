import pytest

from piggery_engine.drecksau.events import CardPlayed, WashedPig
from piggery_engine.drecksau.pieces import Card
from tests.engine.drecksau.position import discards, legal, play, position, refusal, step, yards

PIGS = [".", "d", "b", "db", "br", "dbr", "dbl", "dbrl"]
# Each pig that a card may be played on: what becomes of it, and what goes to the discard pile.
CARE = {
    "MUD": {".": ("d", "MUD"), "b": ("db", "MUD"), "br": ("dbr", "MUD")},
    "BARN": {".": ("b", ""), "d": ("db", "")},
    "ROD": {"b": ("br", ""), "db": ("dbr", ""), "dbl": ("dbrl", "")},
    "LOCK": {"db": ("dbl", ""), "dbr": ("dbrl", "")},
}
ATTACKS = {
    "FARMER": {"d": (".", "FARMER"), "db": ("b", "FARMER"), "dbr": ("br", "FARMER")},
    "LIGHTNING": {
        "b": (".", "LIGHTNING BARN"),
        "db": ("d", "LIGHTNING BARN"),
        "dbl": ("d", "LIGHTNING BARN LOCK"),
    },
}


@pytest.mark.parametrize("pig", PIGS)
@pytest.mark.parametrize("card", CARE)
def test_a_card_on_ones_own_pig(card, pig):
    state = position(f"{card} RAIN RAIN", f". {pig} d", ". b")
    if pig not in CARE[card]:
        assert refusal(state, f"{card} 1")[0] == "INVALID_TARGET"
        return
    assert f"{card} 1" in legal(state)
    state, events = step(state, f"{card} 1")
    becomes, discarded = CARE[card][pig]
    assert (yards(state), discards(state)) == ([f". {becomes} d", ". b"], discarded)
    assert events[0] == CardPlayed(0, Card[card], 0, 1, ())


@pytest.mark.parametrize("pig", PIGS)
@pytest.mark.parametrize("card", ATTACKS)
def test_a_card_on_a_rivals_pig(card, pig):
    state = position(f"{card} RAIN RAIN", ". db", ". db", f". {pig} d")
    if pig not in ATTACKS[card]:
        assert refusal(state, f"{card} 2 1")[0] == "INVALID_TARGET"
        return
    assert f"{card} 2 1" in legal(state)
    state, events = step(state, f"{card} 2 1")
    becomes, discarded = ATTACKS[card][pig]
    assert (yards(state), discards(state)) == ([". db", ". db", f". {becomes} d"], discarded)
    assert events[0] == CardPlayed(0, Card[card], 2, 1, (WashedPig(2, 1),) if card == "FARMER" else ())


def test_rain_washes_every_pig_outside_a_barn_and_ones_own_too():
    state, events = step(position("RAIN MUD MUD", "d db . dbr", "b . d dbl", "d d"), "RAIN")
    assert (yards(state), discards(state)) == ([". db . dbr", "b . . dbl", ""], "RAIN")
    washed = (WashedPig(0, 0), WashedPig(1, 2), WashedPig(2, 0), WashedPig(2, 1))
    assert events[0] == CardPlayed(0, Card.RAIN, None, None, washed)


def test_rain_can_be_played_where_it_changes_nothing():
    state, events = step(position("RAIN MUD MUD", "db"), "RAIN")
    assert yards(state) == ["db", ""]
    assert events[0].washed == ()


def test_a_pig_whose_barn_burnt_is_washed_by_the_next_rain():
    state = position("LIGHTNING RAIN MUD", "", "dbl dbl")
    assert yards(play(state, "LIGHTNING 1 0", "DISCARD MUD", "RAIN")) == ["", ". dbl"]


def test_legal_commands_list_each_target_and_each_discard_once():
    state = position("FARMER MUD FARMER", "d . b", "d . dbl", "b db .", "")
    assert legal(state) == ["MUD 1", "MUD 2", "FARMER 1 0", "FARMER 2 1", "DISCARD MUD", "DISCARD FARMER"]
    assert legal(state, 1) == []


@pytest.mark.parametrize(
    ("mine", "theirs", "code", "detail"),
    [
        ("d", "", "MUD 0", "Pig 0 is already dirty."),
        (". b", "", "BARN 1", "Pig 1 already has a barn."),
        ("", "", "ROD 0", "Pig 0 has no barn."),
        ("br", "", "ROD 0", "The barn of pig 0 already has a rod."),
        ("", "", "LOCK 0", "Pig 0 has no barn."),
        ("b", "", "LOCK 0", "Pig 0 is clean, and only a dirty pig can be locked in."),
        ("dbl", "", "LOCK 0", "The barn of pig 0 is already locked."),
        ("", "", "FARMER 1 0", "Pig 0 is already clean."),
        ("", "dbl", "FARMER 1 0", "A lock keeps the farmer away from pig 0."),
        ("d", "", "FARMER 0 0", "That card is played on other players' pigs only."),
        ("", "d", "LIGHTNING 1 0", "Pig 0 has no barn."),
        ("", "br", "LIGHTNING 1 0", "A rod keeps lightning off the barn of pig 0."),
        ("b", "", "LIGHTNING 0 0", "That card is played on other players' pigs only."),
    ],
)
def test_an_invalid_target_says_why(mine, theirs, code, detail):
    assert refusal(position(f"{code.split()[0]} RAIN RAIN", mine, theirs), code) == ("INVALID_TARGET", detail)


@pytest.mark.parametrize(
    ("seat", "code", "expected", "detail"),
    [
        (1, "BARN 9", "NOT_YOUR_TURN", "It is not your turn."),
        (1, "EXCHANGE", "NOT_YOUR_TURN", "It is not your turn."),
        (0, "BARN 9", "CARD_NOT_IN_HAND", "You have no Barn card in your hand."),
        (0, "LIGHTNING 0 9", "CARD_NOT_IN_HAND", "You have no Lightning card in your hand."),
        (0, "RAIN", "CARD_NOT_IN_HAND", "You have no Rain card in your hand."),
        (0, "DISCARD ROD", "CARD_NOT_IN_HAND", "You have no Lightning Rod card in your hand."),
        (0, "MUD 5", "NO_SUCH_PIG", "There is no pig 5. Pigs are numbered from 0 to 4."),
        (0, "FARMER 0 5", "NO_SUCH_PIG", "There is no pig 5. Pigs are numbered from 0 to 4."),
        (0, "FARMER 2 0", "NO_SUCH_PIG", "Nobody has pigs at seat 2."),
        (0, "EXCHANGE", "HAND_IS_PLAYABLE", "You can play your Mud card, so you can't exchange your hand."),
    ],
)
def test_the_first_refusal_that_applies_is_given(seat, code, expected, detail):
    assert refusal(position("MUD FARMER LOCK"), code, seat) == (expected, detail)
