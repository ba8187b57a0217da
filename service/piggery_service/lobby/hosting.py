"""What the host of a waiting match can do: clear a seat, start it or cancel it."""

from dataclasses import dataclass, replace

from piggery_engine.deal import draw_first_seat
from piggery_schema.contract import hosting as contract
from piggery_service.common.replies import Reply
from piggery_service.lobby import refusals
from piggery_service.lobby.invitations import host_of
from piggery_service.matches import events
from piggery_service.matches.access import actor, require_version, require_waiting
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.model import Seat, StoredMatch
from piggery_service.matches.views.screening import Screening
from piggery_service.players.caller import Caller


@dataclass
class Hosting:
    changes: MatchChanges
    screening: Screening

    async def clear_seat(self, caller: Caller, asked: contract.ClearSeat) -> Reply:
        async def decide(attempt: Attempt) -> None:
            match = _as_host(attempt, caller, asked.expected_version)
            if asked.seat >= len(match.seats):
                raise refusals.no_seat(high=len(match.seats) - 1)
            seat = match.seats[asked.seat]
            if seat.player == caller.id:
                raise refusals.own_seat()
            if seat.player:
                attempt.leave(seat.player, events.PlayerRemoved)
                match.removed = (*match.removed, seat.player)
            elif seat.bot:
                attempt.put(asked.seat, Seat())
                attempt.events.append(events.BotRemoved(asked.seat))

        return (await self.changes.perform(caller, asked, asked.match_id, decide)).empty_reply()

    async def start(self, caller: Caller, asked: contract.StartMatch) -> Reply:
        async def decide(attempt: Attempt) -> None:
            if _as_host(attempt, caller, asked.expected_version).free_seats:
                _drop_free_seats(attempt.match)
            attempt.start()

        result = await self.changes.perform(caller, asked, asked.match_id, decide)
        return await self.screening.reply(caller, result)

    async def cancel(self, caller: Caller, asked: contract.CancelMatch) -> Reply:
        async def decide(attempt: Attempt) -> None:
            _as_host(attempt, caller)
            attempt.cancel()

        return (await self.changes.perform(caller, asked, asked.match_id, decide)).empty_reply()


def _as_host(attempt: Attempt, caller: Caller, expected_version: int | None = None) -> StoredMatch:
    """Return the match, or refuse unless it is waiting and the caller is its host."""
    match, attempt.waits_for_handlers = attempt.match, True
    attempt.stop_if_repeat()
    actor(match, caller)
    if host_of(match) != caller.id:
        raise refusals.not_host()
    require_waiting(match)
    require_version(match, expected_version)
    return match


def _drop_free_seats(match: StoredMatch) -> None:
    settings = match.settings
    taken = tuple(number for number, seat in enumerate(match.seats) if not seat.free)
    if len(taken) not in settings.game.seats:
        least = next(count for count in settings.game.seats if count > len(taken))
        raise refusals.too_few_players(name=settings.game.name, least=least)
    if settings.setup is not None or match.first_seat_given:
        raise refusals.needs_every_seat()
    match.seats = tuple(match.seats[number] for number in taken)
    match.settings = replace(settings, first_seat=draw_first_seat(settings.seed, len(taken)))
    match.renumbered_in, match.former_numbers = match.version + 1, taken
