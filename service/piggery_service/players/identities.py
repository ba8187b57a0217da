"""Which sign-in gives which player.

A subject is the digest of an issuer and its id for a user. Its key names a player, and that player lists it.
The two may lie in different shards, so a sign-in counts only while both say so.
"""

from dataclasses import dataclass
from typing import NamedTuple

from piggery_schema.contract import players as contract
from piggery_service.common.clock import rfc3339
from piggery_service.common.refusals import Unavailable
from piggery_service.players import refusals
from piggery_service.players.events import PlayerActive, PlayerDeleted
from piggery_service.players.expiry import PlayerExpiry
from piggery_service.players.store import PLAYER, Player, PlayerStore, subject_key
from piggery_service.storage.keys import Key, key
from piggery_service.storage.unit_of_work import TRIES, Storage, UnitOfWork


class Credential(NamedTuple):
    """A sign-in that has been checked."""

    issuer: str
    # One for each spelling of the issuer. A new one is stored under the first.
    subjects: list[str]


class Identity(NamedTuple):
    # It is 0, and the issuer is None, for a sign-in that 0.1.0 stored.
    created_at: int
    subject: str
    issuer: str | None = None

    def shown(self) -> contract.Identity:
        return contract.Identity(self.subject, self.issuer, rfc3339(self.created_at) if self.issuer else None)


class Holder(NamedTuple):
    """Who a sign-in gives."""

    subject: str
    player: Player | None
    # What the subject's key holds. Without a player, it is empty or left over, and may be replaced.
    stored: str


def _list(player_id: str) -> Key:
    """A hash from each subject to the time of its linking, a space, and its issuer."""
    return key("identities", player_id)


@dataclass
class Identities:
    storage: Storage
    players: PlayerStore
    expiry: PlayerExpiry

    async def holder(self, credential: Credential) -> Holder:
        found = [await self._holder(subject) for subject in credential.subjects]
        return next((one for one in found if one.player), found[0])

    async def _holder(self, subject: str) -> Holder:
        stored = (await self.storage.redis.call("GET", subject_key(subject)) or b"").decode()
        player = await self.players.load(stored) if stored else None
        agrees = player and (
            player.subject == subject or await self.storage.redis.call("HEXISTS", _list(stored), subject)
        )
        return Holder(subject, player if agrees else None, stored)

    def begin_player(self, name: str, free: Holder, issuer: str) -> tuple[str, UnitOfWork]:
        """A new player with this sign-in. The commit fails if somebody has taken it meanwhile."""
        player_id, work = self.players.begin_new(name, free.subject)
        return player_id, self._take(self._add(work, player_id, free.subject, issuer), player_id, free)

    async def link(self, player: Player, credential: Credential, most: int | None) -> Identity:
        for _ in TRIES:
            holder, own = await self.holder(credential), await self._listed(player)
            if holder.player and holder.player.id != player.id:
                # An earlier try may have added it to this player's list before losing the race.
                await self.storage.redis.call("HDEL", _list(player.id), holder.subject)
                raise refusals.identity_taken()
            if holder.player:
                return own.get(holder.subject) or Identity(0, holder.subject)
            work = self.players.begin(player.id)
            if most and holder.subject not in own:
                work.expect_fewer("HLEN", _list(player.id), most)
            if not await self._add(work, player.id, holder.subject, credential.issuer).commit():
                exists = await self.players.exists(player.id)
                raise refusals.too_many_identities(most=most) if exists else refusals.wrong_token()
            await self._take(self.storage.begin(), player.id, holder).commit()
            if not await self.players.exists(player.id):
                await self._release(player.id, holder.subject)
                raise refusals.wrong_token()
        raise Unavailable

    async def of(self, player: Player) -> list[Identity]:
        """Newest first."""
        listed = (await self._listed(player)).values()
        return sorted([one for one in listed if await self._gives(one.subject, player.id)], reverse=True)

    async def unlink(self, player: Player, subject: str) -> None:
        if subject not in await self._listed(player):
            raise refusals.no_such_identity()
        if subject == player.subject:
            # The player must forget the subject, or deleting them would delete its next holder's key.
            work = self.players.begin(player.id).write("HSET", PLAYER.key(player.id), "subject", "")
            work.expect_text(subject_key(subject), player.id).write("DEL", subject_key(subject))
            await work.write("HDEL", _list(player.id), subject).commit(when_full=True)
        else:
            await self._release(player.id, subject)
            await self.storage.redis.call("HDEL", _list(player.id), subject)

    async def renew(self, event: PlayerActive) -> None:
        for subject in await self._subjects(event.player_id):
            work = self.storage.begin().expect_text(subject_key(subject), event.player_id)
            await work.write("PEXPIRE", subject_key(subject), event.lifetime).commit(when_full=True)

    async def erase(self, event: PlayerDeleted) -> None:
        for subject in await self._subjects(event.player_id):
            await self._release(event.player_id, subject)
        await self.storage.redis.call("DEL", _list(event.player_id))

    def _add(self, work: UnitOfWork, player_id: str, subject: str, issuer: str) -> UnitOfWork:
        self.expiry.watch(work, player_id)
        return work.write("HSET", _list(player_id), subject, f"{self.storage.clock.now()} {issuer}")

    def _take(self, work: UnitOfWork, player_id: str, free: Holder) -> UnitOfWork:
        where = subject_key(free.subject)
        return work.expect_text(where, free.stored).write(
            "SET", where, player_id, "PX", self.players.lifetime
        )

    async def _release(self, player_id: str, subject: str) -> None:
        work = self.storage.begin().expect_text(subject_key(subject), player_id)
        await work.write("DEL", subject_key(subject)).commit(when_full=True)

    async def _gives(self, subject: str, player_id: str) -> bool:
        return bool(await self.storage.redis.call("GET", subject_key(subject)) == player_id.encode())

    async def _subjects(self, player_id: str) -> list[str]:
        return [one.decode() for one in (await self.storage.redis.call("HGETALL", _list(player_id)))[::2]]

    async def _listed(self, player: Player) -> dict[str, Identity]:
        listed = {player.subject: Identity(0, player.subject)} if player.subject else {}
        flat = [one.decode() for one in await self.storage.redis.call("HGETALL", _list(player.id))]
        for subject, value in zip(flat[::2], flat[1::2], strict=True):
            at, _, issuer = value.partition(" ")
            listed[subject] = Identity(int(at), subject, issuer)
        return listed
