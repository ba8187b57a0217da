"""A match in memory, for programs that play with no server."""

import random
from collections.abc import Mapping
from typing import Any, NamedTuple

from piggery_engine import codes, review
from piggery_engine.bots.custom import CustomBot, as_bot
from piggery_engine.bots.turn import bot_for, think, whole_turn
from piggery_engine.deal import deal, draw_first_seat
from piggery_engine.declare import ANY_NUMBER, Command, Event
from piggery_engine.game import AnyGame, Bot, Game, Level, Refusal
from piggery_engine.records import ABANDONED_RECORD_FORMAT, RECORD_FORMAT, RESIGN, Move, Mover, Record
from piggery_engine.registry import games
from piggery_engine.result import Result, abandoned
from piggery_engine.serialization import write
from piggery_engine.shapes import Scalar
from piggery_engine.text import Text
from piggery_engine.validation import LENIENT

_MATCH_OVER = Text("The match is over.", "對局已經結束了。")
_ALREADY_RESIGNED = Text("This seat has already resigned.", "這個座位已經認輸了。")


class _Position(NamedTuple):
    """The match after a move. The deal has no move."""

    state: Any
    move: Move | None = None
    resigned: frozenset[int] = frozenset()
    # The result, if this move abandoned the match.
    abandoned: Result | None = None


class Match:
    """A match with its history. Get one from `new_game` or `load_record`.

    It holds every secret, so give a player only their `view`.
    """

    def __init__(
        self, game: AnyGame, seats: int, seed: str, options: object, setup: object, first_seat: int
    ) -> None:
        self.game = game
        self.seats = seats
        self.seed = seed
        self.options = options
        self._setup = setup
        self._first_seat = first_seat
        state, _ = deal(game, seats, seed, options, setup, first_seat)
        self._history = [_Position(state)]

    def __repr__(self) -> str:
        now = f"won by {list(self.result.winners)}" if self.result else f"{list(self.to_move)} to move"
        return f"<Match of {self.game.id}: {self.seats} seats, {len(self._history) - 1} moves, {now}>"

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that may move: several where they pick at the same time, and none at the end."""
        now = self._history[-1]
        return () if now.abandoned else self.game.to_move(now.state)

    @property
    def result(self) -> Result | None:
        """None until the match is over."""
        now = self._history[-1]
        return now.abandoned or self.game.result(now.state)

    @property
    def resigned(self) -> frozenset[int]:
        """The seats that have resigned."""
        return self._history[-1].resigned

    @property
    def moves(self) -> list[Move]:
        """Every move so far, each with its `seat`, its `code`, and `by` whom it was made."""
        return [position.move for position in self._history if position.move]

    def legal_codes(self, seat: int) -> list[str]:
        """The code of every command that the seat may play now. `RESIGN` is not listed."""
        seat = self._seat(seat)
        if self._history[-1].abandoned:
            return []
        return [codes.code_of(command) for command in self.game.legal_commands(self._state, seat)]

    def view(self, seat: int | None = None) -> Any:
        """What a seat, or a spectator, may know: an instance of the game's view class."""
        return self.game.view(self._state, None if seat is None else self._seat(seat))

    def view_json(self, seat: int | None = None) -> dict[str, Any]:
        """The same view as dicts and lists, exactly as the API gives it under the game's key."""
        view: dict[str, Any] = write(self.view(seat))
        return view

    def play(self, seat: int, code: str) -> list[Event]:
        """Play a code, or `RESIGN`, and return the events as the seat sees them; or raise Refusal."""
        return self._play(seat, code, Mover.PLAYER)

    def bot_move(self, seat: int, bot: str | CustomBot = Level.NORMAL) -> str:
        """The code that a bot would play next. The bot is a level, or a function of your own."""
        seat = self._seat_to_move(seat)
        played = self._moves_in_this_turn(seat)
        planned = think(self.game, self._bot(bot), self._state, seat, self.options, self.seed, played)
        return codes.code_of(planned[0])

    def play_bot(self, seat: int, bot: str | CustomBot = Level.NORMAL) -> list[str]:
        """Let a bot play the rest of the seat's turn, as on a server, and return the codes that it played."""
        seat = self._seat_to_move(seat)
        _, commands = whole_turn(self.game, self._bot(bot), self._state, seat, self.options, self.seed)
        for command in commands:
            self._apply(seat, command, Mover.BOT)
        return [codes.code_of(command) for command in commands]

    def evaluate(self, seat: int) -> dict[str, float]:
        """The seat's chance of winning after each of its legal codes, judged only by what it may know."""
        if not self.legal_codes(seat):
            return {}
        return review.evaluate(self.game, self.options, self._state, int(seat))

    def undo(self) -> Move:
        """Take back the last move, whoever made it, and return it."""
        move = self._history[-1].move
        if move is None:
            raise IndexError("There is no move to take back.")
        self._history.pop()
        return move

    def copy(self) -> "Match":
        """A match that goes on independently. It is cheap, because the two share their immutable states."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), _history=self._history.copy())
        return other

    __copy__ = copy

    def record(self) -> dict[str, Any]:
        """The record so far, ready for `json.dump`, `load_record` and `piggery verify`."""
        key = self.game.key
        record = Record(
            format=ABANDONED_RECORD_FORMAT if self._history[-1].abandoned else RECORD_FORMAT,
            game=self.game.id,
            seats=self.seats,
            options={key: write(self.options)},
            seed=self.seed,
            setup=None if self._setup is None else {key: write(self._setup)},
            first_seat=self._first_seat,
            moves=tuple(self.moves),
            result=self.result,
        )
        data: dict[str, Any] = write(record)
        return data

    @property
    def _state(self) -> Any:
        return self._history[-1].state

    def _play(self, seat: int, code: str, by: Mover) -> list[Event]:
        if not isinstance(code, str):
            raise TypeError(f"A code is text, as in `legal_codes`, not {code!r}.")
        seat = self._seat(seat)
        self._check_running()
        if code.strip().upper() == RESIGN:
            return self._resign(seat, by)
        return self._apply(seat, codes.parse(self.game, code), by)

    def _apply(self, seat: int, command: Command, by: Mover) -> list[Event]:
        state, events = self.game.apply(self._state, seat, command)
        self._history.append(_Position(state, Move(seat, codes.code_of(command), by), self.resigned))
        return [event.seen_by(seat) for event in events]

    def _resign(self, seat: int, by: Mover) -> list[Event]:
        if seat in self.resigned:
            raise Refusal("ALREADY_RESIGNED", _ALREADY_RESIGNED)
        state, events = self.game.resign(self._state, seat)
        self._history.append(_Position(state, Move(seat, RESIGN, by), self.resigned | {seat}))
        return [event.seen_by(seat) for event in events]

    def _abandon(self, move: Move, is_scored: bool) -> None:
        """End the match as a server does when everybody has stopped moving. Only a replay does this."""
        playing = [seat for seat in range(self.seats) if seat not in self.resigned]
        scores = self.game.scores(self._state, playing) if is_scored else dict.fromkeys(playing, (0, 0))
        self._history.append(_Position(self._state, move, self.resigned, abandoned(self.seats, scores)))

    def _bot(self, bot: str | CustomBot) -> Bot[Any, Any]:
        if callable(bot):
            return as_bot(bot)
        if str(bot).upper() not in Level.__members__:
            raise ValueError(f"There is no level {bot!r}. Choose from: {', '.join(Level)}.")
        return bot_for(self.game, Level[bot.upper()])

    def _moves_in_this_turn(self, seat: int) -> int:
        """A bot's luck depends on this count, or a random bot would repeat one choice for a whole turn."""
        turn, count = self.game.turn(self._state), 0
        for index in reversed(range(1, len(self._history))):
            if self.game.turn(self._history[index - 1].state) != turn:
                break
            move = self._history[index].move
            count += move is not None and move.seat == seat
        return count

    def _seat(self, seat: int) -> int:
        """The seat as a plain int, so that one from NumPy never reaches a state or a record."""
        if seat not in range(self.seats):
            raise ValueError(f"The seats are 0 to {self.seats - 1}, not {seat!r}.")
        return int(seat)

    def _check_running(self) -> None:
        if not self.to_move:
            raise Refusal("MATCH_OVER", _MATCH_OVER)

    def _seat_to_move(self, seat: int) -> int:
        self._check_running()
        if self._seat(seat) not in self.to_move:
            raise Refusal.not_your_turn()
        return int(seat)


