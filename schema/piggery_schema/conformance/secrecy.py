"""Checks that nothing tells a seat what its view hides.

`resample` supplies a twin: a state that differs from the real one only in what a seat can't see.
"""

from collections.abc import Sequence
from typing import Any

from piggery_engine import Chance, Event, Refusal
from piggery_engine.codes import code_of
from piggery_schema.conformance.inputs import all_commands
from piggery_schema.conformance.play import Table


def secrets_stay_secret(table: Table) -> None:
    game, chance = table.game, Chance(table.seed).stream("twins")
    for now in table.some_moments(6):
        for seat in game.to_move(now.state)[:2]:
            twin = game.resample(game.view(now.state, seat), seat, table.options, chance)
            for viewer in seat, None:
                assert game.view(twin, viewer) == game.view(now.state, viewer), "the view shows a secret"
            assert_same_choices(table, now.state, twin, seat)
            one = now.state
            for _ in range(2 * table.seats):
                if not (pair := _both_move(table, one, twin, chance)):
                    break
                one, twin = pair


def assert_same_choices(table: Table, one: Any, twin: Any, seat: int) -> None:
    """The seat has the same commands, labels and refusals in both, and learns only by what `reveals`."""
    game = table.game
    legal = list(game.legal_commands(one, seat))
    assert legal == list(game.legal_commands(twin, seat)), "the legal commands depend on a secret"
    for command in legal:
        for voice in table.voices:
            labels = [game.label(state, seat, command, voice) for state in (one, twin)]
            assert labels[0] == labels[1], "a label tells a secret"
        if not game.reveals(command):
            steps = [game.apply(state, seat, command) for state in (one, twin)]
            seen = [(game.view(s, seat), game.to_move(s), seen_by(events, seat)) for s, events in steps]
            assert seen[0] == seen[1], f"{code_of(command)} reveals a secret, but `reveals` says otherwise"
    voices = table.voices
    for command in set(all_commands(game, range(table.seats + 1))).difference(legal):
        answers = []
        for state in one, twin:
            try:
                game.apply(state, seat, command)
            except Refusal as refusal:
                answers.append([refusal.code, *map(refusal.detail, voices)])
        assert len(answers) == 2 and answers[0] == answers[1], f"refusing {code_of(command)} tells a secret"


def seen_by(events: Sequence[Event], viewer: int | None) -> list[Event]:
    return [event.seen_by(viewer) for event in events]


def _both_move(table: Table, one: Any, twin: Any, chance: Chance) -> tuple[Any, Any] | None:
    """Make the same move in both. Whoever can't tell them apart by their views can't by their events."""
    game = table.game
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
    for viewer in table.viewers:
        if all(
            game.view(a, viewer) == game.view(b, viewer) for a, b in ((one, twin), (one_after, twin_after))
        ):
            assert seen_by(events, viewer) == seen_by(twin_events, viewer), "an event tells a secret"
    return one_after, twin_after
