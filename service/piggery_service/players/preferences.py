"""A player's own settings. They lie in the player's hash, and so end with it."""

from dataclasses import dataclass

from piggery_schema.contract import people as contract
from piggery_schema.contract.common import Nothing
from piggery_service.players.caller import Caller
from piggery_service.players.refusals import wrong_token
from piggery_service.players.store import PLAYER, PlayerStore
from piggery_service.storage.client import Redis

_OPEN = "open-to-invitations"


@dataclass
class Preferences:
    redis: Redis
    players: PlayerStore

    async def of(self, player_id: str) -> contract.PlayerSettings:
        return contract.PlayerSettings(await self.redis.call("HGET", PLAYER.key(player_id), _OPEN) == b"1")

    async def my_settings(self, caller: Caller, _: Nothing) -> contract.PlayerSettings:
        return await self.of(caller.me.id)

    async def change(self, caller: Caller, asked: contract.ChangeSettings) -> contract.PlayerSettings:
        me = caller.me.id
        if asked.open_to_invitations is not None:
            work = self.players.begin(me).write("HSET", PLAYER.key(me), _OPEN, int(asked.open_to_invitations))
            if not await work.commit():
                raise wrong_token()
        return await self.of(me)
