"""Recovery codes, with which a player who has lost every token gets a new one.

A code's digest names a key that holds the player's id, and the player's record holds that digest. A code is
drawn so that both lie in one shard, and change in one commit.
"""

import re
import unicodedata
from dataclasses import dataclass
from textwrap import wrap

from piggery_schema.contract import players as contract
from piggery_schema.contract.common import Nothing
from piggery_service.common.clock import SECOND
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.players import quotas, refusals
from piggery_service.players.caller import Caller
from piggery_service.players.limits import Limits
from piggery_service.players.sign_in import SignIn
from piggery_service.players.store import PLAYER, PlayerStore, recovery_key
from piggery_service.storage.keys import digest, shard_of

# A code has 111 random bits once its shard is fixed, so a fast hash is enough to protect it.
_LETTERS = "0123456789ACDEFGHJKMNPQRTVWXY"
_LENGTH = 24
# No code holds a character on the left. Each is read as the one that it looks like.
_LOOK_ALIKES = (
    str.maketrans("OØILZSBU", "0011258V")
    | str.maketrans("АВЕЗІЈКМНОРСЅТУХ", "A8E31JKMH0PC5TYX")
    | str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "A8E2H1KMN0PTYX")
)


def _digest_of(typed: str) -> str:
    """The same digest for a code however it was typed: in any case or width, and with any separators."""
    plain = unicodedata.normalize("NFKD", typed).upper().translate(_LOOK_ALIKES)
    return digest(re.sub("[^0-9A-Z]", "", plain))


@dataclass
class Recovery:
    players: PlayerStore
    sign_in: SignIn
    limits: Limits

    async def create_code(self, caller: Caller, _: Nothing) -> contract.RecoveryCode:
        caller.require_lasting_token()
        if code := await self.replace_code(caller.me.id):
            return code
        raise refusals.wrong_token()

    async def replace_code(self, player_id: str) -> contract.RecoveryCode | None:
        """A new code in place of any earlier one, or None if the player is gone."""
        while True:
            code = self.players.ids.letters("recovery", _LETTERS, _LENGTH)
            if shard_of(code_id := _digest_of(code)) == shard_of(player_id):
                stored = await self._store(player_id, code_id)
                return contract.RecoveryCode("-".join(wrap(code, 4))) if stored else None

    @retry_on_conflict
    async def _store(self, player_id: str, code_id: str) -> bool:
        if (player := await self.players.load(player_id)) is None:
            return False
        record = PLAYER.key(player_id)
        work = self.players.begin_unchanged(player).write("HSET", record, "recovery", code_id)
        if player.recovery:
            work.write("DEL", recovery_key(player.recovery))
        # The code lasts for as long as its player has left, since the operator's request renews nobody.
        left = await self.players.storage.redis.call("PTTL", record)
        work.write("SET", recovery_key(code_id), player_id, *(("PX", left + SECOND) if left >= 0 else ()))
        if not await self.players.keep(work, player._replace(recovery=code_id)).commit():
            raise Conflict
        return True

    async def recover(self, caller: Caller, asked: contract.Recover) -> contract.SignedIn:
        await self.limits.spend(quotas.SIGN_UPS, caller.network)
        return await self._sign_in(_digest_of(asked.code))

    @retry_on_conflict
    async def _sign_in(self, code_id: str) -> contract.SignedIn:
        player_id = await self.players.storage.redis.call("GET", recovery_key(code_id))
        player = await self.players.load(player_id.decode()) if player_id else None
        if player is None or player.recovery != code_id:
            raise refusals.wrong_recovery_code()
        return await self.sign_in.returning(player)
