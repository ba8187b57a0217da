"""What the operator can do, with one of the keys in `PIGGERY_OPERATOR_KEYS`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from piggery_engine import Between
from piggery_schema.contract.common import Automated, Id, MatchId, NextCursor, Page, PlayerId, Time
from piggery_schema.contract.declaration import Operation, Role
from piggery_schema.contract.exports import PlayerData
from piggery_schema.contract.following import Update
from piggery_schema.contract.frames import FramePage, ReadFrames
from piggery_schema.contract.matches import Match, MatchPage, MyMatches, ReadRecord
from piggery_schema.contract.players import FirstName, PlayerName, RecoveryCode, SignedIn
from piggery_schema.contract.records import Record
from piggery_schema.contract.reports import Report, ReportPage

# The daily figures are kept for this many days.
MOST_DAYS = 90

# Every operator route answers 404 while no operator key is configured.
_operation = partial(Operation, tag="operator", role=Role.OPERATOR, errors=(404,))


@dataclass(slots=True)
class OperatorPlayer:
    """A player, as the operator sees them."""

    id: PlayerId
    name: Annotated[str, "The name that others see."]
    banned: Annotated[bool, "Whether their tokens and sign-ins are refused."]
    banned_until: Annotated[Time | None, "When their ban ends; null if there is none, or it is for good."]
    ban_reason: Annotated[str | None, "Why they are banned. Only the operator sees it."]
    created_at: Annotated[Time, "When they signed up. For a player from before 0.3.0, their oldest token's."]
    automated: Automated


@dataclass(slots=True)
class OperatorPlayerPage:
    """A page of players."""

    items: Annotated[
        Sequence[OperatorPlayer],
        "By name in a search, and else newest first. A page may be short and still not be the last.",
    ]
    next_cursor: NextCursor


@dataclass(slots=True)
class DayFigures:
    """What happened on one day."""

    date: Annotated[str, "The day in UTC, such as `2027-01-31`."]
    new_players: Annotated[int, "How many players signed up."]
    matches_started: Annotated[int, "How many matches started."]
    matches_finished: Annotated[int, "How many matches finished."]
    reports: Annotated[int, "How many reports were made."]


@dataclass(slots=True)
class Figures:
    """How much the service is used."""

    players: Annotated[int, "How many players there are."]
    open_reports: Annotated[int, "How many reports are not resolved."]
    today: Annotated[DayFigures, "Today so far."]
    days: Annotated[Sequence[DayFigures], "Each day that was asked for, oldest first. The last is today."]


@dataclass(slots=True)
class RecordPage:
    """A page of records."""

    items: Annotated[Sequence[Record], "Oldest first. A page may be short and still not be the last."]
    next_cursor: NextCursor
    resume_cursor: Annotated[str, "Pass it as `cursor` in a later export, to get only newer records."]


@dataclass(frozen=True, slots=True, kw_only=True)
class OperatorSignIn:
    """A user of the operator's own app."""

    subject: Annotated[str, Between(1, 255), "The app's own id for the user."]
    name: FirstName = None


@dataclass(frozen=True, slots=True, kw_only=True)
class OperatorPlayerId:
    """One player."""

    id: PlayerId


@dataclass(frozen=True, slots=True, kw_only=True)
class OperatorPlayerSearch(Page):
    """Which players to list."""

    name: Annotated[
        str | None, Between(0, 200), "How their name begins, whatever the case or accents; else the newest."
    ] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class OperatorPlayerChange:
    """What to change about a player. A field that is left out stays as it is."""

    id: PlayerId
    name: Annotated[PlayerName | None, "It replaces the old name, in every match too."] = None
    banned: Annotated[bool | None, "True bans the player and resigns their games; false lifts the ban."] = (
        None
    )
    banned_until: Annotated[Time | None, "Bans the player until then. Without it, a ban is for good."] = None
    ban_reason: Annotated[
        str | None, Between(0, 500), "A note on the ban, which the player is never shown. Empty removes it."
    ] = None
    reset_ratings: Annotated[bool, "True erases their rating in every game. Their stats stay."] = False


@dataclass(frozen=True, slots=True, kw_only=True)
class OperatorMatchFilter(MyMatches):
    """Filters for a player's matches."""

    id: PlayerId
    your_turn: Annotated[bool | None, "Only where the player may move (true) or may not (false)."] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class OperatorExport(Page):
    """The player to export, and which page of their matches."""

    id: PlayerId


@dataclass(frozen=True, slots=True, kw_only=True)
class OperatorReportId:
    """One report."""

    id: Annotated[Id, "The report's id."]


@dataclass(frozen=True, slots=True, kw_only=True)
class OperatorReportChange:
    """What to change about a report. A resolved report stays until either player is deleted."""

    id: Annotated[Id, "The report's id."]
    resolved: Annotated[bool, "True marks it as dealt with, and false opens it again."]


