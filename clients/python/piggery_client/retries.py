"""Which failures are worth another try, and how long to wait before it."""

import logging
import random
import time
from math import inf
from threading import Event

from piggery_client.errors import Refused, Unreachable

_log = logging.getLogger("piggery_client")
# NOT_READY means that the service is at work on a review, so it is waited for this many times as long.
_PATIENCE_FOR_WORK = 10


class Retries:
    """The tries at one request. `longest_rate_limit` is the longest `Retry-After` of a 429 to wait out."""

    def __init__(self, closed: Event, seconds: float = inf, longest_rate_limit: float = inf) -> None:
        self._closed = closed
        self._began, self._seconds = time.monotonic(), seconds
        self._longest_rate_limit = longest_rate_limit
        self._back_off = 0.25

    def wait_after(self, error: Refused | Unreachable) -> None:
        """Wait until it is time for the next try, or raise the error if there is to be none."""
        asked = (error.problem.get("retryAfter") or 0) if isinstance(error, Refused) else 0
        is_at_work = isinstance(error, Refused) and error.code == "NOT_READY"
        give_up_at = self._began + self._seconds * (_PATIENCE_FOR_WORK if is_at_work else 1)
        if not self._may_pass(error, asked) or time.monotonic() + asked >= give_up_at:
            raise error
        # The chance keeps a restarted server from meeting all of its clients at once.
        pause = max(asked, self._back_off * random.uniform(0.5, 1))
        self._back_off = min(self._back_off * 2, 4)
        _log.warning("Trying again in %.1f s. %s", pause, error)
        self._closed.wait(pause)

    def _may_pass(self, error: Refused | Unreachable, asked: float) -> bool:
        if isinstance(error, Unreachable):
            return True
        if error.status == 429:
            return asked <= self._longest_rate_limit
        # A full store stays full until its operator acts.
        return error.status == 408 or (error.status >= 500 and error.code != "STORE_FULL")
