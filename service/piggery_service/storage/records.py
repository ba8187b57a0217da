"""Stored records. Each is a Redis hash with a `format` field, and only the current format is read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from piggery_service.common.logs import warn_seldom
from piggery_service.common.refusals import UnknownFormat
from piggery_service.storage.keys import Key, key

T = TypeVar("T")
Fields = dict[str, Any]

# Raising this needs a step in `migrations/`, which brings all stored records up to it at start.
FORMAT = "3"


@dataclass(frozen=True)
class RecordKind:
    name: str
    # The fields that are read, beside `format`.
    fields: tuple[str, ...]

    def key(self, record_id: str) -> Key:
        return key(self.name, record_id)

    def read(self, record_id: str, row: Sequence[bytes | None], build: Callable[[Fields], T]) -> T:
        """Build a record from the values of `format` and then `fields`, or refuse it if it can't be read."""
        if row[0] != FORMAT.encode():
            raise UnknownFormat()
        try:
            return build(dict(zip(self.fields, row[1:], strict=True)))
        except Exception as error:
            raise self.unreadable(record_id, error) from error

    def unreadable(self, record_id: str, error: BaseException) -> UnknownFormat:
        """Log a record that can't be read, and return the refusal for it."""
        warn_seldom(self.name, "The %s %s can't be read: %s", self.name, record_id, type(error).__name__)
        return UnknownFormat()