@dataclass(frozen=True, slots=True, kw_only=True)
class OperatorReportFilter(Page):
    """Filters for the list of reports."""

    resolved: Annotated[bool | None, "Only resolved reports (true) or open ones (false)."] = None
    player_id: Annotated[Id | None, "Only reports against this player."] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class OperatorUpdates:
    """The match, and the version after which to read its events."""

    match_id: MatchId
    after: Annotated[int, "The last cursor that you have."] = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadFigures:
    """Which days to return."""

    days: Annotated[int, Between(1, MOST_DAYS), "How many days, up to and including today."] = 30


@dataclass(frozen=True, slots=True, kw_only=True)
class OperatorMatchId:
    """One match."""

    id: MatchId


SIGN_IN = _operation(
    "operatorSignIn",
    "POST /v1/operator/sign-in",
    OperatorSignIn,
    SignedIn,
    "Sign a player in by the app's own user id, and get a token for a day. Earlier tokens stay valid.",
    examples={"Ada": {"subject": "user-17", "name": "Ada"}},
)
PLAYERS = _operation(
    "operatorPlayers",
    "GET /v1/operator/players",
    OperatorPlayerSearch,
    OperatorPlayerPage,
    "The players whose name begins so or, without `name`, the newest.",
)
PLAYER = _operation(
    "operatorPlayer", "GET /v1/operator/players/{id}", OperatorPlayerId, OperatorPlayer, "Any player."
)
PLAYER_MATCHES = _operation(
    "operatorPlayerMatches",
    "GET /v1/operator/players/{id}/matches",
    OperatorMatchFilter,
    MatchPage,
    "A player's matches, as a spectator sees them.",
)
PLAYER_DATA = _operation(
    "operatorPlayerData",
    "GET /v1/operator/players/{id}/export",
    OperatorExport,
    PlayerData,
    "A player's data, as `myData` gives it. Only finished matches are shown from the player's seat.",
)
CHANGE_PLAYER = _operation(
    "operatorChangePlayer",
    "PATCH /v1/operator/players/{id}",
    OperatorPlayerChange,
    OperatorPlayer,
    "Force a name on a player, ban them, lift a ban, or reset their ratings.",
    examples={"A ban": {"banned": True}},
)
RECOVERY_CODE = _operation(
    "operatorRecoveryCode",
    "POST /v1/operator/players/{id}/recovery-code",
    OperatorPlayerId,
    RecoveryCode,
    "Make a recovery code for a player who has lost their tokens. It replaces the earlier one.",
    status=201,
)
DELETE_PLAYER = _operation(
    "operatorDeletePlayer",
    "DELETE /v1/operator/players/{id}",
    OperatorPlayerId,
    None,
    "Delete a player, as `deletePlayer` does.",
)
MATCH = _operation(
    "operatorMatch",
    "GET /v1/operator/matches/{id}",
    OperatorMatchId,
    Match,
    "Any match, as a spectator sees it.",
)
UPDATES = _operation(
    "operatorUpdates",
    "GET /v1/operator/matches/{id:matchId}/updates",
    OperatorUpdates,
    Update,
    "Any match's events with their times, as a spectator sees them.",
    errors=(404, 409),
)
FRAMES = _operation(
    "operatorFrames",
    "GET /v1/operator/matches/{id:matchId}/frames",
    ReadFrames,
    FramePage,
    "Any match's table after each version, as a spectator sees it. `seat` works once it has finished.",
    errors=(404, 409),
)
RECORD = _operation(
    "operatorRecord",
    "GET /v1/operator/matches/{id:matchId}/record",
    ReadRecord,
    Record,
    "Any finished match's record.",
    errors=(404, 409),
)
DELETE_MATCH = _operation(
    "operatorDeleteMatch",
    "DELETE /v1/operator/matches/{id}",
    OperatorMatchId,
    None,
    "Remove any match. It works on a full Redis too.",
)
RECORDS = _operation(
    "operatorRecords", "GET /v1/operator/records", Page, RecordPage, "The records of all finished matches."
)
FIGURES = _operation(
    "operatorFigures", "GET /v1/operator/figures", ReadFigures, Figures, "Totals, and counts for each day."
)
REPORTS = _operation(
    "operatorReports", "GET /v1/operator/reports", OperatorReportFilter, ReportPage, "Players' reports."
)
CHANGE_REPORT = _operation(
    "operatorChangeReport",
    "PATCH /v1/operator/reports/{id}",
    OperatorReportChange,
    Report,
    "Resolve a report, or open it again. A resolved report stays in the player's history.",
    examples={"Dealt with": {"resolved": True}},
)
DELETE_REPORT = _operation(
    "operatorDeleteReport",
    "DELETE /v1/operator/reports/{id}",
    OperatorReportId,
    None,
    "Delete a report for good.",
)
