import httpx
import pytest

from piggery_testing import Piggery


@pytest.fixture
def piggery(controls):
    """The plug-in's fixture, on the suite's shared server."""
    with httpx.Client(base_url=controls.url, verify=False) as http:
        yield (piggery := Piggery(http))
        piggery.close()
