"""A check that runs just before a request first stores something. `api/growth.py` says what the check is.

It runs at the commit, and not as the request arrives, so that a repeat or a refusal never meets it, and so
that no handler can forget it. Once one commit is admitted the request's others are too, and it can finish.
"""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar

# It refuses by raising. Its argument is true for a write that no exemption of the operation covers.
Check = Callable[[bool], Awaitable[None]]


class Admission:
    """Within this block, `admit` runs this check. A task that outlives the block is free of it."""

    __slots__ = ("_token", "check")

    def __init__(self, check: Check | None) -> None:
        self.check = check

    def __enter__(self) -> None:
        self._token = _current.set(self)

    def __exit__(self, *_: object) -> None:
        self.check = None
        _current.reset(self._token)


_current: ContextVar[Admission | None] = ContextVar("admission", default=None)


async def admit(*, is_extra: bool = False) -> None:
    """Run the current request's check, unless it has passed already."""
    if (admission := _current.get()) and admission.check:
        await admission.check(is_extra)
        admission.check = None


def waive() -> None:
    """Let the current request store what it needs, with no check."""
    if admission := _current.get():
        admission.check = None
