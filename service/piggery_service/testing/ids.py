"""Ids, tokens, invite codes and seeds that are the same after every reset."""

from collections import Counter
from hashlib import shake_128

from piggery_service.storage.ids import Ids

_SERIAL_BYTES = 4


class RepeatableIds(Ids):
    def __init__(self) -> None:
        self.forget_all()

    def forget_all(self) -> None:
        # Each purpose has its own sequence, so that a bot's move can't change the next match's id.
        self._drawn: Counter[str] = Counter()
        self._changes = shake_128()

    def note_change(self, request: str) -> None:
        """Mix a change into later commit ids, so that an ETag from before a reset can't fit another game."""
        self._changes.update(request.encode(errors="replace"))

    def draw(self, purpose: str, count: int) -> bytes:
        self._drawn[purpose] += 1
        serial = self._drawn[purpose].to_bytes(_SERIAL_BYTES)
        source = self._changes.copy() if purpose == "commit" else shake_128(purpose.encode())
        source.update(serial)
        # Lists are sorted by time and then by id. Rising ids keep the order while the clock is stopped.
        return (serial + source.digest(count))[:count] if purpose == "id" else source.digest(count)
