"""Helpers for declaring a refusal, and the refusals that any feature may give."""

from functools import partial

from piggery_engine import Refusal, Text
from piggery_schema.contract.problems import Rejection, invalid

# A quota's refusal gives this as `Retry-After`. It is only a hint, since waiting alone frees no quota.
QUOTA_RETRY_SECONDS = 10


def refusal(code: str, en: str, zh: str) -> partial[Refusal]:
    return partial(Refusal, code, Text(en, zh))


def invalid_at(path: str, en: str, zh: str) -> partial[Rejection]:
    return partial(invalid, path, Text(en, zh))


def for_now(code: str, seconds: int, en: str, zh: str) -> partial[Rejection]:
    """A refusal that tells the client to try again after these seconds, unless it is raised with others."""
    return partial(Rejection.for_now, code, Text(en, zh), seconds=seconds)


def limited(en: str, zh: str) -> partial[Rejection]:
    return for_now("RATE_LIMITED", QUOTA_RETRY_SECONDS, en, zh)


class Unavailable(Rejection):
    """Redis is down, slow or full. What was asked of it may or may not have happened."""

    retry_after = 1

    def __init__(self) -> None:
        super().__init__("STORE_UNAVAILABLE", _UNAVAILABLE)


class UnknownFormat(Rejection):
    """A stored record is damaged, or belongs to a game that is not installed here."""

    retry_after = 1

    def __init__(self) -> None:
        super().__init__("UNKNOWN_FORMAT", _UNKNOWN_FORMAT)


_UNKNOWN_FORMAT = Text(
    "What is stored can't be read: it is damaged, or of a game that this server lacks.",
    "無法讀取這筆資料：資料已損毀，或屬於這台伺服器沒有的遊戲。",
)
_UNAVAILABLE = Text("The games can't be reached just now. Try again.", "目前無法連上遊戲資料，請再試一次。")

# fmt: off
key_reused = refusal("IDEMPOTENCY_KEY_REUSED",
    "This idempotency key was used for another request.", "這個冪等鍵已經用在另一個請求上。")
internal_error = refusal("INTERNAL_ERROR", "Something went wrong on the server.", "伺服器發生錯誤。")
bad_cursor = invalid_at("cursor", "This is not a cursor of this list.", "這不是這個清單的游標。")
# fmt: on
