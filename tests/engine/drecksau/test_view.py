import pytest

from piggery_engine import Chance
from piggery_engine.codes import parse
from piggery_engine.drecksau import GAME
from piggery_engine.drecksau.events import CardDrawn, PileReshuffled
from piggery_engine.drecksau.pieces import Card
from piggery_engine.drecksau.setup import Options
from piggery_engine.snapshot import dump_state, load_state
from tests.engine.drecksau.position import EN, ZH, hand, legal, play, position, step


def test_a_seat_sees_its_own_hand_and_a_spectator_none():
    state = position("LOCK RAIN MUD", others=["ROD BARN BARN"])
    assert (hand(state, 0), hand(state, 1)) == ("MUD RAIN LOCK", "BARN BARN ROD")
    assert GAME.view(state, None).hand is None


def test_a_drawn_card_is_shown_to_its_owner_alone():
    drawn = CardDrawn(1, Card.ROD)
    assert [drawn.seen_by(viewer) for viewer in (0, 1, None)] == [
        CardDrawn(1, None),
        drawn,
        CardDrawn(1, None),
    ]


def test_parts_that_did_not_change_are_the_same_objects_for_every_viewer():
    state = position("MUD MUD MUD", "db", "d")
    before, after = GAME.view(state, 0), GAME.view(play(state, "MUD 1"), None)
    assert after.yards[1] is before.yards[1]
    assert after.yards[0].pigs[0] is before.yards[0].pigs[0]


def test_a_resampled_state_keeps_what_is_seen_and_guesses_the_rest():
    state = play(position("MUD BARN ROD", "dbrl", "b", "db", discards="RAIN FARMER"), "BARN 1")
    state, _ = GAME.resign(state, 2)
    view = GAME.view(state, 1)
    guesses = [GAME.resample(view, 1, Options(), Chance(str(n))) for n in range(10)]
    for guess in guesses:
        assert (GAME.view(guess, 1), legal(guess, 1)) == (view, legal(state, 1))
        assert GAME.census(guess) == GAME.census(state)
    assert len({hand(guess, 0) for guess in guesses}) > 3


def test_the_stored_format_stays_readable():
    stored = b'[[[15,1,2,0,0],[0,0,0,0,6]],["abg","cdf"],"ea","fb",1,7,8,"key",null]'
    state = load_state(GAME, stored)
    assert (hand(state, 0), hand(state, 1)) == ("MUD RAIN LOCK", "BARN LIGHTNING FARMER")
    assert (GAME.to_move(state), GAME.view(state, 0).turns, GAME.turn(state)) == ((1,), 7, 8)
    assert legal(state, 1)[3:6] == ["BARN 3", "LIGHTNING 0 2", "FARMER 0 1"]
    assert dump_state(GAME, state) == stored


@pytest.mark.parametrize(
    ("code", "label", "sentence"),
    [
        ("MUD 2", "Roll pig 2 in the mud", "Ada rolls pig 2 in the mud."),
        ("BARN 2", "Build a barn for pig 2", "Ada builds a barn for pig 2."),
        ("ROD 0", "Put a rod on the barn of pig 0", "Ada puts a rod on the barn of pig 0."),
        ("LOCK 0", "Lock the barn of pig 0", "Ada locks the barn of pig 0."),
        ("FARMER 1 0", "Have the farmer wash Bo's pig 0", "Ada has the farmer wash Bo's pig 0."),
        ("LIGHTNING 1 0", "Burn the barn of Bo's pig 0", "Ada burns the barn of Bo's pig 0 with lightning."),
        ("RAIN", "Make it rain", "Ada makes it rain, but no pig is washed."),
        ("DISCARD ROD", "Discard Lightning Rod", "Ada discards Lightning Rod."),
    ],
)
def test_labels_and_sentences(code, label, sentence):
    card = code.removeprefix("DISCARD ").split()[0]
    state = position(f"{card} MUD MUD", "db", "db")
    assert GAME.label(state, 0, parse(GAME, code), EN) == label
    assert GAME.describe(step(state, code)[1][0], EN) == sentence


@pytest.mark.parametrize(("pigs", "ending"), [("d", "one pig is washed."), ("d d d", "3 pigs are washed.")])
def test_rain_counts_the_pigs_it_washed(pigs, ending):
    _, events = step(position("RAIN MUD MUD", pigs), "RAIN")
    assert GAME.describe(events[0], EN) == f"Ada makes it rain, and {ending}"


def test_an_exchange_is_told_in_both_languages():
    state = position("ROD LOCK FARMER", pile="RAIN")
    shown, drawn, *_ = step(state, "EXCHANGE")[1]
    events = [shown, drawn, drawn.seen_by(1), PileReshuffled(None, 30)]
    assert GAME.label(state, 0, parse(GAME, "EXCHANGE"), ZH) == "換掉所有手牌"
    assert [GAME.describe(event, EN) for event in events] == [
        "Ada can play no card, and exchanges Lightning Rod, Farmer, Lock.",
        "Ada draws Rain.",
        "Ada draws a card.",
        "The discards are shuffled into a new draw pile of 30 cards.",
    ]
    assert [GAME.describe(event, ZH) for event in events] == [
        "Ada 沒有牌能打，換掉了手牌：避雷針、農夫洗小豬、鎖住豬舍。",
        "Ada 抽到了「下雨」。",
        "Ada 抽了一張牌。",
        "棄牌堆洗成了新的抽牌堆，共 30 張。",
    ]
