"""Fetching a provider's public keys over HTTP."""

import asyncio
import ssl
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import urljoin

import jwt
import orjson
from cryptography import x509

from piggery_service.common.settings import Provider

_MOST_REDIRECTS = 5
_MOST_BYTES = 1_000_000


class FetchFailed(Exception):
    """The message is logged, so it must not quote a URL, which may hold a secret."""


async def fetch_keys(provider: Provider) -> dict[str, Any]:
    """The keys by their ids. The caller sets the time limit."""
    url = str(provider.jwks_url or await _discover(provider))
    if keys := _read_keys(await _get_json(url, "the key list")):
        return keys
    raise FetchFailed("the key list holds no signing key")


async def _discover(provider: Provider) -> str:
    issuers = [issuer.rstrip("/") for issuer in provider.issuers]
    base = next((issuer for issuer in issuers if "://" in issuer), f"https://{issuers[0]}")
    document = await _get_json(f"{base}/.well-known/openid-configuration", "the discovery document")
    if str(document.get("issuer", issuers[0])).rstrip("/") not in issuers:
        raise FetchFailed("the discovery document is of another issuer")
    if not isinstance(document.get("jwks_uri"), str):
        raise FetchFailed("the discovery document has no jwks_uri")
    return follow(base, document["jwks_uri"])


def follow(url: str, location: str) -> str:
    target = urljoin(url, location)
    if url.lower().startswith("https:") and not target.lower().startswith("https:"):
        raise FetchFailed("an https address leads to one without encryption")
    return target


async def _get_json(url: str, what: str) -> dict[str, Any]:
    with suppress(orjson.JSONDecodeError):
        if isinstance(document := orjson.loads(await _get(url, what)), dict):
            return document
    raise FetchFailed(f"{what} is not a JSON object")


async def _get(url: str, what: str) -> bytearray:
    # It is imported here, so that a server without sign-in starts sooner.
    import httpx

    try:
        async with httpx.AsyncClient(verify=await asyncio.to_thread(_tls_context), timeout=None) as http:
            for _ in range(_MOST_REDIRECTS + 1):
                async with http.stream("GET", url) as response:
                    if response.has_redirect_location:
                        url = follow(url, response.headers["location"])
                        continue
                    if not response.is_success:
                        raise FetchFailed(f"asking for {what} gave the status {response.status_code}")
                    body = bytearray()
                    async for chunk in response.aiter_bytes():
                        body += chunk
                        if len(body) > _MOST_BYTES:
                            raise FetchFailed(f"{what} is over {_MOST_BYTES} bytes long")
                    return body
    except httpx.ConnectError as error:
        # Its text names the cause, such as an unknown host or a bad certificate.
        raise FetchFailed(f"can't connect for {what}: {error}") from None
    raise FetchFailed(f"asking for {what} gave over {_MOST_REDIRECTS} redirects")


@cache
def _tls_context() -> ssl.SSLContext:
    """The system's certificate authorities, which `SSL_CERT_FILE` replaces."""
    return ssl.create_default_context()


def _read_keys(document: dict[str, Any]) -> dict[str, Any]:
    """A JSON Web Key Set, or Firebase's X.509 certificates by their ids. Unusable keys are left out."""
    keys: dict[str, Any] = {}
    if isinstance(listed := document.get("keys"), list):
        for one in listed:
            with suppress(jwt.PyJWTError, TypeError, ValueError, KeyError):
                if isinstance(one, dict) and one.get("use") in ("sig", None):
                    keys[one.get("kid") or ""] = jwt.PyJWK(one).key
        return keys
    for key_id, certificate in document.items():
        with suppress(ValueError):
            keys[key_id] = x509.load_pem_x509_certificate(str(certificate).encode()).public_key()
    return keys
