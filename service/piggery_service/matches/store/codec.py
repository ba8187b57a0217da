"""The stored form of a match and of its log. What a release has stored must open in every later one.

A match is a hash with these fields:

- `commit`: the id of its newest version.
- `settings`, `progress` and `state`: MatchSettings, the rest of StoredMatch, and the game's state, as JSON.
- `packed`: those three compressed, in their place, once a finished match has been packed.
- `keyframe:VERSION`: the Position after some versions. Any of these may be missing.
- `log:NUMBER`: a block of the packed log.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import orjson
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from piggery_engine import Event, snapshot
from piggery_engine.game import AnyGame
from piggery_engine.registry import games
from piggery_schema.codecs.reading import read
from piggery_schema.codecs.writing import write
from piggery_schema.contract.matches import Status
from piggery_schema.contract.records import Mover
from piggery_service.matches import events
from piggery_service.matches.model import Entry, LoggedMove, MatchSettings, Position, StoredMatch
from piggery_service.matches.store.packed import pack_lines, unpack_lines
from piggery_service.storage.records import Fields, RecordKind

PACKED_FIELDS = ("settings", "progress", "state")
MATCH = RecordKind("match", ("commit", *PACKED_FIELDS, "packed"))
# Every so many versions, the position is stored as a keyframe, so that a replay can start from there.
KEYFRAME_INTERVAL = 128

_SETTINGS = TypeAdapter(MatchSettings)
_PROGRESS = TypeAdapter(StoredMatch)
_OUTLINED = {kind.__name__ for kind in (events.MatchStarted, events.Undone, events.MatchFinished)}
# An entry's keyframe is stored after its events, under this name.
_KEYFRAME = "keyframe"
_MOVERS = {mover[0]: mover for mover in Mover}


def dump_settings(settings: MatchSettings) -> bytes:
    # Options and set-up are stored as clients send them, since that form is promised to stay readable.
    apart = {
        "game": settings.game.id,
        "options": _as_sent(settings.options),
        "setup": _as_sent(settings.setup),
    }
    return orjson.dumps(_SETTINGS.dump_python(settings, mode="json") | apart)


def _as_sent(value: object) -> object:
    written = value and write(value)
    # A dataclass with no fields is written as `true`, but read from an empty object.
    return {} if written is True else written


# A replica that follows a match loads each of its versions, whose settings seldom change.
@lru_cache(maxsize=4096)
def _load_settings(data: bytes) -> MatchSettings:
    stored = orjson.loads(data)
    game = games()[stored["game"]]
    setup = None if stored["setup"] is None else read(game.setup_type, stored["setup"])
    apart = {"game": game, "options": read(game.options_type, stored["options"]), "setup": setup}
    return _SETTINGS.validate_python(stored | apart)


def dump_progress(match: StoredMatch) -> bytes:
    return _PROGRESS.dump_json(match, exclude_defaults=True)


def dump_state(match: StoredMatch) -> bytes:
    return b"" if match.state is None else snapshot.dump_state(match.settings.game, match.state)


def dump_packed(match: StoredMatch) -> bytes:
    return pack_lines((dump_settings(match.settings), dump_progress(match), dump_state(match)))


def unpacked(stored: Mapping[str, Any]) -> Fields:
    """A match's fields, with those that `packed` holds in its place."""
    fields = dict(stored)
    if packed := fields.pop("packed", None):
        # A field that is stored beside the packed ones is newer, as `progress` is during a removal.
        lines = zip(PACKED_FIELDS, unpack_lines(packed)[0], strict=True)
        fields |= {name: line for name, line in lines if fields.get(name) is None}
    return fields


def load_match(match_id: str, stored: Fields) -> StoredMatch:
    stored = unpacked(stored)
    apart = {"id": match_id, "settings": _load_settings(stored["settings"]), "commit": stored["commit"]}
    match = _PROGRESS.validate_python(orjson.loads(stored["progress"]) | apart)
    if stored["state"]:
        game = match.settings.game
        match.state = snapshot.load_state(game, stored["state"])
        match.to_move = game.to_move(match.state) if match.status is Status.PLAYING else ()
        match.turn = game.turn(match.state) + match.turn_offset
    return match


def dump_keyframe(match: StoredMatch) -> bytes:
    return orjson.dumps((match.turn, match.to_move)) + b"\n" + dump_state(match)


def load_keyframe(game: AnyGame, data: bytes) -> Position:
    head, _, state = data.partition(b"\n")
    turn, to_move = orjson.loads(head)
    return Position(snapshot.load_state(game, state) if state else None, turn, tuple(to_move))


def dump_entry(settings: MatchSettings, entry: Entry) -> bytes:
    """A JSON array of the time since the match's creation, the moves, and then each event."""
    moves = [(seat, code, by[0]) for seat, code, by in entry.moves]
    row = (entry.at - settings.created_at, moves, *map(snapshot.event_row, entry.events))
    if entry.keyframe:
        row += ((_KEYFRAME, entry.keyframe.decode()),)
    return orjson.dumps(row, default=to_jsonable_python)


def load_entry(
    settings: MatchSettings, version: int, commit: str, data: bytes, outline: bool = False
) -> Entry:
    """With `outline`, only the events that start play, end it or take moves back are decoded."""
    since, moves, *rows = orjson.loads(data)
    keyframe = rows.pop()[1].encode() if rows and rows[-1][0] == _KEYFRAME else b""
    moves = [LoggedMove(seat, code, _MOVERS[by]) for seat, code, by in moves]
    happened = [
        _load_event(settings.game, orjson.dumps(row)) for row in rows if not outline or row[0] in _OUTLINED
    ]
    return Entry(version, commit, settings.created_at + since, moves, happened, keyframe)


@lru_cache(maxsize=4096)
def _load_event(game: AnyGame, stored: bytes) -> Event:
    row: list[Any] = orjson.loads(stored)
    # The game's own events come first, so that one may have the name of an event that the service gains.
    return snapshot.load_event((*game.events, *events.TEXTS), row)
