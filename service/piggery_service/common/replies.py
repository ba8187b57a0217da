"""What an operation's handler can return beside a plain answer."""

from typing import Any, NamedTuple


class Reply(NamedTuple):
    """An answer, with the values that REST sends as headers."""

    answer: Any
    etag: str | None = None
    # Whether the request repeated an idempotency key, and so changed nothing.
    replayed: bool = False
