"""Signs a webhook and posts it to the operator's URL."""

import asyncio
from base64 import b64decode
from datetime import UTC, datetime
from http.cookiejar import CookieJar, DefaultCookiePolicy
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
from standardwebhooks import Webhook

from piggery_service.common.logs import log
from piggery_service.common.settings import Settings

# Standard Webhooks recommends 15 to 30 seconds, and a secret of at least 24 bytes.
TIMEOUT_SECONDS = 15
_SHORTEST_SECRET = 24


class NoAnswer(Exception):
    """The receiver did not answer. The message leaves out the URL, which may hold a password."""


class Sender:
    def __init__(self, settings: Settings) -> None:
        self._url = settings.webhook_url.get_secret_value() if settings.webhook_url else ""
        self._signers = [Webhook(secret) for secret in settings.webhook_secrets]
        self._client: httpx.AsyncClient | None = None
        if any(
            len(b64decode(s.removeprefix("whsec_") + "==")) < _SHORTEST_SECRET
            for s in settings.webhook_secrets
        ):
            log.warning("PIGGERY_WEBHOOK_SECRET is short: use %d random bytes or more", _SHORTEST_SECRET)

    async def post(self, message_id: str, body: str) -> tuple[int, str]:
        """Return the response's status and its `Retry-After` header, or raise NoAnswer."""
        now = datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(signer.sign(message_id, now, body) for signer in self._signers),
        }
        try:
            # The client is made here, so that a wrong proxy or certificate file stops only the webhooks.
            self._client = self._client or self._new_client()
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                self._client.stream("POST", self._url, content=body, headers=headers) as response,
            ):
                # The body is read, undecoded and in pieces, only so that the connection can be reused.
                async for _ in response.aiter_raw():
                    pass
                return response.status_code, response.headers.get("retry-after", "")
        except TimeoutError:
            raise NoAnswer(f"no answer within {TIMEOUT_SECONDS} s") from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
            raise NoAnswer(type(error).__name__) from None

    def _new_client(self) -> httpx.AsyncClient:
        return httpx.AsyncClient(
            verify=httpx.create_ssl_context(),
            proxy=_proxy_for(self._url),
            trust_env=False,
            # This policy refuses every cookie, so no message depends on an earlier answer.
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=())),
            # httpx's timeout applies to each read, so `post` limits the whole exchange instead.
            timeout=None,
        )

    async def close_on_exit(self) -> None:
        """A background task that closes the connections when it is cancelled."""
        try:
            await asyncio.Event().wait()
        finally:
            if self._client:
                await self._client.aclose()


def _proxy_for(url: str) -> str | None:
    """The proxy that the environment names for this URL.

    httpx's `trust_env` is not used, because it fails on entries that don't concern this URL, such as an IPv6
    range in NO_PROXY.
    """
    parts, proxies = urlsplit(url), getproxies()
    if proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    return proxies.get(parts.scheme, proxies.get("all"))
