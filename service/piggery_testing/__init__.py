"""The controls of test mode, and the pytest plug-in that provides them. See `docs/test-mode.md`.

pytest imports this package in every run, so it must load nothing heavy until a test asks for the fixture.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from piggery_testing.client import Match, Piggery, Player, Refused

__all__ = ["Match", "Piggery", "Player", "Refused"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("piggery_testing.client"), name)
