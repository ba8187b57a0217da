import pytest

from piggery_engine.drecksau import GAME
from piggery_engine.drecksau.events import CardDiscarded, CardDrawn, HandExchanged, PileReshuffled
from piggery_engine.drecksau.pieces import Card
from tests.engine.drecksau.position import (
    cards,
    discards,
    hand,
    legal,
    play,
    position,
    refusal,
    standings,
    step,
    yards,
)


def last_cards(held, pile, seed="position"):
    """Two seats, with every card that is in neither a hand nor `pile` on the discard pile."""
    rest = [Card[piece.code] for piece in GAME.pieces for _ in range(piece.count)]
    for card in cards(f"{held} MUD MUD MUD {pile}"):
        rest.remove(card)
    return position(held, pile=pile, discards=" ".join(rest), seed=seed)


def test_a_play_is_followed_by_a_draw_that_is_sorted_into_the_hand():
    state, events = step(position("LOCK MUD MUD", pile="BARN RAIN"), "MUD 0")
    assert hand(state) == "MUD BARN LOCK"
    assert events[1:] == [CardDrawn(0, Card.BARN)]
    assert (GAME.view(state, 0).turns, GAME.view(state, 0).draw_pile_size, GAME.turn(state)) == (1, 47, 2)


def test_any_card_may_be_discarded_without_effect_and_everybody_sees_it():
    state, events = step(position("RAIN MUD ROD", "d", "d", pile="LOCK", discards="BARN"), "DISCARD RAIN")
    assert (yards(state), hand(state), discards(state)) == (["d", "d"], "MUD ROD LOCK", "BARN RAIN")
    assert [event.seen_by(None) for event in events] == [CardDiscarded(0, Card.RAIN), CardDrawn(0, None)]


def test_play_runs_upward_from_the_first_seat_and_wraps():
    state, movers = position("MUD MUD MUD", "", "", "", first_seat=1), []
    for _ in range(4):
        movers += GAME.to_move(state)
        state = play(state, "DISCARD MUD")
    assert movers == [1, 2, 0, 1]


def test_a_hand_with_no_target_may_be_shown_and_exchanged():
    state = position("LOCK FARMER ROD", "d br", "b dbl", pile="RAIN MUD BARN")
    assert legal(state) == ["DISCARD ROD", "DISCARD FARMER", "DISCARD LOCK", "EXCHANGE"]
    state, events = step(state, "EXCHANGE")
    assert (hand(state), discards(state)) == ("MUD RAIN BARN", "ROD FARMER LOCK")
    assert events[0].seen_by(None) == HandExchanged(0, cards("ROD FARMER LOCK"))
    assert events[1:] == [CardDrawn(0, card) for card in cards("RAIN MUD BARN")]
    assert GAME.to_move(state) == (1,)


def test_a_hand_with_rain_cannot_be_exchanged():
    assert refusal(position("RAIN LOCK ROD"), "EXCHANGE")[0] == "HAND_IS_PLAYABLE"


def test_the_quick_variant_keeps_four_cards_in_hand():
    state = position("ROD ROD LOCK LOCK", pile="MUD MUD BARN BARN RAIN LOCK")
    state = play(state, "EXCHANGE", "MUD 0", "BARN 0")
    assert (hand(state, 0), hand(state, 1)) == ("MUD MUD BARN LOCK", "MUD MUD MUD RAIN")


def test_drawing_the_last_card_reshuffles_at_once_with_this_turns_card():
    before = last_cards("RAIN ROD ROD", "LOCK")
    state, events = step(before, "RAIN")
    assert events[1:] == [CardDrawn(0, Card.LOCK), PileReshuffled(None, 48)]
    assert (GAME.view(state, 0).draw_pile_size, discards(state)) == (48, "")
    assert GAME.census(state) == GAME.census(before)


def test_the_last_card_but_one_does_not_reshuffle():
    state, events = step(last_cards("RAIN ROD ROD", "LOCK BARN"), "RAIN")
    assert (events[1:], GAME.view(state, 0).draw_pile_size) == ([CardDrawn(0, Card.LOCK)], 1)


@pytest.mark.parametrize("left", [1, 2, 3])
def test_an_exchange_draws_on_through_a_reshuffle(left):
    state, events = step(last_cards("ROD ROD ROD", "LOCK " * left), "EXCHANGE")
    assert events[1 : left + 2] == [CardDrawn(0, Card.LOCK)] * left + [PileReshuffled(None, 51 - left)]
    assert [type(event) for event in events[left + 2 :]] == [CardDrawn] * (3 - left)
    assert (len(hand(state).split()), GAME.view(state, 0).draw_pile_size, discards(state)) == (3, 48, "")


