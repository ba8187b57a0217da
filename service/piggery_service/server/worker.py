"""One process that serves requests."""

import gc
import os
import signal
import socket

from piggery_service.common import logs
from piggery_service.common.orphans import when_orphaned
from piggery_service.common.settings import Settings
from piggery_service.server.app import build_app
from piggery_service.server.handlers import build_service
from piggery_service.server.test_mode import build_test_service
from piggery_service.server.uvicorn_server import Server
from piggery_service.testing.connections import Connections


def work(settings: Settings, redis_url: str, listener: socket.socket) -> None:
    logs.set_up()
    when_orphaned(lambda: os.kill(os.getpid(), signal.SIGKILL))
    server = build_server(settings, redis_url)
    # The objects made so far are never freed, so the garbage collector need not delay requests to scan them.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    # uvicorn raises the signal again once it has stopped, and the default handler would skip the clean-up.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: server.stop())
    server.run(listener)


def build_server(settings: Settings, redis_url: str) -> Server:
    if settings.test_mode:
        connections = Connections()
        service = build_test_service(settings, redis_url, connections)
        app = connections.watching(build_app(service))
    else:
        service = build_service(settings, redis_url)
        app = build_app(service)
    return Server(app, settings, service.readers.close)
