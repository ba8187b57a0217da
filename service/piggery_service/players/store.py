"""Players and their tokens. A token begins with its player's id, and is stored only as a digest."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from piggery_schema.contract import players as contract
from piggery_service.common.clock import DAY
from piggery_service.common.refusals import UnknownFormat
from piggery_service.common.retries import Conflict, retry_on_conflict
from piggery_service.common.settings import Settings
from piggery_service.players import refusals
from piggery_service.players.events import (
    NameChosen,
    PlayerActive,
    PlayerCreated,
    PlayerDeleted,
    PlayerMayExpire,
    PlayerRenamed,
    PlayersBegan,
)
from piggery_service.players.expiry import KEPT, PlayerExpiry
from piggery_service.storage.ids import Ids
from piggery_service.storage.keys import Key, digest, key
from piggery_service.storage.records import FORMAT, Fields, RecordKind
from piggery_service.storage.unit_of_work import Storage, UnitOfWork

PLAYER = RecordKind(
    "player", ("name", "used", "subject", "banned", "waits", "recovery", "ttl", KEPT, "automated")
)
_TOKEN = "token:"
# A day token comes from the operator's sign-in, and expires after a day.
_DAY_TOKEN = "day-token:"
# No real token is nearly this long. A longer one must not take up room in the caches.
_LONGEST_TOKEN = 200
_DAY_SUFFIX = ".day"
_OPEN_TO_INVITATIONS = "open-to-invitations"


class Player(NamedTuple):
    id: str
    name: str
    # The id of the request's token. It is empty if the player was loaded by their id.
    token_id: str
    used_at: int
    # The digest of the sign-in that created the player, if one did.
    subject: str
    banned: bool = False
    # Set only while the player waits in a quick match. `lobby/presence.py` reads and writes it.
    waits: bytes | None = None
    # Whether the request's token came from the operator's sign-in, and lasts a day.
    has_day_token: bool = False
    # The digest of their recovery code, if they have one.
    recovery: str = ""
    # The value of PIGGERY_PLAYER_TTL_SECONDS when they were last renewed, or 0 for none.
    ttl: int = 0
    # Whether they have played, or have had a sign-in or a recovery code.
    kept: bool = False
    # Whether they signed up as a program. It never changes.
    automated: bool = False

    def shown(self) -> contract.Player:
        return contract.Player(self.id, self.name, self.automated)


@dataclass(frozen=True)
class DayTokenExpires:
    player_id: str
    token_id: str


def recovery_key(code_id: str) -> Key:
    """The key that maps the digest of a recovery code to its player's id."""
    return key("recovery", code_id)


