"""The pytest plug-in. It has fixtures and no hooks, so a run that doesn't ask for them is left alone."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from piggery_testing.client import Piggery


@pytest.fixture(scope="session")
def piggery_settings() -> Mapping[str, object]:
    """Override this to give the server settings, such as `{"match_ttl_seconds": 60}`."""
    return {}


@pytest.fixture(scope="session")
def piggery_url(piggery_settings: Mapping[str, object]) -> Iterator[str]:
    """The URL of a server in test mode: one for the run, or one for each xdist worker."""
    from piggery_testing.server import running_server

    with running_server(piggery_settings) as url:
        yield url


@pytest.fixture
def piggery(piggery_url: str) -> Iterator["Piggery"]:
    """A client for the server at `piggery_url`, which is reset before each test."""
    import httpx

    from piggery_testing.client import Piggery

    # The server is on this machine and speaks plain HTTP, so neither a proxy nor certificates are needed.
    with httpx.Client(base_url=piggery_url, timeout=120, trust_env=False, verify=False) as http:
        client = Piggery(http)
        client.reset()
        yield client
        client.close()
