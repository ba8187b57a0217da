"""The judges: `match.evaluate`, and the review of a seat's decisions."""

from dataclasses import replace
from statistics import fmean

import pytest

from examples.pig.piggery_pig import GAME as PIG
from piggery_engine import Chance, new_game, review
from piggery_engine.drecksau.pieces import TURN_LIMIT
from piggery_engine.records import Mover
from tests.engine.noughts import GAME as NOUGHTS
from tools.bot_games import play

HAND = ["MUD", "RAIN", "BARN"]
ONE_CLEAN = {"pigs": [{}] + [{"dirty": True, "barn": True, "rod": True, "lock": True}] * 4}
TWINS = {"money": 20, "pens": 2, "vaccines": 1, "pigs": [{"size": "SMALL"}] * 2 + [{"size": "LARGE"}]}


def decisions(match, seat, moves=None):
    return list(review.decisions(match.game, match._history[0].state, moves or match.moves, seat))


def judged(match, seat):
    return [review.judge(match.game, match.options, seat, one) for one in decisions(match, seat)]


def after(match, *moves):
    match = match.copy()
    for move in moves:
        match.play(int(move[0]), move[2:])
    return match


def farms(round_number, *setups, seed="farms"):
    setup = {"round": round_number, "farms": list(setups or [TWINS] * 3)}
    return new_game("happy-pigs", 3, seed=seed, setup=setup, first_seat=0)


def selling(match):
    return after(match, "0 CHOOSE SELL", "1 CHOOSE FEED", "2 CHOOSE MATE")


def test_every_legal_code_gets_a_chance_and_a_seat_that_waits_gets_none():
    for match in new_game("drecksau", 3, seed=1), new_game("happy-pigs", seed=1), new_game(PIG, seed=1):
        (seat,) = match.to_move
        chances = match.evaluate(seat)
        assert list(chances) == match.legal_codes(seat)
        assert all(0.1 < chance < 0.7 for chance in chances.values())
        assert match.evaluate((seat + 1) % match.seats) == {}
    with pytest.raises(ValueError, match="The seats are 0 to 1"):
        match.evaluate(2)


def test_drecksau_is_judged_alike_whatever_the_seed_the_pile_and_the_rival_hold():
    reviews = []
    for seed, rival, pile in ("a", ["RAIN"] * 3, ["MUD"]), ("b", ["ROD"] * 3, ["LOCK"]):
        match = new_game(
            "drecksau", seed=seed, first_seat=0, setup={"hands": [HAND, rival], "drawPile": pile}
        )
        reviews.append((match.evaluate(0), judged(after(match, "0 MUD 0"), 0)))
    assert reviews[0] == reviews[1]


def test_a_pick_is_judged_alike_whatever_the_others_have_picked():
    start = farms(5)
    matches = [start, after(start, "1 CHOOSE FEED"), after(start, "2 CHOOSE SELL", "1 CHOOSE SELL")]
    first, *others = [(one.evaluate(0), judged(after(one, "0 CHOOSE FEED"), 0)) for one in matches]
    assert others == [first, first]


@pytest.mark.parametrize(("game", "moves"), [("drecksau", 15), ("happy-pigs", 60), (PIG, 7)])
def test_no_guess_at_the_secrets_changes_a_chance(game, moves):
    match = new_game(game, seed="secrets", options={"target": 20} if game is PIG else None)
    for _ in range(moves):
        match.play(match.to_move[0], match.bot_move(match.to_move[0], "EASY"))
    seat = match.to_move[0]
    twin = match.game.resample(match.view(seat), seat, match.options, Chance("twin"))
    assert twin != match._state
    assert review.evaluate(match.game, match.options, twin, seat) == match.evaluate(seat)


def test_equal_moves_get_equal_chances_and_each_is_best():
    match = new_game("drecksau", seed=1, first_seat=0, setup={"hands": [["MUD"] * 3, HAND]})
    chances = match.evaluate(0)
    assert chances["MUD 0"] == chances["MUD 4"] > chances["DISCARD MUD"]
    assert judged(after(match, "0 MUD 4"), 0) == [(chances["MUD 0"], ("MUD 4",), chances["MUD 0"])]

    match = selling(farms(4))
    one, other, large = (pig.number for pig in match.view(0).farms[0].pigs)
    chances = match.evaluate(0)
    assert chances[f"SELL {one}"] == chances[f"SELL {other}"] != chances[f"SELL {large}"]
    turns = [(f"0 SELL {one}", f"0 VACCINATE {large}"), (f"0 VACCINATE {large}", f"0 SELL {other}")]
    first, second = (judged(after(match, *turn, "0 END_TURN"), 0)[1] for turn in turns)
    assert first.chance == second.chance

    corners = new_game(NOUGHTS, first_seat=0).evaluate(0)
    assert len({corners[f"PLACE {square}"] for square in (0, 2, 6, 8)}) == 1


