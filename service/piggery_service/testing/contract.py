"""The routes under `/v1/test`. They are declared apart from the main contract, so neither schema has them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from piggery_engine import Between, Term
from piggery_engine.shapes import Scalar
from piggery_schema.contract.common import NextCursor, Nothing, Page, Time
from piggery_schema.contract.declaration import Operation, Role

_TEN_YEARS = 3653 * 86_400


class FaultKind(Term):
    """What goes wrong."""

    UNAVAILABLE = "UNAVAILABLE", "The call gets 503 `STORE_UNAVAILABLE`, and nothing is done."
    RATE_LIMITED = "RATE_LIMITED", "The call gets 429 `RATE_LIMITED`, and nothing is done."
    LOST_REPLY = "LOST_REPLY", "The call is carried out, and then its connection is cut without an answer."
    DELAY = "DELAY", "The call waits for `delayMs`, and is then carried out."
    CUT_STREAM = "CUT_STREAM", "The operation's open streams end now. Later calls are not affected."


@dataclass(frozen=True, slots=True, kw_only=True)
class Advance:
    """How far to move the clock."""

    advance_seconds: Annotated[
        float, Scalar("number"), Between(0, _TEN_YEARS), "Seconds, to the millisecond. 0 just waits for bots."
    ]


@dataclass(slots=True)
class Now:
    """The clock."""

    now: Annotated[Time, "The server's time."]


@dataclass(frozen=True, slots=True, kw_only=True)
class NewFault:
    """A fault for the next calls of an operation."""

    operation: Annotated[str, "Its name in GraphQL, or its `operationId` in OpenAPI, such as `play`."]
    kind: Annotated[FaultKind, "What goes wrong."]
    times: Annotated[int, Between(1, 1_000_000), "How many calls meet the fault."] = 1
    delay_ms: Annotated[
        int | None, Between(0, 600_000), "Real time to wait first. By default 1000 for `DELAY`, and else 0."
    ] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class WebhookListing(Page):
    """Which page of the webhooks to list."""

    limit: Annotated[int, Between(1, 1000), "The most items to return."] = 1000


@dataclass(slots=True)
class Webhook:
    """A message that would have been posted."""

    id: Annotated[str, "Its header `webhook-id`. The other fields are its body."]
    type: Annotated[str, "Such as `match.your_turn`."]
    timestamp: Annotated[Time, "When it happened."]
    data: Annotated[Any, Scalar("json"), "What happened."]


@dataclass(slots=True)
class WebhookPage:
    """A page of webhooks."""

    items: Annotated[Sequence[Webhook], "Oldest first."]
    next_cursor: NextCursor


@dataclass(frozen=True, slots=True, kw_only=True)
class NewIdToken:
    """An account at the stand-in sign-in provider."""

    subject: Annotated[str, Between(1, 255), "Any text. The same subject is the same account."]
    nonce: Annotated[str | None, Between(1, 1024), "The token's `nonce`, if your app sends one."] = None


@dataclass(slots=True)
class IdToken:
    """An ID token from the stand-in sign-in provider."""

    provider: Annotated[str, "Its issuer, which `myIdentities` shows."]
    id_token: Annotated[str, "Send it to `signIn` or `linkIdentity`."]


RESET = Operation(
    "reset",
    "POST /v1/test/reset",
    Nothing,
    None,
    "Empty everything, end streams, clear faults and set the clock back",
    tag="Test mode",
    role=Role.NEWCOMER,
)
ADVANCE_CLOCK = Operation(
    "advanceClock",
    "POST /v1/test/clock",
    Advance,
    Now,
    "Move the clock, and run every job that falls due on the way",
    tag="Test mode",
    role=Role.NEWCOMER,
    waits=True,
    examples={"A minute": {"advanceSeconds": 60}},
)
ADD_FAULT = Operation(
    "addFault",
    "POST /v1/test/faults",
    NewFault,
    None,
    "Make the next calls of an operation go wrong",
    tag="Test mode",
    role=Role.NEWCOMER,
    examples={"A move whose answer is lost": {"operation": "play", "kind": "LOST_REPLY"}},
)
WEBHOOKS = Operation(
    "webhooks",
    "GET /v1/test/webhooks",
    WebhookListing,
    WebhookPage,
    "List the webhooks of every type that would have been posted",
    tag="Test mode",
    role=Role.NEWCOMER,
)
ISSUE_ID_TOKEN = Operation(
    "issueIdToken",
    "POST /v1/test/id-tokens",
    NewIdToken,
    IdToken,
    "Get an ID token from the stand-in sign-in provider",
    tag="Test mode",
    role=Role.NEWCOMER,
    examples={"Ada's account": {"subject": "ada"}},
)

CONTROLS = (RESET, ADVANCE_CLOCK, ADD_FAULT, WEBHOOKS, ISSUE_ID_TOKEN)
