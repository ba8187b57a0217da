"""Signing one message and posting it."""

import asyncio
from base64 import b64decode
from datetime import UTC, datetime
from typing import TYPE_CHECKING
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from standardwebhooks import Webhook

from piggery_service.common.logs import log
from piggery_service.common.settings import Settings

if TYPE_CHECKING:
    from aiohttp import ClientSession

# Standard Webhooks recommends 15 to 30 seconds, and a secret of at least 24 bytes.
TIMEOUT_SECONDS = 15
_SHORTEST_SECRET = 24


class NoAnswer(Exception):
    """Its text says why, without the URL, which may hold a password."""


class Sender:
    def __init__(self, settings: Settings) -> None:
        self._url = settings.webhook_url.get_secret_value() if settings.webhook_url else ""
        self._signers = [Webhook(secret) for secret in settings.webhook_secrets]
        self._session: ClientSession | None = None
        if any(
            len(b64decode(s.removeprefix("whsec_") + "==")) < _SHORTEST_SECRET
            for s in settings.webhook_secrets
        ):
            log.warning("PIGGERY_WEBHOOK_SECRET is short: use %d random bytes or more", _SHORTEST_SECRET)

    async def post(self, message_id: str, body: str) -> tuple[int, str]:
        """The answer's status, and its `Retry-After`."""
        # Imported here, since it would slow the start of every service that sends no webhooks.
        from aiohttp import ClientError

        now = datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(signer.sign(message_id, now, body) for signer in self._signers),
        }
        try:
            self._session = self._session or self._open_session()
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                self._session.post(
                    self._url, data=body.encode(), headers=headers, allow_redirects=False
                ) as answer,
            ):
                # The connection can be used again only once the answer has been read.
                while await answer.content.readany():
                    pass
                return answer.status, answer.headers.get("retry-after", "")
        except TimeoutError:
            raise NoAnswer(f"no answer within {TIMEOUT_SECONDS} s") from None
        except (ClientError, OSError) as error:
            raise NoAnswer(type(error).__name__) from None

    def _open_session(self) -> "ClientSession":
        import aiohttp
        from httpx import create_ssl_context

        # The proxy variables are read once. With `trust_env`, aiohttp would read them for every message.
        url, proxies = urlsplit(self._url), getproxies()
        proxy = (
            None
            if proxy_bypass(url.netloc.rpartition("@")[2])
            else proxies.get(url.scheme, proxies.get("all"))
        )
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=create_ssl_context()),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            proxy=proxy,
        )

    async def close_on_exit(self) -> None:
        try:
            await asyncio.Event().wait()
        finally:
            if self._session:
                await self._session.close()
