"""Pig, the folk dice game: roll as often as you dare, but a 1 loses what this turn has won."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import piggery_engine as engine
from piggery_engine import Between, Chance, Command, Event, Refusal, SetupError, Step, Text, Voice


@dataclass(frozen=True)
class Options:
    """Pig's variants."""

    target: Annotated[int, "The score that wins.", Between(10, 200)] = 100


@dataclass(frozen=True)
class Setup:
    """A scripted start."""

    scores: Annotated[tuple[int, ...] | None, "Each seat's score."] = None


@dataclass(frozen=True)
class Roll(Command):
    """Roll the die."""


@dataclass(frozen=True)
class Hold(Command):
    """Add the pot to your score, and pass the die."""


@dataclass(frozen=True)
class Rolled(Event):
    """The die was rolled."""

    face: Annotated[int, "What it shows."]


@dataclass(frozen=True)
class Held(Event):
    """The pot was added to a score."""

    points: Annotated[int, "What it held."]


@dataclass(frozen=True)
class View:
    """The table. Only the rolls to come are secret."""

    scores: Annotated[tuple[int, ...], "Each seat's score."]
    playing: Annotated[tuple[int, ...], "The seats that have not resigned."]
    roller: Annotated[int, "The seat that has the die."]
    pot: Annotated[int, "The points rolled in this turn."]


class State(NamedTuple):
    scores: tuple[int, ...]
    playing: tuple[int, ...]
    roller: int
    pot: int
    target: int
    key: str  # decides the next roll
    turn: int = 1


BAD_SCORES = Text("Give each seat one score below {target}.", "每個座位要有一個低於 {target} 的分數。")
EMPTY_POT = Text("Roll at least once before you hold.", "至少要先擲一次骰子才能停手。")
ROLL, HOLD = Text("Roll", "擲骰子"), Text("Hold {pot} points", "停手，拿下 {pot} 分")
ROLLED = Text("{name} rolls a {face}.", "{name} 擲出了 {face} 點。")
HELD = Text("{name} holds {points} points.", "{name} 停手，拿下了 {points} 分。")


class Pig(engine.Game[State, View, Options, Setup]):
    id = "pig"
    name = Text("Pig", "貪心豬")
    summary = Text("Roll for points, and hold before you roll a 1.", "擲骰子累積分數，在擲出 1 點之前停手。")
    designer = "Traditional"
    seats = range(2, 7)
    option_texts = {"target": (Text("Target", "目標"), Text("The score that wins.", "獲勝的分數。"))}  # noqa: RUF012

    state_type, view_type, options_type, setup_type = State, View, Options, Setup
    commands = (Roll, Hold)
    events = (Rolled, Held)

    def start(
        self, seats: int, options: Options, setup: Setup, first_seat: int, chance: Chance
    ) -> Step[State]:
        scores = (0,) * seats if setup.scores is None else setup.scores
        if len(scores) != seats or max(scores) >= options.target:
            raise SetupError("scores", BAD_SCORES, target=options.target)
        return State(scores, tuple(range(seats)), first_seat, 0, options.target, chance.key), []

    def legal_commands(self, state: State, seat: int) -> list[Command]:
        if seat not in self.to_move(state):
            return []
        return [Roll(), Hold()] if state.pot else [Roll()]

    def apply(self, state: State, seat: int, command: Command) -> Step[State]:
        if seat not in self.to_move(state):
            raise Refusal.not_your_turn()
        if command not in self.legal_commands(state, seat):
            raise Refusal("EMPTY_POT", EMPTY_POT)
        if isinstance(command, Hold):
            scores = tuple(score + state.pot * (s == seat) for s, score in enumerate(state.scores))
            return pass_die(state._replace(scores=scores)), [Held(seat, state.pot)]
        chance = Chance(state.key)
        face = 1 + chance.below(6)
        state = state._replace(pot=state.pot + face, key=chance.stream("next roll").key)
        return pass_die(state) if face == 1 else state, [Rolled(seat, face)]

    def resign(self, state: State, seat: int) -> Step[State]:
        state = state._replace(playing=tuple(s for s in state.playing if s != seat))
        return pass_die(state) if seat == state.roller else state, []

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if self.result(state) else (state.roller,)

    def turn(self, state: State) -> int:
        return state.turn

    def result(self, state: State) -> engine.Result | None:
        if len(state.playing) > 1 and max(state.scores) < state.target:
            return None
        reason = engine.Reason.COMPLETED if len(state.playing) > 1 else engine.Reason.LAST_PLAYER
        return engine.rank(
            reason, [(n, 0) if s in state.playing else None for s, n in enumerate(state.scores)]
        )

    def reveals(self, command: Command) -> bool:
        return isinstance(command, Roll)

    def view(self, state: State, seat: int | None) -> View:
        return View(state.scores, state.playing, state.roller, state.pot)

    def resample(self, view: View, seat: int, options: Options, chance: Chance) -> State:
        return State(
            view.scores, view.playing, view.roller, view.pot, options.target, str(chance.below(2**32))
        )

    def label(self, state: State, seat: int, command: Command, voice: Voice) -> str:
        return voice(ROLL if isinstance(command, Roll) else HOLD, pot=state.pot)

    def describe(self, event: Event, voice: Voice) -> str:
        assert event.seat is not None
        return voice(
            ROLLED if isinstance(event, Rolled) else HELD, name=voice.names[event.seat], **vars(event)
        )


def pass_die(state: State) -> State:
    roller = next((s for s in state.playing if s > state.roller), state.playing[0])
    return state._replace(roller=roller, pot=0, turn=state.turn + 1)


GAME = Pig()
