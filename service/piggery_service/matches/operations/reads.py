"""Reading a match, its record, and the list of a player's matches."""

from dataclasses import dataclass

from piggery_engine.shapes import Keyed
from piggery_schema.contract import matches as contract
from piggery_schema.contract.matches import Status
from piggery_schema.contract.records import ABANDONED_RECORD_FORMAT, RECORD_FORMAT, Move, Record
from piggery_service.common import paging
from piggery_service.common.clock import Clock, rfc3339
from piggery_service.common.replies import Reply
from piggery_service.matches import events, refusals
from piggery_service.matches.access import alive, viewer
from piggery_service.matches.history import standing
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.operations.games import find_game
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.store.player_matches import PlayerMatches
from piggery_service.matches.views.match_view import UNSCREENED, Screen, show_match
from piggery_service.matches.views.screening import Screening
from piggery_service.players.caller import Caller

# A page reads at most this many matches. If its filter passes few, it is short but still has a cursor.
_MOST_SCANNED = 1000
_OPEN = {Status.WAITING, Status.PLAYING}


def etag(match: StoredMatch, seat: int | None, caller: Caller, screen: Screen = UNSCREENED) -> str:
    # A block changes what the blocker sees without a commit.
    screened = ".screened" if screen.hides_rematch else ""
    return f'"{match.commit}.{seat}.{caller.language}{screened}"'


@dataclass
class Reads:
    matches: MatchRepository
    player_matches: PlayerMatches
    screening: Screening
    clock: Clock

    async def find(self, match_id: str) -> StoredMatch:
        """The match, or a 404 if it is missing or has expired."""
        return alive(await self.matches.load(match_id), self.clock.now())

    async def find_to_show(self, any_id: str) -> StoredMatch:
        """Like `find`, but it takes a share's id too."""
        return alive(await self.matches.load_to_show(any_id), self.clock.now())

    async def match(self, caller: Caller, asked: contract.ReadMatch) -> Reply:
        match = await self.find_to_show(asked.id)
        seat = viewer(match, caller, asked.seat)
        screen = await self.screening.screen(caller, match)
        return Reply(show_match(match, seat, caller.language, screen), etag(match, seat, caller, screen))

    async def record(self, caller: Caller, asked: contract.ReadRecord) -> Record:
        match = await self.find_to_show(asked.match_id)
        viewer(match, caller)
        # A player who scripted a match, and is alone in it, knows its secrets anyway. An invitee doesn't.
        own_script = match.settings.scripted and not match.settings.arranged and match.humans == {caller.id}
        if not (match.status is Status.FINISHED or own_script):
            raise refusals.not_finished()
        return await self.record_of(match)

    async def record_of(self, match: StoredMatch) -> Record:
        settings, game = match.settings, match.settings.game
        entries = await self.matches.outline(match)
        starts = (entry.at for entry in entries if events.MatchStarted(None) in entry.events)
        return Record(
            format=ABANDONED_RECORD_FORMAT if match.abandoned else RECORD_FORMAT,
            game=game.id,
            seats=len(match.seats),
            options=Keyed(game.key, settings.options),
            seed=settings.seed,
            setup=None if settings.setup is None else Keyed(game.key, settings.setup),
            first_seat=settings.first_seat,
            moves=[Move(*move, rfc3339(entry.at)) for entry in standing(entries) for move in entry.moves],
            result=match.result,
            match_id=match.id,
            names=tuple(seat.name for seat in match.seats),
            started_at=next(map(rfc3339, starts), None),
            finished_at=None if match.finished_at is None else rfc3339(match.finished_at),
            player_ids=tuple(seat.shown_player for seat in match.seats),
            bots=tuple(seat.bot for seat in match.seats),
            rated=settings.rated,
            turn_seconds=settings.turn_seconds,
            tag=settings.tag,
        )

    async def my_matches(self, caller: Caller, asked: contract.MyMatches) -> contract.MatchPage:
        matches, cursor = await self.matches_of(caller.me.id, asked)
        return contract.MatchPage(await self.screening.show_each(caller, matches), cursor)

    async def matches_of(
        self, player: str, asked: contract.MyMatches
    ) -> tuple[list[StoredMatch], str | None]:
        """One page of the player's matches, and the next page's cursor."""
        if asked.game:
            find_game(asked.game)
        below, count, lists = paging.cursor_of(asked), asked.limit + 1, self.player_matches
        only_open = bool(asked.your_turn) or asked.wanted_statuses() <= _OPEN
        wanted: dict[str, StoredMatch] = {}
        for _ in range(0, _MOST_SCANNED, count):
            sort_keys = await lists.sort_keys(player, only_open=only_open, below=below, count=count)
            found = await lists.load(player, sort_keys, only_open=only_open)
            wanted |= {sort_key: match for sort_key, match in found.items() if _passes(match, player, asked)}
            below = sort_keys[-1] if len(sort_keys) == count else None
            if below is None or len(wanted) >= count:
                break
        matches, cursor = paging.newest_first(wanted, asked)
        return matches, cursor or below


def _passes(match: StoredMatch, player: str, asked: contract.MyMatches) -> bool:
    seats = match.seats_of(player)
    return (
        bool(seats)
        and match.status in asked.wanted_statuses()
        and asked.game in (None, "", match.settings.game.id)
        and asked.your_turn in (None, any(seat in match.to_move for seat in seats))
    )
