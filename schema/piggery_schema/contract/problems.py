"""Errors, as REST and GraphQL report them."""

from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated, Any

from piggery_engine import Refusal, Text, Voice

# The HTTP status of each error code. Any other code comes from a game's rules or a match's state, and is 409.
STATUSES = {
    "BAD_REQUEST": 400,
    "MALFORMED_JSON": 400,
    "UNAUTHENTICATED": 401,
    "NOT_SEATED": 403,
    "NOT_HOST": 403,
    "CANNOT_INVITE": 403,
    "NOT_OPERATOR": 403,
    "BANNED": 403,
    "DAY_TOKEN": 403,
    "ORIGIN_NOT_ALLOWED": 403,
    "NOT_FOUND": 404,
    "METHOD_NOT_ALLOWED": 405,
    "REQUEST_TIMEOUT": 408,
    "PRECONDITION_FAILED": 412,
    "TOO_LARGE": 413,
    "UNSUPPORTED_ENCODING": 415,
    "INVALID_REQUEST": 422,
    "INVALID_SETUP": 422,
    "IDEMPOTENCY_KEY_REUSED": 422,
    "RATE_LIMITED": 429,
    "INTERNAL_ERROR": 500,
    "STORE_UNAVAILABLE": 503,
    "NOT_READY": 503,
    "STORE_FULL": 503,
    "SIGN_IN_UNAVAILABLE": 503,
    "UNKNOWN_FORMAT": 503,
}
# RFC 9110's titles for these statuses. Python's `HTTPStatus` has older ones before 3.13.
_TITLES = {413: "Content Too Large", 422: "Unprocessable Content"}


@dataclass(slots=True)
class Fault:
    """One thing that is wrong with a request."""

    path: Annotated[str, "Where, such as `commands.0.code`; empty for the whole body."]
    message: Annotated[str, "What is wrong there."]


@dataclass(slots=True)
class Problem:
    """An error, as in RFC 9457. A refusal changes nothing."""

    type: Annotated[str, "Always `about:blank`: `code` tells errors apart."]
    title: Annotated[str, "The HTTP status in words."]
    status: Annotated[int, "The HTTP status."]
    detail: Annotated[str, "A sentence that a player could be shown, in the caller's language."]
    code: Annotated[str, "Such as `NOT_YOUR_TURN`. More may be added."]
    command_index: Annotated[int | None, "Which command of the batch was refused, from 0."] = None
    errors: Annotated[Sequence[Fault] | None, "What is wrong with the request's shape."] = None
    retry_after: Annotated[int | None, "Seconds to wait before trying again."] = None
    reason: Annotated[
        str | None,
        "Why a match is NOT_FOUND to a player who had a seat or an invitation: REMOVED, LEFT, SEARCH_ENDED, "
        "CANCELLED or STARTED. More may be added.",
    ] = None


class Rejection(Refusal):
    """A refusal that also says which command or field was wrong, why, or when to try again."""

    command_index: int | None = None
    faults: Sequence[tuple[str, Refusal]] = ()
    retry_after: int | None = None
    reason: str | None = None

    @classmethod
    def of_command(cls, index: int, refusal: Refusal) -> "Rejection":
        rejection = cls(refusal.code, refusal.text, **refusal.values)
        rejection.command_index = index
        return rejection

    @classmethod
    def at(cls, *faults: tuple[str, Refusal]) -> "Rejection":
        """Reject a request for these faults, each of which is a field's path and what is wrong there."""
        _, first = faults[0]
        rejection = cls(first.code, first.text)
        rejection.faults = faults
        return rejection

    @classmethod
    def for_now(cls, code: str, text: Text, seconds: int, **values: object) -> "Rejection":
        rejection = cls(code, text, **values)
        rejection.retry_after = seconds
        return rejection

    def detail(self, voice: Voice) -> str:
        if not self.faults:
            return super().detail(voice)
        path, first = self.faults[0]
        return voice(_AT, path=path, what=first.detail(voice)) if path else first.detail(voice)


_AT = Text("{path}: {what}", "{path}：{what}")


def invalid(path: str, text: Text, /, **values: object) -> Rejection:
    return Rejection.at((path, Refusal("INVALID_REQUEST", text, **values)))


def problem(refusal: Refusal, voice: Voice) -> dict[str, Any]:
    """A Problem as JSON, without the keys that don't apply."""
    status = HTTPStatus(STATUSES.get(refusal.code, 409))
    body: dict[str, Any] = {
        "type": "about:blank",
        "title": _TITLES.get(status, status.phrase),
        "status": status.value,
        "detail": refusal.detail(voice),
        "code": refusal.code,
    }
    if isinstance(refusal, Rejection):
        faults = [{"path": path, "message": fault.detail(voice)} for path, fault in refusal.faults]
        more = {
            "commandIndex": refusal.command_index,
            "errors": faults or None,
            "retryAfter": refusal.retry_after,
            "reason": refusal.reason,
        }
        body |= {key: value for key, value in more.items() if value is not None}
    return body
