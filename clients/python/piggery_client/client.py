"""The client, which ties the session, the operations, the moves and the live views together."""

from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import Any, Self

import httpx

from piggery_client.errors import Refused
from piggery_client.live_list import ListUpdate, follow_list
from piggery_client.live_match import LiveMatch
from piggery_client.moves import Commands, Moves
from piggery_client.operations import Json, Request, operations
from piggery_client.session import Session, Store, clean_secret
from piggery_client.transport import Transport


class Api:
    """Every operation but the streams, by its OpenAPI name in snake case: `api.create_match(game=…)`.

    A path's parameters may go by position. Answers are the API's own JSON.
    """

    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    def __dir__(self) -> list[str]:
        return [name for name, operation in operations().items() if not operation.route.operation.streams]

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in self.__dir__():
            raise AttributeError(f"The API has no operation {name}.", name=name, obj=self)

        def call(*positional: object, **named: object) -> Any:
            return self._transport.call(name, *positional, **named)

        call.__name__, call.__doc__ = name, operations()[name].description
        return call


class Client:
    """A client of one service, for one player or an operator. Threads may share it.

    `store` keeps the token and the unanswered moves, by default in memory; its keys begin with
    `store_prefix`. A `token` that is given here is never written to it. `operator_key` is sent only to the
    operator's routes. A call is tried again for `retry_seconds`, but moves and live views never give up.
    One try waits for `timeout_seconds`, and a stream is opened anew after `silence_seconds`.
    """

    def __init__(
        self,
        url: str,
        *,
        token: str | None = None,
        operator_key: str | None = None,
        store: Store | None = None,
        store_prefix: str | None = None,
        language: str | None = None,
        retry_seconds: float = 30,
        timeout_seconds: float = 15,
        silence_seconds: float = 35,
        http: httpx.Client | None = None,
    ) -> None:
        address = httpx.URL(url := str(url).strip().rstrip("/"))
        if address.scheme not in ("http", "https") or not address.host or address.query or address.fragment:
            raise ValueError(f"url must be like https://pigs.example, but is {url!r}.")
        token, store = clean_secret(token), {} if store is None else store
        # The default prefix keeps a token from going to another service, and a move from another player.
        owner = sha256(f"{address} {token or ''}".encode()).hexdigest()[:16]
        prefix = f"piggery.{owner}." if store_prefix is None else store_prefix
        self._given_token = token
        self.session = Session({"token": token}, "token") if token else Session(store, f"{prefix}token")
        self._owns_http = http is None
        self._transport = Transport(
            url,
            # Each live view holds a connection, so a limit on them would stall the moves.
            http or httpx.Client(limits=httpx.Limits(max_connections=None)),
            self.session,
            clean_secret(operator_key),
            language,
            retry_seconds,
            timeout_seconds,
            silence_seconds,
        )
        self._moves = Moves(self._transport, store, f"{prefix}move.")
        self.api = Api(self._transport)

    def ensure_player(self, name: str, *, automated: bool = False) -> Json:
        """The session's player, once their stored moves are sent. If there is none, a guest is created.

        A stored token that no longer works is replaced. One that was given to the client raises Refused.
        A program that plays by itself passes `automated`, which marks a new guest for good.
        """
        if self.session.token:
            try:
                player: Json = self.api.me()
            except Refused as refusal:
                if refusal.code != "UNAUTHENTICATED" or self.session.token == self._given_token:
                    raise
            else:
                self._moves.resume()
                return player
        return dict(self.api.create_player(name=name, automated=automated)["player"])

    def live_match(
        self, match_id: str, *, seat: int | None = None, checkpoint: str | None = None
    ) -> LiveMatch:
        """Follow a match, and play in it. With an earlier `checkpoint`, only the events since are loaded."""
        return LiveMatch(self._transport, self._moves, match_id, seat, checkpoint)

    def live_list(self) -> Iterator[ListUpdate]:
        """The player's open matches, invitations and friend requests at each change, until `close`."""
        return follow_list(self._transport, self._moves)

    def play(self, match: Json, commands: Commands) -> Json:
        """Play once in a match from a list or a call, or raise OutOfDate if it has changed since."""
        return self._moves.play(match, commands, expected_version=match["version"])

    def pages(self, operation: str, /, *positional: object, **named: object) -> Iterator[Json]:
        """Each page of an operation, such as `my_matches`. The next is fetched only when it is needed."""
        call = getattr(self.api, operation)
        if "items" not in operations()[operation].answer_fields:
            raise ValueError(f"{operation} gives no list.")
        while True:
            yield (page := call(*positional, **named))
            if page.get("nextCursor") is not None:
                named["cursor"] = page["nextCursor"]
            # Frames go by version, and all other lists by cursor.
            elif "cursor" in page and page["items"]:
                named |= {"after": page["cursor"], "checkpoint": None}
            else:
                return

    def items(self, operation: str, /, *positional: object, **named: object) -> Iterator[Json]:
        """Each item of a list, across its pages."""
        for page in self.pages(operation, *positional, **named):
            yield from page["items"]

    def request(self, method: str, path: str, json: Json | None = None, *, key: str | None = None) -> Any:
        """Send one request to any path, such as `/graphql`, with no retries. `key` is an idempotency key."""
        request = Request(method, "/" + path.lstrip("/"), body=json, idempotency_key=key)
        return self._transport.send(request, for_operator=request.path.startswith("/v1/operator/"))

    def close(self) -> None:
        """Stop all retries and live views. A move that has no answer yet stays in the store.

        A request that another thread has under way, such as a live match's poll, may still get its answer.
        """
        self._transport.close()
        if self._owns_http:
            self._transport.http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