def test_missing_a_win_is_a_blunder_however_little_it_costs():
    setup = {"hands": [["MUD", "MUD", "BARN"], HAND], "yards": [ONE_CLEAN, {"pigs": [{}] * 5}]}
    match = new_game("drecksau", seed=1, first_seat=0, setup=setup)
    [missed], [taken] = judged(after(match, "0 BARN 0"), 0), judged(after(match, "0 MUD 0"), 0)
    assert (missed.verdict, missed.best, missed.best_chance) == ("BLUNDER", ("MUD 0",), 1)
    assert missed.chance > 0.9
    assert (taken.verdict, taken.chance) == ("BEST", 1)


def test_missing_a_win_is_a_blunder_in_a_game_from_outside():
    match = after(
        new_game(PIG, seed=1, first_seat=0, options={"target": 10}, setup={"scores": [9, 0]}), "0 ROLL"
    )
    missed = judged(after(match, "0 ROLL"), 0)[1]
    assert (missed.verdict, missed.best, missed.best_chance) == ("BLUNDER", ("HOLD",), 1)


def test_the_last_turn_of_happy_pigs_is_judged_by_the_real_result():
    match = farms(16, {"money": 24}, {"money": 0}, TWINS | {"money": 15, "vaccines": 0})
    match = after(match, "0 CHOOSE FEED", "1 CHOOSE FEED", "2 CHOOSE SELL", "0 END_TURN", "1 END_TURN")
    lost = after(match, "2 END_TURN")
    missed = judged(lost, 2)[1]
    assert (missed.chance, missed.best_chance, missed.verdict) == (0, 1, "BLUNDER")
    assert after(match, *(f"2 {code}" for code in missed.best)).result.winners == (2,)


def test_the_move_at_the_turn_limit_is_judged_by_the_real_result():
    match = new_game("drecksau", seed=1, first_seat=0, setup={"hands": [HAND, HAND]})
    state = after(match, "0 BARN 0", "1 MUD 0")._state._replace(turns=TURN_LIMIT - 1)
    chances = review.evaluate(match.game, match.options, state, 0)
    assert (chances["MUD 0"], chances["RAIN"], chances["DISCARD MUD"]) == (1, 1, 0)


def test_a_pick_and_a_whole_turn_are_each_one_decision():
    match = play("happy-pigs", ["NORMAL"] * 3, "whole")
    own = decisions(match, 1)
    assert len(own) == 1 + 2 * 16
    assert sum(len(one.played) for one in own) == sum(move.seat == 1 for move in match.moves)
    for decision, judgement in zip(own, judged(match, 1), strict=True):
        line = match.copy()
        del line._history[decision.first_move + 1 :]
        line = after(line, *(f"1 {code}" for code in judgement.best))
        assert line.result or 1 not in line.to_move or line.game.turn(line._state) > decision.state.turn
        assert 0 <= judgement.chance <= judgement.best_chance <= 1


def test_a_turn_that_is_cut_short_is_judged_as_if_it_were_finished_well():
    match = selling(farms(2))
    sale = f"SELL {match.view(0).farms[0].pigs[2].number}"
    resigned = after(match, f"0 {sale}", "0 RESIGN")
    assert judged(resigned, 0)[1].chance == match.evaluate(0)[sale]

    *own, last = after(match, f"0 {sale}", "0 END_TURN").moves
    assert decisions(match, 0, [*own, replace(last, by=Mover.CLOCK)]) == decisions(resigned, 0)
    interrupted = after(match, f"0 {sale}", "2 RESIGN", "0 END_TURN")
    assert len(judged(interrupted, 0)) == 3


@pytest.mark.parametrize(("game", "seats", "count"), [("drecksau", 2, 12), ("happy-pigs", 3, 2)])
def test_better_bots_give_away_less(game, seats, count):
    def given_away(level):
        matches = [play(game, [level] * seats, f"order {number}") for number in range(count)]
        return fmean(one.best_chance - one.chance for match in matches for one in judged(match, 0))

    assert given_away("RANDOM") > given_away("EASY") > given_away("NORMAL") > 0
