"""Idempotency keys. A receipt is stored with the change that a request made, and a repeat finds it there."""

from typing import Any, NamedTuple

import orjson

from piggery_schema.contract import arranging, emotes, hosting, invitations, lobby, playing
from piggery_service.common.clock import DAY
from piggery_service.storage.client import Redis
from piggery_service.storage.keys import Key, digest, key
from piggery_service.storage.transaction import Transaction

KEY_LIFETIME = DAY

# For each operation that takes a key: its name, and the arguments that a repeat must give again.
# Stored fingerprints are made of these, so after any change a repeat would no longer be recognised.
_FINGERPRINTED: dict[type, tuple[str, ...]] = {
    lobby.CreateMatch: ("create",),
    arranging.OperatorCreateMatch: ("arrange", "players", "tag"),
    lobby.QuickMatch: ("quickMatch",),
    lobby.JoinMatch: ("join",),
    lobby.AddBot: ("addBot", "level"),
    lobby.LeaveMatch: ("leave",),
    lobby.Rematch: ("rematch",),
    invitations.InvitePlayer: ("invitePlayer", "player_id"),
    invitations.DeclineInvitation: ("declineInvitation",),
    hosting.ClearSeat: ("clearSeat", "seat", "expected_version"),
    hosting.StartMatch: ("startMatch", "expected_version"),
    hosting.CancelMatch: ("cancelMatch",),
    playing.Play: ("play", "seat", "expected_turn", "expected_version"),
    playing.Resign: ("resign", "seat"),
    playing.Claim: ("claim",),
    playing.Undo: ("undo", "seat", "expected_version"),
    emotes.SendEmote: ("emote", "emote", "seat"),
}


def fingerprint(*parts: object) -> str:
    # It is short enough that Redis keeps a match's receipts in its compact encoding.
    return digest(orjson.dumps(parts).decode())[:16]


class KeyedRequest(NamedTuple):
    """A request that came with an idempotency key."""

    player_id: str
    # The fingerprint of the player, the operation and the key.
    name: str
    # The fingerprint of the arguments, which tells a repeat from another use of the same key.
    arguments: str

    @staticmethod
    def of(player_id: str, asked: Any, *computed: object) -> "KeyedRequest | None":
        """None if the request has no key. `computed` is for arguments that must be normalised first."""
        if asked.idempotency_key is None:
            return None
        operation, *fields = _FINGERPRINTED[type(asked)]
        arguments = fingerprint(*(getattr(asked, field) for field in fields), *computed)
        return KeyedRequest(player_id, fingerprint(player_id, operation, asked.idempotency_key), arguments)


class Receipt(NamedTuple):
    at: int
    arguments: str
    # A repeat is answered with the match `answer_id`, seen from `seat`, and its events above `after`.
    after: int
    seat: int | None
    answer_id: str


def receipts_key(owner: str) -> Key:
    return key("receipts", owner)


async def count_receipts(redis: Redis, owner: str) -> int:
    return int(await redis.call("HLEN", receipts_key(owner)))


async def stored_receipt(redis: Redis, owner: str, request: KeyedRequest) -> str:
    stored: bytes = await redis.call("HGET", receipts_key(owner), request.name) or b""
    return stored.decode()


def read_receipt(stored: str, now: int) -> Receipt | None:
    receipt = Receipt(*orjson.loads(stored)) if stored else None
    # Redis 7.0 can't expire one field of a hash, so an old receipt lasts as long as the newest.
    return receipt if receipt and now - receipt.at < KEY_LIFETIME else None


def keep_receipt(work: Transaction, owner: str, name: str, stored: str, receipt: Receipt) -> None:
    """The commit fails if another request with the key has been stored since `stored` was read."""
    receipts = receipts_key(owner)
    work.expect(receipts, name, stored)
    work.write("HSET", receipts, name, orjson.dumps(tuple(receipt)))
    work.write("PEXPIRE", receipts, KEY_LIFETIME)
