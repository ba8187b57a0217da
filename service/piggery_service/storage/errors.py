"""Sorts Redis's errors into passing states, such as being full, and mistakes in a command or its data."""

import re

from redis.exceptions import (
    DataError,
    MasterDownError,
    ReadOnlyError,
    RedisClusterException,
    RedisError,
    ResponseError,
)

from piggery_service.common.logs import LoggableError
from piggery_service.common.refusals import Unavailable

# What talking to Redis can raise. A timeout is an OSError.
FAILURES = (RedisError, RedisClusterException, OSError)
# What a node answers once it has become a replica.
NOT_PRIMARY = (ReadOnlyError, MasterDownError)

# Most states have an error code of their own, such as OOM or LOADING. These come under the general ERR.
_STATES = re.compile(
    r"unknown (redis |sub)?command|not allowed|disabled|unsupported|not supported"
    r"|\bACL\b|permission|user executing the script"
    r"|cluster is down|non local key|rehashing|read.only|killed"
    r"|\bmax\b.*\b(reached|exceeded)|limit exceeded|quota",
    re.IGNORECASE,
)


class CommandError(LoggableError):
    """Redis is well, but the command is wrong or met data of the wrong kind. Trying again won't help."""


class WritesRefused(Unavailable):
    """Redis is up and can be read, but takes no writes: its disk is full, or it is only a replica."""


def refuses_writes(error: Exception) -> bool:
    return isinstance(error, ResponseError) and error.status_code in ("MISCONF", "NOREPLICAS", "READONLY")


def is_our_fault(error: Exception) -> bool:
    """Whether the command, or the data that it met, is wrong."""
    if not isinstance(error, ResponseError):
        return isinstance(error, DataError)
    if error.status_code in ("ERR", None):
        return not _STATES.search(cause_of(error))
    return error.status_code in ("WRONGTYPE", "CROSSSLOT")


def is_refusal(error: object) -> bool:
    """Whether Redis lacks or denies a command that is known to be right, as opposed to being busy or down."""
    return isinstance(error, ResponseError) and error.status_code in ("ERR", "NOPERM")


def cause_of(error: Exception) -> str:
    """The error's text, fit for a log. Redis echoes the arguments of a command that it doesn't know."""
    return str(error).partition(", with args")[0].rstrip(".") or "no answer in time"
