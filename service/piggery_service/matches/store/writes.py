"""The Redis writes that save, pack and remove a match. Each function adds them to a unit of work."""

import secrets
from collections.abc import Mapping, Sequence

from piggery_schema.contract.matches import Status
from piggery_service.common.clock import HOUR
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.signals import Change, GameEnded
from piggery_service.matches.store import codec
from piggery_service.matches.store.codec import KEYFRAME_INTERVAL, MATCH, PACKED_FIELDS
from piggery_service.matches.store.log import log_key, packed_blocks
from piggery_service.matches.store.packed import Row
from piggery_service.storage.keys import Key, index, shard_of
from piggery_service.storage.records import FORMAT
from piggery_service.storage.unit_of_work import UnitOfWork

# A match's hash has this field if it was already finished when it came back from the archive.
RECORD_IS_ARCHIVED = "record-is-archived"


def match_channel(match_id: str) -> Key:
    """The pub/sub channel that gets each commit's id, and an empty message when the match leaves Redis."""
    return MATCH.key(match_id)


def departures_key(match_id: str) -> Key:
    """Holds a new random value whenever a match leaves this shard, for the archive or for good."""
    return index("departures", shard_of(match_id))


def expect_unchanged(work: UnitOfWork, match: StoredMatch) -> UnitOfWork:
    """Make the commit fail unless Redis has the match, and this is its newest version."""
    return work.expect(MATCH.key(match.id), "commit", match.commit)


def save(work: UnitOfWork, change: Change) -> None:
    """Store a new version. The commit fails unless the stored match is `change.before`."""
    before, match, entry = change
    snapshot, log = MATCH.key(match.id), log_key(match.id)
    fields: list[str | bytes] = ["commit", match.commit, "progress", codec.dump_progress(match)]
    fields += ("state", codec.dump_state(match))
    # A finished match may be packed. The packed bytes go, so that no erased name stays in them.
    if may_be_packed := before.status is Status.FINISHED:
        work.write("HDEL", snapshot, "packed")
    if may_be_packed or not before.version or match.settings is not before.settings:
        fields += ("format", FORMAT, "settings", codec.dump_settings(match.settings))
    if match.version % KEYFRAME_INTERVAL == 0:
        fields += (f"keyframe:{match.version}", codec.dump_keyframe(match))
    if match.undos != before.undos:
        entry = entry._replace(keyframe=codec.dump_keyframe(match))
    expect_unchanged(work.unless_logged(log, match.version, match.commit), before)
    work.write("HSET", snapshot, *fields)
    work.write("XADD", log, match.version, match.commit, codec.dump_entry(match.settings, entry))
    work.write("SPUBLISH", match_channel(match.id), match.commit)
    work.emit(match.id, change)
    if change.ends_game:
        work.emit(match.id, GameEnded(match.id))


def pack(work: UnitOfWork, match: StoredMatch, rows: Sequence[Row]) -> None:
    """Compress a finished match, given its whole log. This changes no answer, so it is no new version."""
    expect_unchanged(work, match).write("HDEL", MATCH.key(match.id), *PACKED_FIELDS)
    _set_fields(work, match.id, {"packed": codec.dump_packed(match), **packed_blocks(rows)})
    work.write("UNLINK", log_key(match.id))


def restore(work: UnitOfWork, match: StoredMatch, departures: bytes | None) -> None:
    """Write a match from the archive, given the value of `departures_key` from before it was read there.

    The commit fails if any match has left the shard since. Otherwise this one might have come back, changed
    and left again meanwhile, and an older version would take its place.
    """
    assert match.archived
    work.expect(MATCH.key(match.id), "format", "")
    work.expect_text(departures_key(match.id), (departures or b"").decode())
    _set_fields(work, match.id, codec.unpacked(match.archived))
    if match.result:
        _set_fields(work, match.id, {RECORD_IS_ARCHIVED: b"1"})


def close(work: UnitOfWork, match: StoredMatch) -> StoredMatch:
    """Make the match expire at once, and return it as it will then be."""
    closed = match.copy()
    closed.commit, closed.expires_at = "expired", 0
    expect_unchanged(work, match)
    _set_fields(work, match.id, {"commit": b"expired", "progress": codec.dump_progress(closed)})
    return closed


def remove(work: UnitOfWork, match_id: str) -> None:
    """Delete the snapshot and the log. The commit fails if the match is in an unknown format."""
    work.expect(MATCH.key(match_id), "format", FORMAT)
    work.write("UNLINK", MATCH.key(match_id)).write("UNLINK", log_key(match_id))
    work.write("SET", departures_key(match_id), secrets.token_hex(4), "PX", HOUR)
    work.write("SPUBLISH", match_channel(match_id), "")


def _set_fields(work: UnitOfWork, match_id: str, fields: Mapping[str, bytes]) -> None:
    pairs: list[str | bytes] = [part for name, value in fields.items() for part in (name, value)]
    work.write("HSET", MATCH.key(match_id), *pairs)
