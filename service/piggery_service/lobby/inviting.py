"""Sending and declining invitations, and the list of past opponents, whom a player may always invite."""

import asyncio
from dataclasses import dataclass

from piggery_schema.contract import invitations as contract
from piggery_schema.contract.common import Page
from piggery_schema.contract.matches import Status
from piggery_schema.contract.people import PersonPage
from piggery_service.common.replies import Reply
from piggery_service.lobby import refusals
from piggery_service.lobby.invitations import Invitations, end_invitation, invitation_of
from piggery_service.matches import events
from piggery_service.matches.access import actor, require_waiting, viewer
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import Invitation, StoredMatch
from piggery_service.matches.signals import Change
from piggery_service.matches.views.screening import Screening
from piggery_service.players import quotas
from piggery_service.players.blocks import Blocks
from piggery_service.players.caller import Caller
from piggery_service.players.friends.store import Friendships
from piggery_service.players.limits import Limits
from piggery_service.players.people_lists import PeopleList, PeopleLists
from piggery_service.players.refusals import has_blocked
from piggery_service.players.store import Player, PlayerStore
from piggery_service.storage.unit_of_work import UnitOfWork

_MOST_GUESTS = 100


@dataclass(frozen=True)
class PeopleMet:
    players: tuple[str, ...]
    at: int


def _has_invited(match: StoredMatch, sender: str, invitee: str) -> bool:
    return any((one.by, one.player) == (sender, invitee) for one in match.invited)


def _note_guest(match: StoredMatch, player_id: str) -> None:
    match.guests = tuple(dict.fromkeys((*match.guests, match.guest_mark(player_id))))[-_MOST_GUESTS:]


@dataclass
class Inviting:
    changes: MatchChanges
    players: PlayerStore
    lists: PeopleLists
    blocks: Blocks
    screening: Screening
    invitations: Invitations
    friendships: Friendships
    limits: Limits

    async def invite(self, caller: Caller, asked: contract.InvitePlayer) -> Reply:
        counted: set[str] = set()

        async def decide(attempt: Attempt) -> None:
            match = attempt.match
            actor(match, caller)
            attempt.stop_if_repeat()
            require_waiting(match)
            if match.settings.hot_seat:
                raise refusals.invites_to_hot_seat()
            if asked.player_id != caller.id and asked.player_id in match.humans:
                return
            if invitation_of(match, asked.player_id):
                # Inviting somebody again uses no quota.
                counted.add(asked.player_id)
            if not _has_invited(match, caller.me.id, asked.player_id):
                self.limits.check(quotas.INVITATIONS_PER_MATCH, len(match.invited))
            await self.add(attempt, caller, await self.check_invitee(caller, asked.player_id, counted))
            attempt.waits_for_handlers = True

        result = await self.changes.perform(caller, asked, asked.match_id, decide)
        return await self.screening.reply(caller, result)

    async def check_invitee(self, caller: Caller, player_id: str, counted: set[str]) -> Player:
        """Return the player, if the caller may invite them. `counted` stops a retry from spending twice."""
        me = caller.me.id
        player = await self.players.load(player_id) if player_id != me else None
        if player is None or not (
            await self.lists.has(PeopleList.OPPONENTS, me, player_id)
            or await self.friendships.are_friends(me, player_id)
            or await self.players.is_open_to_invitations(player_id)
        ):
            raise refusals.cannot_invite()
        if await self.blocks.knows_of_block(me, player_id):
            raise has_blocked()
        if player_id not in counted:
            if await self.invitations.has_at_least(player_id, self.limits.most(quotas.INVITATIONS_RECEIVED)):
                raise self.limits.refusal(quotas.INVITATIONS_RECEIVED)
            await self.limits.spend(quotas.INVITATIONS_SENT, me)
            counted.add(player_id)
        return player

    async def add(self, draft: Draft, caller: Caller, invitee: Player) -> None:
        match, me = draft.match, caller.me.id
        if _has_invited(match, me, invitee.id):
            return
        if not invitation_of(match, invitee.id):
            draft.events.append(events.PlayerInvited(match.seats_of(me)[0], me))
        # A second sender's invitation gets past a block on the first. It is stored whether or not there is
        # such a block, or the new version would give that away.
        hidden = await self.screening.hides_invitation(match, me, invitee.id)
        match.invited = (*match.invited, Invitation(invitee.id, invitee.name, me, hidden))
        if not hidden:
            _note_guest(match, invitee.id)

    async def add_players_of(self, finished: StoredMatch, rematch: Draft, caller: Caller) -> None:
        """Invite a match's players to its rematch. Only the quota on rematch offers limits this."""
        for player_id in dict.fromkeys(seat.player for seat in finished.seats):
            if player_id and player_id != caller.id:
                # All of them know the rematch's id, so what they are told of it must not depend on a block.
                _note_guest(rematch.match, player_id)
                player = await self.players.load(player_id)
                if player and not await self.blocks.knows_of_block(caller.me.id, player_id):
                    await self.add(rematch, caller, player)

    async def decline(self, caller: Caller, asked: contract.DeclineInvitation) -> Reply:
        async def decide(attempt: Attempt) -> None:
            # A repeat is recognised first, since a private match is 404 to a player who has declined.
            attempt.stop_if_repeat()
            viewer(attempt.match, caller)
            if not attempt.match.is_invited(caller.id):
                raise refusals.no_invitation()
            end_invitation(attempt.match, caller.me.id)
            attempt.events.append(events.InvitationDeclined(None))

        return (await self.changes.perform(caller, asked, asked.match_id, decide)).empty_reply()

    async def my_opponents(self, caller: Caller, page: Page) -> PersonPage:
        return await self.lists.page(PeopleList.OPPONENTS, caller.me.id, page)

    def note_opponents(self, work: UnitOfWork, change: Change) -> None:
        before, match, entry = change
        if before.status is Status.WAITING and match.state is not None and len(match.humans) > 1:
            work.emit(match.id, PeopleMet(tuple(sorted(match.humans)), entry.at))

    async def add_opponents(self, event: PeopleMet) -> None:
        lists = {owner: [one for one in event.players if one != owner] for owner in event.players}
        await asyncio.gather(*(self.lists.add_opponents(owner, lists[owner], event.at) for owner in lists))
