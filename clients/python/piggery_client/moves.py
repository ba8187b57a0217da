"""A move is stored before it is sent, and sent until the service answers, also after the program restarts.

Its idempotency key makes a repeat harmless, and `expected_turn` keeps it out of a later turn.
"""

import json
import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from threading import Lock

from piggery_client.errors import MovePending, Refused, Unreachable
from piggery_client.operations import Json
from piggery_client.retries import Retries
from piggery_client.session import Store
from piggery_client.transport import Transport, new_key

# An entry of `legalCommands`, a code such as `MUD 0`, or a command as an object.
Command = str | Json
Commands = Command | Sequence[Command]

# The service remembers an idempotency key for 24 hours.
_KEY_LIFETIME_SECONDS = 23 * 3600

_log = logging.getLogger("piggery_client")


class Moves:
    def __init__(self, transport: Transport, store: Store, prefix: str) -> None:
        self._transport = transport
        self._store = store
        self._prefix = prefix
        self._editing = Lock()

    def play(self, seen: Json, commands: Commands, **guards: object) -> Json:
        """Play the commands that were chosen on the match `seen`. `guards` are more arguments of `play`."""
        batch = [commands] if isinstance(commands, str | dict) else commands
        arguments = {
            "match_id": seen["id"],
            "commands": [_as_sent(command) for command in batch],
            "seat": seen["you"],
            "expected_turn": seen["turn"],
            "idempotency_key": new_key(),
        }
        move = json.dumps({"input": arguments | guards, "version": seen["version"], "chosenAt": time.time()})
        key = self._prefix + seen["id"]
        with self._editing:
            is_next = self._store.setdefault(key, move) == move
        if is_next:
            return self._deliver(key, move)
        self.resume(seen["id"])
        raise MovePending("An earlier move in this match had no answer yet, and was sent instead.")

    def resume(self, match_id: str | None = None) -> None:
        """Send the stored move of this match, or of each. Nobody waits for it, so a refusal is logged."""
        with self._editing:
            keys = [self._prefix + match_id] if match_id else list(self._store)
            moves = {
                key: move for key in keys if key.startswith(self._prefix) and (move := self._store.get(key))
            }
        for key, move in moves.items():
            try:
                self._deliver(key, move)
            except Refused as refusal:
                _log.warning("A move from before a restart was refused. %s", refusal)

    def _deliver(self, key: str, move: str) -> Json:
        try:
            answer = self._send(json.loads(move))
        except Refused:
            self._forget(key, move)
            raise
        self._forget(key, move)
        return answer

    def _send(self, move: Json) -> Json:
        retries = Retries(self._transport.closed)
        while True:
            try:
                return self._try(move)
            except (Refused, Unreachable) as error:
                retries.wait_after(error)

    def _try(self, move: Json) -> Json:
        if time.time() - move["chosenAt"] > _KEY_LIFETIME_SECONDS:
            # The key may be forgotten by now, so only an unchanged match proves that the move was not played.
            guarded = move["input"] | {"expected_version": move["version"]}
            try:
                return self._transport.call_for(0, "play", guarded)
            except Refused as refusal:
                if refusal.code != "IDEMPOTENCY_KEY_REUSED":
                    raise
        return self._transport.call_for(0, "play", move["input"])

    def _forget(self, key: str, move: str) -> None:
        with self._editing, suppress(KeyError):
            # Another thread may have got its answer first, and stored the next move already.
            if self._store[key] == move:
                del self._store[key]


def _as_sent(command: Command) -> Json:
    if isinstance(command, str):
        return {"code": command}
    return {"code": command["code"]} if "code" in command else command
