"""Configures uvicorn, and ends the open streams when it shuts down."""

import asyncio
import socket
from collections.abc import Callable
from functools import partial
from typing import Any

import uvicorn
import uvloop
from starlette.types import ASGIApp

from piggery_service.api.requests import MOST_BYTES
from piggery_service.common.settings import Settings
from piggery_service.server.http_protocol import HttpProtocol
from piggery_service.server.throttle import Throttle

GRACE_SECONDS = 4
# Longer than a load balancer's usual 60, so that it never reuses a connection just as that closes.
KEEP_ALIVE_SECONDS = 75


class Server:
    def __init__(self, app: ASGIApp, settings: Settings, end_streams: Callable[[], None]) -> None:
        protocol: Any = partial(Throttle, HttpProtocol)
        config = uvicorn.Config(
            app,
            http=protocol,
            ws="websockets-sansio",
            ws_max_size=MOST_BYTES,
            ws_per_message_deflate=False,
            ws_ping_interval=settings.heartbeat_seconds,
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=settings.trusted_proxies,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=GRACE_SECONDS + 1,
        )
        self.uvicorn = uvicorn.Server(config)
        self._end_streams = end_streams

    def run(self, listener: socket.socket) -> None:
        """Serve until `stop` is called or, in the main thread, until SIGINT or SIGTERM."""
        uvloop.run(self._serve(listener))

    def stop(self) -> None:
        self.uvicorn.should_exit = True

    async def _serve(self, listener: socket.socket) -> None:
        helper = asyncio.create_task(self._help_to_shut_down(listener))
        await self.uvicorn.serve([listener])
        helper.cancel()

    async def _help_to_shut_down(self, listener: socket.socket) -> None:
        """uvicorn closes the listener and then waits for every answer, but a stream never ends by itself."""
        while listener.fileno() != -1:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        self._end_streams()
        await asyncio.sleep(GRACE_SECONDS)
        # A client that has stopped reading would never let its connection close.
        for connection in list(self.uvicorn.server_state.connections):
            connection.transport.abort()
