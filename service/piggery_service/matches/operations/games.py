"""The games that can be played."""

from piggery_engine import Voice
from piggery_engine.declare import camel
from piggery_engine.game import AnyGame
from piggery_engine.registry import games
from piggery_schema.contract import games as contract
from piggery_schema.contract.common import Page
from piggery_schema.shapes import Keyed
from piggery_service.common.paging import next_cursor
from piggery_service.common.refusals import bad_cursor
from piggery_service.matches import refusals
from piggery_service.players.caller import Caller


class Games:
    async def games(self, caller: Caller, page: Page) -> contract.GamePage:
        if page.cursor and page.cursor not in games():
            raise bad_cursor()
        ids = [game_id for game_id in games() if game_id > (page.cursor or "")]
        items = [_show(games()[game_id], Voice(caller.language)) for game_id in ids[: page.limit]]
        return contract.GamePage(items, next_cursor(ids, page))

    async def game(self, caller: Caller, asked: contract.OneGame) -> contract.Game:
        if asked.id not in games():
            raise refusals.no_game()
        return _show(games()[asked.id], Voice(caller.language))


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
