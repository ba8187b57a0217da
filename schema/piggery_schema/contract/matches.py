"""A match as clients see it, and the operations that read or delete one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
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
from piggery_schema.contract.declaration import Role, match_operation, player_operation
from piggery_schema.contract.records import Record


class Status(Term):
    """The stage that a match has reached."""

    WAITING = "WAITING", "It has not started yet."
    PLAYING = "PLAYING", "The game is on."
    FINISHED = "FINISHED", "The game has a result."
    CANCELLED = "CANCELLED", "It was called off before it started."


class Visibility(Term):
    """Who can find a match."""

    PRIVATE = "PRIVATE", "Joined by invite code. Anybody without a seat gets NOT_FOUND."
    PUBLIC = "PUBLIC", "Listed. Anybody may join or watch it."


# Marks `hints` as not given, so that `__post_init__` can derive it from `rated`.
_UNLESS_RATED: Any = None


@dataclass(kw_only=True)
class MatchChoices:
    """The creator's settings. `createMatch` takes each field, and a match stores, shows and rematches it."""

    name: Annotated[str | None, Scalar("name"), Between(1, 100), "A title of 1 to 100 characters."] = None
    visibility: Annotated[Visibility, "Who can find it."] = Visibility.PRIVATE
    turn_seconds: Annotated[
        int | None, Between(1, 1_209_600), "The time for each turn; null for no clock."
    ] = None
    hot_seat: Annotated[bool, "The creator plays every seat that has no bot. It can't be public."] = False
    auto_start: Annotated[bool, "It starts as soon as it is full. With false, it waits for its host."] = True
    rated: Annotated[bool, "It counts for ratings."] = False
    hints: Annotated[bool, "Players may ask for hints. By default they may, unless it is rated."] = (
        _UNLESS_RATED
    )

    def __post_init__(self) -> None:
        if self.hints is _UNLESS_RATED:
            self.hints = not self.rated

    def choices(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _CHOICE_NAMES}


_CHOICE_NAMES = [field.name for field in fields(MatchChoices)]


@dataclass(frozen=True, slots=True)
class Seat:
    """A place at the table. In a waiting match, a free one has neither `playerId` nor `bot`."""

    seat: Annotated[int, "Its number, from 0."]
    player_id: Annotated[Id | None, "Who sits here. In a public match, null for a deleted player."]
    name: Annotated[str | None, "The player's name at the start; null for a bot or a deleted player."]
    bot: Annotated[Level | None, "The level of the bot that sits here."]
    resigned: Annotated[bool, "Whether the seat has left the game."]
    rating_change: Annotated[
        int | None, "The change in the player's rating, once a rated match has counted for this seat."
    ]
    automated: Annotated[bool, "Whether its player has signed up as a program. It is false for a `bot`."]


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
    status: Annotated[Status, "The stage that it has reached."]
    version: Annotated[int, "Starts at 1, and grows by one with each stored change."]
    turn: Annotated[int, "0 while waiting; grows whenever a new turn begins."]
    invite_code: Annotated[str | None, "Lets others join. Shown to seated players while it waits."]
    options: Annotated[Keyed, by_game.options, "Its options, with the defaults filled in."]
    scripted: Annotated[bool, "Whether its creator chose the seed or the set-up."]
    seed_hash: Annotated[str, "The hex SHA-256 of the seed, which the record gives."]
    created_at: Annotated[Time, "When it was created."]
    expires_at: Annotated[
        Time, "When it will be deleted unless it changes; the year 9999 if it is kept for good."
    ]
    rematch_id: Annotated[Id | None, "The rematch that was offered, unless the viewer has blocked its host."]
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
        int | None,
        "The seat that may start or cancel it, and clear seats; null in a quick or arranged match.",
    ]
    invited: Annotated[Sequence[Person], "Who has been invited, and has not answered. Empty for a stranger."]
    tag: Annotated[str | None, "The operator's label, if they arranged the match."]
    rematch_of: Annotated[Id | None, "The match of which this is the rematch."]
    updated_at: Annotated[Time, "When its newest version was stored."]
    finished_at: Annotated[Time | None, "When the game ended."]
    can_undo: Annotated[bool, "Whether the viewer may take back their last change."]
    claimable_at: Annotated[
        Time | None,
        "In a match with no clock: when the waiting players may `claim` against those in `toMove`.",
    ]
    unrated_reason: Annotated[
        str | None,
        "Why a `rated` match changes no rating, as soon as that is known: PAIR_LIMIT, NO_SHOW or ABANDONED. "
        "More may be added.",
    ]
    share_id: Annotated[Id | None, "The viewer's own share of the match, if they have one."]


@dataclass(slots=True)
class MatchPage:
    """A page of matches."""

    items: Annotated[Sequence[Match], "Newest first. A page may be short and still not be the last."]
    next_cursor: NextCursor


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchFilter(Page):
    """Filters for a list of matches."""

    status: Annotated[Status | None, "Only matches with this status."] = None
    game: Annotated[str | None, "Only matches of this game."] = None
    statuses: Annotated[
        tuple[Status, ...], Between(0, 16), "Only matches with one of these statuses, or `status`."
    ] = ()

    def wanted_statuses(self) -> set[Status]:
        return set(filter(None, (self.status, *self.statuses))) or set(Status)


@dataclass(frozen=True, slots=True, kw_only=True)
class MyMatches(MatchFilter):
    """Filters for the caller's matches."""

    your_turn: Annotated[bool | None, "Only where the caller may move (true) or may not (false)."] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadMatch:
    """The match to read, and the seat from which to view it."""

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


MY_MATCHES = player_operation(
    "myMatches",
    "GET /v1/players/me/matches",
    MyMatches,
    MatchPage,
    "The matches in which the caller has a seat.",
)
MATCH = match_operation(
    "match",
    "GET /v1/matches/{id}",
    ReadMatch,
    Match,
    "A match, as the caller may see it.",
    role=Role.ANYBODY,
    nullable=True,
    etag=True,
    links={"/v1/matches/{id}/commands": "/id"},
)
DELETE_MATCH = match_operation(
    "deleteMatch",
    "DELETE /v1/matches/{id}",
    DeleteMatch,
    None,
    "Delete a match whose only human player is the caller.",
    errors=(404, 409, 412),
)
RECORD = match_operation(
    "record",
    "GET /v1/matches/{id:matchId}/record",
    ReadRecord,
    Record,
    "The seed and every move of a finished match, or of a scripted match with one human at any time.",
    role=Role.ANYBODY,
)
