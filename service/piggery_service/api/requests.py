"""Reading a request: who sends it, and its body."""

from contextlib import aclosing, suppress
from functools import partial
from ipaddress import ip_address

from starlette.requests import HTTPConnection, Request
from starlette.types import Receive

from piggery_service.api import refusals
from piggery_service.api.content_encoding import decode
from piggery_service.common.logs import log
from piggery_service.players.caller import Caller, language_of

MOST_BYTES = 64 * 1024
# The key under which a request's Caller is kept in its ASGI scope.
CALLER = "piggery.caller"

# Compression makes a body that it can't shrink a little longer.
_ENCODING_OVERHEAD = 1024
# These hold lists, so several lines of one mean the same as one line with commas (RFC 9110, 5.3).
_LIST_HEADERS = (
    "accept",
    "accept-language",
    "content-encoding",
    "if-match",
    "if-none-match",
    "x-forwarded-for",
)
# A process warns only once, since any client on the network can send that header.
_proxies_warned_of: list[str] = []


def headers_of(connection: HTTPConnection) -> dict[str, str]:
    """The request's headers by lower-case name, read once, since Starlette searches them at each look-up."""
    headers: dict[str, str] | None = connection.scope.get("piggery.headers")
    if headers is None:
        lines = connection.headers.items()
        headers = connection.scope["piggery.headers"] = dict(lines)
        if len(headers) < len(lines):
            for name in headers.keys() & _LIST_HEADERS:
                headers[name] = ", ".join(connection.headers.getlist(name))
    return headers


def caller_of(connection: HTTPConnection) -> Caller:
    """The sender of a request. Each call gives the same object, so the access log can name the player."""
    caller: Caller | None = connection.scope.get(CALLER)
    if caller is None:
        headers, client = headers_of(connection), connection.client
        language = language_of(headers.get("accept-language", "")[:200])
        caller = Caller(headers.get("authorization"), language, client.host if client else "")
        connection.scope[CALLER] = caller
        if forwarded := headers.get("x-forwarded-for"):
            _warn_of_untrusted_proxy(caller, forwarded)
    if isinstance(connection, Request):
        caller.until_gone = partial(_until_gone, connection.receive)
    return caller


def _warn_of_untrusted_proxy(caller: Caller, forwarded: str) -> None:
    """A private address that is not the first in X-Forwarded-For is probably a proxy that isn't trusted."""
    if _proxies_warned_of or caller.address in forwarded.partition(",")[0]:
        return
    with suppress(ValueError):
        if not ip_address(caller.address).is_global:
            _proxies_warned_of.append(caller.address)
            log.warning(
                "X-Forwarded-For from %s is ignored, so all clients behind it count as one address. "
                "If it is your proxy, add it to PIGGERY_TRUSTED_PROXIES",
                caller.address,
            )


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def read_body(request: Request) -> bytes:
    """The whole body, with its `Content-Encoding` undone. A body over the size limit is refused."""
    if encoding := headers_of(request).get("content-encoding"):
        return decode(await _read(request, MOST_BYTES + _ENCODING_OVERHEAD), encoding, MOST_BYTES)
    return await _read(request, MOST_BYTES)


async def _read(request: Request, most: int) -> bytes:
    # Python refuses to parse a number of thousands of digits, even if they are leading zeros.
    if int(headers_of(request).get("content-length", "").lstrip("0") or 0) > most:
        raise refusals.too_large()
    body = bytearray()
    async with aclosing(request.stream()) as chunks:
        async for chunk in chunks:
            body += chunk
            if len(body) > most:
                raise refusals.too_large()
    return bytes(body)
