"""Rematches. All who ask for the rematch of one match get seats in the same new one."""

from dataclasses import dataclass

from piggery_engine.shapes import Keyed
from piggery_schema.contract import lobby as contract
from piggery_schema.contract.matches import Status, Visibility
from piggery_service.common.replies import Reply
from piggery_service.lobby.creation import Creation
from piggery_service.lobby.inviting import Inviting
from piggery_service.lobby.seats import Seats
from piggery_service.matches import events
from piggery_service.matches.access import actor
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import StoredMatch
from piggery_service.matches.refusals import not_finished
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.signals import Change, MatchRemoved
from piggery_service.players import quotas
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits
from piggery_service.storage.ids import Ids
from piggery_service.storage.unit_of_work import UnitOfWork


@dataclass(frozen=True)
class RematchGone:
    match_id: str
    rematch_id: str


@dataclass
class Rematches:
    creation: Creation
    seats: Seats
    inviting: Inviting
    changes: MatchChanges
    matches: MatchRepository
    ids: Ids
    limits: Limits

    async def rematch(self, caller: Caller, asked: contract.Rematch) -> Reply:
        # The id is drawn once, so that retries don't each leave one in the caller's list of matches.
        new_id = self.ids.new_id(beside=asked.match_id)

        async def decide(attempt: Attempt) -> None:
            match = attempt.match
            seat = actor(match, caller)
            attempt.stop_if_repeat()
            if match.status is not Status.FINISHED:
                raise not_finished()
            offered = await self.matches.load(match.rematch_id) if match.rematch_id else None
            if offered and offered.status is not Status.CANCELLED and offered.expires_at > attempt.now:
                attempt.other = Draft(offered, attempt.now)
                await self.seats.take(caller, attempt.other)
            else:
                self.limits.check(quotas.REMATCH_OFFERS, match.rematch_offers)
                match.rematch_offers += 1
                attempt.other = await self.creation.new_match(
                    caller, new_id, _same_again(match), rematch_of=match
                )
                await self.inviting.add_players_of(match, attempt.other, caller)
                match.rematch_id = new_id
                attempt.events.append(events.RematchOffered(seat))
            attempt.waits_for_handlers = True

        result = await self.changes.perform(caller, asked, asked.match_id, decide)
        return await self.seats.reply(caller, result.match, result.replayed)

    def on_change(self, work: UnitOfWork, change: Change) -> None:
        if change.after.status is Status.CANCELLED and change.before.status is Status.WAITING:
            _announce_gone(work, change.after)

    def on_removal(self, work: UnitOfWork, event: MatchRemoved) -> None:
        if not event.is_archived:
            _announce_gone(work, event.match)

    async def withdraw(self, event: RematchGone) -> None:
        async def decide(attempt: Attempt) -> None:
            if attempt.match.rematch_id == event.rematch_id:
                attempt.match.rematch_id, attempt.keeps_expiry = None, True
                attempt.events.append(events.RematchWithdrawn(None))

        await self.changes.change_if_there(event.match_id, decide)


def _announce_gone(work: UnitOfWork, match: StoredMatch) -> None:
    if match.settings.rematch_of:
        work.emit(match.id, RematchGone(match.settings.rematch_of, match.id))


def _same_again(match: StoredMatch) -> contract.CreateMatch:
    settings = match.settings
    choices = settings.choices()
    choices.update(visibility=Visibility.PRIVATE, auto_start=True)
    return contract.CreateMatch(
        **choices,
        game=settings.game.id,
        seats=len(match.seats),
        options=Keyed(settings.game.key, settings.options),
        bots=tuple(seat.bot for seat in match.seats if seat.bot),
        names=tuple(seat.name for seat in match.seats if seat.name and match.names_given),
    )
