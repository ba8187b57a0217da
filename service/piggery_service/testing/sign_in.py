"""A stand-in sign-in provider. Its ID tokens are checked like any provider's, but need no key server."""

from datetime import UTC, datetime
from typing import Any

import jwt
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from piggery_service.common.settings import Provider
from piggery_service.players.caller import Caller
from piggery_service.players.signing_keys import SigningKeys
from piggery_service.testing.contract import IdToken, NewIdToken

_ISSUER = "https://sign-in.piggery.test"
_AUDIENCE = "piggery-test-mode"
# The key and the expiry are fixed, so that the same request always gives the same token.
_KEY = Ed25519PrivateKey.from_private_bytes(bytes(32))
_EXPIRY = datetime(9999, 1, 1, tzinfo=UTC)


class StandInKeys(SigningKeys):
    def __init__(self) -> None:
        super().__init__(Provider(issuers=[_ISSUER], audiences=[_AUDIENCE], jwksUrl=None))

    async def find(self, key_id: str | None) -> Any:
        return _KEY.public_key()


async def issue_id_token(_: Caller, asked: NewIdToken) -> IdToken:
    claims = {"iss": _ISSUER, "aud": _AUDIENCE, "sub": asked.subject, "exp": _EXPIRY}
    nonce = {"nonce": asked.nonce} if asked.nonce else {}
    return IdToken(_ISSUER, jwt.encode(claims | nonce, _KEY, "EdDSA"))
