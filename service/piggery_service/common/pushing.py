"""Sending a change to its readers in one pass, without waking a task for each."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from piggery_service.common.shared_answer import SharedAnswer

# Sends a stream's next answer without waiting. If the client is behind, it sends nothing and gives False.
Push: TypeAlias = Callable[[SharedAnswer], bool]

# Sends a chunk of a response, or a text message, as Push does. The server puts it in the ASGI scope.
SendNow: TypeAlias = Callable[[bytes], bool]
SEND_NOW = "piggery.send_now"

# Sends a whole response as Push does, given its status, its headers and its body.
ReplyNow: TypeAlias = Callable[[int, list[tuple[bytes, bytes]], bytes], bool]
REPLY_NOW = "piggery.reply_now"


def send_now_of(scope: Mapping[str, Any]) -> SendNow:
    """Under a server that offers none, everything goes by ASGI's own `send`."""
    send_now: SendNow = scope.get(SEND_NOW, lambda _: False)
    return send_now
