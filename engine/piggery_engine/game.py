"""The one interface that a game implements."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, Generic, TypeAlias, TypeVar

from piggery_engine.chance import Chance
from piggery_engine.declare import Command, Event, Term, camel
from piggery_engine.result import Result
from piggery_engine.serialization import write
from piggery_engine.text import Text, Voice

StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")
OptionsT = TypeVar("OptionsT")
SetupT = TypeVar("SetupT")

# A new state, and the events that led to it.
Step: TypeAlias = tuple[StateT, Sequence[Event]]


class Refusal(Exception):
    """A well-formed command that the rules forbid. The text is for the player, and tells no secret."""

    def __init__(self, code: str, text: Text, /, **values: object) -> None:
        super().__init__(code, text)
        self.code = code
        self.text = text
        self.values = values

    def detail(self, voice: Voice) -> str:
        return voice(self.text, **self.values)

    def __str__(self) -> str:
        return f"{self.code}: {self.detail(Voice('en'))}"

    @staticmethod
    def not_your_turn() -> "Refusal":
        return Refusal("NOT_YOUR_TURN", Text("It is not your turn.", "現在不是你的回合。"))


class SetupError(Refusal):
    """A set-up that the pieces can't make. `path` says where in it, as in `farms.1.pigs`."""

    def __init__(self, path: str, text: Text, /, **values: object) -> None:
        super().__init__("INVALID_SETUP", text, **values)
        self.path = path


@dataclass(frozen=True, slots=True)
class Piece:
    """A card or piece in the catalogue. `code` is how views and commands spell it; `kind` groups it."""

    code: str
    kind: str
    count: int
    name: Text
    text: Text


class Level(Term):
    """How well a bot plays."""

    EASY = "EASY", "Can be beaten by a child."
    NORMAL = "NORMAL", "Plays by sound rules of thumb."
    HARD = "HARD", "The strongest."


@dataclass(frozen=True, slots=True)
class Sight(Generic[ViewT, OptionsT]):
    """All that a bot knows."""

    game: "Game[Any, ViewT, OptionsT, Any]"
    seat: int
    options: OptionsT
    view: ViewT
    legal: Sequence[Command]

    @property
    def legal_codes(self) -> list[str]:
        """The codes of the legal commands, in the same order."""
        from piggery_engine.codes import code_of  # That module imports this one.

        return [code_of(command) for command in self.legal]

    @property
    def view_json(self) -> dict[str, Any]:
        """The view as dicts and lists, exactly as the API gives it under the game's key."""
        view: dict[str, Any] = write(self.view)
        return view


# A bot answers with its next command, or with several that it has planned for this turn.
Bot: TypeAlias = Callable[[Sight[ViewT, OptionsT], Chance], Sequence[Command]]


class Game(ABC, Generic[StateT, ViewT, OptionsT, SetupT]):
    """A game's rules. No method changes its arguments or depends on anything but them.

    A state is immutable, doesn't grow with the game's length, and is stored as JSON by its type's
    annotations. NamedTuples are stored by position: add a field at the end, with a default.
    """

    id: str
    name: Text
    summary: Text
    designer: str
    seats: range
    pieces: Sequence[Piece] = ()
    # The label and the explanation of each field of the options.
    option_texts: Mapping[str, tuple[Text, Text]] = MappingProxyType({})

    state_type: type[StateT]
    view_type: type[ViewT]
    options_type: type[OptionsT]
    setup_type: type[SetupT]
    commands: Sequence[type[Command]]
    events: Sequence[type[Event]]
    # A level that is missing here is played by a general bot.
    bots: Mapping[Level, Bot[ViewT, OptionsT]] = MappingProxyType({})

    @cached_property
    def key(self) -> str:
        """The id in camelCase. The API puts this game's options, state, commands and events under it."""
        return camel(self.id)

    @abstractmethod
    def start(
        self, seats: int, options: OptionsT, setup: SetupT, first_seat: int, chance: Chance
    ) -> Step[StateT]:
        """Deal a new game, or raise SetupError. Whether it raises must not depend on `chance`."""

    @abstractmethod
    def apply(self, state: StateT, seat: int, command: Command) -> Step[StateT]:
        """Play one command, or raise Refusal."""

    @abstractmethod
    def resign(self, state: StateT, seat: int) -> Step[StateT]:
        """Take a seat that is still playing out of a running game."""

    @abstractmethod
    def legal_commands(self, state: StateT, seat: int) -> Sequence[Command]:
        """Every command that `apply` accepts from this seat, once each."""

    @abstractmethod
    def to_move(self, state: StateT) -> tuple[int, ...]:
        """The seats that may move, ascending; none exactly when the game is over."""

    @abstractmethod
    def turn(self, state: StateT) -> int:
        """1 at the start; grows whenever a new turn begins. Picks made at the same time are one turn."""

    @abstractmethod
    def result(self, state: StateT) -> Result | None:
        """None until the game is over."""

    def scores(self, state: StateT, playing: Sequence[int]) -> dict[int, tuple[int, int]]:
        """The score and tie-break of each seat that is still `playing`, if a running game stopped here.

        By default a seat scores what it would if all the others resigned. Override this if a resignation
        can change another seat's score, such as by ending a round.
        """
        scores = {}
        for seat in playing:
            end, others = state, [other for other in playing if other != seat]
            while (result := self.result(end)) is None:
                end, _ = self.resign(end, others.pop())
            scores[seat] = next((one.score, one.tie_break) for one in result.standings if one.seat == seat)
        return scores

    def reveals(self, command: Command) -> bool:
        """Whether the command can ever show its mover a secret.

        Such a command must be the last of its batch, and can't be undone in a match against other people.
        """
        return True

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> ViewT:
        """What a seat, or a spectator (None), may know."""

    def bot_view(self, state: StateT, seat: int) -> ViewT:
        """The view that a bot gets.

        Where seats move at the same time, leave out who has moved yet, so that timing can't change its move.
        """
        return self.view(state, seat)

    @abstractmethod
    def resample(self, view: ViewT, seat: int, options: OptionsT, chance: Chance) -> StateT:
        """A state that looks like `view` to the seat, which is to move, with every secret guessed anew."""

    def census(self, state: StateT) -> Mapping[str, int]:
        """How many of each piece exist anywhere, by code. The conformance suite holds it constant."""
        return {}

    @abstractmethod
    def label(self, state: StateT, seat: int, command: Command, voice: Voice) -> str:
        """A button's text for a legal command."""

    @abstractmethod
    def describe(self, event: Event, voice: Voice) -> str:
        """A sentence about an event. The event is already the one that `seen_by` gives this reader."""


AnyGame: TypeAlias = Game[Any, Any, Any, Any]
