"""The events about a player that other features handle."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PlayerActive:
    """The player's lifetime was renewed, so each key that expires with them must be renewed too."""

    player_id: str
    lifetime: int


@dataclass(frozen=True)
class PlayerDeleted:
    """The player was deleted, or has expired after a write by `PlayerStore.begin_watched`."""

    player_id: str
    at: int


@dataclass(frozen=True)
class PlayerRenamed:
    """The operator has forced a name on the player. Read it from the player, since it may change again."""

    player_id: str


@dataclass(frozen=True)
class PlayerBanChanged:
    """A ban has begun or ended. Events may arrive in any order, so read `Player.banned` to see which."""

    player_id: str
