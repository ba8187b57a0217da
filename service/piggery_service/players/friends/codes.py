"""Friend codes. All lie in one shard, since a code in its player's shard would narrow down whose it is."""

from dataclasses import dataclass
from textwrap import wrap

from piggery_schema.contract.common import Nothing
from piggery_schema.contract.friends import FriendCode
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.players import refusals
from piggery_service.players.caller import Caller
from piggery_service.players.events import PlayerDeleted
from piggery_service.players.store import Player, PlayerStore
from piggery_service.players.typed_codes import GROUP, code_in
from piggery_service.storage.ids import INVITE_LETTERS
from piggery_service.storage.keys import key
from piggery_service.storage.unit_of_work import Storage

# A friend code lasts for years, so it is longer than an invite code: about 52 bits.
_LENGTH = 12
_SHARD_OWNER = "all"
# Two hashes: each player's code by their id, and each code's player.
_CODES = key("friend-codes", _SHARD_OWNER)
_OWNERS = key("friend-code-owners", _SHARD_OWNER)


@dataclass(frozen=True)
class FriendCodeMade:
    """The player may have been deleted just before their code was stored, which must then be erased."""

    player_id: str


@dataclass
class FriendCodes:
    storage: Storage
    players: PlayerStore

    @retry_on_conflict
    async def my_code(self, caller: Caller, _: Nothing) -> FriendCode:
        """A player gets their code when they first ask for it."""
        return FriendCode(await self.of(caller.me.id) or await self._replace(caller.me.id, ""))

    @retry_on_conflict
    async def renew(self, caller: Caller, _: Nothing) -> FriendCode:
        return FriendCode(await self._replace(caller.me.id, await self._stored(caller.me.id)))

    async def of(self, player_id: str) -> str | None:
        """The player's code as it is shown, if they have one."""
        return _shown(await self._stored(player_id)) or None

    async def owner(self, typed: str) -> Player | None:
        """The player whose code this is, unless they are banned."""
        player_id = await self.storage.redis.call("HGET", _OWNERS, code_in(typed, _LENGTH))
        player = await self.players.load(player_id.decode()) if player_id else None
        return player if player and not player.banned else None

    @retry_on_conflict
    async def erase_if_gone(self, event: PlayerDeleted | FriendCodeMade) -> None:
        player_id = event.player_id
        if (code := await self._stored(player_id)) and not await self.players.exists(player_id):
            work = self.storage.begin().expect(_CODES, player_id, code)
            if (
                not await work.write("HDEL", _CODES, player_id)
                .write("HDEL", _OWNERS, code)
                .commit(when_full=True)
            ):
                raise Conflict

    async def _stored(self, player_id: str) -> str:
        return str((await self.storage.redis.call("HGET", _CODES, player_id) or b"").decode())

    async def _replace(self, player_id: str, old: str) -> str:
        if not await self.players.begin_watched(player_id).commit():
            raise refusals.wrong_token()
        code = self.players.ids.letters("friend-code", INVITE_LETTERS, _LENGTH)
        work = self.storage.begin().expect(_CODES, player_id, old).expect(_OWNERS, code, "")
        work.write("HDEL", _OWNERS, old).write("HSET", _OWNERS, code, player_id)
        work.write("HSET", _CODES, player_id, code).emit(_SHARD_OWNER, FriendCodeMade(player_id))
        if not await work.commit():
            raise Conflict
        return _shown(code)


def _shown(code: str) -> str:
    return "-".join(wrap(code, GROUP))
