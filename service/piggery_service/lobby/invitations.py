"""Each player's list of invitations. A match holds its invitations, and events keep the lists in step."""

import asyncio
from dataclasses import dataclass

from piggery_schema.contract.common import Page
from piggery_schema.contract.matches import MatchPage
from piggery_service.common import paging
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.jobs.sweeps import has_spare_versions
from piggery_service.matches.model import Invitation, StoredMatch
from piggery_service.matches.repository import MatchRepository
from piggery_service.matches.signals import Change, MatchRemoved
from piggery_service.matches.views.screening import Screening, shows_invitation
from piggery_service.players.caller import Caller
from piggery_service.players.channels import home_channel
from piggery_service.players.events import NameChosen, PlayerDeleted, PlayerRenamed
from piggery_service.players.store import PlayerStore
from piggery_service.storage.keys import Key, key
from piggery_service.storage.unit_of_work import Storage, UnitOfWork

# An invitation that a block hides has this score. It is listed so that the invitee's name can be erased.
_HIDDEN = 0


def _list(player_id: str) -> Key:
    """A sorted set of match ids, each with the time of the invitation."""
    return key("invitations", player_id)


@dataclass(frozen=True)
class InvitationChanged:
    match_id: str
    player_id: str


@dataclass(frozen=True)
class Invited:
    """A player is shown a new invitation. It is never stored, so only in-commit handlers can take it."""

    match_id: str
    player_id: str
    # The player who sent it.
    by: str
    at: int
    match: StoredMatch


def invitation_of(match: StoredMatch | None, player_id: str) -> Invitation | None:
    """A match holds an invitation for each sender. This is the player's latest, or latest that is shown."""
    own = [one for one in match.invited if one.player == player_id] if match else []
    return min(reversed(own), key=lambda one: one.hidden, default=None)


def end_invitation(match: StoredMatch, player_id: str) -> None:
    match.invited = tuple(one for one in match.invited if one.player != player_id)


@dataclass
class Invitations:
    storage: Storage
    matches: MatchRepository
    changes: MatchChanges
    players: PlayerStore
    screening: Screening

    async def open_for(self, player_id: str) -> list[StoredMatch]:
        """The matches whose invitations the player may be shown, newest invitation first."""
        return list((await self._open(player_id)).values())

    async def has_at_least(self, player_id: str, most: int) -> bool:
        listed = await self.storage.redis.call("ZCOUNT", _list(player_id), f"({_HIDDEN}", "+inf")
        return listed >= most and len(await self._open(player_id)) >= most

    async def my_invitations(self, caller: Caller, page: Page) -> MatchPage:
        matches, cursor = paging.newest_first(await self._open(caller.me.id), page)
        return MatchPage(await self.screening.show_each(caller, matches), cursor)

    async def _open(self, player_id: str) -> dict[str, StoredMatch]:
        """The matches whose invitations the player may be shown, by the invitation's sort key."""
        span = ("+inf", f"({_HIDDEN}", "BYSCORE", "REV", "WITHSCORES")
        if not (rows := await self.storage.redis.call("ZRANGE", _list(player_id), *span)):
            return {}
        blocked, now = await self.screening.blocks.blocked_by(player_id), self.storage.clock.now()
        matches = await asyncio.gather(
            *(self.matches.load_active_if_readable(one.decode()) for one in rows[::2])
        )
        return {
            paging.position(int(at), match.id): match
            for match, at in zip(matches, rows[1::2], strict=True)
            if match and match.expires_at > now and shows_invitation(match, player_id, blocked)
        }

    def on_change(self, work: UnitOfWork, change: Change) -> None:
        before, match, _ = change
        if before.invited is not match.invited:
            for player_id in sorted({one.player for one in {*before.invited} ^ {*match.invited}}):
                work.emit(match.id, InvitationChanged(match.id, player_id))

    def on_removal(self, work: UnitOfWork, event: MatchRemoved) -> None:
        for one in event.match.invited:
            work.emit(event.match.id, InvitationChanged(event.match.id, one.player))

    @retry_on_conflict
    async def update_list(self, event: InvitationChanged) -> None:
        match = await self.matches.load_active(event.match_id)
        if match and (invitation := invitation_of(match, event.player_id)):
            await self._add(match, invitation)
        else:
            work = self.storage.begin().write("ZREM", _list(event.player_id), event.match_id)
            await work.commit(when_full=True)
        # The handler of a later change may have overtaken this one, whose write then undid its work.
        latest = await self.matches.load_active(event.match_id)
        if invitation_of(latest, event.player_id) != invitation_of(match, event.player_id):
            raise Conflict

    async def _add(self, match: StoredMatch, invitation: Invitation) -> None:
        player_id, now = invitation.player, self.storage.clock.now()
        listed, work = _list(player_id), self.players.begin_watched(player_id)
        score = (await self.storage.redis.call("ZSCORE", listed, match.id) or b"").decode()
        work.expect_reply(score, "ZSCORE", listed, match.id)
        if invitation.hidden:
            work.write("ZADD", listed, "NX", _HIDDEN, match.id)
        else:
            if score in ("", str(_HIDDEN)):
                work.write("ZADD", listed, now, match.id)
                work.emit(player_id, Invited(match.id, player_id, invitation.by, now, match))
            work.write("SPUBLISH", home_channel(player_id), "")
        await work.commit()
        # The player may have been deleted or renamed before the match was in their list.
        player = await self.players.load(player_id)
        if player is None or player.name != invitation.name:
            await self._update_name(match.id, player_id)

    async def update_names(self, event: NameChosen | PlayerRenamed | PlayerDeleted) -> None:
        for match_id in await self.storage.redis.call("ZRANGE", _list(event.player_id), 0, -1):
            await self._update_name(match_id.decode(), event.player_id, isinstance(event, NameChosen))

    async def _update_name(self, match_id: str, player_id: str, is_chosen: bool = False) -> None:
        """Give the invitation the player's present name, or end it if the player is gone."""

        async def decide(attempt: Attempt) -> None:
            match, attempt.keeps_expiry = attempt.match, True
            if is_chosen and not has_spare_versions(match, self.changes.limits):
                return
            if player := await self.players.load(player_id):
                match.invited = tuple(
                    one._replace(name=player.name) if one.player == player_id else one
                    for one in match.invited
                )
            else:
                end_invitation(match, player_id)
                if match.settings.named_by == player_id:
                    attempt.erase_title()

        await self.changes.change_if_there(match_id, decide)


def host_of(match: StoredMatch) -> str | None:
    return None if match.host_seat is None else match.seats[match.host_seat].player
