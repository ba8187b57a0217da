"""Checks of the rules themselves: pieces, turns, legality, resigning and the end."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from piggery_engine import Chance, Level, Reason, Refusal, SetupError, codes, rank
from piggery_engine.bots.turn import bot_for, is_slow, whole_turn
from piggery_engine.deal import deal
from piggery_engine.snapshot import dump_state
from piggery_schema.conformance.inputs import all_commands
from piggery_schema.conformance.play import Moment, RandomMatch


def pieces_are_conserved(match: RandomMatch) -> None:
    box = _pieces_in_the_box(match)
    for piece in match.game.pieces:
        assert box.get(piece.code, piece.count) == piece.count, f"the catalogue miscounts {piece.code}"
    for now in match.moments():
        assert Counter(match.game.census(now.state)) == box, "pieces appeared or vanished"


def turns_are_sound(match: RandomMatch) -> None:
    for now in match.moments():
        _assert_sound(match, now)


def only_listed_commands_are_accepted(match: RandomMatch) -> None:
    game, numbers = match.game, set(range(match.seats + 1))
    for now in match.sample_moments(8):
        stored = dump_state(game, now.state)
        listed = [set(game.legal_commands(now.state, seat)) for seat in range(match.seats)]
        for command in set().union(*listed):
            used = [getattr(command, name) for name in codes.parameters(type(command))]
            numbers.update(*({n - 1, n, n + 1} for n in used if type(n) is int))
        for command in all_commands(game, sorted(numbers)):
            for seat, legal in enumerate(listed):
                accepted = False
                with suppress(Refusal):
                    game.apply(now.state, seat, command)
                    accepted = True
                if accepted != (command in legal):
                    what = "is accepted, but not listed" if accepted else "is listed, but refused"
                    raise AssertionError(f"{codes.code_of(command)} by seat {seat} {what}")
        assert dump_state(game, now.state) == stored, "a command changed the state that it was given"


def resigning_leaves_a_sound_game(match: RandomMatch) -> None:
    game, chance = match.game, Chance(match.seed).stream("resigning")
    for now in match.sample_moments(40):
        for first in now.playing if game.to_move(now.state) else ():
            left = match.resigned(now, first)
            while True:
                _assert_sound(match, left)
                assert Counter(game.census(left.state)) == Counter(game.census(now.state)), "pieces were lost"
                if not game.to_move(left.state):
                    break
                left = match.resigned(left, chance.choice(left.playing))


def bots_play_legal_commands(match: RandomMatch) -> None:
    game = match.game
    levels = [level for level in Level if level is Level.EASY or not is_slow(game, level)]
    for now in match.sample_moments(2):
        for seat in game.to_move(now.state)[:1]:
            for level in levels:
                try:
                    whole_turn(game, bot_for(game, level), now.state, seat, match.options, match.seed)
                except Refusal as refusal:
                    raise AssertionError(f"the {level} bot's command is refused: {refusal}") from None


def a_setup_is_refused_or_sound(match: RandomMatch) -> None:
    try:
        next(match.moments())
    except SetupError as error:
        assert error.path, "a refused set-up must say where it is wrong"
        assert all(error.detail(voice) for voice in match.voices)
        with suppress(SetupError):
            next(replace(match, seed=match.seed + "!").moments())
            raise AssertionError("whether the set-up is refused depends on the seed") from None
    else:
        box = _pieces_in_the_box(match)
        for _, now in zip(range(30), match.moments(), strict=False):
            _assert_sound(match, now)
            assert Counter(match.game.census(now.state)) == box, "the set-up made or lost pieces"


def _pieces_in_the_box(match: RandomMatch) -> Counter[str]:
    """Count the pieces of an ordinary deal, without the match's set-up."""
    return Counter(match.game.census(deal(match.game, match.seats, match.seed, match.options)[0]))


def _assert_sound(match: RandomMatch, now: Moment) -> None:
    """Check that `to_move`, `turn`, `legal_commands` and `result` agree with each other."""
    game = match.game
    movers, turn, result = game.to_move(now.state), game.turn(now.state), game.result(now.state)
    assert isinstance(movers, tuple) and list(movers) == sorted(set(movers)), "to_move must be ascending"
    assert set(movers) <= set(now.playing), "a seat that resigned, or doesn't exist, is to move"
    assert bool(movers) == (result is None), "nobody is to move exactly when there is a result"
    for seat in range(match.seats):
        legal = game.legal_commands(now.state, seat)
        assert bool(legal) == (seat in movers), f"seat {seat} must have commands exactly when it is to move"
        assert len(set(legal)) == len(legal), "a command is listed twice"
    if now.seat is None:
        assert turn == 1 and movers, "a game starts running, at turn 1"
    else:
        assert turn >= game.turn(now.before), "the turn went back"
        newcomers = set(movers) - set(game.to_move(now.before))
        assert not newcomers or turn > game.turn(now.before), "a new seat is to move in the same turn"
    if len(now.playing) == 1:
        assert result and result.reason == Reason.LAST_PLAYER, "the last player must win at once"
    if result:
        scores = {s.seat: (s.score, s.tie_break) for s in result.standings if s.seat in now.playing}
        ranked = rank(Reason.COMPLETED, [scores.get(seat) for seat in range(match.seats)])
        assert result == replace(ranked, reason=result.reason), "the standings must follow `rank`"
