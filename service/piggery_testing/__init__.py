"""A small client for test mode, and the pytest plug-in that provides it. See `docs/test-mode.md`.

pytest imports this package in every run, so it must load nothing heavy until a test asks for the fixture.
"""

from piggery_testing.client import Match, Piggery, Player, Refused

__all__ = ["Match", "Piggery", "Player", "Refused"]
