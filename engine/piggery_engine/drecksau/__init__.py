"""Drecksau, by Frank Bebenroth: the first player whose pigs are all dirty wins."""

from collections import Counter
from collections.abc import Mapping

from piggery_engine.chance import Chance
from piggery_engine.declare import Command
from piggery_engine.drecksau import bot, rules, targets, texts
from piggery_engine.drecksau.commands import COMMANDS
from piggery_engine.drecksau.events import EVENTS
from piggery_engine.drecksau.judge import NetworkJudge
from piggery_engine.drecksau.pieces import CARD
from piggery_engine.drecksau.pigs import buildings
from piggery_engine.drecksau.setup import Options, Setup, start
from piggery_engine.drecksau.state import State
from piggery_engine.drecksau.view import View, resample
from piggery_engine.drecksau.view import view as build_view
from piggery_engine.game import Game, Step
from piggery_engine.text import Voice


class Drecksau(Game[State, View, Options, Setup]):
    id = "drecksau"
    name = texts.NAME
    summary = texts.SUMMARY
    designer = "Frank Bebenroth"
    seats = range(2, 5)
    pieces = texts.PIECES
    option_texts = texts.OPTION_TEXTS

    state_type = State
    view_type = View
    options_type = Options
    setup_type = Setup
    commands = COMMANDS
    events = EVENTS
    bots = bot.BOTS
    baseline = staticmethod(bot.baseline)
    judge = NetworkJudge()

    apply = staticmethod(rules.apply)
    resign = staticmethod(rules.resign)
    result = staticmethod(rules.result)
    legal_commands = staticmethod(targets.legal_commands)
    view = staticmethod(build_view)
    describe = staticmethod(texts.describe)

    def start(
        self, seats: int, options: Options, setup: Setup, first_seat: int, chance: Chance
    ) -> Step[State]:
        return start(seats, options, setup, first_seat, chance), ()

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if state.ending else (state.mover,)

    def turn(self, state: State) -> int:
        return state.turn

    def resample(self, view: View, seat: int, options: Options, chance: Chance) -> State:
        return resample(view, seat, chance)

    def census(self, state: State) -> Mapping[str, int]:
        cards = "".join([*state.hands, state.pile, state.discards, *map(buildings, state.yards)])
        return Counter(CARD[card].value for card in cards)

    def label(self, state: State, seat: int, command: Command, voice: Voice) -> str:
        return texts.label(command, voice)


GAME = Drecksau()
