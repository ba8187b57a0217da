"""The suite, for every installed game. `-k game_ID` picks one."""

from collections.abc import Callable
from dataclasses import replace

import pytest

from piggery_engine.game import AnyGame
from piggery_engine.registry import games
from piggery_engine.shapes import shape_of
from piggery_schema.conformance import rules, secrecy, wire
from piggery_schema.conformance.inputs import all_options, instances
from piggery_schema.conformance.play import EFFORT, RandomMatch, for_many, random_matches

pytestmark = pytest.mark.parametrize("game", games().values(), ids=lambda game: f"game_{game.id}")

# Each check, and how many matches it gets.
CHECKS: dict[Callable[[RandomMatch], None], int] = {
    rules.pieces_are_conserved: 24,
    rules.turns_are_sound: 24,
    rules.only_listed_commands_are_accepted: 24,
    rules.resigning_leaves_a_sound_game: 12,
    rules.bots_play_legal_commands: 8,
    secrecy.secrets_stay_secret: 24,
    secrecy.undo_shows_no_secret: 6,
    wire.snapshots_round_trip: 24,
    wire.views_and_events_fit_their_types: 12,
    wire.texts_are_in_both_languages: 12,
}


def test_declarations_are_complete(game: AnyGame) -> None:
    wire.declarations_are_complete(game)


def test_codes_and_objects_round_trip(game: AnyGame) -> None:
    wire.codes_and_objects_round_trip(game)


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_in_random_games(game: AnyGame, check: Callable[[RandomMatch], None]) -> None:
    for_many(random_matches(game), check, CHECKS[check])


def test_games_end_with_all_options_and_seats(game: AnyGame) -> None:
    for index, options in enumerate(all_options(game)):
        for seats in game.seats:
            for attempt in range(1 + EFFORT // 5):
                match = RandomMatch(game, seats, options, f"{index} {attempt}")
                *_, last = match.moments()
                assert game.result(last.state), f"{match} stopped with no result"


def test_a_setup_is_refused_or_sound(game: AnyGame) -> None:
    shape = shape_of(game.setup_type)
    scripted = random_matches(game).flatmap(
        lambda match: instances(shape, match.seats).map(lambda setup: replace(match, setup=setup))
    )
    for_many(scripted, rules.a_setup_is_refused_or_sound, 60)
