"""The installed games: every entry point in the group `piggery.games`."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points

from piggery_engine.game import AnyGame, Game


@cache
def games() -> Mapping[str, AnyGame]:
    found: dict[str, AnyGame] = {}
    for entry in entry_points(group="piggery.games"):
        game = entry.load()
        if not isinstance(game, Game):
            raise TypeError(f"the entry point {entry.value} is not an instance of piggery_engine.Game")
        if found.setdefault(game.id, game) is not game:
            raise ValueError(f"two installed games have the id {game.id!r}")
    return dict(sorted(found.items()))