def new_game(
    game: str | AnyGame,
    seats: int | None = None,
    *,
    seed: str | int | None = None,
    options: object = None,
    setup: object = None,
    first_seat: int | None = None,
) -> Match:
    """Deal a match, exactly as a server does for the same settings.

    `game` is an installed game's id, or a Game. By default it has the fewest seats and a random seed.
    `options` and `setup` are dicts as in the API, with or without the game's key around them.
    A bad argument raises ValueError, and a set-up that the pieces can't make raises SetupError.
    """
    rules = game if isinstance(game, Game) else games().get(game)
    if rules is None:
        raise ValueError(f"There is no game {game!r}. Choose from: {', '.join(games())}.")
    seats = rules.seats[0] if seats is None else LENIENT.read(int, seats, ("seats",))
    if seats not in rules.seats:
        raise ValueError(f"{rules.id} takes {rules.seats[0]} to {rules.seats[-1]} seats, not {seats}.")
    if seed is None:
        seed = f"{random.getrandbits(128):032x}"
    seed = str(seed) if type(seed) is int else LENIENT.read_shape(Scalar("str", ANY_NUMBER), seed, ("seed",))
    first = (
        draw_first_seat(seed, seats) if first_seat is None else LENIENT.read(int, first_seat, ("first_seat",))
    )
    if first >= seats:
        raise ValueError(f"first_seat must be from 0 to {seats - 1}, not {first}.")
    options = _setting(rules, rules.options_type, options, "options") or rules.options_type()
    return Match(rules, seats, seed, options, _setting(rules, rules.setup_type, setup, "setup"), first)


def _setting(game: AnyGame, kind: type, given: object, path: str) -> object:
    if isinstance(given, Mapping) and list(given) == [game.key]:
        given = given[game.key]
    return None if given is None else LENIENT.read(kind, given, (path,))
