"""What the periodic checks cost, in real time and with every command counted. Only `make soak` runs it.

Over a minute, a worker sent 0.20 commands a second to one server, 0.23 with Sentinel, and about 0.25 to each
of a Cluster's three primaries.
"""

import asyncio

import pytest

from piggery_service.storage.checks import keep_checking
from tests.harness.processes import LONG, RedisServer
from tests.harness.stores import Cluster, Sentinel, running, with_client

pytestmark = pytest.mark.skipif(not LONG, reason="needs PIGGERY_LONG_TESTS")

# The rarest check runs once in this time.
SECONDS = 60
# Sentinels send these to a primary, and the test itself sends the last.
NOT_OURS = {"cmdstat_ping", "cmdstat_publish", "cmdstat_config|resetstat"}


@pytest.mark.parametrize("kind", [RedisServer, Cluster, Sentinel])
def test_the_checks_cost_a_primary_at_most_four_commands_in_ten_seconds(stack, tmp_path, kind):
    store = stack.enter_context(kind(tmp_path))
    primaries = getattr(store, "primaries", [store])
    for node in primaries:
        node.client.execute_command("ACL", "SETUSER", "pig", "on", ">mud", "~*", "&*", "+@all")
    # A login and a database each cost a command for every connection.
    url = store.url.replace("//", "//pig:mud@") + ("" if kind is Cluster else "/1")
    for sentinel in getattr(store, "sentinels", []):
        # Otherwise their INFO commands would be counted.
        sentinel.client.execute_command("SENTINEL", "DEBUG", "info-period", 600_000)

    async def idle(client):
        async with running(keep_checking(client)):
            await asyncio.sleep(5)
            for node in primaries:
                node.client.config_resetstat()
            await asyncio.sleep(SECONDS)
            return [node.client.info("commandstats") for node in primaries]

    for stats in with_client(url, idle):
        calls = {name: one["calls"] for name, one in stats.items() if name not in NOT_OURS}
        print(f"\n{kind.__name__}: {sum(calls.values()) / SECONDS:.2f} a second, {calls}")
        assert 0 < sum(calls.values()) <= 0.4 * SECONDS
