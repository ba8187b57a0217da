"""One process that serves requests."""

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
    if settings.test_mode:
        connections = Connections()
        service = build_test_service(settings, redis_url, connections)
        app = connections.watching(build_app(service))
    else:
        service = build_service(settings, redis_url)
        app = build_app(service)
    Server(app, settings, service.readers.close).run_until_signalled(listener)
