import os
from contextlib import ExitStack

import pytest

from tests.harness.doors import GraphQL, Rest
from tests.harness.players import Client
from tests.harness.processes import RedisServer, Server
from tests.harness.stores import STORES

STORE = os.environ.get("PIGGERY_TEST_STORE")


def pytest_collection_modifyitems(items):
    """PIGGERY_TEST_STORE names what `shared_redis` is, and leaves out the tests that don't use it."""
    if STORE:
        items[:] = [item for item in items if {"shared_redis", "api"} & set(item.fixturenames)]


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with STORES[STORE or "redis"](tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="session")
def replicas(tmp_path_factory, shared_redis):
    """Two replicas on one Redis, for every test that doesn't break or configure them."""
    folder = tmp_path_factory.mktemp("replicas")
    with (
        Server(folder, redis_url=shared_redis.url, wait=False) as one,
        Server(folder, redis_url=shared_redis.url) as two,
    ):
        one.wait()
        yield [one.url, two.url]


@pytest.fixture
def rest(replicas):
    """A client with no token. Its requests go to the two replicas by turns."""
    with Rest(*replicas) as door:
        yield Client(door)


@pytest.fixture
def graphql(replicas):
    with GraphQL(*replicas) as door:
        yield Client(door)


@pytest.fixture(params=["rest", "graphql"])
def api(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def ada(api):
    return api.sign_up("Ada")


@pytest.fixture
def bob(api):
    return api.sign_up("Bob")


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def redis(stack, tmp_path):
    """A Redis of this test's own."""
    return stack.enter_context(RedisServer(tmp_path))


@pytest.fixture
def serve(stack, tmp_path):
    """Start a server of this test's own. It is stopped afterwards, and must have logged no error."""
    return lambda **settings: stack.enter_context(Server(tmp_path, **settings))


@pytest.fixture
def connect(stack):
    """A client with no token, for such servers."""
    return lambda *servers, door=Rest: Client(stack.enter_context(door(*(server.url for server in servers))))
