"""Logs: one JSON object a line, on standard error. Bodies, paths, tokens and URLs never go in."""

import logging
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from contextvars import ContextVar

import orjson

from piggery_service.common.clock import rfc3339

log = logging.getLogger("piggery")
request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

QUIET_SECONDS = 30
_MOST_CAUSES = 16

_quiet_until: dict[str, float] = {}
_skipped: Counter[str] = Counter()


class LoggableError(Exception):
    """An exception whose text is logged, so it must hold no secret. The texts of others are left out."""


def warn_seldom(topic: str, message: str, *args: object) -> None:
    """Log a warning, unless one on this topic was logged in the last 30 seconds.

    The next line on the topic says how many were skipped. Topics are kept for good, so never build
    one from a client's input.
    """
    now = time.monotonic()
    if now < _quiet_until.get(topic, now):
        _skipped[topic] += 1
        return
    _quiet_until[topic] = now + QUIET_SECONDS
    log.warning(message, *args, extra={"fields": {"skipped": _skipped.pop(topic, None)}})


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": rfc3339(int(record.created * 1000)),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            "requestId": request_id.get(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            line |= _describe(error)
            line["causes"] = [_describe(cause) for cause in _causes(error, {id(error)})] or None
        return orjson.dumps({key: value for key, value in line.items() if value is not None}).decode()


def _describe(error: BaseException) -> dict[str, str]:
    """The type and the traceback. The text is left out, since it may quote a seed or a hand."""
    fields = {"error": type(error).__name__, "traceback": "".join(traceback.format_tb(error.__traceback__))}
    if isinstance(error, LoggableError):
        fields["detail"] = str(error)
    return fields


def _causes(error: BaseException, seen: set[int]) -> Iterator[BaseException]:
    """The members of a group and the exceptions that led to this one, each followed by its own causes."""
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    earlier = error.__cause__ if error.__suppress_context__ else error.__context__
    for cause in (*members, earlier):
        if cause is not None and id(cause) not in seen and len(seen) <= _MOST_CAUSES:
            seen.add(id(cause))
            yield cause
            yield from _causes(cause, seen)


def set_up(*, plain: bool = False) -> None:
    """Send all logs to standard error: as JSON or, with `plain`, as text for a person at a terminal."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("piggery: %(message)s") if plain else JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    log.setLevel(logging.INFO)
    # These libraries would log URLs and Redis commands, which may hold secrets.
    for noisy in ("redis", "httpx", "httpcore"):
        logging.getLogger(noisy).setLevel(logging.CRITICAL)
