"""Noughts and crosses, written as somebody outside the project might: in English, with bounds and nulls."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from piggery_engine import Between, Command, Event, Game, Reason, Refusal, SetupError, Term, Text, rank

LINES = (0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)


class Sign(Term):
    """What a seat draws."""

    CROSS = "CROSS", "Seat 0's."
    NOUGHT = "NOUGHT", "Seat 1's."


@dataclass(frozen=True)
class Options:
    """There are no variants."""


@dataclass(frozen=True)
class Setup:
    """A scripted start."""

    top_row: Annotated[tuple[int | None, ...], "The first squares' owners.", Between(0, 2)] = ()


@dataclass(frozen=True)
class Place(Command):
    """Draw in a square."""

    square: Annotated[int, "Which one.", Between(0, 8)]


@dataclass(frozen=True)
class Placed(Event):
    """A square was taken."""

    square: Annotated[int, "Which one."]


@dataclass(frozen=True)
class Mark:
    """A drawn sign."""

    sign: Annotated[Sign, "Which one."]


@dataclass(frozen=True)
class View:
    """The whole board."""

    squares: Annotated[tuple[int | None, ...], "Each square's owner."]
    rows: Annotated[tuple[tuple[Mark | None, ...], ...], "The same, as it is drawn."]
    mover: Annotated[int, "Whose turn it is."]


class State(NamedTuple):
    squares: tuple[int | None, ...]
    mover: int
    turn: int = 1
    resigned: int | None = None


class Noughts(Game[State, View, Options, Setup]):
    id = "noughts"
    name = Text("Noughts and crosses")
    summary = Text("Get three in a row.")
    designer = "Traditional"
    seats = range(2, 3)

    state_type, view_type, options_type, setup_type = State, View, Options, Setup
    commands = (Place,)
    events = (Placed,)

    def start(self, seats, options, setup, first_seat, chance):
        if set(setup.top_row) - {0, 1, None}:
            raise SetupError("topRow", Text("The seats are 0 and 1."))
        return State((*setup.top_row, *[None] * 9)[:9], first_seat), []

    def legal_commands(self, state, seat):
        free = [Place(square) for square, owner in enumerate(state.squares) if owner is None]
        return free if seat in self.to_move(state) else []

    def apply(self, state, seat, command):
        if seat not in self.to_move(state):
            raise Refusal.not_your_turn()
        squares = list(state.squares)
        if squares[command.square] is not None:
            raise Refusal("TAKEN", Text("That square is taken."))
        squares[command.square] = seat
        return State(tuple(squares), 1 - seat, state.turn + 1), [Placed(seat, command.square)]

    def resign(self, state, seat):
        return state._replace(resigned=seat), []

    def to_move(self, state):
        return () if self.result(state) else (state.mover,)

    def turn(self, state):
        return state.turn

    def result(self, state):
        if state.resigned is not None:
            return rank(Reason.LAST_PLAYER, [None if seat == state.resigned else (0, 0) for seat in (0, 1)])
        lines = [sum(all(state.squares[at] == seat for at in line) for line in LINES) for seat in (0, 1)]
        over = any(lines) or None not in state.squares
        return rank(Reason.COMPLETED, [(count, 0) for count in lines]) if over else None

    def view(self, state, seat):
        marks = tuple(None if owner is None else Mark(list(Sign)[owner]) for owner in state.squares)
        return View(state.squares, (marks[:3], marks[3:6], marks[6:]), state.mover)

    def resample(self, view, seat, options, chance):
        return State(view.squares, view.mover)

    def label(self, state, seat, command, voice):
        return voice(Text("Take square {square}"), square=command.square)

    def describe(self, event, voice):
        return voice(Text("{name} takes square {square}."), name=voice.names[event.seat], square=event.square)


GAME = Noughts()


@dataclass(frozen=True)
class DictView:
    """A view that the API can't send."""

    squares: Annotated[dict[int, int], "Who has taken each square."]


class BrokenNoughts(Noughts):
    view_type = DictView


BROKEN = BrokenNoughts()
