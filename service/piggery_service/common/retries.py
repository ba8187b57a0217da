"""Optimistic concurrency: read, decide and commit, and start again if somebody else committed first."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from piggery_service.common.refusals import Unavailable

P = ParamSpec("P")
T = TypeVar("T")

# A conflict means that another request has succeeded, so only a fault can use up this many attempts.
MOST_ATTEMPTS = 200


class Conflict(Exception):
    """What an attempt read has changed since, so its commit stored nothing."""


def retry_on_conflict(attempt: Callable[P, Awaitable[T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """Decorate an async function so that it runs again, from its start, whenever it raises `Conflict`.

    @retry_on_conflict
    async def rename(player_id: str, name: str) -> None:
        work = ...  # Read the player, and add a check that they have not changed.
        if not await work.commit():
            raise Conflict
    """

    @wraps(attempt)
    async def retrying(*arguments: P.args, **keywords: P.kwargs) -> T:
        for _ in range(MOST_ATTEMPTS):
            try:
                return await attempt(*arguments, **keywords)
            except Conflict:
                continue
        raise Unavailable

    return retrying
