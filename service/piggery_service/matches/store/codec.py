"""The stored form of a match and of its log. What a release has stored must open in every later one.

- `plan`: the settings, as an object.
- `table`: the version, the status, the seats and the times, as an array that must not grow in format 1.
- `state`: the game's state.
- `extras`: MatchExtras, as an object. Release 0.1.0 neither reads nor writes it.
- `packed`: those four, compressed. Only a finished match in format 2 has it, and then lacks them.
- `keyframe:VERSION`: the position after some versions. `log:NUMBER`: a block of a packed log.

Formats 1 and 2 are laid out alike. 0.1.0 refuses format 2, so only in format 1 can `extras` be out of date.
"""

from dataclasses import MISSING, fields
from functools import lru_cache
from itertools import compress
from operator import attrgetter, ne
from typing import Any

import orjson
from pydantic_core import to_jsonable_python

from piggery_engine import Event, Level, snapshot
from piggery_engine.deal import draw_first_seat
from piggery_engine.game import AnyGame
from piggery_engine.memo import memo
from piggery_engine.registry import games
from piggery_schema.codecs.reading import read
from piggery_schema.codecs.writing import write
from piggery_schema.contract.matches import MatchChoices, Status, Visibility
from piggery_schema.contract.records import Mover
from piggery_service.matches import events
from piggery_service.matches.model import (
    Entry,
    LoggedMove,
    MatchExtras,
    MatchSettings,
    Position,
    Seat,
    StoredMatch,
)
from piggery_service.matches.signals import Change
from piggery_service.matches.store.packed import pack_lines, unpack_lines
from piggery_service.storage.records import Fields, RecordKind

# The settings of format 1. Any other is stored only where it differs from its default.
_FORMAT_1_SETTINGS = frozenset(
    {"game", "options", "setup", "seed", "first_seat", "scripted", "name", "visibility"}
    | {"turn_seconds", "hot_seat", "quick", "invite", "created_at"}
)
_SETTINGS = {field.name: field.default for field in fields(MatchSettings) if field.name != "unknown"}
_SETTINGS |= MatchChoices().choices()
_EXTRAS = {field.name: field.default for field in fields(MatchExtras)}
_values_of_extras = attrgetter(*_EXTRAS)
_SEAT_COLUMNS = Seat._fields.index("unknown")
_OUTLINED = {kind.__name__ for kind in (events.MatchStarted, events.Undone, events.MatchFinished)}
# An entry's keyframe is stored after its events, under this name.
_KEYFRAME = "keyframe"
_MOVERS = {mover[0]: mover for mover in Mover}


def _fill_in_extras(stored: Fields) -> Fields:
    """From format 1 to 2: work out what 0.1.0 didn't keep, if it wrote this version."""
    version, _, seats, changed_at, *_ = orjson.loads(stored["table"])
    extras = orjson.loads(stored["extras"] or "{}")
    if extras.get("version") == version:
        return stored
    if not extras:
        plan = orjson.loads(stored["plan"])
        extras["first_seat_given"] = plan["first_seat"] != draw_first_seat(plan["seed"], len(seats))
    extras |= {"turn_began": changed_at, "undo_seat": None, "undo_depth": 0}
    return stored | {"extras": orjson.dumps(extras)}


PACKED = "packed"
PACKED_FIELDS = ("plan", "table", "state", "extras")
MATCH = RecordKind("match", ("commit", *PACKED_FIELDS, PACKED), upgrades=[_fill_in_extras])


def needs_format_2(change: Change) -> bool:
    """Whether release 0.1.0 would fail on this version, or play on by the wrong rules."""
    if not change.before.version and _added_settings(change.after.settings):
        return True
    return not events.FORMAT_2_TEXTS.keys().isdisjoint(map(type, change.entry.events))


def _added_settings(settings: MatchSettings) -> dict[str, Any]:
    added = ((name, getattr(settings, name)) for name in _SETTINGS if name not in _FORMAT_1_SETTINGS)
    return {name: value for name, value in added if _SETTINGS[name] is MISSING or value != _SETTINGS[name]}


def dump_settings(settings: MatchSettings) -> bytes:
    stored = {name: getattr(settings, name) for name in _SETTINGS if name in _FORMAT_1_SETTINGS}
    stored["game"] = settings.game.id
    # Options and set-up are kept as clients send them, a form that is promised to stay readable.
    stored["options"] = _as_sent(settings.options)
    stored["setup"] = settings.setup and _as_sent(settings.setup)
    return orjson.dumps({**settings.unknown, **stored, **_added_settings(settings)})


def _as_sent(value: object) -> object:
    written = write(value)
    return {} if written is True else written


# A replica that follows a match loads each of its versions, whose settings and seats seldom change.
@lru_cache(maxsize=4096)
def _load_settings(data: bytes) -> MatchSettings:
    stored = orjson.loads(data)
    known = {name: stored.pop(name) for name in _SETTINGS.keys() & stored.keys()}
    game = known["game"] = games()[known["game"]]
    known["options"] = read(game.options_type, known["options"])
    known["setup"] = None if known["setup"] is None else read(game.setup_type, known["setup"])
    known["visibility"] = Visibility(known["visibility"])
    # The default of `hints` depends on `rated` in a request, but not here.
    known.setdefault("hints", True)
    return MatchSettings(**known, unknown=stored)


