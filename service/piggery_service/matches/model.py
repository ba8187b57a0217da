"""A match as the service holds it: how it was set up, who sits where, and the game's state."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from piggery_engine import Event, Level, Result
from piggery_engine.deal import seed_hash
from piggery_engine.game import AnyGame
from piggery_engine.result import abandoned
from piggery_schema.contract.matches import MatchChoices, Status
from piggery_schema.contract.records import Mover
from piggery_service.common import paging
from piggery_service.common.clock import DAY

CLAIMABLE_AFTER = 3 * DAY
MOST_UNDOS = 200


@dataclass(kw_only=True)
class MatchSettings(MatchChoices):
    """What is settled when a match is created. Never change one: make a new one with `replace`."""

    game: AnyGame
    options: Any
    setup: Any
    seed: str
    first_seat: int
    scripted: bool
    quick: bool
    invite: str
    created_at: int
    rematch_of: str | None = None
    # What a newer release stored here.
    unknown: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def seed_hash(self) -> str:
        return seed_hash(self.seed)


class Seat(NamedTuple):
    player: str | None = None
    # None for a bot, and once the player is deleted.
    name: str | None = None
    bot: Level | None = None
    resigned: bool = False
    # Turns in a row on which the clock ran out.
    timeouts: int = 0
    # The name of the idempotency key with which the player came here.
    key: str | None = None
    # What a newer release stored after these, as JSON.
    unknown: bytes = b""

    @property
    def free(self) -> bool:
        return self.player is None and self.bot is None


class Invitation(NamedTuple):
    player: str
    name: str
    by: str
    # A block keeps it from its target. Those who are seated see it like any other.
    hidden: bool = False


@dataclass(kw_only=True)
class MatchExtras:
    """The part of a match that is stored by name. To add a field, give it a default that is a plain value."""

    # The player who hosts it. Without one, it is whoever has the lowest human seat.
    host: str | None = None
    invited: tuple[Invitation, ...] = ()
    # Players whom the host removed. They can come back only by invitation.
    removed: tuple[str, ...] = ()
    first_seat_given: bool = False
    # Whether the creator named the seats of a hot-seat match.
    names_given: bool = False
    # If it started with fewer seats: the version in which it did, and the number that each seat had before.
    renumbered_in: int = 0
    former_numbers: tuple[int, ...] = ()
    # False in matches that 0.1.0 created, whose players never agreed to claims.
    claims: bool = False
    turn_began: int = 0
    # What undo has added to the game's own turn number, so that no number is used twice.
    turn_offset: int = 0
    # Outages up to this time have been added to the deadline.
    credited_until: int = 0
    # Which seat may undo, how many of its changes, and how often undo has been used.
    undo_seat: int | None = None
    undo_depth: int = 0
    undos: int = 0
    # The seat of each emote in this turn, or since the end.
    emotes: tuple[int, ...] = ()
    # How often a rematch has been offered.
    rematch_offers: int = 0
    abandoned: bool = False
    finished_at: int | None = None
    # Stored with the last move, so that it outlives a correction of the rules. Release 0.1.0 stores none.
    final_result: Result | None = None
    # For each seat, once a rated match has been counted.
    rating_changes: tuple[int | None, ...] = ()


@dataclass(kw_only=True)
class StoredMatch(MatchExtras):
    """Only a Draft changes a match, and only its own copy."""

    id: str
    settings: MatchSettings
    # The stored format. It rises only when the match comes to hold what an older release would misread.
    format: int = 1
    # Random, since after a failover one version can name two states.
    commit: str = ""
    version: int = 0
    status: Status = Status.WAITING
    seats: tuple[Seat, ...]
    changed_at: int
    expires_at: int
    deadline: int | None = None
    rematch_id: str | None = None
    # The last few who left, so that old events can still name them.
    departed: tuple[Seat, ...] = ()
    state: Any = None
    # These two follow from the state.
    to_move: tuple[int, ...] = ()
    turn: int = 0
    # What a newer release stored: after the fields that go by position, and among the extras.
    unknown_columns: tuple[Any, ...] = ()
    unknown_extras: tuple[tuple[str, Any], ...] = ()

    def copy(self) -> "StoredMatch":
        twin = object.__new__(StoredMatch)
        twin.__dict__ = self.__dict__.copy()
        return twin

    @property
    def sort_key(self) -> str:
        """Its position in lists of matches."""
        return paging.position(self.settings.created_at, self.id)

    @property
    def humans(self) -> set[str]:
        return {seat.player for seat in self.seats if seat.player}

    @property
    def free_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.free]

    @property
    def bots_to_move(self) -> list[int]:
        return [seat for seat in self.to_move if self.seats[seat].bot]

    @property
    def humans_to_move(self) -> list[int]:
        return [seat for seat in self.to_move if not self.seats[seat].bot]

    @property
    def host_seat(self) -> int | None:
        if self.settings.quick:
            return None
        players = [seat.player for seat in self.seats]
        host = self.host if self.host and self.host in players else next(filter(None, players), None)
        return players.index(host) if host else None

    @property
    def result(self) -> Result | None:
        if self.status is not Status.FINISHED:
            return None
        if self.final_result:
            return self.final_result
        if self.abandoned:
            return abandoned(len(self.seats), [n for n, seat in enumerate(self.seats) if seat.resigned])
        return self.settings.game.result(self.state)

    @property
    def claimable_at(self) -> int | None:
        if not self.claims or self.settings.turn_seconds or self.status is not Status.PLAYING:
            return None
        people = {seat.player for seat in self.seats if seat.player and not seat.resigned}
        return self.turn_began + CLAIMABLE_AFTER if len(people) > 1 else None

    def can_undo(self, seat: int | None) -> bool:
        running = self.status is Status.PLAYING
        return self.undo_depth > 0 and seat == self.undo_seat and running and self.undos < MOST_UNDOS

    def is_invited(self, player: str | None) -> bool:
        return any(one.player == player and not one.hidden for one in self.invited)

    def is_open_for(self, player: str) -> bool:
        """Whether the player is in it and it isn't over, or may be as soon as a join in flight is stored."""
        return self.status is Status.WAITING or (self.status is Status.PLAYING and player in self.humans)

    def counts_against(self, player: str) -> bool:
        """Whether it counts against the player's quota of open matches."""
        seated = any(seat.player == player and not seat.resigned for seat in self.seats)
        return seated and self.is_open_for(player)

    def seats_of(self, player: str | None) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.player == player] if player else []


class Position(NamedTuple):
    """Where play stood after one version. By default, it has not started."""

    state: Any = None
    turn: int = 0
    to_move: tuple[int, ...] = ()


class LoggedMove(NamedTuple):
    seat: int
    code: str
    by: Mover


class Entry(NamedTuple):
    """What the log keeps of one version. It holds secrets, but no names."""

    version: int
    commit: str
    at: int
    moves: list[LoggedMove]
    events: list[Event]
    # After an undo: the Position as it is stored, so that a replay need not look back for it.
    keyframe: bytes = b""
