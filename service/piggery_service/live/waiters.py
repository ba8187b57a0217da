"""What a stream or a long poll waits on. It holds no queue, so a slow reader costs bounded memory."""

import asyncio

from piggery_service.live.news import News
from piggery_service.live.token_checks import TokenCheck
from piggery_service.matches.model import StoredMatch
from piggery_service.players.caller import Caller


class Waiter:
    """Once woken, its reader must check its token and read for itself."""

    __slots__ = ("_future", "_woken")

    def __init__(self) -> None:
        self._woken = False
        self._future: asyncio.Future[News | None] | None = None

    def wake(self) -> None:
        self._woken = True
        if self._future and not self._future.done():
            self._future.set_result(None)

    async def wait(self) -> News | None:
        """Only a Follower is ever given news. If it was woken as well, its next wait ends at once."""
        news = None
        if not self._woken:
            self._future = asyncio.get_running_loop().create_future()
            news, self._future = await self._future, None
        if news is None:
            self._woken = False
        return news


class Follower(Waiter):
    """The waiter of a match's stream. While it waits, its client has been sent everything up to `match`."""

    __slots__ = ("_caller", "_seat", "cursor", "match", "token")

    def __init__(self, caller: Caller, seat: int | None) -> None:
        super().__init__()
        self._caller, self._seat = caller, seat
        self.token = TokenCheck.of(caller.player) if caller.player else None
        # The last match that the client was shown, and the last version whose events it has.
        self.match: StoredMatch | None = None
        self.cursor = 0

    @property
    def is_behind(self) -> bool:
        return self.match is not None and self.cursor < self.match.version

    def offer(self, news: News) -> None:
        """Call it only if the token has just passed its check."""
        commit, future = self.match and self.match.commit, self._future
        if commit == news.match.commit:
            return
        if commit != news.before or future is None or future.done():
            self.wake()
        else:
            future.set_result(news)
