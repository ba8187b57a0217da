"""Deleting guests who never played, which is what a flood of sign-ups leaves behind."""

from dataclasses import dataclass

from piggery_service.players.people_lists import PeopleList, PeopleLists
from piggery_service.players.store import PLAYER, PlayerStore

# Nobody needs more blocks and tokens than this before their first game.
_PLAUSIBLE = 10


@dataclass
class GuestPurge:
    players: PlayerStore
    people_lists: PeopleLists

    async def run(self, before: int, *, everyone: bool, dry_run: bool) -> int:
        """Delete and count those last renewed by this time: all of them, or only those who hoard."""
        # A scan may give a player twice.
        found = {}
        async for record in self.players.storage.redis.scan_keys(f"piggery:{{*}}:{PLAYER.name}:*"):
            player_id = record.name.rpartition(":")[2]
            guest = await self.players.load_if_readable(player_id)
            # Deleting a banned guest would lose the operator's evidence.
            if guest is None or guest.kept or guest.banned or guest.used_at > before:
                continue
            if everyone or await self._hoards(player_id):
                found[player_id] = guest
        # All are judged first, since deleting one shortens the others' lists of blocks.
        for guest in () if dry_run else found.values():
            await self.players.delete(guest)
        return len(found)

    async def _hoards(self, player_id: str) -> bool:
        blocks = await self.people_lists.ids(PeopleList.BLOCKS, player_id)
        return len(blocks) + len(await self.players.tokens(player_id)) > _PLAUSIBLE
