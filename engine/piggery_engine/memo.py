"""`functools.cache` that keeps the function's signature, and lets mypy pass a class as an argument."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def memo(function: F) -> F:
    return cast(F, cache(function))
