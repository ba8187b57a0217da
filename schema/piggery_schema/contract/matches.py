"""A match as clients see it, and the operations that read or delete one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from piggery_engine import Between, Level, Result, Term
from piggery_engine.shapes import Keyed, Scalar
from piggery_schema.contract import by_game
from piggery_schema.contract.common import (
    Id,
    MatchId,
    NextCursor,
    Page,
    Person,
    Time,
    Viewer,
)
from piggery_schema.contract.declaration import MATCH_ERRORS, Operation, Role
from piggery_schema.contract.records import Record


class Status(Term):
    """Where a match stands."""

    WAITING = "WAITING", "It has not started yet."
    PLAYING = "PLAYING", "The game is on."
    FINISHED = "FINISHED", "The game has a result."
    CANCELLED = "CANCELLED", "It was called off before it started."


class Visibility(Term):
    """Who can find a match."""

    PRIVATE = "PRIVATE", "Joined by invite code. To anybody without a seat it does not exist."
    PUBLIC = "PUBLIC", "Listed. Anybody may join or watch it."


# The default of `hints` depends on `rated`.
_UNLESS_RATED: Any = None


@dataclass(kw_only=True)
class MatchChoices:
    """What a creator chooses. A field added here is taken by `createMatch`, stored, shown and rematched."""

    name: Annotated[str | None, Scalar("name"), Between(1, 100), "A title of 1 to 100 characters."] = None
    visibility: Annotated[Visibility, "Who can find it."] = Visibility.PRIVATE
    turn_seconds: Annotated[
        int | None, Between(1, 1_209_600), "The time for each turn; null for no clock."
    ] = None
    hot_seat: Annotated[bool, "The creator holds every seat that has no bot. Never public."] = False
    auto_start: Annotated[bool, "It starts as soon as it is full. With false, it waits for its host."] = True
    rated: Annotated[bool, "It counts for ratings."] = False
    hints: Annotated[bool, "Players may ask for hints. By default they may, unless it is rated."] = (
        _UNLESS_RATED
    )

    def __post_init__(self) -> None:
        if self.hints is _UNLESS_RATED:
            self.hints = not self.rated

    def choices(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in MatchChoices.__dataclass_fields__}


@dataclass(frozen=True, slots=True)
class Seat:
    """A place at the table. A free one has neither `playerId` nor `bot`."""

    seat: Annotated[int, "Its number, from 0."]
    player_id: Annotated[Id | None, "Who sits here."]
    name: Annotated[str | None, "The player's name on joining; null for a bot or a deleted player."]
    bot: Annotated[Level | None, "The level of the bot that sits here."]
    resigned: Annotated[bool, "Whether the seat has left the game."]
    rating_change: Annotated[int | None, "What a rated match did to the player's rating, once it is counted."]


@dataclass(frozen=True, slots=True)
class LegalCommand:
    """A command that may be sent now."""

    code: Annotated[str, 'Send it as `{"code": …}`.']
    label: Annotated[str, "A button's text, in the caller's language."]
    command: Annotated[Keyed, by_game.command, "The same command as an object."]


@dataclass(kw_only=True)
class Match(MatchChoices):
    """A match, as the caller may see it."""

    id: Annotated[Id, "The match's id."]
    game: Annotated[str, "The game's id."]
    status: Annotated[Status, "Where it stands."]
    version: Annotated[int, "Starts at 1, and grows by one with each stored change."]
    turn: Annotated[int, "0 while waiting; grows whenever a new turn begins."]
    invite_code: Annotated[str | None, "Lets others join. Shown to seated players while it waits."]
    options: Annotated[Keyed, by_game.options, "Its options, with the defaults filled in."]
    scripted: Annotated[bool, "Whether its creator chose the seed or the set-up."]
    seed_hash: Annotated[str, "The hex SHA-256 of the seed, which the record gives."]
    created_at: Annotated[Time, "When it was created."]
    expires_at: Annotated[Time, "When it will be deleted, unless it changes."]
    rematch_id: Annotated[Id | None, "The rematch that was offered."]
    seats: Annotated[Sequence[Seat], "Every seat."]
    you: Annotated[int | None, "The viewer's seat; null for a spectator."]
    to_move: Annotated[Sequence[int], "The seats that may move, ascending."]
    deadline: Annotated[Time | None, "When this turn's clock runs out."]
    state: Annotated[Keyed | None, by_game.state, "The table; null until play starts."]
    legal_commands: Annotated[
        Callable[[], Sequence[LegalCommand]], "Every command that the viewer may send now."
    ]
    result: Annotated[Result | None, "Null until the game is over."]
    host: Annotated[
        int | None, "The seat that may start or cancel it, and clear seats; null in a quick match."
    ]
    invited: Annotated[Sequence[Person], "Who has been invited, and has not answered."]
    rematch_of: Annotated[Id | None, "The match of which this is the rematch."]
    updated_at: Annotated[Time, "When its newest version was stored."]
    finished_at: Annotated[Time | None, "When the game ended."]
    can_undo: Annotated[bool, "Whether the viewer may take back their last change."]
    claimable_at: Annotated[
        Time | None, "With no clock: from when those who wait may `claim` against `toMove`."
    ]


@dataclass(slots=True)
class MatchPage:
    """A page of matches."""

    items: Annotated[Sequence[Match], "Newest first. A page may be short and still not be the last."]
    next_cursor: NextCursor


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchFilter(Page):
    """Which matches."""

    status: Annotated[Status | None, "Only matches with this status."] = None
    game: Annotated[str | None, "Only matches of this game."] = None
    statuses: Annotated[
        tuple[Status, ...], Between(0, 16), "Only matches with one of these statuses, or `status`."
    ] = ()

    def wanted_statuses(self) -> set[Status]:
        return set(filter(None, (self.status, *self.statuses))) or set(Status)


@dataclass(frozen=True, slots=True, kw_only=True)
class MyMatches(MatchFilter):
    """Which of the caller's matches."""

    your_turn: Annotated[bool | None, "Only matches in which the caller may move, or may not."] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadMatch:
    """One match, from one seat."""

    id: MatchId
    seat: Viewer = None


@dataclass(frozen=True, slots=True, kw_only=True)
class DeleteMatch:
    """The match to delete."""

    id: MatchId


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadRecord:
    """The match whose record is wanted."""

    match_id: MatchId


MY_MATCHES = Operation(
    "myMatches",
    "GET /v1/players/me/matches",
    MyMatches,
    MatchPage,
    "The matches in which the caller has a seat.",
    tag="players",
)
MATCH = Operation(
    "match",
    "GET /v1/matches/{id}",
    ReadMatch,
    Match,
    "A match, as the caller may see it.",
    tag="matches",
    role=Role.ANYBODY,
    errors=MATCH_ERRORS,
    nullable=True,
    etag=True,
    links={"/v1/matches/{id}/commands": "/id"},
)
DELETE_MATCH = Operation(
    "deleteMatch",
    "DELETE /v1/matches/{id}",
    DeleteMatch,
    None,
    "Delete a match whose only human player is the caller.",
    tag="matches",
    errors=(*MATCH_ERRORS, 412),
)
RECORD = Operation(
    "record",
    "GET /v1/matches/{id:matchId}/record",
    ReadRecord,
    Record,
    "The seed and every move: once finished, or at any time in a scripted match with one human.",
    tag="matches",
    role=Role.ANYBODY,
    errors=MATCH_ERRORS,
)
