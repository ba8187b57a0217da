"""Following one match by long polls, so that each update has the newest state however slow its reader is."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import ceil, inf

from piggery_client.errors import Aborted, OutOfDate, PiggeryError, Refused
from piggery_client.moves import Commands, Moves
from piggery_client.operations import Json
from piggery_client.transport import Transport

_POLL_SECONDS = 15


@dataclass(frozen=True)
class MatchUpdate:
    match: Json
    # The events since the last update.
    events: list[Json]
    # True if `events` is the whole history, and replaces all that came before. That is so for the first
    # update, and after the service has lost versions, the only time that `match` can be an older one.
    reset: bool


class LiveMatch:
    """A match as it changes. Iterate over it in one thread, and call `play` from the loop."""

    def __init__(
        self, transport: Transport, moves: Moves, match_id: str, seat: int | None, checkpoint: str | None
    ) -> None:
        self.id = match_id
        # These three are as of the last update.
        self.match: Json | None = None
        self.events: list[Json] = []
        self.checkpoint = checkpoint
        self._transport = transport
        self._moves = moves
        self._seat = seat
        # After a move, the next update comes at once. If the move was refused, it may show the same match.
        self._has_moved = False
        self._answer: Json | None = None

    def __iter__(self) -> Iterator[MatchUpdate]:
        return self.updates()

    def updates(self, *, timeout: float = inf, past_end: bool = False) -> Iterator[MatchUpdate]:
        """Each update, until the match is over or the client is closed. Outages are waited out.

        With `past_end` it goes on, for a rating or a rematch. If nothing changes for `timeout` seconds, it
        raises TimeoutError, or the error that has kept it from asking.
        """
        with suppress(Aborted):
            while past_end or not self._is_over():
                yield self._next_update(time.monotonic() + timeout)

    def play(self, commands: Commands) -> Json:
        """Play a command or a batch once, in the turn of the last update, and return the API's Update."""
        if self.match is None:
            raise PiggeryError("The match has not loaded: iterate over it first.")
        self._has_moved, self._answer = True, None
        # With the checkpoint, a move that was chosen in a history that the service has lost is refused.
        answer = self._moves.play(self.match, commands, checkpoint=self.checkpoint)
        # In a hot-seat match the answer shows the seat that has moved, and not the next one.
        self._answer = None if self.match["hotSeat"] else answer
        return answer

    def play_out(self, choose: Callable[[Json], Commands]) -> Json:
        """Play what `choose(match)` gives whenever there is a legal command, and return the ended match."""
        if self.match is not None and self.match["legalCommands"]:
            self._has_moved = True
        for update in self:
            if update.match["legalCommands"]:
                commands = choose(update.match)
                with suppress(OutOfDate):
                    self.play(commands)
        if self.match is None or not self._is_over():
            raise Aborted("The client was closed before the match ended.")
        return self.match

    def _is_over(self) -> bool:
        return self.match is not None and self.match["status"] in ("FINISHED", "CANCELLED")

    def _next_update(self, give_up_at: float) -> MatchUpdate:
        self._moves.resume(self.id)
        at_once = self._has_moved or self.match is None
        while True:
            update, checkpoint = self._read(give_up_at, at_once)
            if at_once or update.reset or update.match != self.match:
                break
            if time.monotonic() >= give_up_at:
                raise TimeoutError(f"Match {self.id} did not change in time.")
        self.match, self.checkpoint, self._has_moved = update.match, checkpoint, False
        self.events = update.events.copy() if update.reset else self.events + update.events
        return update

    def _read(self, give_up_at: float, at_once: bool) -> tuple[MatchUpdate, str]:
        """All that has happened since `checkpoint`, however many pages it fills, and the next checkpoint."""
        checkpoint, reset = self.checkpoint, self.checkpoint is None
        page, self._answer = self._answer, None
        events: list[Json] = []
        while True:
            try:
                page = page or self._poll(checkpoint, give_up_at, at_once or checkpoint is None)
            except Refused as refusal:
                if refusal.code != "VERSION_CONFLICT" or checkpoint is None:
                    raise
                checkpoint, reset, events = None, True, []
                continue
            events += page["events"]
            checkpoint = page["checkpoint"]
            if page["cursor"] >= page["match"]["version"]:
                return MatchUpdate(page["match"], events, reset), checkpoint
            page = None

    def _poll(self, checkpoint: str | None, give_up_at: float, at_once: bool) -> Json:
        seconds = max(0, give_up_at - time.monotonic())
        wait = 0 if at_once else ceil(min(_POLL_SECONDS, seconds))
        arguments = {"match_id": self.id, "seat": self._seat, "checkpoint": checkpoint, "wait": wait}
        return self._transport.call_for(seconds, "updates", arguments)
