"""What the operator can do, with one of the keys in `PIGGERY_OPERATOR_KEYS`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from piggery_engine import Between
from piggery_schema.contract.common import Id, MatchId, NextCursor, Page, PlayerId
from piggery_schema.contract.declaration import Operation, Role
from piggery_schema.contract.exports import PlayerData
from piggery_schema.contract.matches import Match, MatchPage, MyMatches, ReadRecord
from piggery_schema.contract.players import FirstName, PlayerName, RecoveryCode, SignedIn
from piggery_schema.contract.records import Record
from piggery_schema.contract.reports import ReportPage

# Every operator route answers 404 while no operator key is configured.
_operation = partial(Operation, tag="operator", role=Role.OPERATOR, errors=(404,))


@dataclass(slots=True)
class OperatorPlayer:
    """A player, as the operator sees them."""

    id: PlayerId
    name: Annotated[str, "The name that others see."]
    banned: Annotated[bool, "Whether their tokens and sign-ins are refused."]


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
class OperatorPlayerChange:
    """What to change about a player. A field that is left out stays as it is."""

    id: PlayerId
    name: Annotated[PlayerName | None, "It replaces the old name, in every match too."] = None
    banned: Annotated[bool | None, "True bans the player and resigns their games; false lifts the ban."] = (
        None
    )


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
class OperatorMatchId:
    """One match."""

    id: MatchId


SIGN_IN = _operation(
    "operatorSignIn",
    "POST /v1/operator/sign-in",
    OperatorSignIn,
    SignedIn,
    "Sign a player in by the app's own user id, and get a token that lasts for a day.",
    examples={"Ada": {"subject": "user-17", "name": "Ada"}},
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
    "Force a name on a player, ban them, or lift a ban.",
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
REPORTS = _operation("operatorReports", "GET /v1/operator/reports", Page, ReportPage, "All players' reports.")
DELETE_REPORT = _operation(
    "operatorDeleteReport",
    "DELETE /v1/operator/reports/{id}",
    OperatorReportId,
    None,
    "Delete a report that has been dealt with.",
)
