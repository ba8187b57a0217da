"""Announces the server's URL, in the log and in the ready file, once the server answers requests."""

import http.client
import socket
import stat
import sys
import threading
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Self

from piggery_service.common.logs import log
from piggery_service.common.settings import StartupError

_GREETING = """
  piggery is ready.

  Play in a browser    {url}
  Explore REST         {url}/docs
  Explore GraphQL      {url}/graphql
  Games are kept in    {data}

  Press Ctrl-C to stop.
"""


class Announcement:
    """Within its `with` block, the ready file exists only while the server answers."""

    def __init__(self, listener: socket.socket, host: str, ready_file: Path | None) -> None:
        self._host = host
        self._ready_file = ready_file
        address, self._port = listener.getsockname()[:2]
        # 0.0.0.0 and :: mean every address. Not every client can connect to them, so loopback is announced.
        self._reachable_host = "127.0.0.1" if ip_address(address).is_unspecified else host
        self._stopping = threading.Event()
        self.is_made = False

    def __enter__(self) -> Self:
        if self._ready_file:
            _prepare(self._ready_file)
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        if self._ready_file:
            with suppress(OSError):
                self._ready_file.unlink()

    def make_when_ready(self, data: str) -> None:
        """Return at once, and announce the server later. `data` says where the games are kept."""
        threading.Thread(target=self._wait_and_announce, args=(data,), daemon=True).start()

    def _wait_and_announce(self, data: str) -> None:
        while not self._answers():
            if self._stopping.wait(0.05):
                return
        self.is_made = True
        url = _url(self._reachable_host, self._port)
        if sys.stderr.isatty():
            print(_GREETING.format(url=url, data=data), file=sys.stderr)
        else:
            bound = _url(self._host, self._port)
            log.info("Serving at %s", bound, extra={"fields": {"url": bound, "data": data}})
        if self._ready_file and not self._stopping.is_set():
            try:
                _write_atomically(self._ready_file, url)
            except OSError as error:
                log.error("Can't write the ready file %s: %s", self._ready_file, error.strerror)

    def _answers(self) -> bool:
        """Ask for /healthz. The port is open already, so the request waits until a worker accepts it."""
        connection = http.client.HTTPConnection(self._reachable_host, self._port, timeout=30)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except (OSError, http.client.HTTPException):
            return False
        finally:
            connection.close()


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _prepare(ready_file: Path) -> None:
    """Remove what an earlier server left, and fail now if the file couldn't be written later."""
    try:
        with suppress(FileNotFoundError):
            # Never remove a folder, a device or a link such as /dev/stdout.
            if not stat.S_ISREG(ready_file.lstat().st_mode):
                raise StartupError(f"Can't write the ready file {ready_file}: it is not a regular file.")
            ready_file.unlink()
        _draft_of(ready_file).touch()
        _draft_of(ready_file).unlink()
    except OSError as error:
        raise StartupError(f"Can't write the ready file {ready_file}: {error.strerror}.") from None


def _write_atomically(file: Path, text: str) -> None:
    _draft_of(file).write_text(text)
    _draft_of(file).replace(file)


def _draft_of(file: Path) -> Path:
    return file.with_name(f".{file.name}.draft")
