"""Checking a request's operator key."""

from hmac import compare_digest

from piggery_service.common.settings import Settings
from piggery_service.players.authentication import bearer_token
from piggery_service.players.caller import Caller
from piggery_service.storage.keys import digest


class OperatorKeys:
    def __init__(self, settings: Settings) -> None:
        # Digests have one length, so the time that a comparison takes doesn't tell a key's length either.
        self._digests = [digest(key) for key in settings.operator_keys]
        self.exist = bool(self._digests)

    def admit(self, caller: Caller) -> bool:
        """Whether the caller has sent one of the keys."""
        if not self.exist:
            return False
        given = digest(bearer_token(caller.authorization) or "")
        return sum(compare_digest(given, known) for known in self._digests) > 0
