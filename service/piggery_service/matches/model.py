"""A match as the service holds it: how it was set up, who sits where, and the game's state."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2s
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, GetPydanticSchema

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

# pydantic stores every field of the classes below, so a new one needs only a default. A field with this
# mark is left out: `store/codec.py` stores it separately, or works it out on loading.
_APART = Field(exclude=True)
_UNCHECKED = GetPydanticSchema(lambda _, handler: handler(Any))


@dataclass(kw_only=True)
class MatchSettings(MatchChoices):
    """What is settled when a match is created. Never change one: make a new one with `replace`."""

    game: Annotated[AnyGame, _UNCHECKED, _APART]
    options: Annotated[Any, _APART]
    setup: Annotated[Any, _APART]
    seed: str
    first_seat: int
    scripted: bool
    quick: bool
    invite: str
    created_at: int
    rematch_of: str | None = None
    # Whether the operator arranged the match, and their label for it.
    arranged: bool = False
    tag: str | None = None
    # The player who typed the title, which is erased when they are deleted. A rematch keeps both.
    named_by: str | None = None

    @cached_property
    def seed_hash(self) -> str:
        return seed_hash(self.seed)


class Seat(NamedTuple):
    """A place at the table. It is stored by position, so add a field only last."""

    player: str | None = None
    # A bot has no name, and a deleted player's is erased.
    name: str | None = None
    bot: Level | None = None
    resigned: bool = False
    # The number of turns in a row on which this seat's clock ran out.
    timeouts: int = 0
    # The fingerprint of the idempotency key with which the player took the seat.
    key: str | None = None
    # Whether the player signed up as a program.
    automated: bool = False

    @property
    def free(self) -> bool:
        return self.player is None and self.bot is None

    @property
    def shown_player(self) -> str | None:
        """The player's id as anybody may see it. Only a deleted player has no name, and theirs is hidden."""
        return self.player if self.player and self.name else None


class Invitation(NamedTuple):
    player: str
    name: str
    by: str
    # True if a block hides the invitation from the invitee. Seated players see it like any other.
    hidden: bool = False


class Share(NamedTuple):
    """A player's latest share of a match. Its id is empty once it has been revoked."""

    id: str = ""
    # How many shares of this match the player has made.
    number: int = 0


