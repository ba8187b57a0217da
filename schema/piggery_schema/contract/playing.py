"""The operations with which a seat plays a running game."""

from dataclasses import dataclass
from typing import Annotated

from piggery_engine import Between
from piggery_engine.shapes import Keyed
from piggery_schema.contract import by_game
from piggery_schema.contract.common import IdempotencyKey, MatchId, Viewer
from piggery_schema.contract.declaration import match_operation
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
        "The commands, in order. One that can reveal a secret must be the last.",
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
    """A command to check without playing it."""

    match_id: MatchId
    code: Annotated[str, Between(0, 200), "The command as a code, such as `MUD 0`."]
    seat: Viewer = None


@dataclass(slots=True)
class CommandCheck:
    """Whether a command would be accepted now."""

    legal: Annotated[bool, "True if it would be accepted."]
    refusal: Annotated[str | None, "If not, the code that it would be refused with."] = None
    detail: Annotated[str | None, "If not, why, in the caller's language."] = None


PLAY = match_operation(
    "play",
    "POST /v1/matches/{id:matchId}/commands",
    Play,
    Update,
    "Play a batch of commands.",
    frequent=True,
    links={"/v1/matches/{id}/commands": "/match/id"},
    examples={
        "A code": {"commands": [{"code": "MUD 0"}]},
        "A batch": {"commands": [{"happyPigs": {"buy": {"item": "PIGLET"}}}, {"code": "END_TURN"}]},
    },
)
RESIGN = match_operation(
    "resign",
    "POST /v1/matches/{id:matchId}/resign",
    Resign,
    Update,
    "Leave a running game, and keep watching it.",
)
HINT = match_operation(
    "hint",
    "GET /v1/matches/{id:matchId}/hint",
    Hint,
    LegalCommand,
    "What the NORMAL bot would do next.",
)
UNDO = match_operation(
    "undo",
    "POST /v1/matches/{id:matchId}/undo",
    Undo,
    Update,
    "Take back the caller's last change, where `canUndo` allows it.",
)
CLAIM = match_operation(
    "claim",
    "POST /v1/matches/{id:matchId}/claim",
    Claim,
    Update,
    "End the wait for players who have stopped moving, by resigning them. Allowed from `claimableAt`.",
)
CHECK_COMMAND = match_operation(
    "checkCommand",
    "GET /v1/matches/{id:matchId}/check",
    CheckCommand,
    CommandCheck,
    "Whether a command would be accepted now, and if not, why. It changes and reveals nothing.",
)
