"""The games that can be played, and the emotes that can be sent."""

from piggery_engine import Voice
from piggery_engine.declare import camel
from piggery_engine.game import AnyGame
from piggery_engine.registry import games
from piggery_engine.shapes import Keyed
from piggery_schema.contract import games as contract
from piggery_schema.contract.common import Page
from piggery_schema.contract.emotes import Emote, EmotePage
from piggery_service.common import paging
from piggery_service.matches import refusals
from piggery_service.matches.emotes import EMOTES
from piggery_service.players.caller import Caller


async def list_games(caller: Caller, page: Page) -> contract.GamePage:
    found, cursor = paging.in_order(games(), page)
    return contract.GamePage([_show(game, Voice(caller.language)) for game in found], cursor)


async def read_game(caller: Caller, asked: contract.OneGame) -> contract.Game:
    if asked.id not in games():
        raise refusals.no_game()
    return _show(games()[asked.id], Voice(caller.language))


async def list_emotes(caller: Caller, page: Page) -> EmotePage:
    voice = Voice(caller.language)
    emotes = {code: Emote(code, emote.emoji, voice(emote.words)) for code, emote in EMOTES.items()}
    return EmotePage(*paging.in_order(emotes, page))


def find_game(game_id: str, seats: int | None = None) -> AnyGame:
    if (game := games().get(game_id)) is None:
        raise refusals.unknown_game(games=", ".join(games()))
    if seats is not None and seats not in game.seats:
        raise refusals.seat_count(name=game.name, low=game.seats[0], high=game.seats[-1])
    return game


def _show(game: AnyGame, voice: Voice) -> contract.Game:
    return contract.Game(
        id=game.id,
        key=game.key,
        name=voice(game.name),
        text=voice(game.summary),
        designer=game.designer,
        min_seats=game.seats[0],
        max_seats=game.seats[-1],
        options=[
            contract.Option(camel(name), *map(voice, texts)) for name, texts in game.option_texts.items()
        ],
        default_options=Keyed(game.key, game.options_type()),
        pieces=[contract.Piece(p.code, p.kind, p.count, voice(p.name), voice(p.text)) for p in game.pieces],
    )
