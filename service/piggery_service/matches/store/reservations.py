"""Idempotency for requests that name no match, such as creating one. A reservation maps a key to a match."""

from dataclasses import dataclass
from typing import NamedTuple

from piggery_service.storage.idempotency import KEY_LIFETIME
from piggery_service.storage.keys import key
from piggery_service.storage.unit_of_work import Storage


class Reservation(NamedTuple):
    """The match that an idempotency key leads to. It is stored first, so the match may not exist yet."""

    # A fingerprint of the request, to tell a repeat from another use of the key.
    arguments: str
    # This is empty once the match is deleted.
    match_id: str
    # Whether the player is known to have got their seat.
    used: bool

    def __str__(self) -> str:
        return f"{self.arguments} {self.match_id} {self.used:d}"


@dataclass
class Reservations:
    storage: Storage

    async def load(self, player_id: str, name: str) -> Reservation | None:
        stored = await self.storage.redis.call("GET", key("ticket", player_id, name))
        if stored is None:
            return None
        arguments, match_id, used = stored.decode().split(" ")
        return Reservation(arguments, match_id, used == "1")

    async def swap(self, player_id: str, name: str, old: Reservation | None, new: Reservation) -> bool:
        """Replace the reservation. Return False if the stored one is no longer `old`."""
        where = key("ticket", player_id, name)
        work = self.storage.begin().expect_text(where, str(old or ""))
        work.write("SET", where, str(new), *(("KEEPTTL",) if old else ("PX", KEY_LIFETIME)))
        return await work.commit(when_full=old is not None)

    async def void(self, player_id: str, name: str, match_id: str) -> None:
        """Note that the key's match is deleted, so that a repeat gets 404 and doesn't create it again."""
        if (found := await self.load(player_id, name)) and found.match_id == match_id:
            await self.swap(player_id, name, found, found._replace(match_id="", used=True))
