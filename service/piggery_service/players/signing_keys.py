"""A provider's public keys: fetched when needed, and kept for as long as its key server is down."""

import asyncio
import time
from math import inf
from typing import Any

from piggery_service.common.logs import warn_seldom
from piggery_service.common.settings import Provider
from piggery_service.players import refusals
from piggery_service.players.key_server import FetchFailed, fetch_keys

FRESH_SECONDS = 300.0
FETCH_SECONDS = 4.0
# How long a token with a known key waits to learn whether that key has been withdrawn.
REFRESH_WAIT_SECONDS = 1.0
# The least time between two fetches, since anybody can send a token with an unknown key.
COOLDOWN_SECONDS = 1.0


class SigningKeys:
    """This uses the real time, since test mode's clock has no bearing on a provider's keys."""

    def __init__(self, provider: Provider) -> None:
        self.provider = provider
        self._keys: dict[str, Any] = {}
        self._fetch: asyncio.Task[None] | None = None
        # When the last fetch began, and the last one that worked.
        self._tried_at = self._fetched_at = -inf
        self._is_failing = False

    async def find(self, key_id: str | None) -> Any:
        """The public key, or None if the provider has no such key."""
        asked_at = time.monotonic()
        if self._known(key_id) and asked_at - self._fetched_at > FRESH_SECONDS:
            await asyncio.wait([self._refresh()], timeout=0 if self._is_failing else REFRESH_WAIT_SECONDS)
        # A fetch that began before this request may have missed a key that was rotated in since.
        while not self._known(key_id) and self._fetched_at < asked_at:
            await asyncio.shield(self._refresh())
            if self._is_failing:
                raise refusals.no_keys()
        return self._known(key_id)

    def _known(self, key_id: str | None) -> Any:
        # OpenID Connect lets a provider with only one key leave out its id.
        if key_id is None and len(self._keys) == 1:
            return next(iter(self._keys.values()))
        return self._keys.get(key_id or "")

    def _refresh(self) -> asyncio.Task[None]:
        if self._fetch is None or self._fetch.done():
            self._fetch = asyncio.create_task(self._try_to_fetch())
        return self._fetch

    async def _try_to_fetch(self) -> None:
        await asyncio.sleep(max(0, self._tried_at + COOLDOWN_SECONDS - time.monotonic()))
        self._tried_at = time.monotonic()
        try:
            async with asyncio.timeout(FETCH_SECONDS):
                self._keys = await fetch_keys(self.provider)
            self._fetched_at, self._is_failing = self._tried_at, False
        # Whatever another server sends, the known keys must stay in use.
        except Exception as error:
            self._is_failing, issuer = True, self.provider.issuers[0]
            warn_seldom(f"keys {issuer}", "Can't fetch the sign-in keys of %s: %s", issuer, _cause(error))


def _cause(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return f"there was no answer within {FETCH_SECONDS:g} s"
    return str(error) if isinstance(error, FetchFailed) else type(error).__name__
