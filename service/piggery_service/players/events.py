"""The events about a player that other features handle."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PlayerCreated:
    """It is for listeners within the commit that stores a new player, and they run before that write."""

    player_id: str
    name: str
    at: int


@dataclass(frozen=True)
class PlayerActive:
    """The player's expiry was renewed or removed, so each key that expires with them must follow."""

    player_id: str


@dataclass(frozen=True)
class PlayerMayExpire:
    player_id: str


@dataclass(frozen=True)
class PlayerSeated:
    """The player has taken a seat in a match that is new to them."""

    player_id: str
    match_id: str


@dataclass(frozen=True)
class PlayersBegan:
    """A match in which these players sit has started."""

    player_ids: tuple[str, ...]
    match_id: str


@dataclass(frozen=True)
class PlayerDeleted:
    """The player was deleted, or has expired and a job has noticed it."""

    player_id: str
    at: int
    # The digest of the sign-in that created the player. Their list of sign-ins may not name it.
    subject: str = ""


@dataclass(frozen=True)
class PlayerReleased:
    """The blocks and reports against a deleted player have passed to their sign-ins, and may be erased."""

    player_id: str
    at: int


@dataclass(frozen=True)
class SignInTaken:
    """A sign-in has created a player, or was linked to one."""

    subject: str


@dataclass(frozen=True)
class SignInAges:
    """A scheduled event: something that is held against this sign-in is a year old."""

    subject: str


@dataclass(frozen=True)
class NameChosen:
    """The player has renamed themselves. Read the name from the player, since it may change again."""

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
