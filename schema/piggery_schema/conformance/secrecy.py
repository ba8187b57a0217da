"""Checks that no command, label, refusal or event leaks what a seat's view hides.

Each check compares the real state with a twin from `resample`, which differs only in what a seat can't see.
Whatever the seat is sent must be the same for both.
"""

from collections.abc import Sequence
from typing import Any

from piggery_engine import Chance, Command, Event, Refusal
from piggery_engine.codes import code_of
from piggery_schema.conformance.inputs import all_commands
from piggery_schema.conformance.play import RandomMatch


def secrets_stay_secret(match: RandomMatch) -> None:
    game, chance = match.game, Chance(match.seed).stream("twins")
    for now in match.sample_moments(6):
        for seat in game.to_move(now.state)[:2]:
            twin = game.resample(game.view(now.state, seat), seat, match.options, chance)
            for viewer in seat, None:
                assert game.view(twin, viewer) == game.view(now.state, viewer), "the view shows a secret"
            assert_same_choices(match, now.state, twin, seat)
            one = now.state
            for _ in range(2 * match.seats):
                if not (pair := _both_move(match, one, twin, chance)):
                    break
                one, twin = pair


def undo_shows_no_secret(match: RandomMatch) -> None:
    """A command for which `reveals` is false can be taken back, so it must teach its mover nothing.

    This looks at every move of the match, because some commands show a secret only now and then, as the last
    of several picks does. Besides the command that was played, it tries all that change who is to move.
    """
    game, chance = match.game, Chance(match.seed).stream("undo")
    for now in match.moments():
        if now.seat is None or now.command is None:
            continue
        state, seat = now.before, now.seat
        suspects = [
            command
            for command in game.legal_commands(state, seat)
            if not game.reveals(command)
            if command == now.command
            or game.to_move(game.apply(state, seat, command)[0]) != game.to_move(state)
        ]
        if suspects:
            twin = game.resample(game.view(state, seat), seat, match.options, chance)
            for command in suspects:
                _assert_teaches_nothing(match, state, twin, seat, command)


def assert_same_choices(match: RandomMatch, one: Any, twin: Any, seat: int) -> None:
    """Check that both give the seat the same commands, labels and refusals, and that `reveals` holds."""
    game = match.game
    legal = list(game.legal_commands(one, seat))
    assert legal == list(game.legal_commands(twin, seat)), "the legal commands depend on a secret"
    for command in legal:
        for voice in match.voices:
            labels = [game.label(state, seat, command, voice) for state in (one, twin)]
            assert labels[0] == labels[1], "a label tells a secret"
        if not game.reveals(command):
            _assert_teaches_nothing(match, one, twin, seat, command)
    voices = match.voices
    for command in set(all_commands(game, range(match.seats + 1))).difference(legal):
        answers = []
        for state in one, twin:
            try:
                game.apply(state, seat, command)
            except Refusal as refusal:
                answers.append([refusal.code, *map(refusal.detail, voices)])
        assert len(answers) == 2 and answers[0] == answers[1], f"refusing {code_of(command)} tells a secret"


def seen_by(events: Sequence[Event], viewer: int | None) -> list[Event]:
    return [event.seen_by(viewer) for event in events]


def _assert_teaches_nothing(match: RandomMatch, one: Any, twin: Any, seat: int, command: Command) -> None:
    real, guessed = (_seen_after(match, state, seat, command) for state in (one, twin))
    for what, seen in real.items():
        assert seen == guessed[what], (
            f"{code_of(command)} reveals a secret in {what}, but `reveals` says otherwise"
        )


def _seen_after(match: RandomMatch, before: Any, seat: int, command: Command) -> dict[str, object]:
    """All that the mover is sent after a command, and what they could read as a spectator."""
    game, voice = match.game, match.voices[0]
    after, events = game.apply(before, seat, command)
    legal = list(game.legal_commands(after, seat))
    return {
        "the mover's view": game.view(after, seat),
        "the mover's events": seen_by(events, seat),
        "a spectator's view": game.view(after, None),
        "a spectator's events": seen_by(events, None),
        "who is to move": game.to_move(after),
        "whether the turn ends": game.turn(after) != game.turn(before),
        "the next legal commands": legal,
        "their labels": [game.label(after, seat, next_command, voice) for next_command in legal],
    }


def _both_move(match: RandomMatch, one: Any, twin: Any, chance: Chance) -> tuple[Any, Any] | None:
    """Make the same move in both states, and return the new ones, or None if they can't go on alike.

    A viewer who sees the same in both, before and after the move, must also get the same events.
    """
    game = match.game
    moves = [
        (seat, command)
        for seat in game.to_move(one)
        for legal in [game.legal_commands(twin, seat)]
        for command in game.legal_commands(one, seat)
        if command in legal
    ]
    if not moves:
        return None
    seat, command = chance.choice(moves)
    (one_after, events), (twin_after, twin_events) = (game.apply(s, seat, command) for s in (one, twin))
    # A seat may show everybody what only it knew, such as its hand.
    if seen_by(events, None) != seen_by(twin_events, None) and game.view(one, seat) != game.view(twin, seat):
        return None
    for viewer in match.viewers:
        if all(
            game.view(a, viewer) == game.view(b, viewer) for a, b in ((one, twin), (one_after, twin_after))
        ):
            assert seen_by(events, viewer) == seen_by(twin_events, viewer), "an event tells a secret"
    return one_after, twin_after
