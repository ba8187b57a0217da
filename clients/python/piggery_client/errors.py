"""The errors that the client raises."""

from contextlib import suppress
from typing import Any

import httpx

_OUT_OF_DATE = ("TURN_CONFLICT", "VERSION_CONFLICT", "MATCH_OVER")


class PiggeryError(Exception):
    """The base of the client's errors."""


class Refused(PiggeryError):
    """The service said no. Branch on `code`, and show `detail`, which is in the player's language."""

    def __init__(self, problem: dict[str, Any]) -> None:
        super().__init__(problem)
        self.problem = problem
        self.code: str = problem["code"]
        self.status: int = problem["status"]
        self.detail: str = problem["detail"]

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"


class OutOfDate(Refused):
    """The match is no longer as the caller saw it. Its next update says how it is now."""


class Unreachable(PiggeryError, httpx.TransportError):
    """No answer came, so a change may or may not have happened."""


class MovePending(PiggeryError):
    """A move was not sent, because an earlier move in the same match was still on its way."""


class Aborted(PiggeryError):
    """The client was closed."""


def refusal_of(response: httpx.Response) -> Refused:
    """The refusal in an error response. A proxy's own errors have no problem document, so they get one."""
    status = response.status_code
    problem = {"status": status, "code": f"HTTP_{status}", "detail": f"{response.url} gave status {status}."}
    with suppress(ValueError, KeyError):
        problem["retryAfter"] = int(response.headers["Retry-After"])
    with suppress(ValueError):
        if isinstance(body := response.json(), dict) and {"code", "detail"} <= body.keys():
            problem |= body
    return (OutOfDate if problem["code"] in _OUT_OF_DATE else Refused)(problem)