@dataclass(kw_only=True)
class StoredMatch:
    """One version of a match. It is shared through a cache, so only a Draft changes one: its own copy."""

    id: Annotated[str, _APART]
    settings: Annotated[MatchSettings, _APART]
    # A random id of this version. After a failover, one version number can name two different states.
    commit: Annotated[str, _APART] = ""
    state: Annotated[Any, _APART] = None
    to_move: Annotated[tuple[int, ...], _APART] = ()
    turn: Annotated[int, _APART] = 0
    # If the match was loaded from the archive, the fields that hold it there, with its log.
    archived: Annotated[Mapping[str, bytes] | None, _APART] = field(default=None, compare=False)
    # If this is a share's stand-in, which is never stored: the real match, which has the log.
    original: Annotated["StoredMatch | None", _UNCHECKED, _APART] = None

    version: int = 0
    status: Status = Status.WAITING
    seats: tuple[Seat, ...]
    changed_at: int
    # If the last change didn't lengthen the match's life, as an emote doesn't: the time of the last that did.
    renewed_at: int | None = None
    # This is 0 while the match is being removed.
    expires_at: int
    deadline: int | None = None
    rematch_id: str | None = None
    rematch_offers: int = 0
    # The last few players who left, so that old events can still name them.
    departed: tuple[Seat, ...] = ()
    # The player who hosts the match. If there is none, the lowest human seat does.
    host: str | None = None
    invited: tuple[Invitation, ...] = ()
    # Players whom the host removed. They can come back only by invitation.
    removed: tuple[str, ...] = ()
    # The `guest_mark` of each player who was asked to come, and so may learn why they no longer can.
    guests: tuple[str, ...] = ()
    first_seat_given: bool = False
    # Whether the creator named the seats of a hot-seat match.
    names_given: bool = False
    # If the match started with fewer seats: the version in which it did, and each seat's number before that.
    renumbered_in: int = 0
    former_numbers: tuple[int, ...] = ()
    # False if the match was created under terms that had no claims, so that its players never agreed to them.
    claims: bool = True
    turn_began: int = 0
    # What undo has added to the game's own turn number, so that no number is used twice.
    turn_offset: int = 0
    # Outages up to this time have been added to the deadline.
    credited_until: int = 0
    # The seat that may undo, how many of its changes it may take back, and how often undo has been used.
    undo_seat: int | None = None
    undo_depth: int = 0
    undos: int = 0
    # That seat's count of timeouts before the first of those changes. Undoing them all brings it back.
    undo_timeouts: int = 0
    # The sender's seat of each emote in this turn, or since the end.
    emotes: tuple[int, ...] = ()
    abandoned: bool = False
    finished_at: int | None = None
    # The result is stored with the last move, so that a later correction of the rules can't change it.
    final_result: Result | None = None
    # Each seat's change of rating, once a rated match has been counted.
    rating_changes: tuple[int | None, ...] = ()
    # True from the end of a rated match until it has been counted.
    awaits_rating: bool = False
    # True if a rated match doesn't count because its players have met too often within a day.
    over_pair_limit: bool = False
    # Each player's share, by their id. Never change the mapping: replace it.
    shares: Mapping[str, Share] = field(default_factory=dict)

    def copy(self) -> Self:
        """A shallow copy. Every move makes one, and `copy.copy` takes several times as long."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin

    @property
    def sort_key(self) -> str:
        """Orders the match in lists, by its time of creation."""
        return paging.position(self.settings.created_at, self.id)

    @property
    def real(self) -> "StoredMatch":
        """The match itself, also if this is a share's stand-in. Never show it to a share's reader."""
        return self.original or self

    @property
    def share_ids(self) -> set[str]:
        return {share.id for share in self.shares.values() if share.id}

    def sharer_of(self, share_id: str) -> str | None:
        return next((player for player, share in self.shares.items() if share.id == share_id), None)

    @property
    def humans(self) -> set[str]:
        return {seat.player for seat in self.seats if seat.player}

    @property
    def names(self) -> list[str | None]:
        return [seat.name for seat in (*self.seats, *self.departed)]

    @property
    def named_players(self) -> set[str]:
        """The players whose names or title the match holds, also if they have left it, unless deleted."""
        seated = {seat.player for seat in (*self.seats, *self.departed) if seat.player and seat.name}
        author = self.settings.named_by
        return seated | {author} if author and not self.settings.rematch_of else seated

    @property
    def active_at(self) -> int:
        """The time from which the match's lifetime counts."""
        return self.renewed_at or self.changed_at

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
        if self.settings.quick or self.settings.arranged:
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
            playing = [number for number, seat in enumerate(self.seats) if not seat.resigned]
            return abandoned(len(self.seats), self.settings.game.scores(self.state, playing))
        return self.settings.game.result(self.state)

    @property
    def unrated_reason(self) -> str | None:
        """Why a match that was created as rated changes no rating, once that is known."""
        if self.over_pair_limit:
            return "PAIR_LIMIT"
        if not self.settings.rated or self.status is not Status.FINISHED:
            return None
        if self.abandoned:
            return "ABANDONED"
        return None if self.awaits_rating or self.rating_changes else "NO_SHOW"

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

    def guest_mark(self, player: str) -> str:
        """A digest that stands for the player in this match, so that a deleted player's id is not kept."""
        return blake2s(f"{self.id} {player}".encode(), digest_size=8).hexdigest()

    def is_open_for(self, player: str) -> bool:
        """Whether the match belongs in the player's open list. A waiting one does: a join may be pending."""
        return self.status is Status.WAITING or (self.status is Status.PLAYING and player in self.humans)

    def counts_against(self, player: str) -> bool:
        """Whether the match counts against the player's quota of open matches."""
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
    # An undo's entry holds the encoded Position after it, so that a replay need not look back for that.
    keyframe: bytes = b""
