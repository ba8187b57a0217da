"""Checks of a game's declarations, and of the states, views, events and texts that are stored or sent."""

import re
from dataclasses import fields
from typing import Any

import orjson

from piggery_engine import Refusal, Result, Text, Voice, codes
from piggery_engine.declare import MAX_INT, upper_snake
from piggery_engine.game import AnyGame
from piggery_engine.records import RESIGN
from piggery_engine.serialization import write_shape
from piggery_engine.shapes import Choice, Flag, ListOf, Object, OneOf, Scalar, Shape, shape_of
from piggery_engine.snapshot import dump_state, event_row, load_event, load_state
from piggery_schema.codecs.reading import read_shape
from piggery_schema.conformance.inputs import all_commands
from piggery_schema.conformance.play import RandomMatch
from piggery_schema.contract import by_game
from piggery_schema.game_check import check_game

_CHINESE = re.compile("[\u4e00-\u9fff]")

# The service adds this move and these events to every game, so a game may not use their names.
RESERVED = {RESIGN, "RESIGNED", "TIMED_OUT", "PLAYER_JOINED", "PLAYER_LEFT", "BOT_ADDED", "REMATCH_OFFERED"}
RESERVED |= {"MATCH_STARTED", "MATCH_FINISHED", "MATCH_CANCELLED"}
RESERVED |= {"INVITATION_DECLINED", "REMATCH_WITHDRAWN", "UNDONE", "EMOTED", "RATED"}
RESERVED |= {"PLAYER_INVITED", "PLAYER_REMOVED", "BOT_REMOVED"}


def declarations_are_complete(game: AnyGame) -> None:
    assert re.fullmatch("[a-z][a-z0-9]*(-[a-z][a-z0-9]*)*", game.id), "an id is lower-case words and dashes"
    assert game.designer and len(game.seats) > 0 and game.seats[0] >= 2, "a game has a designer and two seats"
    for name in (upper_snake(kind.__name__) for kind in (*game.commands, *game.events)):
        assert name not in RESERVED, f"the service owns {name}"
    check_game(game)
    assert set(game.option_texts) == {f.name for f in fields(game.options_type)}, "each option needs texts"
    texts: list[Text] = [game.name, game.summary]
    texts += [text for pair in game.option_texts.values() for text in pair]
    texts += [text for piece in game.pieces for text in (piece.name, piece.text)]
    for text in texts:
        _assert_languages(game, Voice("en")(text), Voice("zh")(text))


def codes_and_objects_round_trip(game: AnyGame) -> None:
    shape = by_game.commands_of(game)
    for command in all_commands(game, range(3)):
        code = codes.code_of(command)
        assert codes.parse(game, code) == command, f"{code} reads as another command"
        keyed = by_game.keyed(game, command).value
        assert read_shape(shape, _checked_json(shape, keyed)) == keyed, (
            f"{code} as an object reads as another command"
        )


def snapshots_round_trip(match: RandomMatch) -> None:
    game, loaded = match.game, None
    for now in match.moments():
        if now.seat is not None:
            # Another replica has only the stored state, so the move must do the same from there.
            state, events = (
                game.apply(loaded, now.seat, now.command) if now.command else game.resign(loaded, now.seat)
            )
            assert (state, list(events)) == (now.state, list(now.events)), "the same move gave another game"
        loaded = load_state(game, dump_state(game, now.state))
        assert loaded == now.state, "the snapshot loses something"
        for event in now.events:
            assert type(event) in game.events, f"{type(event).__name__} is not among the game's events"
            row = orjson.loads(orjson.dumps(event_row(event)))
            assert load_event(game.events, row) == event, "the stored event loses something"
    again = RandomMatch(game, match.seats, match.options, match.seed)
    assert next(again.moments()) == next(match.moments()), "the same seed gave another deal"


def views_and_events_fit_their_types(match: RandomMatch) -> None:
    game = match.game
    options = shape_of(game.options_type)
    assert read_shape(options, _checked_json(options, match.options)) == match.options
    for now in match.sample_moments(6):
        for viewer in match.viewers:
            _checked_json(shape_of(game.view_type), game.view(now.state, viewer))
    for now in match.moments():
        for event in now.events:
            assert event.seat in match.viewers, "an event's seat doesn't exist"
            for seen in {event.seen_by(viewer) for viewer in match.viewers}:
                assert (type(seen), seen.seat) == (type(event), event.seat), "`seen_by` may hide only details"
                _checked_json(by_game.events_of(game), by_game.keyed(game, seen).value)
    _checked_json(shape_of(Result), game.result(now.state))


def texts_are_in_both_languages(match: RandomMatch) -> None:
    game, voices = match.game, match.voices
    for now in match.moments():
        for seen in {event.seen_by(viewer) for event in now.events for viewer in (None, event.seat)}:
            _assert_languages(game, *(game.describe(seen, voice) for voice in voices))
    for now in match.sample_moments(8):
        for seat in range(match.seats):
            for command in game.legal_commands(now.state, seat):
                _assert_languages(game, *(game.label(now.state, seat, command, voice) for voice in voices))
        for seat in game.to_move(now.state)[:1]:
            for command in all_commands(game, range(match.seats + 1)):
                try:
                    game.apply(now.state, seat, command)
                except Refusal as refusal:
                    assert re.fullmatch("[A-Z][A-Z0-9_]*", refusal.code), "a refusal's code is UPPER_SNAKE"
                    _assert_languages(game, *map(refusal.detail, voices))


def _assert_languages(game: AnyGame, english: str, chinese: str) -> None:
    """A game may give English only. One whose summary is translated must translate everything."""
    assert english.strip() and not _CHINESE.search(english), f"{english!r} is not English"
    if _CHINESE.search(game.summary.zh):
        assert _CHINESE.search(chinese), f"{chinese!r} is not Chinese"


def _checked_json(shape: Shape, value: object) -> Any:
    """Write the value as a client would get it, and check that the result fits its declared type."""
    data = write_shape(shape, value)
    _assert_fits(shape, data, "the value")
    return data


def _assert_fits(shape: Shape, data: Any, name: str) -> None:
    fits = False
    match shape, data:
        case (Scalar("int"), _):
            fits = type(data) is int and abs(data) <= MAX_INT
        case (Scalar(kind), _):
            fits = type(data) is (bool if kind == "bool" else str)
        case (Choice(term=term), str()):
            fits = data in term.__members__
        case (Flag(), True):
            fits = True
        case (ListOf(item, _, nullable_items), list()):
            fits = True
            for entry in data:
                if entry is not None or not nullable_items:
                    _assert_fits(item, entry, name)
        case (Object() | OneOf(), dict()):
            fits = True
            for field in shape.fields:
                if data.get(field.name) is not None or not field.nullable:
                    _assert_fits(field.shape, data[field.name], field.name)
    assert fits, f"{name} is {data!r}, which is not its declared type"