def dump_table(match: StoredMatch) -> bytes:
    seats, departed = _seat_rows(match.seats), _seat_rows(match.departed)
    times = (match.changed_at, match.expires_at, match.deadline)
    return orjson.dumps(
        (match.version, match.status, seats, *times, match.rematch_id, departed, *match.unknown_columns)
    )


@lru_cache(maxsize=4096)
def _seat_rows(seats: tuple[Seat, ...]) -> list[list[Any]]:
    return [[*seat[:_SEAT_COLUMNS], *orjson.loads(seat.unknown or b"[]")] for seat in seats]


@lru_cache(maxsize=4096)
def _load_seats(rows: bytes) -> tuple[Seat, ...]:
    return tuple(map(_load_seat, orjson.loads(rows)))


def _load_seat(row: list[Any]) -> Seat:
    player, name, bot, resigned, timeouts, key, *unknown = row
    return Seat(
        player, name, bot and Level(bot), resigned, timeouts, key, orjson.dumps(unknown) if unknown else b""
    )


def dump_extras(match: StoredMatch) -> bytes:
    values = _values_of_extras(match)
    extras = dict(compress(zip(_EXTRAS, values, strict=True), map(ne, values, _EXTRAS.values())))
    extras.update(match.unknown_extras, version=match.version)
    return orjson.dumps(extras, default=tuple)


def dump_state(match: StoredMatch) -> bytes:
    return b"" if match.state is None else snapshot.dump_state(match.settings.game, match.state)


def dump_keyframe(match: StoredMatch) -> bytes:
    return orjson.dumps((match.turn, match.to_move)) + b"\n" + dump_state(match)


def load_keyframe(game: AnyGame, data: bytes) -> Position:
    head, _, state = data.partition(b"\n")
    turn, to_move, *_ = orjson.loads(head)
    return Position(snapshot.load_state(game, state) if state else None, turn, tuple(to_move))


def dump_packed(match: StoredMatch) -> bytes:
    return pack_lines(
        (dump_settings(match.settings), dump_table(match), dump_state(match), dump_extras(match))
    )


def load_match(match_id: str, stored: Fields) -> StoredMatch:
    if stored[PACKED]:
        # A field that is stored beside the packed ones is newer, as `table` is while the match is removed.
        lines = zip(PACKED_FIELDS, unpack_lines(stored[PACKED])[0], strict=False)
        stored = stored | {name: line for name, line in lines if stored[name] is None}
    settings, extras = _load_settings(stored["plan"]), orjson.loads(stored["extras"])
    version, status, seats, changed_at, expires_at, deadline, rematch_id, departed, *unknown = orjson.loads(
        stored["table"]
    )
    match = StoredMatch(
        **vars(snapshot.adapter(MatchExtras).validate_python(extras)),
        id=match_id,
        settings=settings,
        format=stored["format"],
        commit=stored["commit"].decode(),
        version=version,
        status=Status(status),
        seats=_load_seats(orjson.dumps(seats)),
        changed_at=changed_at,
        expires_at=expires_at,
        deadline=deadline,
        rematch_id=rematch_id,
        departed=tuple(map(_load_seat, departed)),
        unknown_columns=tuple(unknown),
        unknown_extras=tuple(
            item for item in extras.items() if item[0] not in _EXTRAS and item[0] != "version"
        ),
    )
    if stored["state"]:
        game = settings.game
        match.state = snapshot.load_state(game, stored["state"])
        match.to_move = game.to_move(match.state) if match.status is Status.PLAYING else ()
        match.turn = game.turn(match.state) + match.turn_offset
    return match


def dump_entry(settings: MatchSettings, entry: Entry) -> bytes:
    """The time since the match's creation, the moves, then each event. It is terse, as there are many."""
    moves = [(seat, code, by[0]) for seat, code, by in entry.moves]
    row = (entry.at - settings.created_at, moves, *map(snapshot.event_row, entry.events))
    if entry.keyframe:
        row += ((_KEYFRAME, entry.keyframe.decode()),)
    return orjson.dumps(row, default=to_jsonable_python)


def load_entry(
    settings: MatchSettings, version: int, commit: str, data: bytes, outline: bool = False
) -> Entry:
    """An outline has only the events that start or end play, or take moves back."""
    since, moves, *rows = orjson.loads(data)
    keyframe = rows.pop()[1].encode() if rows and rows[-1][0] == _KEYFRAME else b""
    moves = [LoggedMove(seat, code, _MOVERS[by]) for seat, code, by, *_ in moves]
    happened = [
        _load_event(settings.game, orjson.dumps(row)) for row in rows if not outline or row[0] in _OUTLINED
    ]
    return Entry(version, commit, settings.created_at + since, moves, happened, keyframe)


@lru_cache(maxsize=4096)
def _load_event(game: AnyGame, stored: bytes) -> Event:
    row = orjson.loads(stored)
    kind = _event_kinds(game).get(row[0])
    # Nothing of an unknown event is shown but its type, since its fields may hold secrets.
    return events.UnknownEvent(None, row[0]) if kind is None else snapshot.load_event([kind], row)


@memo
def _event_kinds(game: AnyGame) -> dict[str, type[Event]]:
    return {kind.__name__: kind for kind in (*events.TEXTS, *game.events)}
