"""Blocks and reports follow a sign-in, so that deleting a player or unlinking the sign-in sheds none.

For a year, a sign-in's digest (its "subject") remembers the players who unlinked it, and holds the blocks and
reports against those who were deleted. Whoever has the sign-in next inherits all of these.
"""

import asyncio
from dataclasses import dataclass

from piggery_service.players.events import PlayerDeleted, PlayerReleased, SignInAges, SignInTaken
from piggery_service.players.identities import Identities
from piggery_service.players.people_lists import HELD_FOR, PeopleList, PeopleLists
from piggery_service.players.store import PlayerStore
from piggery_service.reports.store import Reports
from piggery_service.storage.unit_of_work import Storage


@dataclass
class Inheritance:
    storage: Storage
    players: PlayerStore
    identities: Identities
    lists: PeopleLists
    reports: Reports

    async def hold(self, event: PlayerDeleted) -> None:
        """Copy what stands against a deleted player to their sign-ins. Only then may the rest be erased."""
        gone = event.player_id
        linked = await self.identities.subjects(gone)
        unlinked = await self.lists.owners(PeopleList.FORMER_PLAYERS, gone)
        for subject in filter(None, {event.subject, *linked, *unlinked}):
            blockers, reports = await self._blockers(gone), await self.reports.about(gone)
            if blockers or reports:
                await self.lists.hold(PeopleList.HELD_BLOCKS, subject, blockers)
                await self.reports.copy(reports, subject, held_at=self.storage.clock.now())
                # Somebody may have taken the sign-in already.
                await self.inherit(SignInTaken(subject))
        work = self.storage.begin().emit(gone, PlayerReleased(gone, event.at))
        await work.commit(when_full=True)
        await work.handled()

    async def inherit(self, event: SignInTaken) -> None:
        subject = event.subject
        if (heir := await self.players.with_subject(subject)) is None:
            return
        held_blocks = await self.lists.ids(PeopleList.HELD_BLOCKS, subject)
        held_reports = await self.reports.about(subject)
        blockers, reports = [*held_blocks], [*held_reports]
        for former in await self.lists.ids(PeopleList.FORMER_PLAYERS, subject):
            if former != heir:
                blockers += await self._blockers(former)
                reports += await self.reports.about(former)
        await asyncio.gather(*(self.lists.add_inherited(one, heir) for one in {*blockers} - {heir}))
        await self.reports.copy([one for one in reports if one.reporter_id != heir], heir)
        # An heir who was deleted meanwhile may have passed nothing on, so the sign-in then keeps its own.
        if await self.players.exists(heir):
            await self.lists.remove(PeopleList.HELD_BLOCKS, subject, held_blocks)
            await self.reports.delete([one.id for one in held_reports])

    async def forget(self, event: SignInAges) -> int | None:
        """Erase what the sign-in has held for a year, and return the time at which more is due."""
        subject, until = event.subject, self.storage.clock.now() - HELD_FOR
        reports = {one.id: one.held_at or 0 for one in await self.reports.about(subject)}
        await self.reports.delete([one for one, at in reports.items() if at <= until])
        times = [*reports.values()]
        for kind in (PeopleList.HELD_BLOCKS, PeopleList.FORMER_PLAYERS):
            added = await self.lists.times(kind, subject)
            await self.lists.remove(kind, subject, [one for one, at in added.items() if at <= until])
            times += added.values()
        return min((at + HELD_FOR for at in times if at > until), default=None)

    async def _blockers(self, player_id: str) -> list[str]:
        own = await self.lists.owners(PeopleList.BLOCKS, player_id)
        return own + await self.lists.owners(PeopleList.INHERITED_BLOCKS, player_id)
