"""What a seat does in a running game."""

from dataclasses import dataclass
from typing import Annotated

from piggery_engine import Between
from piggery_engine.shapes import Keyed
from piggery_schema.contract import by_game
from piggery_schema.contract.common import IdempotencyKey, MatchId, Viewer
from piggery_schema.contract.declaration import MATCH_ERRORS, Operation
from piggery_schema.contract.following import Checkpoint, Update
from piggery_schema.contract.matches import LegalCommand

After = Annotated[int | None, "The answer's events begin above this version; by default, with this change."]


@dataclass(frozen=True, slots=True, kw_only=True)
class Play:
    """A batch of commands: all of it happens, or none."""

    match_id: MatchId
    commands: Annotated[
        tuple[Annotated[Keyed, by_game.code_or_command], ...],
        Between(1, 64),
        "In order. One that can reveal a secret must be the last.",
    ]
    expected_turn: Annotated[int | None, "Refuse with TURN_CONFLICT unless `turn` is this."] = None
    expected_version: Annotated[int | None, "Refuse with VERSION_CONFLICT unless `version` is this."] = None
    after: After = None
    seat: Viewer = None
    checkpoint: Checkpoint = None
    idempotency_key: IdempotencyKey = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Resign:
    """The seat that leaves a running game."""

    match_id: MatchId
    after: After = None
    seat: Viewer = None
    checkpoint: Checkpoint = None
    idempotency_key: IdempotencyKey = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Hint:
    """The seat that wants a hint."""

    match_id: MatchId
    seat: Viewer = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Undo:
    """The seat that takes its last change back."""

    match_id: MatchId
    expected_version: Annotated[int | None, "Refuse with VERSION_CONFLICT unless `version` is this."] = None
    after: After = None
    seat: Viewer = None
    checkpoint: Checkpoint = None
    idempotency_key: IdempotencyKey = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Claim:
    """The match whose other players have stopped moving."""

    match_id: MatchId
    after: After = None
    checkpoint: Checkpoint = None
    idempotency_key: IdempotencyKey = None


@dataclass(frozen=True, slots=True, kw_only=True)
class CheckCommand:
    """A command that is not to be played."""

    match_id: MatchId
    code: Annotated[str, Between(0, 200), "The command as a code, such as `MUD 0`."]
    seat: Viewer = None


@dataclass(slots=True)
class CommandCheck:
    """Whether a command would be taken now."""

    legal: Annotated[bool, "Whether it would."]
    refusal: Annotated[str | None, "If not, the code that it would be refused with."] = None
    detail: Annotated[str | None, "If not, why, in the caller's language."] = None


PLAY = Operation(
    "play",
    "POST /v1/matches/{id:matchId}/commands",
    Play,
    Update,
    "Play a batch of commands.",
    tag="matches",
    errors=MATCH_ERRORS,
    frequent=True,
    links={"/v1/matches/{id}/commands": "/match/id"},
    examples={
        "A code": {"commands": [{"code": "MUD 0"}]},
        "A batch": {"commands": [{"happyPigs": {"buy": {"item": "PIGLET"}}}, {"code": "END_TURN"}]},
    },
)
RESIGN = Operation(
    "resign",
    "POST /v1/matches/{id:matchId}/resign",
    Resign,
    Update,
    "Leave a running game, and keep watching it.",
    tag="matches",
    errors=MATCH_ERRORS,
)
HINT = Operation(
    "hint",
    "GET /v1/matches/{id:matchId}/hint",
    Hint,
    LegalCommand,
    "What the NORMAL bot would do next.",
    tag="matches",
    errors=MATCH_ERRORS,
)
UNDO = Operation(
    "undo",
    "POST /v1/matches/{id:matchId}/undo",
    Undo,
    Update,
    "Take back the caller's last change, where `canUndo` allows it.",
    tag="matches",
    errors=MATCH_ERRORS,
)
CLAIM = Operation(
    "claim",
    "POST /v1/matches/{id:matchId}/claim",
    Claim,
    Update,
    "From `claimableAt` on, resign the people who are to move.",
    tag="matches",
    errors=MATCH_ERRORS,
)
CHECK_COMMAND = Operation(
    "checkCommand",
    "GET /v1/matches/{id:matchId}/check",
    CheckCommand,
    CommandCheck,
    "Whether a command would be taken now, and if not, why. It changes and reveals nothing.",
    tag="matches",
    errors=MATCH_ERRORS,
)
