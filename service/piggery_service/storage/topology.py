"""Reads the Redis URL, and keeps a redis-py client with its login and TLS options for each node."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from redis.asyncio import ConnectionPool, Redis
from redis.asyncio.connection import SSLConnection, parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError, ResponseError

from piggery_service.common.settings import StartupError
from piggery_service.storage.errors import FAILURES

_FORMS = "redis://host:port/db, rediss://…, unix:///path or redis+sentinel://host:port,host:port/name"


class Address(NamedTuple):
    """A host and its port, or the path of a Unix socket and None."""

    host: str
    port: int | None

    def __str__(self) -> str:
        return self.host if self.port is None else f"{self.host}:{self.port}"


class Topology:
    def __init__(self, url: str, timeout: float) -> None:
        self.timeout = timeout
        # The name under which the Sentinels know the primary. None if the URL names no Sentinels.
        self.primary_name: str | None = None
        self._clients: dict[Address, Redis] = {}
        try:
            self._parse(url)
            # This connects to nothing, but fails on an option that redis-py doesn't know.
            self.client(self.seeds[0]).connection_pool.make_connection()  # type: ignore[no-untyped-call]
        except (ValueError, TypeError, RedisError):
            # The cause is left out, since it would quote the URL with its password.
            raise StartupError(f"The Redis URL can't be read. Write it as {_FORMS}.") from None

    def _parse(self, url: str) -> None:
        parts = urlsplit(url)
        scheme, _, kind = parts.scheme.partition("+")
        path = parts.path
        if kind == "sentinel":
            self.primary_name, _, database = path.strip("/").partition("/")
            path = f"/{database}"
        if kind not in ("", "sentinel") or self.primary_name == "":
            raise ValueError(kind)
        # redis-py's parser takes one host at a time.
        login, at, hosts = parts.netloc.rpartition("@")
        parsed: list[Any] = [
            parse_url(f"{scheme}://{login}{at}{host}{path}?{parts.query}") for host in hosts.split(",")
        ]
        # The addresses in the URL: one server, some nodes of a Cluster, or the Sentinels.
        self.seeds = [_pop_address(options, 26379 if kind else 6379) for options in parsed]
        self.options: dict[str, Any] = parsed[0] | {
            "protocol": 2,
            # The service decides for itself what is sent again, and sets one timeout for a whole batch.
            "retry": Retry(NoBackoff(), 0),
            "socket_timeout": None,
            "socket_connect_timeout": self.timeout,
            # Telling Redis the library's name would cost two commands for each connection.
            "driver_info": None,
        }
        self._sentinel_login = {
            "username": self.options.pop("sentinel_username", None),
            "password": self.options.pop("sentinel_password", None),
            "db": 0,
        }
        if "ssl_server_hostname" in self.options and self.options.get("connection_class") is SSLConnection:
            self.options["connection_class"] = _NamedTlsConnection

    def client(self, node: Address) -> Redis:
        """The client of one node or Sentinel. It returns replies as Redis sends them, unconverted."""
        if node not in self._clients:
            options = self.options | ({"path": node.host} if node.port is None else node._asdict())
            if self.primary_name and node in self.seeds:
                options |= self._sentinel_login
            self._clients[node] = Redis.from_pool(ConnectionPool(**options))
            self._clients[node].response_callbacks.clear()
        return self._clients[node]

    async def ask(self, node: Address, *command: str | bytes | int) -> Any:
        """Send one command to one node, once. Raises one of `FAILURES` if that fails."""
        async with asyncio.timeout(self.timeout):
            return await self.client(node).execute_command(*command)  # type: ignore[no-untyped-call]

    async def info(self, node: Address, *sections: str) -> dict[str, str]:
        """The fields of the node's answer to INFO."""
        lines = (await self.ask(node, "INFO", *sections)).decode(errors="replace").splitlines()
        return dict(line.split(":", 1) for line in lines if ":" in line)

    async def hello(self, node: Address) -> dict[str, str]:
        """The node's `version`, `mode` and `role`, if it has HELLO, which no ACL can deny."""
        try:
            reply = await self.ask(node, "HELLO")
        except ResponseError:
            return {}
        pairs = zip(reply[::2], reply[1::2], strict=False)
        return {name.decode(): value.decode() for name, value in pairs if isinstance(value, bytes)}

    async def disconnect(self, node: Address) -> None:
        """Close every connection to this node, subscriptions too. The next use opens a new one."""
        with suppress(*FAILURES):
            await self.client(node).connection_pool.disconnect()

    async def close(self) -> None:
        await asyncio.gather(*map(self.disconnect, self._clients))


class _NamedTlsConnection(SSLConnection):
    """Expects a given name in the certificate, for nodes that are announced by their IP addresses."""

    def __init__(self, ssl_server_hostname: str, **options: Any) -> None:
        super().__init__(**options)
        self._server_hostname = ssl_server_hostname

    # redis-py has no option for this name, so a private method of its is overridden.
    def _connection_arguments(self) -> Mapping[str, Any]:
        return {**super()._connection_arguments(), "server_hostname": self._server_hostname}


def _pop_address(options: dict[str, Any], default_port: int) -> Address:
    if "path" in options:
        return Address(options.pop("path"), None)
    return Address(options.pop("host", "localhost"), options.pop("port", default_port))
