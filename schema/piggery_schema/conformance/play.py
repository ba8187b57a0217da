"""Matches played at random, and running a check on many of them."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import hypothesis
from hypothesis import strategies as st

from piggery_engine import Chance, Command, Event, Voice
from piggery_engine.codes import code_of
from piggery_engine.deal import deal
from piggery_engine.game import AnyGame
from piggery_engine.records import RESIGN
from piggery_schema.conformance.inputs import all_options

T = TypeVar("T")

# Every check gets this many times its usual number of matches.
EFFORT = 25 if os.environ.get("PIGGERY_LONG_TESTS") == "1" else 1
MOST_MOVES = 20_000


class Moment(NamedTuple):
    """A state and the move that led to it. The deal has no `before` or `seat`; resigning has no `command`."""

    state: Any
    events: Sequence[Event]
    playing: tuple[int, ...]  # The seats that have not resigned.
    before: Any = None
    seat: int | None = None
    command: Command | None = None


@dataclass
class RandomMatch:
    """One match, played at random from its seed."""

    game: AnyGame = field(repr=False)
    seats: int
    options: Any
    seed: str
    setup: Any = None
    # The odds that a seat resigns in place of the next move, as one in this many; 0 for never.
    resign_one_in: int = 0
    moves: list[str] = field(default_factory=list)

    @property
    def viewers(self) -> tuple[int | None, ...]:
        return None, *range(self.seats)

    @property
    def voices(self) -> tuple[Voice, Voice]:
        # The names have braces, so that a game which formats a name as a template fails.
        names = [f"{{P{seat}}}" for seat in range(self.seats)]
        return Voice("en", names), Voice("zh", names)

    def moments(self) -> Iterator[Moment]:
        """The deal and every move after it."""
        game, chance = self.game, Chance(self.seed).stream("conformance")
        self.moves.clear()
        state, events = deal(game, self.seats, self.seed, self.options, self.setup)
        now = Moment(state, events, playing=tuple(range(self.seats)))
        yield now
        while movers := game.to_move(now.state):
            assert len(self.moves) < MOST_MOVES, "the game doesn't end"
            if self.resign_one_in and not chance.below(self.resign_one_in):
                seat = chance.choice(now.playing)
                self.moves.append(f"{seat} {RESIGN}")
                now = self.resigned(now, seat)
            else:
                seat = chance.choice(movers)
                legal = game.legal_commands(now.state, seat)
                assert legal, f"seat {seat} is to move, but has no legal command"
                command = chance.choice(legal)
                self.moves.append(f"{seat} {code_of(command)}")
                state, events = game.apply(now.state, seat, command)
                now = Moment(state, events, now.playing, before=now.state, seat=seat, command=command)
            yield now

    def sample_moments(self, count: int) -> Iterator[Moment]:
        """The first and the last moment, and about `count` between, for checks that are slow."""
        total = sum(1 for _ in self.moments())
        chance = Chance(self.seed).stream("sample")
        for index, now in enumerate(self.moments()):
            if index in (0, total - 1) or chance.below(total) < count:
                yield now

    def resigned(self, now: Moment, seat: int) -> Moment:
        playing = tuple(other for other in now.playing if other != seat)
        state, events = self.game.resign(now.state, seat)
        return Moment(state, events, playing, before=now.state, seat=seat)


def random_matches(game: AnyGame) -> st.SearchStrategy[RandomMatch]:
    return st.builds(
        RandomMatch,
        game=st.just(game),
        seats=st.sampled_from(game.seats),
        options=st.sampled_from(all_options(game)),
        seed=st.text(max_size=8),
        resign_one_in=st.sampled_from((0, 200, 40)),
    )


def for_many(cases: st.SearchStrategy[T], check: Callable[[T], None], count: int) -> None:
    """Run the check on `count` cases from Hypothesis, seeded so that every run gets the same ones.

    Hypothesis is told not to shrink a failing case, since a simpler seed gives no simpler match.
    """

    @hypothesis.seed(check.__name__)
    @hypothesis.settings(
        max_examples=count * EFFORT,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(cases)
    def run(case: T) -> None:
        try:
            check(case)
        except Exception as error:
            error.add_note(f"It went wrong at the last move of {case!r}")
            raise

    run()
