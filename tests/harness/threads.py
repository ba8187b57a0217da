"""The whole service in a thread of the test's own process: the real app, behind uvicorn, on a real Redis."""

import json
import logging
import socket
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path

from piggery_service.archive.engine import with_sqlite_in
from piggery_service.common import logs
from piggery_service.common.settings import Settings
from piggery_service.server.worker import build_server
from tests.harness.processes import RedisServer, eventually


class GivenSettings(Settings):
    """Settings that ignore the environment of whoever runs the tests."""

    @classmethod
    def settings_customise_sources(cls, settings_cls, init_settings, **_):
        return (init_settings,)


class ThreadLog(logging.Handler):
    """Keeps the lines that one thread logs, as the service would write them."""

    def __init__(self, thread):
        super().__init__()
        self.lines = []
        self.setFormatter(logs.JsonLines())
        self.addFilter(lambda record: record.thread == thread.ident)

    def emit(self, record):
        self.lines.append(json.loads(self.format(record)))


class ThreadServer:
    """Takes the settings of `processes.Server`, and starts in a small part of the time.

    Without `redis_url` it has an empty Redis of its own, `redis`. All servers in one process share their
    Prometheus metrics, so a test of those needs a real process.
    """

    def __init__(self, folder, *, redis_url=None, **settings):
        given = {name: value for name, value in settings.items() if value != ""}
        self.settings = GivenSettings(**{"rate_limit": False} | given)
        if self.settings.test_mode:
            self.settings = with_sqlite_in(Path(tempfile.mkdtemp(dir=folder)), self.settings)
        with ExitStack() as stack:
            self.redis = None if redis_url else stack.enter_context(RedisServer(folder))
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=1024))
            self.port = listener.getsockname()[1]
            self.url = f"http://127.0.0.1:{self.port}"
            self._server = build_server(self.settings, redis_url or self.redis.url)
            self._thread = threading.Thread(target=self._server.run, args=(listener,), daemon=True)
            self._log = ThreadLog(self._thread)
            logs.log.setLevel(logging.INFO)
            logging.root.addHandler(self._log)
            stack.callback(logging.root.removeHandler, self._log)
            self._thread.start()
            eventually(lambda: self._server.uvicorn.started or not self._thread.is_alive())
            assert self._server.uvicorn.started, self.log()
            self._stack = stack.pop_all()

    def stop(self):
        """Shut down as on SIGTERM."""
        self._server.stop()
        self._thread.join(20)
        assert not self._thread.is_alive(), "the server did not stop"

    def log(self):
        return list(self._log.lines)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._stack:
            self.stop()
        errors = [line for line in self.log() if line["level"] in ("error", "critical")]
        assert not errors, json.dumps(errors[:3], indent=1).replace("\\n", "\n")
