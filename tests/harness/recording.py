"""A transport that keeps a transcript of its calls, so that two APIs can be compared."""

from contextlib import suppress
from dataclasses import fields
from itertools import count
from typing import NamedTuple

from pydantic.alias_generators import to_camel

from piggery_schema.contract.operations import OPERATIONS
from tests.harness.home import home_messages
from tests.harness.players import Client
from tests.harness.streams import by_events, by_subscription
from tests.harness.transports import GraphQL, Refused

# These members of a problem document only repeat its status. GraphQL has no place for them.
_ONLY_IN_HTTP = ("type", "title")


class Call(NamedTuple):
    name: str
    given: dict
    answer: object = None
    problem: dict | None = None


def arguments_of(name):
    return {to_camel(field.name) for field in fields(OPERATIONS[name].arguments)}


class Recorder:
    """A Client takes it in place of a transport. Calling a stream's operation gives its first message.

    The first answer of each operation in `probed` is followed by the calls that any operation must handle.
    """

    def __init__(self, transport, controls, probed):
        self.transport, self.controls, self.calls = transport, controls, []
        self._unprobed, self._keys = set(probed), count()

    def call(self, name, headers, /, **given):
        if name in self._unprobed and "idempotencyKey" in arguments_of(name):
            given = {"idempotencyKey": f"key {next(self._keys)}"} | given
        answer = self._record(name, headers, given)
        if name in self._unprobed:
            self._unprobed.remove(name)
            for other_headers, changes in _probes(name, headers, given):
                with suppress(Refused):
                    self._record(name, other_headers, given | changes)
        return answer

    def _record(self, name, headers, given):
        try:
            answer = self._send(name, headers, dict(given))
        except Refused as refusal:
            problem = {key: value for key, value in refusal.problem.items() if key not in _ONLY_IN_HTTP}
            if OPERATIONS[name].nullable and refusal.status == 404:
                # GraphQL answers null here, and so gives no text.
                problem.pop("detail", None)
            self.calls.append(Call(name, given, problem=problem))
            raise
        self.calls.append(Call(name, given, _repeatable(name, answer)))
        if OPERATIONS[name].kind == "mutation":
            # Bots and the outbox finish now, so that both runs see their work at the same step.
            self._wait_for_bots(headers, answer)
            self.controls.advance()
        return answer

    def _wait_for_bots(self, headers, answer):
        """Commit ids depend on the calls so far, `advance` among them, so it must not race with a bot."""
        match = (answer or {}).get("match", answer) or {}
        while any(match["seats"][number]["bot"] for number in match.get("toMove", ())):
            newer = {"matchId": match["id"], "after": match["version"], "wait": 30}
            match = self.transport.call("updates", headers, **newer)["match"]

    def _send(self, name, headers, given):
        if not OPERATIONS[name].streams:
            return self.transport.call(name, headers, **given)
        client = Client(self.transport)
        client.headers = headers
        if name == "myMatchUpdates":
            stream = home_messages(client)
        else:
            follow = by_subscription if isinstance(self.transport, GraphQL) else by_events
            stream = follow(client, given.pop("matchId"), **given)
        with stream as messages:
            return next(messages)


def _repeatable(name, answer):
    """The cursors of the records hold the time of Redis, which test mode does not stop."""
    if name == "operatorRecords":
        return answer | {key: bool(answer[key]) for key in ("nextCursor", "resumeCursor")}
    return answer


def _probes(name, headers, given):
    """The headers and the changed arguments of each further call."""
    in_chinese = headers | {"Accept-Language": "zh-TW"}
    yield {}, {}
    if not OPERATIONS[name].streams:
        # A socket with a wrong token is closed before it can ask for anything.
        yield {"Authorization": "Bearer wrong"}, {}
    if "idempotencyKey" in given or OPERATIONS[name].kind != "mutation":
        yield in_chinese, {}
    for argument in sorted(given.keys() & {"id", "matchId", "playerId"}):
        yield in_chinese, {argument: "none"}
    if "cursor" in arguments_of(name):
        yield headers, {"cursor": "broken"}
        yield headers, {"limit": 0}
        yield headers, {"limit": 1}
