"""A player's stats, and each game's leaderboard."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_schema.contract.common import Automated, Id, NextCursor, Page, PlayerId
from piggery_schema.contract.declaration import Operation, Role, player_operation
from piggery_schema.contract.games import GameId


@dataclass(frozen=True, slots=True)
class GameStats:
    """How a player has done in one game, in matches with other people."""

    game: GameId
    played: Annotated[int, "Finished matches, except scripted and abandoned ones."]
    won: Annotated[int, "Those in which the player came first, alone or not."]
    rated_played: Annotated[int, "Those that counted for the rating."]
    rating: Annotated[int | None, "It starts from 1000. Null until a match has counted for it."]


@dataclass(frozen=True, slots=True)
class PlayerProfile:
    """A player, as every other player may see them."""

    id: PlayerId
    name: Annotated[str, "The name that others see."]
    stats: Annotated[Sequence[GameStats], "An entry for each game played, in the order of their ids."]
    automated: Automated


@dataclass(frozen=True, slots=True)
class LeaderboardEntry:
    """A player's place on a leaderboard."""

    rank: Annotated[int, "1 is best. Equal ratings share a rank, and the next is skipped: 1, 1, 3."]
    player_id: PlayerId
    name: Annotated[str, "The player's present name."]
    rating: Annotated[int, "The player's rating in this game."]
    rated_played: Annotated[int, "The matches that have counted for it."]


@dataclass(slots=True)
class LeaderboardPage:
    """A page of a leaderboard."""

    items: Annotated[Sequence[LeaderboardEntry], "Best first. A page may be short and still not be the last."]
    next_cursor: NextCursor


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadProfile:
    """The player whose stats are wanted."""

    id: PlayerId


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadLeaderboard(Page):
    """Which page of a game's leaderboard to return."""

    game: Annotated[Id, "The game's id, such as `drecksau` or `happy-pigs`."]
    around: Annotated[
        Id | None, "Centre the page on this player, who must be on the leaderboard. `cursor` overrides it."
    ] = None
    friends: Annotated[bool, "Rank only the caller and their friends. This needs a token."] = False


PLAYER = player_operation(
    "player",
    "GET /v1/players/{id}",
    ReadProfile,
    PlayerProfile,
    "A player's name, stats and ratings.",
    errors=(404,),
    nullable=True,
)
LEADERBOARD = Operation(
    "leaderboard",
    "GET /v1/games/{game}/leaderboard",
    ReadLeaderboard,
    LeaderboardPage,
    "The rated players of a game, best first.",
    tag="games",
    role=Role.ANYBODY,
    errors=(404,),
)
