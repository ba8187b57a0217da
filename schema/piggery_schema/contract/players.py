"""Players, their tokens and their sign-ins."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from piggery_engine import Between
from piggery_engine.shapes import Scalar
from piggery_schema.contract.common import (
    Automated,
    Id,
    NextCursor,
    Nothing,
    Page,
    Time,
)
from piggery_schema.contract.declaration import Role, player_operation

_NAME = "1 to 40 characters, with no control characters. Spaces at its ends are dropped."
PlayerName = Annotated[str, Scalar("name"), Between(1, 40), _NAME]
FirstName = Annotated[PlayerName | None, "The name for a new player. It is ignored for a known one."]
IdToken = Annotated[str, Between(1, 16384), "An ID token from a provider that the operator trusts."]
Nonce = Annotated[str | None, Between(1, 1024), "If it is given, the ID token's `nonce` must equal it."]


@dataclass(slots=True)
class Player:
    """Somebody who plays."""

    id: Annotated[Id, "The player's id."]
    name: Annotated[str, "The name that others see."]
    automated: Automated


@dataclass(slots=True)
class SignedIn:
    """A player, with a new token."""

    player: Annotated[Player, "The player."]
    token: Annotated[str, "Send it as `Authorization: Bearer …`. It is shown only this once."]
    created: Annotated[bool, "Whether this call made the player."]


@dataclass(slots=True)
class RecoveryCode:
    """A code with which a player who has lost every token gets a new one."""

    code: Annotated[str, "The secret, for the player to write down. It is shown only this once."]


@dataclass(slots=True)
class NewToken:
    """A token for another device."""

    id: Annotated[Id, "The id with which to revoke it."]
    token: Annotated[str, "The secret. It is shown only this once."]


@dataclass(slots=True)
class Token:
    """One of a player's tokens, without its secret."""

    id: Annotated[Id, "The id with which to revoke it."]
    created_at: Annotated[Time, "When it was made."]
    current: Annotated[bool, "Whether this request came with it."]


@dataclass(slots=True)
class TokenPage:
    """A page of tokens."""

    items: Annotated[Sequence[Token], "Newest first."]
    next_cursor: NextCursor


@dataclass(slots=True)
class Identity:
    """An external account with which a player can sign in."""

    id: Annotated[Id, "The id with which to unlink it."]
    issuer: Annotated[str | None, "The ID token's `iss`, or `operator`; null if it was not recorded."]
    created_at: Annotated[Time | None, "When it was first used or linked; null if it was not recorded."]


@dataclass(slots=True)
class IdentityPage:
    """A page of sign-ins."""

    items: Annotated[Sequence[Identity], "Newest first."]
    next_cursor: NextCursor


@dataclass(frozen=True, slots=True, kw_only=True)
class Name:
    """A player's name, and whether they are a program."""

    name: PlayerName
    automated: Annotated[
        bool | None, "True signs up a program, which is never paired with people or ranked. It can't change."
    ] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class SignIn:
    """An ID token to sign in with."""

    id_token: IdToken
    name: FirstName = None
    nonce: Nonce = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Recover:
    """A recovery code to sign in with."""

    code: Annotated[str, Between(1, 1024), "The recovery code. Case, spaces and dashes don't matter."]


@dataclass(frozen=True, slots=True, kw_only=True)
class LinkIdentity:
    """The ID token of an external account to link to the caller."""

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


CREATE_PLAYER = player_operation(
    "createPlayer",
    "POST /v1/players",
    Name,
    SignedIn,
    "Create a player, with a first token.",
    role=Role.NEWCOMER,
    status=201,
    examples={"Ada": {"name": "Ada"}},
)
SIGN_IN = player_operation(
    "signIn",
    "POST /v1/players/sign-in",
    SignIn,
    SignedIn,
    "Sign in with an ID token, and get a new token for the player with that subject.",
    role=Role.NEWCOMER,
    errors=(404,),
)
CREATE_RECOVERY_CODE = player_operation(
    "createRecoveryCode",
    "POST /v1/players/me/recovery-code",
    Nothing,
    RecoveryCode,
    "Make a recovery code for the caller. It replaces the earlier one.",
    status=201,
)
RECOVER_PLAYER = player_operation(
    "recoverPlayer",
    "POST /v1/players/recover",
    Recover,
    SignedIn,
    "Get a new token for the player whose recovery code this is.",
    role=Role.NEWCOMER,
)
ME = player_operation("me", "GET /v1/players/me", Nothing, Player, "The caller.")
RENAME_PLAYER = player_operation(
    "renamePlayer",
    "PATCH /v1/players/me",
    Name,
    Player,
    "Change the caller's name, for the matches joined from now on.",
    examples={"小明": {"name": "小明"}},
)
DELETE_PLAYER = player_operation(
    "deletePlayer",
    "DELETE /v1/players/me",
    Nothing,
    None,
    "Revoke every token, leave or resign every match, and erase the name from all of them.",
)
MY_TOKENS = player_operation("myTokens", "GET /v1/players/me/tokens", Page, TokenPage, "The caller's tokens.")
CREATE_TOKEN = player_operation(
    "createToken",
    "POST /v1/players/me/tokens",
    Nothing,
    NewToken,
    "Make a token for another device.",
    status=201,
    links={"/v1/players/me/tokens/{id}": "/id"},
)
REVOKE_TOKEN = player_operation(
    "revokeToken",
    "DELETE /v1/players/me/tokens/{id}",
    OneToken,
    None,
    "Revoke a token, and end its streams.",
)
LINK_IDENTITY = player_operation(
    "linkIdentity",
    "POST /v1/players/me/identities",
    LinkIdentity,
    Identity,
    "Link an external account to the caller, so that a guest can sign in later and keep their matches.",
    status=201,
    errors=(404, 409),
    links={"/v1/players/me/identities/{id}": "/id"},
)
MY_IDENTITIES = player_operation(
    "myIdentities",
    "GET /v1/players/me/identities",
    Page,
    IdentityPage,
    "The external accounts with which the caller can sign in.",
)
UNLINK_IDENTITY = player_operation(
    "unlinkIdentity",
    "DELETE /v1/players/me/identities/{id}",
    OneIdentity,
    None,
    "Unlink an external account from the caller. Their tokens stay valid.",
)
