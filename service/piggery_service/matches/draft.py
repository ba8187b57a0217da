"""Building a match's next version in memory. Nothing here touches Redis."""

from dataclasses import replace

from piggery_engine import Command, Event, Level
from piggery_engine.codes import code_of
from piggery_engine.deal import deal
from piggery_engine.game import Step
from piggery_schema.contract.matches import Status
from piggery_schema.contract.records import ABANDON, RESIGN, Mover
from piggery_service.common.clock import SECOND
from piggery_service.matches import events
from piggery_service.matches.model import Entry, LoggedMove, Seat, StoredMatch
from piggery_service.matches.retention import Lifetimes
from piggery_service.matches.signals import Change

MOST_DEPARTED = 8


class Draft:
    """A change that is not stored yet. `before` is the stored match, and `match` a copy to change."""

    __slots__ = ("before", "events", "keeps_expiry", "match", "moves", "now", "revealed")

    def __init__(self, match: StoredMatch, now: int) -> None:
        self.before = match
        self.match = match.copy()
        self.now = now
        self.moves: list[LoggedMove] = []
        self.events: list[Event] = []
        # Set this for a change that should not lengthen the match's life, such as an emote.
        self.keeps_expiry = False
        # Whether a command has shown a secret, after which it can't be undone.
        self.revealed = False

    def sit(self, player: str, name: str, key: str | None = None, *, automated: bool) -> None:
        match, number = self.match, self.match.free_seats[0]
        self._drop_departed(player)
        match.invited = tuple(one for one in match.invited if one.player != player)
        self.events.append(events.PlayerJoined(number, player))
        self._fill(number, Seat(player, name, key=key, automated=automated))

    def add_bot(self, level: Level) -> None:
        number = self.match.free_seats[-1]
        self.events.append(events.BotAdded(number))
        self._fill(number, Seat(bot=level))

    def leave(self, player: str, event: type[events.PlayerEvent] = events.PlayerLeft) -> None:
        """Free the player's seats in a waiting match. If no human is left, the match is cancelled."""
        match, numbers = self.match, self.match.seats_of(player)
        match.departed = (*match.departed, match.seats[numbers[0]])[-MOST_DEPARTED:]
        for number in numbers:
            self.put(number, Seat())
            self.events.append(event(number, player))
        # The host is settled now, so that whoever takes a lower seat later doesn't take over.
        match.host = None if match.host_seat is None else match.seats[match.host_seat].player
        if not match.humans:
            self.cancel()

    def cancel(self) -> None:
        self.match.status, self.match.invited = Status.CANCELLED, ()
        self._drop_strangers_title()
        self.events.append(events.MatchCancelled(None))

    def start(self) -> None:
        match, settings = self.match, self.match.settings
        match.status, match.invited, match.removed = Status.PLAYING, (), ()
        self._drop_strangers_title()
        self.events.append(events.MatchStarted(None))
        seats = len(match.seats)
        self._step(
            deal(settings.game, seats, settings.seed, settings.options, settings.setup, settings.first_seat)
        )

    def play(self, seat: int, command: Command, by: Mover) -> None:
        match, game = self.match, self.match.settings.game
        self._step(game.apply(match.state, seat, command))
        self.moves.append(LoggedMove(seat, code_of(command), by))
        self.revealed = self.revealed or game.reveals(command)
        if by is Mover.PLAYER and match.seats[seat].timeouts:
            self.put(seat, match.seats[seat]._replace(timeouts=0))

    def resign(self, seat: int, by: Mover) -> None:
        self.put(seat, self.match.seats[seat]._replace(resigned=True))
        self.moves.append(LoggedMove(seat, RESIGN, by))
        self.events.append(events.Resigned(seat))
        self._step(self.match.settings.game.resign(self.match.state, seat))

    def abandon(self, seat: int) -> None:
        self.moves.append(LoggedMove(seat, ABANDON, Mover.CLOCK))
        self.match.abandoned = True
        self._end()

    def rename(self, player: str, name: str | None) -> None:
        """Replace the player's name wherever the match holds it. None erases it."""
        match = self.match
        match.seats = tuple(
            seat._replace(name=name) if seat.player == player else seat for seat in match.seats
        )
        if name is None:
            self._drop_departed(player)
        match.departed = tuple(
            seat._replace(name=name) if seat.player == player else seat for seat in match.departed
        )

    def erase_title(self) -> None:
        self.match.settings = replace(self.match.settings, name=None, named_by=None)

    def put(self, number: int, seat: Seat) -> None:
        seats = self.match.seats
        self.match.seats = (*seats[:number], seat, *seats[number + 1 :])

    def finish(self, lifetimes: Lifetimes, commit: str) -> Change | None:
        """Stamp the draft as the match's next version. Return None if nothing has changed."""
        match, before, now = self.match, self.before, self.now
        if not self.events and match == before:
            return None
        match.commit, match.version, match.changed_at = commit, before.version + 1, now
        if match.turn != before.turn or match.status is not before.status:
            self._begin_turn()
        if self.moves:
            self._note_undo()
        match.archived, match.renewed_at = None, before.active_at if self.keeps_expiry else None
        if not self.keeps_expiry:
            match.expires_at = lifetimes.expiry(match)
        return Change(before, match, Entry(match.version, commit, now, self.moves, self.events))

    def _begin_turn(self) -> None:
        match, seconds = self.match, self.match.settings.turn_seconds
        match.turn_began, match.emotes, match.credited_until = self.now, (), 0
        match.deadline = self.now + seconds * SECOND if seconds and match.status is Status.PLAYING else None
        if match.status is Status.FINISHED:
            match.finished_at, match.final_result = self.now, match.result

    def _note_undo(self) -> None:
        """Keep count of the changes that the seat which moved last may take back."""
        match, (seat, code, by) = self.match, self.moves[0]
        # An arranged match is a contest, even if its other seats are bots.
        alone = sum(one.player is not None for one in match.seats) == 1 and not match.settings.arranged
        if alone and by is Mover.BOT:
            return
        harmless = alone or (match.turn == self.before.turn and not self.revealed)
        if harmless and by is Mover.PLAYER and code != RESIGN:
            match.undo_depth = match.undo_depth + 1 if match.undo_seat == seat else 1
            match.undo_seat = seat
            if match.undo_depth == 1:
                match.undo_timeouts = self.before.seats[seat].timeouts
        else:
            match.undo_seat, match.undo_depth = None, 0

    def _drop_strangers_title(self) -> None:
        """A rematch keeps no title whose author never joined it, since their deletion could not find it."""
        match = self.match
        if match.settings.named_by and match.settings.named_by not in match.named_players:
            self.erase_title()

    def _drop_departed(self, player: str) -> None:
        self.match.departed = tuple(seat for seat in self.match.departed if seat.player != player)

    def _fill(self, number: int, seat: Seat) -> None:
        self.put(number, seat)
        if self.match.settings.auto_start and not self.match.free_seats:
            self.start()

    def _step(self, step: Step[object]) -> None:
        match, game = self.match, self.match.settings.game
        match.state, happened = step
        self.events += happened
        match.to_move = game.to_move(match.state)
        match.turn = game.turn(match.state) + match.turn_offset
        if not match.to_move:
            self._end()

    def _end(self) -> None:
        match = self.match
        match.status, match.to_move = Status.FINISHED, ()
        match.awaits_rating = match.settings.rated and not (match.abandoned or match.over_pair_limit)
        self.events.append(events.MatchFinished(None))
