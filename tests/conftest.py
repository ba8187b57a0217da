import gc
import os
from contextlib import ExitStack

import pytest

from tests.harness.controls import Controls
from tests.harness.players import Client
from tests.harness.postgres import Postgres
from tests.harness.processes import LONG, RedisServer, Server
from tests.harness.stores import STORES
from tests.harness.threads import ThreadServer
from tests.harness.transports import GraphQL, Rest

STORE = os.environ.get("PIGGERY_TEST_STORE")
API = {"rest": Rest, "graphql": GraphQL}[os.environ.get("PIGGERY_TEST_API", "rest")]


def pytest_sessionstart():
    """Collecting the tests makes many objects and almost no garbage, so garbage collection is put off."""
    gc.disable()


def pytest_collection_finish():
    """Collect garbage as a worker of the service does: seldom, and without scanning what is loaded by now."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    gc.enable()


def pytest_collection_modifyitems(items):
    """PIGGERY_TEST_STORE names what `shared_redis` is, and leaves out the tests that don't use it."""
    if STORE:
        items[:] = [item for item in items if "shared_redis" in item.fixturenames]


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with STORES[STORE or "redis"](tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="session")
def postgres():
    """A PostgreSQL that tests share. Each takes a `new_database()`."""
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def replicas(tmp_path_factory, shared_redis):
    """Two replicas in this process, on one Redis, for every test that doesn't break or configure them."""
    folder = tmp_path_factory.mktemp("replicas")
    with (
        ThreadServer(folder, redis_url=shared_redis.url) as one,
        ThreadServer(folder, redis_url=shared_redis.url) as two,
    ):
        yield [one.url, two.url]


@pytest.fixture
def rest(replicas):
    """A client with no token. Its requests go to the two replicas by turns."""
    with Rest(*replicas) as transport:
        yield Client(transport)


@pytest.fixture
def graphql(replicas):
    with GraphQL(*replicas) as transport:
        yield Client(transport)


@pytest.fixture
def api(replicas):
    """The client of feature tests: REST, unless PIGGERY_TEST_API says `graphql`, as in `make soak`."""
    with API(*replicas) as transport:
        yield Client(transport)


@pytest.fixture
def ada(api):
    return api.sign_up("Ada")


@pytest.fixture
def bob(api):
    return api.sign_up("Bob")


@pytest.fixture(scope="session")
def server_in_test_mode(tmp_path_factory):
    with ThreadServer(tmp_path_factory.mktemp("test-mode"), test_mode=True) as server:
        yield server


@pytest.fixture
def controls(server_in_test_mode):
    """The clock, faults and webhooks of the shared server in test mode, which has just been reset."""
    with Controls(server_in_test_mode.url) as controls:
        controls.reset()
        yield controls


@pytest.fixture
def sandbox(controls):
    """As `api`, but on that server: `ada = sandbox.sign_up("Ada")`, and then `controls.advance(days=14)`."""
    with API(controls.url) as transport:
        yield Client(transport)


@pytest.fixture
def rest_sandbox(controls):
    """As `sandbox`, for a test of what only REST has, such as ETags."""
    with Rest(controls.url) as transport:
        yield Client(transport)


@pytest.fixture
def sandbox_redis(server_in_test_mode, controls):
    """That server's Redis, whose `contents()` shows what is left behind."""
    return server_in_test_mode.redis


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def redis(stack, tmp_path):
    """A Redis of this test's own."""
    return stack.enter_context(RedisServer(tmp_path))


@pytest.fixture
def start(stack, tmp_path):
    """Start a server of this test's own, in this process. It is stopped afterwards, and must log no error."""
    return lambda **settings: stack.enter_context(ThreadServer(tmp_path, **settings))


@pytest.fixture
def serve(stack, tmp_path):
    """As `start`, but a real `piggery serve`, for a test of the process: kills, signals, workers, metrics."""
    return lambda **settings: stack.enter_context(Server(tmp_path, may_fork=not LONG, **settings))


@pytest.fixture
def connect(stack):
    """A client with no token, for such servers."""
    return lambda *servers, transport=Rest: Client(
        stack.enter_context(transport(*(server.url for server in servers)))
    )
