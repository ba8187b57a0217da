"""Happy Pigs (養豬趣), by Kuraki Mura."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from piggery_engine.declare import Command
from piggery_engine.game import Game, Level
from piggery_engine.happy_pigs import catalogue, legality, rounds, rules, setup, texts
from piggery_engine.happy_pigs.bots import easy, hard, normal
from piggery_engine.happy_pigs.bots.judge import FarmJudge
from piggery_engine.happy_pigs.commands import COMMANDS, Choose, EndTurn
from piggery_engine.happy_pigs.events import EVENTS
from piggery_engine.happy_pigs.pieces import ITEMS
from piggery_engine.happy_pigs.pigs import herd_of
from piggery_engine.happy_pigs.state import Options, State, to_move
from piggery_engine.happy_pigs.view import View, state_from, view_of
from piggery_engine.text import Text

__all__ = ["GAME"]


class HappyPigs(Game[State, View, Options, setup.Setup]):
    id = "happy-pigs"
    name = Text("Happy Pigs", "養豬趣")
    summary = catalogue.SUMMARY
    designer = "Kuraki Mura"
    seats = range(3, 7)
    pieces = tuple(catalogue.pieces())
    option_texts = catalogue.OPTIONS

    state_type = State
    view_type = View
    options_type = Options
    setup_type = setup.Setup
    commands = COMMANDS
    events = EVENTS
    bots = MappingProxyType({Level.EASY: easy.play, Level.NORMAL: normal.play, Level.HARD: hard.play})
    judge = FarmJudge()

    start = staticmethod(setup.start)
    apply = staticmethod(rules.apply)
    resign = staticmethod(rounds.resign)
    legal_commands = staticmethod(legality.legal_commands)
    to_move = staticmethod(to_move)
    result = staticmethod(rounds.result)
    view = staticmethod(view_of)
    resample = staticmethod(state_from)
    label = staticmethod(texts.label)
    describe = staticmethod(texts.describe)

    def turn(self, state: State) -> int:
        return state.turn

    def scores(self, state: State, playing: Sequence[int]) -> dict[int, tuple[int, int]]:
        return {seat: rounds.score(state, state.farmers[seat]) for seat in playing}

    def reveals(self, command: Command) -> bool:
        return isinstance(command, Choose | EndTurn)

    def bot_view(self, state: State, seat: int) -> View:
        return view_of(state, seat, show_who_picked=False)

    def census(self, state: State) -> Mapping[str, int]:
        holdings = [state.shop, *((*herd_of(f.pigs), *f.tools, f.pens) for f in state.farmers)]
        return {item.value: sum(held[place] for held in holdings) for place, item in enumerate(ITEMS)}


GAME = HappyPigs()