def subject_key(subject: str) -> Key:
    """The key that maps an OpenID identity to its player's id."""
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
        self.expiry = PlayerExpiry(self.storage, self.settings)

    def begin(self, player_id: str) -> UnitOfWork:
        """A unit of work in the player's shard, whose commit fails if the player is gone."""
        return self.storage.begin().expect(PLAYER.key(player_id), "format", FORMAT)

    def begin_watched(self, player_id: str) -> UnitOfWork:
        """Like `begin`, for writing data that only a PlayerDeleted handler erases."""
        return self.expiry.watch(self.begin(player_id), player_id)

    def begin_unchanged(self, player: Player) -> UnitOfWork:
        """Like `begin`, but it also fails if the player's own keys or their lifetime have changed."""
        record = PLAYER.key(player.id)
        work = self.begin(player.id).expect(record, "used", str(player.used_at))
        return work.expect(record, "subject", player.subject).expect(record, "recovery", player.recovery)

    def begin_new(self, name: str, subject: str = "") -> tuple[str, UnitOfWork]:
        """A new player's id, which lies in the subject's shard, and the unit of work that stores them."""
        player_id, now = self.ids.new_id(subject or None), self.storage.clock.now()
        fields = ("format", FORMAT, "name", name, "used", now, "subject", subject)
        work = self.storage.begin().emit(player_id, PlayerCreated(player_id, name, now))
        work.write("HSET", PLAYER.key(player_id), *fields, "ttl", self.expiry.setting)
        if subject:
            work.write("HSET", PLAYER.key(player_id), KEPT, 1)
        self.expiry.restart(work, player_id, PLAYER.key(player_id))
        # The operator's search must forget the name when the player expires.
        return player_id, self.expiry.watch(work, player_id)

    async def create(self, name: str, *, automated: bool = False) -> tuple[str, str]:
        """A new guest's id and token."""
        player_id, work = self.begin_new(name)
        if automated:
            work.write("HSET", PLAYER.key(player_id), "automated", 1)
        token = self.write_token(work, player_id)
        await work.commit()
        return player_id, token

    async def load(self, player_id: str) -> Player | None:
        row = await self._redis.call("HMGET", PLAYER.key(player_id), "format", *PLAYER.fields)
        return _read(player_id, "", tuple(row))

    async def find(self, player_id: str) -> Player:
        """The player whom a request names, or a 404."""
        if player := await self.load(player_id):
            return player
        raise refusals.no_player()

    async def load_if_readable(self, player_id: str) -> Player | None:
        """Lists use this, so that one damaged player doesn't fail a whole page."""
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

    async def with_subject(self, subject: str) -> str | None:
        """The id of the player to whom a sign-in leads, if they exist."""
        player_id = (await self._redis.call("GET", subject_key(subject)) or b"").decode()
        return player_id if player_id and await self.exists(player_id) else None

    async def require_exists(self, player_id: str) -> None:
        """Refuse a caller who has been deleted since their request began."""
        if not await self.exists(player_id):
            raise refusals.wrong_token()

    def needs_renewal(self, player: Player) -> bool:
        is_due = self.storage.clock.now() - player.used_at > self.expiry.slack
        return is_due or player.ttl != self.expiry.setting

    async def renew(self, player: Player) -> None:
        """Start the player's lifetime again. If they have changed meanwhile, their next request does it."""
        fields = ("used", self.storage.clock.now(), "ttl", self.expiry.setting)
        work = self.begin_unchanged(player).write("HSET", PLAYER.key(player.id), *fields)
        for own in own_keys(player):
            self.expiry.restart(work, player.id, own)
        if player.kept and player.ttl != self.expiry.setting:
            # A player who was kept for good has had no job that watches for their expiry.
            self.expiry.watch(work, player.id)
        await work.emit(player.id, PlayerActive(player.id)).commit(when_full=True)

    def keep(self, work: UnitOfWork, player: Player) -> UnitOfWork:
        """Note that the player has something to lose. Unless a lifetime is set, they then never expire."""
        work.write("HSET", PLAYER.key(player.id), KEPT, 1)
        if self.expiry.keeps_for_good:
            work.write("HSET", PLAYER.key(player.id), "ttl", 0)
            for own in own_keys(player):
                work.write("PERSIST", own)
            work.retract(player.id, PlayerMayExpire(player.id)).emit(player.id, PlayerActive(player.id))
        return work

    async def keep_players(self, event: PlayersBegan) -> None:
        for player_id in event.player_ids:
            if (player := await self.load_if_readable(player_id)) and not player.kept:
                await self.keep(self.begin(player_id), player).commit(when_full=True)

    async def rename(self, player_id: str, name: str) -> None:
        work = self.begin(player_id).write("HSET", PLAYER.key(player_id), "name", name)
        if not await work.emit(player_id, NameChosen(player_id, self.storage.clock.now())).commit():
            raise refusals.wrong_token()
        await work.handled()

    async def is_open_to_invitations(self, player_id: str) -> bool:
        return bool(await self._redis.call("HGET", PLAYER.key(player_id), _OPEN_TO_INVITATIONS) == b"1")

    async def set_open_to_invitations(self, player_id: str, is_open: bool) -> None:
        await self._set_field(player_id, _OPEN_TO_INVITATIONS, int(is_open))

    async def set_flags(self, player_id: str, flags: set[str]) -> None:
        """Note facts about the player for another feature. They stay for as long as the player does."""
        work = self.begin(player_id)
        for flag in flags:
            work.write("HSET", PLAYER.key(player_id), flag, 1)
        await work.commit(when_full=True)

    async def lacks_flag(self, player_id: str, flag: str) -> bool:
        """True only if the player exists without this flag. One who is deleted may have had it."""
        exists, is_set = await self._redis.call("HMGET", PLAYER.key(player_id), "format", flag)
        return bool(exists and not is_set)

    async def _set_field(self, player_id: str, field: str, value: str | int) -> None:
        if not await self.begin(player_id).write("HSET", PLAYER.key(player_id), field, value).commit():
            raise refusals.wrong_token()

    async def replace_waits(self, player: Player, waits: bytes | None) -> bool:
        """False if `player.waits` is no longer what is stored."""
        record = PLAYER.key(player.id)
        work = self.begin(player.id).expect(record, "waits", (player.waits or b"").decode())
        if waits:
            work.write("HSET", record, "waits", waits)
        else:
            work.write("HDEL", record, "waits")
        return await work.commit(when_full=True)

    async def has_stream(self, player_id: str) -> bool:
        """Whether the player has a poll or a stream open. Each subscribes to hear of revoked tokens."""
        # Without pub/sub, streams authenticate again and again, which shows that the player is there.
        return self._redis.has_pubsub and bool(await self._redis.call("SPUBLISH", PLAYER.key(player_id), ""))

    def force_name(self, work: UnitOfWork, player_id: str, name: str) -> None:
        work.write("HSET", PLAYER.key(player_id), "name", name).emit(player_id, PlayerRenamed(player_id))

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

    @retry_on_conflict
    async def add_token(self, player_id: str, most: int) -> str | None:
        """A new token, or None if the player is gone or has `most` tokens already."""
        size = await self._redis.call("HLEN", PLAYER.key(player_id))
        room = most - len(await self.tokens(player_id))
        if not size or room <= 0:
            return None
        # A commit can't count tokens, so it checks that the hash has not grown by `room` fields.
        work = self.begin(player_id).expect_fewer("HLEN", PLAYER.key(player_id), size + room)
        token = self.write_token(work, player_id)
        if not await work.commit():
            raise Conflict
        return token

    async def revoke(self, player_id: str, token_id: str) -> None:
        work = self.begin(player_id).retract(player_id, DayTokenExpires(player_id, token_id))
        work.write("HDEL", PLAYER.key(player_id), _TOKEN + token_id, _DAY_TOKEN + token_id)
        await work.write("SPUBLISH", PLAYER.key(player_id), "").commit(when_full=True)

    async def expire_token(self, event: DayTokenExpires) -> None:
        await self.revoke(event.player_id, event.token_id)

    async def delete(self, player: Player) -> None:
        """Delete the player and their tokens, and wait while each feature first tries to erase its data."""
        work = self.begin_unchanged(player)
        for own in own_keys(player):
            work.write("DEL", own)
        for _, token_id in await self.tokens(player.id, (_DAY_TOKEN,)):
            work.retract(player.id, DayTokenExpires(player.id, token_id))
        work.emit(player.id, PlayerDeleted(player.id, self.storage.clock.now(), player.subject))
        if await work.write("SPUBLISH", PLAYER.key(player.id), "").commit(when_full=True):
            await work.handled()
        elif changed := await self.load(player.id):
            await self.delete(changed)


def _field(token_id: str, for_a_day: bool) -> str:
    return (_DAY_TOKEN if for_a_day else _TOKEN) + token_id


def own_keys(player: Player) -> list[Key]:
    """The player's record, and the keys in its shard that lead to it."""
    subject = [subject_key(player.subject)] if player.subject else []
    return [PLAYER.key(player.id), *subject, *([recovery_key(player.recovery)] if player.recovery else [])]


# Every request reads its player's row, which seldom changes, so the parsed form is cached.
@lru_cache(maxsize=4096)
def _read(
    player_id: str, token_id: str, row: tuple[bytes | None, ...], for_a_day: bool = False
) -> Player | None:
    def build(fields: Fields) -> Player:
        name, subject = fields["name"].decode(), fields["subject"].decode()
        used_at, banned = int(fields["used"]), bool(fields["banned"])
        recovery, ttl = (fields["recovery"] or b"").decode(), int(fields["ttl"] or 0)
        flags = bool(fields[KEPT]), bool(fields["automated"])
        return Player(
            player_id,
            name,
            token_id,
            used_at,
            subject,
            banned,
            fields["waits"],
            for_a_day,
            recovery,
            ttl,
            *flags,
        )

    return None if row[0] is None else PLAYER.read(player_id, row, build)
