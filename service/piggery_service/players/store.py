"""Players and their tokens. A token begins with its player's id, and is stored only as a digest."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from piggery_service.common.clock import DAY, SECOND
from piggery_service.common.refusals import UnknownFormat
from piggery_service.common.settings import Settings
from piggery_service.players.events import PlayerActive, PlayerBanChanged, PlayerDeleted, PlayerRenamed
from piggery_service.storage.ids import Ids
from piggery_service.storage.keys import Key, digest, key
from piggery_service.storage.records import FORMAT, Fields, RecordKind
from piggery_service.storage.unit_of_work import TRIES, Storage, UnitOfWork

PLAYER = RecordKind("player", ("name", "used", "subject", "banned", "waits"))
_TOKEN = "token:"
# A day token has a field of another name, since 0.1.0 would never let it expire.
_DAY_TOKEN = "day-token:"
# No real token is nearly this long. A longer one must not take up room in the caches.
_LONGEST_TOKEN = 200
_DAY_SUFFIX = ".day"


class Player(NamedTuple):
    id: str
    name: str
    # The token that the player was found by, if any.
    token_id: str
    used_at: int
    # The digest of the sign-in that created the player, if one did.
    subject: str
    banned: bool = False
    # Set only while the player waits in a quick match. `lobby/presence.py` reads and writes it.
    waits: bytes | None = None
    # Whether that token came from the operator's sign-in, and so lasts only a day.
    has_day_token: bool = False


@dataclass(frozen=True)
class DayTokenExpires:
    player_id: str
    token_id: str


def subject_key(subject: str) -> Key:
    """It holds the id of the player whom this sign-in gives."""
    return key("subject", subject)


def token_field(player: Player) -> tuple[Key, str]:
    """The hash and the field that exist for as long as the player's token is valid."""
    return PLAYER.key(player.id), _field(player.token_id, player.has_day_token)


