"""A client for a server in test mode, its players and their matches. Methods return the API's own JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    import httpx

Json = dict[str, Any]
FaultKind = Literal["UNAVAILABLE", "RATE_LIMITED", "LOST_REPLY", "DELAY", "CUT_STREAM"]


class Refused(Exception):
    """The server answered with an error."""

    def __init__(self, problem: Json) -> None:
        super().__init__(f"{problem['code']}: {problem['detail']}")
        self.problem = problem
        self.code: str = problem["code"]
        self.status: int = problem["status"]


def _call(http: "httpx.Client", method: str, path: str, **more: Any) -> Any:
    response = http.request(method, path, **more)
    if response.is_error:
        raise Refused(response.json())
    return response.json() if response.content else None


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    token: str
    _http: "httpx.Client" = field(repr=False, compare=False)

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}

    def request(self, method: str, path: str, json: Json | None = None, *, key: str | None = None) -> Any:
        """Call any REST route as this player. `key` is an idempotency key."""
        headers = self.headers | ({"Idempotency-Key": key} if key else {})
        return _call(self._http, method, path, json=json, headers=_encoded(headers))

    def graphql(self, query: str, **variables: Any) -> Json:
        """Run a query or a mutation and return its `data`, or raise its first error as Refused."""
        answer = self.request("POST", "/graphql", {"query": query, "variables": variables})
        if "errors" in answer:
            raise Refused(answer["errors"][0]["extensions"])
        return dict(answer["data"])


def _encoded(headers: Mapping[str, str]) -> dict[bytes, bytes]:
    """Encode headers as UTF-8. httpx allows only ASCII in a str, and a test token holds its player's name."""
    return {name.encode(): value.encode() for name, value in headers.items()}


@dataclass(frozen=True)
class Match:
    """A match on the server. Each method makes a request as the player in the given seat; none is cached."""

    id: str
    invite_code: str | None
    # The human players, in the order of their seats.
    players: Sequence[Player]

    def view(self, seat: int = 0) -> Json:
        """The API's Match, as this seat sees it."""
        return self._request_as(seat, "GET", f"?seat={seat}")

    def legal_codes(self, seat: int) -> list[str]:
        return [legal["code"] for legal in self.view(seat)["legalCommands"]]

    def play(self, seat: int, *codes: str, key: str | None = None) -> Json:
        """Play these commands as one batch, and give the API's Update."""
        body = {"seat": seat, "commands": [{"code": code} for code in codes]}
        return self._request_as(seat, "POST", "/commands", body, key)

    def events(self, seat: int = 0) -> list[Json]:
        """Every event of the match so far, as this seat may see it."""
        events: list[Json] = []
        cursor = 0
        while True:
            update = self._request_as(seat, "GET", f"/updates?seat={seat}&after={cursor}")
            events += update["events"]
            if (cursor := update["cursor"]) == update["match"]["version"]:
                return events

    def _request_as(
        self, seat: int, method: str, path: str, body: Json | None = None, key: str | None = None
    ) -> Json:
        # Any other seat is tried as the creator, who holds it in a hot-seat match. Else it is refused.
        player = self.players[seat if 0 <= seat < len(self.players) else 0]
        return dict(player.request(method, f"/v1/matches/{self.id}{path}", body, key=key))


class Piggery:
    """Controls a server in test mode. `http` must have that server's URL as its `base_url`."""

    def __init__(self, http: "httpx.Client") -> None:
        self.http = http
        self.url = str(http.base_url).rstrip("/")

    def player(self, name: str) -> Player:
        """The player of the token `test:NAME`, who is created on first use."""
        token = f"test:{name}"
        me = _call(self.http, "GET", "/v1/players/me", headers=_encoded({"Authorization": f"Bearer {token}"}))
        return Player(me["id"], me["name"], token, self.http)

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
            player.request("POST", f"/v1/invites/{created['inviteCode']}/join")
        return Match(created["id"], created["inviteCode"], players)

    def advance(
        self, seconds: float = 0, *, minutes: float = 0, hours: float = 0, days: float = 0
    ) -> datetime:
        """Move the clock forward, wait for the timers and bots that are due, and return the new time.

        With no arguments, it only waits for the bots.
        """
        by = timedelta(seconds=seconds, minutes=minutes, hours=hours, days=days)
        answer = _call(self.http, "POST", "/v1/test/clock", json={"advanceSeconds": by.total_seconds()})
        return datetime.fromisoformat(answer["now"])

    def fault(self, operation: str, kind: FaultKind, *, times: int = 1, delay_ms: int | None = None) -> None:
        """Make the next calls of an operation, such as `play`, go wrong."""
        fault = {"operation": operation, "kind": kind, "times": times, "delayMs": delay_ms}
        _call(self.http, "POST", "/v1/test/faults", json=fault)

    def webhooks(self) -> list[Json]:
        """The webhooks that would have been posted, oldest first."""
        messages: list[Json] = []
        cursor = ""
        while cursor is not None:
            page = _call(self.http, "GET", "/v1/test/webhooks", params={"cursor": cursor})
            messages, cursor = messages + page["items"], page["nextCursor"]
        return messages

    def reset(self) -> None:
        _call(self.http, "POST", "/v1/test/reset")


def _camel(name: str) -> str:
    first, *rest = name.replace("-", "_").split("_")
    return first + "".join(word.capitalize() for word in rest)
