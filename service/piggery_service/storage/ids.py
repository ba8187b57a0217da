"""Draws ids, invite codes, tokens and seeds at random."""

import os
from base64 import urlsafe_b64encode
from collections.abc import Callable

from piggery_service.storage.keys import shard_of

# No two of these characters look alike, by hand or in print.
INVITE_LETTERS = "ACDEFHJKMNPRTWXY3479"
INVITE_LENGTH = 8


class Ids:
    def draw(self, purpose: str, count: int) -> bytes:
        """Test mode replaces this with a repeatable sequence for each purpose."""
        return os.urandom(count)

    def new_id(self, beside: str | None = None) -> str:
        """An id in the same shard as `beside`, if that is given."""
        return _in_shard(lambda: self.draw("id", 10).hex(), beside)

    def invite_code(self, match_id: str) -> str:
        return _in_shard(lambda: self.letters("invite", INVITE_LETTERS, INVITE_LENGTH), match_id)

    def share_id(self, match_id: str) -> str:
        return _in_shard(lambda: f"s{self.draw('share', 16).hex()}", match_id)

    def letters(self, purpose: str, alphabet: str, length: int) -> str:
        number, base = int.from_bytes(self.draw(purpose, 2 * length)), len(alphabet)
        return "".join(alphabet[number // base**place % base] for place in range(length))

    def token(self, player_id: str) -> str:
        return f"{player_id}.{urlsafe_b64encode(self.draw('token', 24)).decode()}"

    def seed(self) -> str:
        return self.draw("seed", 16).hex()

    def commit(self) -> str:
        return urlsafe_b64encode(self.draw("commit", 6)).decode()


def _in_shard(draw: Callable[[], str], beside: str | None) -> str:
    while True:
        text = draw()
        if beside is None or shard_of(text) == shard_of(beside):
            return text
