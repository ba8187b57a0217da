"""Players, their tokens and their sign-ins."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_engine import Between
from piggery_engine.shapes import Scalar
from piggery_schema.contract.common import (
    Id,
    NextCursor,
    Nothing,
    Page,
    Time,
)
from piggery_schema.contract.declaration import Operation, Role

_NAME = "1 to 40 characters, with no control characters. Spaces at its ends are dropped."
PlayerName = Annotated[str, Scalar("name"), Between(1, 40), _NAME]
FirstName = Annotated[PlayerName | None, "The name for a first sign-in; a known player keeps theirs."]
IdToken = Annotated[str, Between(1, 16384), "An ID token from a provider that the operator trusts."]
Nonce = Annotated[str | None, Between(1, 1024), "If it is given, the ID token's `nonce` must equal it."]


@dataclass(slots=True)
class Player:
    """Somebody who plays."""

    id: Annotated[Id, "The player's id."]
    name: Annotated[str, "The name that others see."]


@dataclass(slots=True)
class SignedIn:
    """A player, with a new token."""

    player: Annotated[Player, "The player."]
    token: Annotated[str, "Send it as `Authorization: Bearer …`. It is shown only this once."]


@dataclass(slots=True)
class NewToken:
    """A token for another device."""

    id: Annotated[Id, "Names the token, to revoke it."]
    token: Annotated[str, "The secret. It is shown only this once."]


@dataclass(slots=True)
class Token:
    """One of a player's tokens, without its secret."""

    id: Annotated[Id, "Names the token, to revoke it."]
    created_at: Annotated[Time, "When it was made."]
    current: Annotated[bool, "Whether this request came with it."]


@dataclass(slots=True)
class TokenPage:
    """A page of tokens."""

    items: Annotated[Sequence[Token], "Newest first."]
    next_cursor: NextCursor


@dataclass(slots=True)
class Identity:
    """A sign-in that gives a player."""

    id: Annotated[Id, "Names the sign-in, to unlink it."]
    issuer: Annotated[str | None, "The ID token's `iss`, or `operator`; null if release 0.1.0 stored it."]
    created_at: Annotated[Time | None, "When it was first used or linked; null if release 0.1.0 stored it."]


@dataclass(slots=True)
class IdentityPage:
    """A page of sign-ins."""

    items: Annotated[Sequence[Identity], "Newest first."]
    next_cursor: NextCursor


@dataclass(frozen=True, slots=True, kw_only=True)
class Name:
    """A player's name."""

    name: PlayerName


@dataclass(frozen=True, slots=True, kw_only=True)
class SignIn:
    """An app's own sign-in."""

    id_token: IdToken
    name: FirstName = None
    nonce: Nonce = None


@dataclass(frozen=True, slots=True, kw_only=True)
class LinkIdentity:
    """A sign-in that is to give the caller."""

    id_token: IdToken
    nonce: Nonce = None


@dataclass(frozen=True, slots=True, kw_only=True)
class OneIdentity:
    """One sign-in."""

    id: Annotated[Id, "The identity's id."]


@dataclass(frozen=True, slots=True, kw_only=True)
class OneToken:
    """One token."""

    id: Annotated[Id, "The token's id."]


CREATE_PLAYER = Operation(
    "createPlayer",
    "POST /v1/players",
    Name,
    SignedIn,
    "Create a player, with a first token.",
    tag="players",
    role=Role.NEWCOMER,
    status=201,
    examples={"Ada": {"name": "Ada"}},
)
SIGN_IN = Operation(
    "signIn",
    "POST /v1/players/sign-in",
    SignIn,
    SignedIn,
    "Trade an ID token for a new token of the player with that subject.",
    tag="players",
    role=Role.NEWCOMER,
    errors=(404,),
)
ME = Operation("me", "GET /v1/players/me", Nothing, Player, "The caller.", tag="players")
RENAME_PLAYER = Operation(
    "renamePlayer",
    "PATCH /v1/players/me",
    Name,
    Player,
    "Change the caller's name, for the matches joined from now on.",
    tag="players",
    examples={"小明": {"name": "小明"}},
)
DELETE_PLAYER = Operation(
    "deletePlayer",
    "DELETE /v1/players/me",
    Nothing,
    None,
    "Revoke every token, leave or resign every match, and erase the name from all of them.",
    tag="players",
)
MY_TOKENS = Operation(
    "myTokens", "GET /v1/players/me/tokens", Page, TokenPage, "The caller's tokens.", tag="players"
)
CREATE_TOKEN = Operation(
    "createToken",
    "POST /v1/players/me/tokens",
    Nothing,
    NewToken,
    "Make a token for another device.",
    tag="players",
    status=201,
    links={"/v1/players/me/tokens/{id}": "/id"},
)
REVOKE_TOKEN = Operation(
    "revokeToken",
    "DELETE /v1/players/me/tokens/{id}",
    OneToken,
    None,
    "Revoke a token, and end its streams.",
    tag="players",
)
LINK_IDENTITY = Operation(
    "linkIdentity",
    "POST /v1/players/me/identities",
    LinkIdentity,
    Identity,
    "From now on, this sign-in gives the caller. So a guest keeps their matches.",
    tag="players",
    status=201,
    errors=(404, 409),
    links={"/v1/players/me/identities/{id}": "/id"},
)
MY_IDENTITIES = Operation(
    "myIdentities",
    "GET /v1/players/me/identities",
    Page,
    IdentityPage,
    "The sign-ins that give the caller.",
    tag="players",
)
UNLINK_IDENTITY = Operation(
    "unlinkIdentity",
    "DELETE /v1/players/me/identities/{id}",
    OneIdentity,
    None,
    "From now on, this sign-in no longer gives the caller. Their tokens stay valid.",
    tag="players",
)
