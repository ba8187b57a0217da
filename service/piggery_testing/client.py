"""The controls of a server in test mode, its players and their matches. Methods return the API's own JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Literal
from urllib.parse import quote

import httpx

from piggery_client import Client, Refused
from piggery_client.operations import Json

__all__ = ["Match", "Piggery", "Player", "Refused"]

FaultKind = Literal["UNAVAILABLE", "RATE_LIMITED", "LOST_REPLY", "DELAY", "CUT_STREAM"]


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    token: str
    _client: Client = field(repr=False, compare=False)

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}

    def request(self, method: str, path: str, json: Json | None = None, *, key: str | None = None) -> Any:
        """Call any REST route as this player. `key` is an idempotency key."""
        return self._client.request(method, path, json, key=key)

    def graphql(self, query: str, **variables: Any) -> Json:
        """Run a query or a mutation and return its `data`, or raise its first error as Refused."""
        answer = self.request("POST", "/graphql", {"query": query, "variables": variables})
        if "errors" in answer:
            raise Refused(answer["errors"][0]["extensions"])
        return dict(answer["data"])


@dataclass(frozen=True)
class Match:
    """A match on the server. Each method makes a request as the player in the given seat; none is cached."""

    id: str
    invite_code: str | None
    # The human players, in the order of their seats.
    players: Sequence[Player]

    def view(self, seat: int = 0) -> Json:
        """The API's Match, as this seat sees it."""
        return dict(self._client_of(seat).api.match(self.id, seat=seat))

    def legal_codes(self, seat: int) -> list[str]:
        return [legal["code"] for legal in self.view(seat)["legalCommands"]]

    def play(self, seat: int, *codes: str, key: str | None = None) -> Json:
        """Play these commands as one batch, and give the API's Update."""
        commands = [{"code": code} for code in codes]
        return dict(
            self._client_of(seat).api.play(self.id, seat=seat, commands=commands, idempotency_key=key)
        )

    def events(self, seat: int = 0) -> list[Json]:
        """Every event of the match so far, as this seat may see it."""
        return next(self._client_of(seat).live_match(self.id, seat=seat).updates(timeout=0)).events

    def _client_of(self, seat: int) -> Client:
        # Any other seat is tried as the creator, who holds it in a hot-seat match. Else it is refused.
        return self.players[seat if 0 <= seat < len(self.players) else 0]._client


class Piggery:
    """Controls a server in test mode. `http` must have that server's URL as its `base_url`."""

    def __init__(self, http: httpx.Client) -> None:
        self.http = http
        self.url = str(http.base_url).rstrip("/")
        self._clients: list[Client] = []
        self._request = self._without_retries(None).request

    def client(self, name: str | None = None, **options: Any) -> Client:
        """A whole client, for the player of this name or for nobody yet. It can also act as the operator."""
        options = {"token": name and f"test:{name}", "operator_key": "test-operator"} | options
        options.setdefault("http", self.http)
        self._clients.append(client := Client(self.url, **options))
        return client

    def player(self, name: str) -> Player:
        """The player of the token `test:NAME`, who is created on first use."""
        token = f"test:{name}"
        client = self._without_retries(token)
        me = client.api.me()
        return Player(me["id"], me["name"], token, client)

    def id_token(self, subject: str, *, nonce: str | None = None) -> str:
        """An ID token from the stand-in provider, for `sign_in` and `link_identity`."""
        return str(
            self._request("POST", "/v1/test/id-tokens", {"subject": subject, "nonce": nonce})["idToken"]
        )

    def match(
        self,
        creator: Player | str,
        *others: Player | str,
        game: str = "drecksau",
        seats: int | None = None,
        bots: Sequence[str] = (),
        first_seat: int | None = None,
        seed: str | None = None,
        setup: Json | None = None,
        options: Json | None = None,
        turn_seconds: int | None = None,
        **more: Any,
    ) -> Match:
        """Create a match. The players, given as objects or names, sit in this order, and the bots after them.

        `setup` and `options` need no key for the game. Other fields of `createMatch` go in snake case.
        """
        players = [self.player(one) if isinstance(one, str) else one for one in (creator, *others)]
        settings = {
            "game": game,
            "seats": len(players) + len(bots) if seats is None else seats,
            "bots": list(bots),
            "first_seat": first_seat,
            "seed": seed,
            "setup": setup and {_camel(game): setup.get(_camel(game), setup)},
            "options": options and {_camel(game): options.get(_camel(game), options)},
            "turn_seconds": turn_seconds,
        }
        body = {_camel(name): value for name, value in (settings | more).items()}
        created = players[0].request("POST", "/v1/matches", body)
        for player in players[1:]:
            player._client.api.join_by_invite(created["inviteCode"])
        return Match(created["id"], created["inviteCode"], players)

    def advance(
        self, seconds: float = 0, *, minutes: float = 0, hours: float = 0, days: float = 0
    ) -> datetime:
        """Move the clock forward, wait for the timers and bots that are due, and return the new time.

        With no arguments, it only waits for the bots.
        """
        by = timedelta(seconds=seconds, minutes=minutes, hours=hours, days=days)
        answer = self._request("POST", "/v1/test/clock", {"advanceSeconds": by.total_seconds()})
        return datetime.fromisoformat(answer["now"])

    def fault(self, operation: str, kind: FaultKind, *, times: int = 1, delay_ms: int | None = None) -> None:
        """Make the next calls of an operation, such as `play`, go wrong."""
        fault = {"operation": operation, "kind": kind, "times": times, "delayMs": delay_ms}
        self._request("POST", "/v1/test/faults", fault)

    def webhooks(self) -> list[Json]:
        """The webhooks that would have been posted, oldest first."""
        messages: list[Json] = []
        cursor = ""
        while cursor is not None:
            page = self._request("GET", f"/v1/test/webhooks?cursor={quote(cursor)}")
            messages, cursor = messages + page["items"], page["nextCursor"]
        return messages

    def reset(self) -> None:
        self._request("POST", "/v1/test/reset")

    def close(self) -> None:
        """Close the clients from `client`, so that no thread of one test goes on playing in the next."""
        for client in self._clients:
            client.close()

    def _without_retries(self, token: str | None) -> Client:
        """A test must see each fault that it asks for. Moving the clock far may take long."""
        return Client(self.url, token=token, http=self.http, retry_seconds=0, timeout_seconds=120)


def _camel(name: str) -> str:
    first, *rest = name.replace("-", "_").split("_")
    return first + "".join(word.capitalize() for word in rest)
