"""Real servers for tests: Redis, and the service as `piggery serve` runs it."""

import fcntl
import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import httpx
import redis

from piggery_service.storage.embedded.binary import redis_server
from tests.harness.forking import Fork

PIGGERY = [sys.executable, "-m", "piggery_service"]
LONG = bool(os.environ.get("PIGGERY_LONG_TESTS"))

_OWN_KEY = re.compile(r":(heartbeat|outages|departures|last-copy|[\w-]+-failures|[\w-]+:service)$")
_PORTS = iter(range(21_000, 32_000))
_PORT_LOCKS = os.open(
    f"{tempfile.gettempdir()}/piggery-test-ports-{os.getuid()}", os.O_RDWR | os.O_CREAT, 0o600
)


def eventually(condition, seconds=30):
    """The condition's first true value."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, f"still false after {seconds} s"
        time.sleep(0.02)
    return value


def free_port():
    """A port that stays this process's own, even while its server is down.

    It lies below those that outgoing connections get, and a lock keeps other test runs off it.
    """
    for port in _PORTS:
        with suppress(OSError):
            fcntl.lockf(_PORT_LOCKS, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, port)
            socket.create_server(("127.0.0.1", port)).close()
            return port
    raise AssertionError("no port is free")


def environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PIGGERY_")}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)
    return inherited | {f"PIGGERY_{name.upper()}": str(value) for name, value in settings.items()}


class RedisServer:
    def __init__(self, folder, *flags, program=None, config=None):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis(port=self.port, host="127.0.0.1", protocol=2, retry=None)
        self._command = [program or redis_server(), *([config] if config else [])]
        self._command += ["--bind", "127.0.0.1", "--port", str(self.port)]
        self._command += ["--dir", folder, "--save", "", "--logfile", "redis.log", *flags]
        self.start()

    def start(self):
        self.process = subprocess.Popen(self._command)
        eventually(self._answers)

    def _answers(self):
        assert self.process.poll() is None, "Redis did not start"
        try:
            return self.client.ping()
        except redis.AuthenticationError:
            return True
        except redis.ConnectionError:
            return False

    def kill(self):
        self.client.close()
        self.process.kill()
        self.process.wait()

    def contents(self):
        """Every key with its whole value, but for what the service keeps about itself."""
        read = {
            b"string": self.client.get,
            b"hash": self.client.hgetall,
            b"zset": lambda key: self.client.zrange(key, 0, -1),
            b"stream": self.client.xrange,
            b"none": lambda key: None,
        }
        found = {key.decode(): read[self.client.type(key)](key) for key in self.client.scan_iter()}
        for key, value in list(found.items()):
            if not value or _OWN_KEY.search(key):
                del found[key]
        return found

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


class Server:
    """`piggery serve`. Settings are given by name; a restart keeps the port.

    With `may_fork` it starts quicker, unless `env` or `program` may change what it imports.
    """

    def __init__(self, folder, *, env=None, wait=True, program=PIGGERY, may_fork=False, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = folder / f"server-{self.port}.log"
        defaults = {"port": self.port, "data_dir": folder / "data", "rate_limit": "off"}
        self._environment = environment(**defaults | settings) | (env or {})
        self._program = program
        self._is_forked = may_fork and not env and program is PIGGERY
        self.start(wait)

    def start(self, wait=True):
        with self.log_path.open("ab") as log:
            if self._is_forked:
                self.process = Fork(self._environment, self.log_path)
            else:
                self.process = subprocess.Popen(
                    [*self._program, "serve"], env=self._environment, stdout=log, stderr=log
                )
        if wait:
            self.wait()

    def wait(self):
        with httpx.Client(verify=False) as http:
            eventually(lambda: self._answers(http), 60)

    def _answers(self, http):
        assert self.process.poll() is None, self.log_path.read_text()
        with suppress(httpx.TransportError):
            return http.get(f"{self.url}/healthz").is_success
        return False

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """The exit code after SIGTERM."""
        self.process.send_signal(signal.SIGTERM)
        try:
            return self.process.wait(20)
        finally:
            self.kill()

    def log(self):
        return [json.loads(line) for line in self.log_path.read_text().splitlines() if line.startswith("{")]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        errors = [line for line in self.log() if line["level"] in ("error", "critical")]
        assert not errors, json.dumps(errors[:3], indent=1).replace("\\n", "\n")
