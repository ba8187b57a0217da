import os
from pathlib import Path

import pytest

from tests.web.chromium import NoBrowser, chromium
from tests.web.visitor import Visitor


def pytest_collection_modifyitems(items):
    """Installing the browser may take longer than a test is allowed to."""
    for item in items:
        if item.path.parent == Path(__file__).parent and not item.get_closest_marker("timeout"):
            item.add_marker(pytest.mark.timeout(180, func_only=True))


# Not for the whole session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="package")
def browser():
    try:
        with chromium() as browser:
            yield browser
    except NoBrowser as reason:
        in_ci = os.environ.get("CI", "").lower() in ("true", "1")
        (pytest.fail if in_ci else pytest.skip)(str(reason))


@pytest.fixture
def site(replicas):
    """Where visitors go. A test file that needs the test mode's clock overrides this and `api`."""
    return replicas[0]


@pytest.fixture
def visit(browser, site, stack):
    """Open a browser of somebody's own. Its page must have had no fault when the test ends."""
    return lambda url=site, **options: stack.enter_context(Visitor(browser, url, **options))
