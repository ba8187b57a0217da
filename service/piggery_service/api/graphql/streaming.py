"""Subscriptions as one long HTTP response: Apollo's multipart protocol, and graphql-sse."""

from collections.abc import Mapping
from typing import Any

from strawberry.http.streaming import (
    HTTPStreamTransport,
    JSONEncoder,
    MultipartSubscriptionTransport,
    SSETransport,
)
from strawberry.subscriptions import GRAPHQL_SSE_PROTOCOL, MULTIPART_SUBSCRIPTION_PROTOCOL

BOUNDARY = "\r\n--graphql"


def transports(heartbeat_seconds: float) -> dict[str, type[HTTPStreamTransport]]:
    """Strawberry builds its transports with no arguments, so the classes carry the heartbeat's setting."""

    class Events(SSETransport):
        def __init__(self) -> None:
            super().__init__(heartbeat_seconds)

    class Parts(_Multipart):
        heartbeat_interval = heartbeat_seconds

    return {GRAPHQL_SSE_PROTOCOL: Events, MULTIPART_SUBSCRIPTION_PROTOCOL: Parts}


class _Multipart(MultipartSubscriptionTransport):
    """Strawberry's transport, with the exact framing that Apollo's clients and urql expect."""

    # urql takes a heartbeat that comes before the first result for an empty answer.
    send_initial_heartbeat = False

    @property
    def headers(self) -> Mapping[str, str]:
        kind = 'multipart/mixed;boundary="graphql";subscriptionSpec="1.0"'
        return {"Content-Type": kind, "X-Accel-Buffering": "no"}

    def encode_next(self, response: Any, encode_json: JSONEncoder) -> str:
        # An error that ends the subscription stands beside the payload, not in it.
        part = (
            {"payload": None, "errors": response["errors"]} if "errors" in response else {"payload": response}
        )
        return self.encode_multipart_data(part, encode_json)

    def encode_multipart_data(self, data: object, encode_json: JSONEncoder) -> str:
        # Apollo iOS splits at the boundary even within a line, where a player's name could hold it.
        text = encode_json(data).replace("--graphql", r"-\u002dgraphql")
        return f"\r\ncontent-type: application/json\r\n\r\n{text}{BOUNDARY}"

    def encode_complete(self) -> str:
        return "--\r\n"