def test_a_reshuffle_follows_from_the_seed_and_differs_from_turn_to_turn():
    state = last_cards("RAIN ROD ROD", "LOCK")
    alike = [state, last_cards("RAIN ROD ROD", "LOCK")]
    unlike = [last_cards("RAIN ROD ROD", "LOCK", seed="other"), state._replace(turns=50)]
    assert len({play(state, "RAIN").pile for state in alike}) == 1
    assert len({play(state, "RAIN").pile for state in alike + unlike}) == 3


def test_the_last_clean_pig_wins_at_once_without_a_draw():
    state, events = step(position("MUD RAIN ROD", "d db .", "d", "d d", "b db"), "MUD 2")
    assert (len(events), hand(state), discards(state)) == (1, "RAIN ROD", "MUD")
    assert (GAME.result(state).reason, GAME.result(state).winners) == ("COMPLETED", (0,))
    assert standings(state) == [(0, 1, 3, 0), (2, 2, 2, 0), (1, 3, 1, 0), (3, 3, 1, 0)]
    assert GAME.to_move(state) == ()
    assert refusal(state, "MUD 1", seat=1)[0] == "NOT_YOUR_TURN"


def test_one_clean_pig_left_is_no_win():
    assert GAME.result(play(position("MUD MUD MUD", "d d d"), "MUD 3")) is None


def test_the_game_ends_after_2000_turns_and_equal_scores_share_a_rank():
    state = play(position("MUD MUD MUD", "d", "", "db")._replace(turns=1998), "DISCARD MUD")
    assert GAME.result(state) is None
    state = play(state, "DISCARD MUD")
    assert (GAME.result(state).reason, GAME.to_move(state)) == ("TURN_LIMIT", ())
    assert standings(state) == [(0, 1, 1, 0), (2, 1, 1, 0), (1, 3, 0, 0)]


def test_a_win_on_the_last_turn_is_a_win():
    state = position("MUD MUD MUD", "d d d d")._replace(turns=1999)
    assert GAME.result(play(state, "MUD 4")).reason == "COMPLETED"


def test_resigning_discards_the_hand_and_the_buildings_face_up():
    before = position("LOCK MUD RAIN", "dbrl d b", "d", "", discards="FARMER")
    state, events = GAME.resign(before, 0)
    assert discards(state) == "FARMER MUD RAIN LOCK BARN ROD LOCK BARN"
    assert events == [CardDiscarded(0, card) for card in cards(discards(state))[1:]]
    view = GAME.view(state, 0)
    assert (view.hand, view.yards[0].hand_size, view.yards[0].pigs, view.turns) == ((), 0, (), 0)
    assert (yards(state)[1], GAME.result(state), GAME.census(state)) == ("d", None, GAME.census(before))


def test_the_mover_resigning_begins_a_new_turn_and_another_seat_does_not():
    state = position("MUD MUD MUD", "", "", "", "")
    state, _ = GAME.resign(state, 1)
    assert (GAME.to_move(state), GAME.turn(state)) == ((0,), 1)
    state, _ = GAME.resign(state, 0)
    assert (GAME.to_move(state), GAME.turn(state)) == ((2,), 2)
    assert GAME.to_move(play(state, "MUD 0", "MUD 0")) == (2,)


def test_a_resigned_seat_is_no_target():
    state, _ = GAME.resign(position("FARMER MUD MUD", "", "d", ""), 1)
    assert refusal(state, "FARMER 1 0") == ("NO_SUCH_PIG", "Nobody has pigs at seat 1.")


def test_the_last_player_left_wins_whatever_the_scores():
    state, _ = GAME.resign(position("MUD MUD MUD", "d d", "", "d"), 2)
    state, _ = GAME.resign(state, 0)
    assert (GAME.result(state).reason, GAME.to_move(state)) == ("LAST_PLAYER", ())
    assert standings(state) == [(1, 1, 0, 0), (0, 2, 0, 0), (2, 2, 0, 0)]


def test_a_resigned_seat_ranks_below_one_with_no_dirty_pig():
    state, _ = GAME.resign(position("MUD MUD MUD", "d d d", "d d", ""), 1)
    assert standings(play(state, "MUD 3")) == [(0, 1, 4, 0), (2, 2, 0, 0), (1, 3, 0, 0)]