@dataclass
class PlayerStore:
    storage: Storage
    ids: Ids
    settings: Settings

    def __post_init__(self) -> None:
        self._redis = self.storage.redis
        lifetime = self.settings.player_ttl_seconds * SECOND
        # A player's lifetime is renewed only this often, so it is longer by as much.
        self._slack = lifetime // 100
        self.lifetime = lifetime + self._slack

    def begin(self, player_id: str) -> UnitOfWork:
        """A unit of work in the player's shard, whose commit fails if the player is gone."""
        return self.storage.begin().expect(PLAYER.key(player_id), "format", FORMAT)

    def begin_new(self, name: str, subject: str = "") -> tuple[str, UnitOfWork]:
        """A new player's id, which lies in the subject's shard, and the unit of work that stores them."""
        player_id = self.ids.new_id(subject or None)
        fields = ("format", FORMAT, "name", name, "used", self.storage.clock.now(), "subject", subject)
        work = self.storage.begin().write("HSET", PLAYER.key(player_id), *fields)
        return player_id, work.write("PEXPIRE", PLAYER.key(player_id), self.lifetime)

    async def create(self, name: str) -> tuple[str, str]:
        """A new guest's id and token."""
        player_id, work = self.begin_new(name)
        token = self.write_token(work, player_id)
        await work.commit()
        return player_id, token

    async def load(self, player_id: str) -> Player | None:
        row = await self._redis.call("HMGET", PLAYER.key(player_id), "format", *PLAYER.fields)
        return _read(player_id, "", tuple(row))

    async def load_if_readable(self, player_id: str) -> Player | None:
        """For lists, which one unreadable player must not fail."""
        with suppress(UnknownFormat):
            return await self.load(player_id)
        return None

    async def by_token(self, token: str) -> Player | None:
        if len(token) > _LONGEST_TOKEN:
            return None
        player_id, token_id, for_a_day = token.partition(".")[0], digest(token), token.endswith(_DAY_SUFFIX)
        *row, made_at = await self._redis.call(
            "HMGET", PLAYER.key(player_id), "format", *PLAYER.fields, _field(token_id, for_a_day)
        )
        player = _read(player_id, token_id, tuple(row), for_a_day)
        expired = for_a_day and made_at and int(made_at) + DAY <= self.storage.clock.now()
        return player if made_at and not expired else None

    async def exists(self, player_id: str) -> bool:
        return bool(await self._redis.call("EXISTS", PLAYER.key(player_id)))

    def needs_renewal(self, player: Player) -> bool:
        return self.storage.clock.now() - player.used_at > self._slack

    async def renew(self, player: Player) -> None:
        """Start the player's lifetime again."""
        work = self.begin(player.id).write("HSET", PLAYER.key(player.id), "used", self.storage.clock.now())
        for kept in _own_keys(player):
            work.write("PEXPIRE", kept, self.lifetime)
        await work.emit(player.id, PlayerActive(player.id, self.lifetime)).commit(when_full=True)

    async def rename(self, player_id: str, name: str) -> bool:
        return await self.begin(player_id).write("HSET", PLAYER.key(player_id), "name", name).commit()

    def force_name(self, work: UnitOfWork, player_id: str, name: str) -> None:
        work.write("HSET", PLAYER.key(player_id), "name", name).emit(player_id, PlayerRenamed(player_id))

    def set_banned(self, work: UnitOfWork, player_id: str, banned: bool) -> None:
        record = PLAYER.key(player_id)
        if banned:
            # The message makes every open stream check its token, and so meet the ban.
            work.write("HSET", record, "banned", 1).write("SPUBLISH", record, "")
        else:
            work.write("HDEL", record, "banned")
        work.emit(player_id, PlayerBanChanged(player_id))

    async def tokens(
        self, player_id: str, kinds: tuple[str, ...] = (_TOKEN, _DAY_TOKEN)
    ) -> list[tuple[int, str]]:
        """When each token was made, and its id; newest first."""
        flat = await self._redis.call("HGETALL", PLAYER.key(player_id))
        fields = zip((name.decode() for name in flat[::2]), flat[1::2], strict=True)
        found = [(int(at), name.partition(":")[2]) for name, at in fields if name.startswith(kinds)]
        return sorted(found, reverse=True)

    def write_token(self, work: UnitOfWork, player_id: str, *, for_a_day: bool = False) -> str:
        """A new token, which is valid once the work is committed."""
        token, now = self.ids.token(player_id) + (_DAY_SUFFIX if for_a_day else ""), self.storage.clock.now()
        work.write("HSET", PLAYER.key(player_id), _field(digest(token), for_a_day), now)
        if for_a_day:
            work.emit(player_id, DayTokenExpires(player_id, digest(token)), at=now + DAY)
        return token

    async def add_token(self, player_id: str, most: int | None) -> str | None:
        """None if the player is gone, or has `most` tokens already."""
        record = PLAYER.key(player_id)
        for _ in TRIES:
            size = await self._redis.call("HLEN", record)
            work = self.begin(player_id)
            if most:
                # The hash's size stands for the number of tokens, so that the commit can check it.
                room = most - len(await self.tokens(player_id))
                work.expect_fewer("HLEN", record, size + room)
            if not size or (most and room <= 0):
                break
            token = self.write_token(work, player_id)
            if await work.commit():
                return token
        return None

    async def revoke(self, player_id: str, token_id: str) -> None:
        work = self.begin(player_id).retract(player_id, DayTokenExpires(player_id, token_id))
        work.write("HDEL", PLAYER.key(player_id), _TOKEN + token_id, _DAY_TOKEN + token_id)
        await work.write("SPUBLISH", PLAYER.key(player_id), "").commit(when_full=True)

    async def expire_token(self, event: DayTokenExpires) -> None:
        await self.revoke(event.player_id, event.token_id)

    async def delete(self, player: Player) -> None:
        """The tokens end at once. Each feature then erases its part; this waits for the first try."""
        work = self.begin(player.id)
        for own in _own_keys(player):
            work.write("DEL", own)
        for _, token_id in await self.tokens(player.id, (_DAY_TOKEN,)):
            work.retract(player.id, DayTokenExpires(player.id, token_id))
        work.emit(player.id, PlayerDeleted(player.id, self.storage.clock.now()))
        await work.write("SPUBLISH", PLAYER.key(player.id), "").commit(when_full=True)
        await work.handled()


def _field(token_id: str, for_a_day: bool) -> str:
    return (_DAY_TOKEN if for_a_day else _TOKEN) + token_id


def _own_keys(player: Player) -> list[Key]:
    return [PLAYER.key(player.id), *([subject_key(player.subject)] if player.subject else [])]


# Every request reads its player from Redis, but the row is mostly the same as the last time.
@lru_cache(maxsize=4096)
def _read(
    player_id: str, token_id: str, row: tuple[bytes | None, ...], for_a_day: bool = False
) -> Player | None:
    def build(fields: Fields) -> Player:
        name, subject = fields["name"].decode(), fields["subject"].decode()
        used_at, banned = int(fields["used"]), bool(fields["banned"])
        return Player(player_id, name, token_id, used_at, subject, banned, fields["waits"], for_a_day)

    return None if row[0] is None else PLAYER.read(player_id, row, build)
