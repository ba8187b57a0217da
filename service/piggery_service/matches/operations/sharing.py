"""Sharing a finished match, and revoking the share. The match stores its shares, so they go where it goes."""

from dataclasses import dataclass

from piggery_schema.contract import sharing as contract
from piggery_schema.contract.matches import Status
from piggery_service.matches import refusals
from piggery_service.matches.access import actor
from piggery_service.matches.changes import Attempt, MatchChanges
from piggery_service.matches.model import Share
from piggery_service.players import quotas
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits
from piggery_service.storage.ids import Ids


def _own_share(attempt: Attempt, caller: Caller) -> Share:
    actor(attempt.match, caller)
    if attempt.match.status is not Status.FINISHED:
        raise refusals.not_finished()
    attempt.keeps_expiry = True
    return attempt.match.shares.get(caller.me.id, Share())


@dataclass
class Sharing:
    changes: MatchChanges
    limits: Limits
    ids: Ids

    async def share(self, caller: Caller, asked: contract.SharedMatch) -> contract.Share:
        async def decide(attempt: Attempt) -> None:
            match, last = attempt.match, _own_share(attempt, caller)
            if not last.id:
                self.limits.check(quotas.SHARES_PER_SEAT, last.number)
                share = Share(self.ids.share_id(match.id), last.number + 1)
                match.shares = {**match.shares, caller.me.id: share}

        result = await self.changes.change(asked.match_id, decide)
        return contract.Share(result.match.shares[caller.me.id].id)

    async def unshare(self, caller: Caller, asked: contract.SharedMatch) -> None:
        async def decide(attempt: Attempt) -> None:
            match, last = attempt.match, _own_share(attempt, caller)
            if last.id:
                match.shares = {**match.shares, caller.me.id: last._replace(id="")}

        await self.changes.change(asked.match_id, decide, when_full=True)
