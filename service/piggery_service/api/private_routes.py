"""Keeps web pages away from the routes that take no token: the metrics, and test mode's controls.

Test mode's operator key is no secret, so there the operator's API is guarded like the controls.

CORS can't do this. It lets a simple POST through, and by DNS rebinding a page can give its own host name
to this server, and so become same-origin.
"""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from piggery_service.api import refusals
from piggery_service.api.requests import caller_of, headers_of
from piggery_service.api.responses import problem_response

# Nobody can register a name under these in the public DNS.
_PRIVATE_DOMAINS = (".localhost", ".local", ".internal", ".test")


@dataclass
class PrivateRoutesMiddleware:
    app: ASGIApp
    # PIGGERY_CORS_ORIGINS. An origin that it names may use the controls, but `*` names none.
    origins: list[str]
    test_mode: bool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, app = scope.get("path", ""), self.app
        if path == "/metrics" or path.startswith("/v1/test/"):
            connection = HTTPConnection(scope)
            is_allowed = _may_read_metrics if path == "/metrics" else self._may_use_controls
            if not is_allowed(headers_of(connection)):
                refusal = refusals.metrics_for_page if path == "/metrics" else refusals.controls_for_page
                app = problem_response(refusal(), caller_of(connection).language)
        elif self.test_mode and path:
            # The dispatcher refuses, since only it knows which operations a GraphQL request runs.
            connection = HTTPConnection(scope)
            caller_of(connection).may_be_operator = self._may_use_controls(headers_of(connection))
        await app(scope, receive, send)

    def _may_use_controls(self, headers: dict[str, str]) -> bool:
        if (origin := headers.get("origin")) is None:
            return not _may_be_rebound(headers)
        name = _host_name(origin)
        is_local = address.is_loopback if (address := _address(name)) else f".{name}".endswith(".localhost")
        is_own = origin.partition("://")[2] == headers.get("host") and not _is_public(name)
        return is_local or is_own or origin in self.origins


def _may_read_metrics(headers: dict[str, str]) -> bool:
    """True for a scraper, and for a person who has typed the address into a browser."""
    if "origin" in headers:
        return False
    site = headers.get("sec-fetch-site")
    return site == "none" if site else not _may_be_rebound(headers)


def _may_be_rebound(headers: dict[str, str]) -> bool:
    """Whether a browser asks under a name that a stranger could own. Other clients may use any name."""
    # A page can change Accept-Language, but can't remove it. Node's fetch sends it too, with Sec-Fetch-Mode,
    # which a page can't set and a browser never sends without Sec-Fetch-Site.
    has_language = "accept-language" in headers and "sec-fetch-mode" not in headers
    is_browser = has_language or "sec-fetch-site" in headers or "Mozilla/" in headers.get("user-agent", "")
    return is_browser and _is_public(_host_name(f"//{headers.get('host', '')}"))


def _is_public(name: str) -> bool:
    return "." in name and not name.endswith(_PRIVATE_DOMAINS) and not _address(name)


def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None
