"""Maps each OpenID identity to its player.

An identity is stored as its "subject": the digest of the issuer and of the issuer's id for the user.
The subject's key holds a player's id, and that player has a list of their subjects. The two may lie in
different shards and can't be written together, so an identity counts only while both agree.
For the same reason a linked subject's key has no expiry, and is erased once its player is gone.
"""

from dataclasses import dataclass
from typing import NamedTuple

from piggery_schema.contract import players as contract
from piggery_service.common.clock import rfc3339
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.players import quotas, refusals
from piggery_service.players.events import PlayerActive, PlayerReleased, SignInTaken
from piggery_service.players.limits import Limits
from piggery_service.players.people_lists import PeopleList, PeopleLists
from piggery_service.players.store import PLAYER, Player, PlayerStore, subject_key
from piggery_service.storage.keys import Key, key
from piggery_service.storage.unit_of_work import Storage, UnitOfWork


class Credential(NamedTuple):
    """An identity that the caller has proved to be theirs."""

    issuer: str
    # There is a subject for each spelling of the issuer. A new identity is stored under the first.
    subjects: list[str]


class Identity(NamedTuple):
    # An identity that is stored only in `Player.subject` has no issuer, and 0 as its time.
    created_at: int
    subject: str
    issuer: str | None = None

    def shown(self) -> contract.Identity:
        return contract.Identity(self.subject, self.issuer, rfc3339(self.created_at) if self.issuer else None)


class Lookup(NamedTuple):
    """The result of looking up a subject: its player, if it has one."""

    subject: str
    player: Player | None
    # The value of the subject's key. If there is no player, it is empty or stale, and may be replaced.
    stored: str


def _list(player_id: str) -> Key:
    """A hash from each subject to the time of its linking, a space, and its issuer."""
    return key("identities", player_id)


@dataclass
class Identities:
    storage: Storage
    players: PlayerStore
    lists: PeopleLists
    limits: Limits

    async def look_up(self, credential: Credential) -> Lookup:
        found = [await self._look_up(subject) for subject in credential.subjects]
        return next((one for one in found if one.player), found[0])

    async def _look_up(self, subject: str) -> Lookup:
        stored = (await self.storage.redis.call("GET", subject_key(subject)) or b"").decode()
        player = await self.players.load(stored) if stored else None
        agrees = player and (
            player.subject == subject or await self.storage.redis.call("HEXISTS", _list(stored), subject)
        )
        return Lookup(subject, player if agrees else None, stored)

    def begin_player(self, name: str, free: Lookup, issuer: str) -> tuple[str, UnitOfWork]:
        """A new player with this sign-in. The commit fails if somebody has taken it meanwhile."""
        player_id, work = self.players.begin_new(name, free.subject)
        return player_id, self._take(self._add(work, player_id, free.subject, issuer), player_id, free)

    @retry_on_conflict
    async def link(self, player: Player, credential: Credential) -> Identity:
        if not (found := await self.look_up(credential)).player:
            await self._try_to_link(player, found, credential.issuer)
            found = await self.look_up(credential)
        if not found.player:
            raise Conflict
        if found.player.id != player.id:
            # The subject may have been added to this player's list before another player won the race.
            await self.storage.redis.call("HDEL", _list(player.id), found.subject)
            raise refusals.identity_taken()
        return (await self._listed(player)).get(found.subject) or Identity(0, found.subject)

    async def _try_to_link(self, player: Player, free: Lookup, issuer: str) -> None:
        work = self.players.keep(self.players.begin(player.id), player)
        if free.subject not in await self._listed(player):
            work.expect_fewer("HLEN", _list(player.id), self.limits.most(quotas.IDENTITIES))
        if not await self._add(work, player.id, free.subject, issuer).commit():
            await self.players.require_exists(player.id)
            raise self.limits.refusal(quotas.IDENTITIES)
        taking = self._take(self.storage.begin(), player.id, free)
        await taking.commit()
        await taking.handled()
        if not await self.players.exists(player.id):
            await self._release(player.id, free.subject)
            raise refusals.wrong_token()

    async def of(self, player: Player) -> list[Identity]:
        """The player's identities, newest first."""
        listed = (await self._listed(player)).values()
        return sorted([one for one in listed if await self._maps_to(one.subject, player.id)], reverse=True)

    async def unlink(self, player: Player, subject: str) -> None:
        if subject not in await self._listed(player):
            raise refusals.no_such_identity()
        await self.lists.hold(PeopleList.FORMER_PLAYERS, subject, [player.id])
        # If the player is being deleted, only their list of sign-ins still leads to this one.
        await self.players.require_exists(player.id)
        if subject == player.subject:
            # The player must forget the subject, or deleting them would unlink it from its next owner.
            work = self.players.begin(player.id).write("HSET", PLAYER.key(player.id), "subject", "")
            work.expect_text(subject_key(subject), player.id).write("DEL", subject_key(subject))
            await work.write("HDEL", _list(player.id), subject).commit(when_full=True)
        else:
            await self._release(player.id, subject)
            await self.storage.redis.call("HDEL", _list(player.id), subject)

    async def renew(self, event: PlayerActive) -> None:
        await self.persist(event.player_id)

    async def persist(self, player_id: str) -> None:
        """Take away any expiry that the keys of the player's listed sign-ins have."""
        for subject in await self.subjects(player_id):
            work = self.storage.begin().expect_text(subject_key(subject), player_id)
            await work.write("PERSIST", subject_key(subject)).commit(when_full=True)

    async def erase(self, event: PlayerReleased) -> None:
        for subject in await self.subjects(event.player_id):
            await self._release(event.player_id, subject)
        await self.storage.redis.call("DEL", _list(event.player_id))

    def _add(self, work: UnitOfWork, player_id: str, subject: str, issuer: str) -> UnitOfWork:
        self.players.expiry.watch(work, player_id)
        return work.write("HSET", _list(player_id), subject, f"{self.storage.clock.now()} {issuer}")

    def _take(self, work: UnitOfWork, player_id: str, free: Lookup) -> UnitOfWork:
        where = subject_key(free.subject)
        work.expect_text(where, free.stored).write("SET", where, player_id)
        return work.emit(free.subject, SignInTaken(free.subject))

    async def _release(self, player_id: str, subject: str) -> None:
        work = self.storage.begin().expect_text(subject_key(subject), player_id)
        await work.write("DEL", subject_key(subject)).commit(when_full=True)

    async def _maps_to(self, subject: str, player_id: str) -> bool:
        return bool(await self.storage.redis.call("GET", subject_key(subject)) == player_id.encode())

    async def subjects(self, player_id: str) -> list[str]:
        return [one.decode() for one in (await self.storage.redis.call("HGETALL", _list(player_id)))[::2]]

    async def _listed(self, player: Player) -> dict[str, Identity]:
        listed = {player.subject: Identity(0, player.subject)} if player.subject else {}
        flat = [one.decode() for one in await self.storage.redis.call("HGETALL", _list(player.id))]
        for subject, value in zip(flat[::2], flat[1::2], strict=True):
            at, _, issuer = value.partition(" ")
            listed[subject] = Identity(int(at), subject, issuer)
        return listed
