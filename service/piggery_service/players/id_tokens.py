"""Checking an app's own sign-in: an OpenID Connect ID token from a provider that the operator trusts."""

from typing import Any

import jwt

from piggery_service.common.settings import Provider, Settings
from piggery_service.players import refusals
from piggery_service.players.identities import Credential
from piggery_service.players.signing_keys import SigningKeys
from piggery_service.storage.keys import digest

# No shared-secret algorithm: a public key must never serve as an HMAC secret.
ALGORITHMS = ("RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA")
CLOCK_SKEW_SECONDS = 30
# A provider signs logout notices, security events and access tokens with the same keys as its ID tokens.
_OTHER_TYPES = ("logout+jwt", "secevent+jwt", "at+jwt")


class IdTokens:
    def __init__(self, settings: Settings) -> None:
        self._providers = [(provider, SigningKeys(provider)) for provider in settings.providers]

    def trust(self, keys: SigningKeys) -> None:
        """Accept the tokens of one more provider, besides those in the settings."""
        self._providers.append((keys.provider, keys))

    def require_provider(self) -> None:
        if not self._providers:
            raise refusals.no_sign_in()

    async def check(self, token: str, nonce: str | None) -> Credential:
        try:
            claims = await self._claims(token)
        # PyJWT raises TypeError if the key's type doesn't suit the token's algorithm.
        except (jwt.PyJWTError, TypeError) as error:
            raise refusals.wrong_id_token(why=str(error).rstrip(".")) from None
        if not claims["sub"]:
            raise refusals.wrong_id_token(why="its subject is empty")
        if self._is_for_another_app(claims):
            raise refusals.wrong_id_token(why="it has several audiences, and its azp names another app")
        if nonce is not None and claims.get("nonce") != nonce:
            raise refusals.wrong_id_token(why="it doesn't carry this nonce")
        subjects = [digest(ascii((issuer, claims["sub"]))) for issuer in self._spellings(claims["iss"])]
        return Credential(claims["iss"], subjects)

    async def _claims(self, token: str) -> dict[str, Any]:
        unverified = jwt.decode_complete(token, options={"verify_signature": False})
        if unverified["header"].get("alg") not in ALGORITHMS:
            raise jwt.InvalidAlgorithmError("its algorithm is not allowed")
        if _is_of_another_type(unverified["header"], unverified["payload"]):
            raise jwt.InvalidTokenError("it is a logout, event or access token")
        provider, keys = self._provider_of(unverified["payload"])
        if (key := await keys.find(unverified["header"].get("kid"))) is None:
            raise jwt.InvalidKeyError("the issuer has no such key")
        return jwt.decode(
            token,
            key,
            ALGORITHMS,
            audience=provider.audiences,
            issuer=provider.issuers,
            leeway=CLOCK_SKEW_SECONDS,
            options={"require": ["exp", "iss", "aud", "sub"]},
        )

    def _provider_of(self, claims: dict[str, Any]) -> tuple[Provider, SigningKeys]:
        """Find the token's provider by its audience too, since one issuer may be listed twice."""
        issuer, audience = claims.get("iss"), claims.get("aud")
        audiences = audience if isinstance(audience, list) else [audience]
        for provider, keys in self._providers:
            if issuer in provider.issuers and any(one in provider.audiences for one in audiences):
                return provider, keys
        if any(issuer in provider.issuers for provider, _ in self._providers):
            raise jwt.InvalidAudienceError("its audience is not one that this server accepts")
        raise jwt.InvalidIssuerError("its issuer is not one that this server trusts")

    def _is_for_another_app(self, claims: dict[str, Any]) -> bool:
        """With one audience, `azp` may be anything: Google names the Android client there."""
        if isinstance(claims["aud"], str) or len(set(claims["aud"])) == 1 or "azp" not in claims:
            return False
        entries = (provider for provider, _ in self._providers if claims["iss"] in provider.issuers)
        return not any(claims["azp"] == ours for entry in entries for ours in entry.audiences)

    def _spellings(self, issuer: str) -> list[str]:
        """Every name of this issuer, in the settings' order. Entries that share a name are one provider."""
        lists, found = [provider.issuers for provider, _ in self._providers], {issuer}
        for _ in lists:
            found = found.union(*(names for names in lists if found.intersection(names)))
        return list(dict.fromkeys(name for names in lists for name in names if name in found))


def _is_of_another_type(header: dict[str, Any], claims: dict[str, Any]) -> bool:
    """A logout token need not declare its type, but it always has an object in `events`."""
    declared = str(header.get("typ")).lower().removeprefix("application/")
    return declared in _OTHER_TYPES or isinstance(claims.get("events"), dict)
