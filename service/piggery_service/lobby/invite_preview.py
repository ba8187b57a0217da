"""What an invite code leads to, for somebody who has not joined."""

from dataclasses import dataclass

from piggery_schema.contract.invitations import Invite, ReadInvite
from piggery_schema.contract.matches import Status
from piggery_schema.shapes import Keyed
from piggery_service.common.clock import Clock
from piggery_service.lobby import refusals
from piggery_service.lobby.invite_codes import InviteCodes
from piggery_service.lobby.seats import Seats
from piggery_service.matches.repository import MatchRepository
from piggery_service.players.caller import Caller


@dataclass
class InvitePreview:
    invite_codes: InviteCodes
    matches: MatchRepository
    seats: Seats
    clock: Clock

    async def preview(self, caller: Caller, asked: ReadInvite) -> Invite:
        match = await self.matches.load(await self.invite_codes.match_id(caller, asked.code))
        if match is None or match.expires_at <= self.clock.now():
            raise refusals.no_invite()
        if caller.id and caller.id not in match.humans and await self.seats.is_kept_out(caller.id, match):
            raise refusals.no_invite()
        settings = match.settings
        is_open = match.status is Status.WAITING and not settings.hot_seat
        return Invite(
            game=settings.game.id,
            name=settings.name,
            host_name=None if match.host_seat is None else match.seats[match.host_seat].name,
            status=match.status,
            seats=len(match.seats),
            free_seats=len(match.free_seats) if is_open else 0,
            options=Keyed(settings.game.key, settings.options),
            turn_seconds=settings.turn_seconds,
            rated=settings.rated,
        )
