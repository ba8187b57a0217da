"""Sending and declining invitations."""

from dataclasses import dataclass

from piggery_schema.contract import invitations as contract
from piggery_service.common.replies import Reply
from piggery_service.common.settings import DAY
from piggery_service.lobby import refusals
from piggery_service.lobby.invitations import Invitations, end_invitation, host_of, invitation_of
from piggery_service.lobby.opponents import Opponents
from piggery_service.matches import events
from piggery_service.matches.access import actor, require_waiting, viewer
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import Invitation, StoredMatch
from piggery_service.matches.views.showing import show_to
from piggery_service.players.blocks import Blocks
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits
from piggery_service.players.preferences import Preferences
from piggery_service.players.store import Player, PlayerStore
from piggery_service.storage.client import Redis
from piggery_service.storage.counters import count
from piggery_service.storage.idempotency import KeyedRequest

MOST_IN_A_MATCH = 50
MOST_RECEIVED = 200
SENT_PER_DAY = 500


@dataclass
class Inviting:
    redis: Redis
    changes: MatchChanges
    players: PlayerStore
    preferences: Preferences
    opponents: Opponents
    blocks: Blocks
    invitations: Invitations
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
            elif self.limits.on and len(match.invited) >= MOST_IN_A_MATCH:
                raise refusals.too_many_invited(most=MOST_IN_A_MATCH)
            await self.add(attempt, caller, await self.admit(caller, asked.player_id, counted))
            attempt.waits_for_handlers = True

        request = KeyedRequest.of(caller.me.id, "invitePlayer", asked.idempotency_key, asked.player_id)
        outcome = await self.changes.change(asked.match_id, decide, request)
        return Reply(show_to(caller, outcome.match), replayed=outcome.replayed)

    async def admit(self, caller: Caller, player_id: str, counted: set[str]) -> Player:
        """The player, if the caller may invite them. `counted` keeps a lost race from using a quota twice."""
        me = caller.me.id
        player = await self.players.load(player_id) if player_id != me else None
        if player is None or not (
            await self.opponents.has(me, player_id)
            or (await self.preferences.of(player_id)).open_to_invitations
        ):
            raise refusals.cannot_invite()
        if await self.blocks.has_blocked(me, player_id):
            raise refusals.invites_blocked()
        if self.limits.on and player_id not in counted:
            if await self.invitations.has_at_least(player_id, MOST_RECEIVED):
                raise refusals.too_many_received()
            if wait := await count(self.redis, "invitations", me, SENT_PER_DAY, seconds=DAY):
                raise refusals.too_many_sent(seconds=wait)
            counted.add(player_id)
        return player

    async def add(self, draft: Draft, caller: Caller, invitee: Player) -> None:
        match, me = draft.match, caller.me.id
        hidden = await self._is_hidden(match, me, invitee.id)
        if earlier := invitation_of(match, invitee.id):
            # A new one only replaces an invitation that its target can't see, and only if they can see this.
            if hidden or not (earlier.hidden or await self.blocks.has_blocked(invitee.id, earlier.by)):
                return
            end_invitation(match, invitee.id)
        match.invited = (*match.invited, Invitation(invitee.id, invitee.name, me, hidden))
        draft.events.append(events.PlayerInvited(match.seats_of(me)[0], me))

    async def add_players_of(self, finished: StoredMatch, rematch: Draft, caller: Caller) -> None:
        """The quotas on invitations don't apply, since a match's rematch offers have their own."""
        for player_id in dict.fromkeys(seat.player for seat in finished.seats):
            if player_id and player_id != caller.id:
                player = await self.players.load(player_id)
                if player and not await self.blocks.has_blocked(caller.me.id, player_id):
                    await self.add(rematch, caller, player)

    async def _is_hidden(self, match: StoredMatch, sender: str, invitee: str) -> bool:
        """Whether the invitee has blocked the sender, or could not join because of a block with the host."""
        host = host_of(match)
        return await self.blocks.has_blocked(invitee, sender) or (
            host is not None and await self.blocks.between(invitee, host)
        )

    async def decline(self, caller: Caller, asked: contract.DeclineInvitation) -> Reply:
        async def decide(attempt: Attempt) -> None:
            # First, since to one who has declined, a private match no longer exists.
            attempt.stop_if_repeat()
            viewer(attempt.match, caller)
            if not attempt.match.is_invited(caller.id):
                raise refusals.no_invitation()
            end_invitation(attempt.match, caller.me.id)
            attempt.events.append(events.InvitationDeclined(None))

        request = KeyedRequest.of(caller.me.id, "declineInvitation", asked.idempotency_key)
        return Reply(None, replayed=(await self.changes.change(asked.match_id, decide, request)).replayed)
