"""Beyond one plain Redis. `make soak` also runs all of tests/service on each of these stores."""

import asyncio
import subprocess
from urllib.parse import quote

import psutil
import pytest
import uvloop

from piggery_service.common.settings import StartupError
from piggery_service.storage.checks import check
from piggery_service.storage.keys import SLOTS, shard_of
from piggery_service.storage.topology import Topology
from tests.harness.players import play_on, refused, seat
from tests.harness.processes import LONG, RedisServer, eventually, free_port
from tests.harness.stores import Cluster, Sentinel, valkey
from tests.harness.storm import Storm
from tests.harness.streams import WAYS
from tests.harness.transports import GraphQL

long = pytest.mark.skipif(not LONG, reason="needs PIGGERY_LONG_TESTS")


@pytest.fixture
def pair(start):
    return lambda store: [start(redis_url=store.url, heartbeat_seconds=3600) for _ in "ab"]


def weather(servers, *faults):
    storm = Storm([server.port for server in servers])
    uvloop.run(storm.run(faults, tables=20, gap=500))
    assert storm.seen["faults"] == len(faults) and storm.seen["matches"]


@long
@pytest.mark.parametrize("kind", [Cluster, Sentinel])
def test_play_goes_on_through_an_election(stack, tmp_path, pair, kind):
    store = stack.enter_context(kind(tmp_path, standby=True))

    async def failover():
        await asyncio.to_thread(store.fail_over)

    weather(pair(store), failover)


@long
def test_play_goes_on_while_slots_migrate(stack, tmp_path, pair):
    cluster = stack.enter_context(Cluster(tmp_path))
    source, target, _ = cluster.primaries

    def reshard():
        for slot in cluster.slots_of(source)[1:]:
            with cluster.migrating(slot, source, target):
                pass

    async def migration():
        await asyncio.to_thread(reshard)

    weather(pair(cluster), migration)
    assert len(cluster.slots_of(source)) == 1


def test_a_match_in_a_half_moved_slot_is_read_and_followed(stack, tmp_path, pair, connect):
    cluster = stack.enter_context(Cluster(tmp_path))
    ada = connect(*pair(cluster)).sign_up()
    match = ada.createMatch(game="happy-pigs", seats=3, hotSeat=True)
    slot = SLOTS[shard_of(match["id"])]
    source, target, _ = sorted(cluster.primaries, key=lambda node: slot not in cluster.slots_of(node))
    streams = [stack.enter_context(way(ada, match["id"])) for way in WAYS]
    assert [next(stream)["cursor"] for stream in streams] == [1] * 3

    with cluster.migrating(slot, source, target):
        assert ada.match(id=match["id"]) == match
    for version in (2, 3):
        ada.send(match, "BUY PIGLET")
        assert [next(stream)["cursor"] for stream in streams] == [version] * 3


def test_after_writes_are_lost_a_match_is_whole_at_an_earlier_version(redis, pair, connect):
    servers = pair(redis)
    ada = connect(*servers).sign_up()
    match = ada.createMatch(game="happy-pigs", seats=3, hotSeat=True, seed="lost")
    one, two = (ada.through(connect(server).transport) for server in servers)

    saved = {key: redis.client.dump(key) for key in redis.client.keys(f"*{match['id']}*")}
    one.send(match, "BUY PIGLET")
    for key, value in saved.items():
        redis.client.restore(key, 0, value, replace=True)

    with refused("VERSION_CONFLICT"):
        two.updates(matchId=match["id"], after=2)
    # The first replica still remembers another version 2.
    two.send(match, "BUY CHARM")
    one.send(match, "BUY VACCINE")
    assert [move["code"] for move in ada.record(matchId=match["id"])["moves"]] == ["BUY CHARM", "BUY VACCINE"]
    assert not any(farm["pigs"] for farm in one.match(id=match["id"])["state"]["happyPigs"]["farms"])


def test_without_pub_sub_or_info_it_starts_with_warnings_and_streams_still_follow(
    stack, redis, start, serve, connect
):
    redis.client.execute_command("ACL", "SETUSER", "default", "resetchannels", "-@dangerous")
    two, one = (run(redis_url=redis.url, heartbeat_seconds=3600) for run in (serve, start))
    ada = connect(one).sign_up()
    match = ada.createMatch(game="happy-pigs", seats=3, hotSeat=True)
    stream = stack.enter_context(WAYS[0](ada.through(connect(two).transport), match["id"]))
    assert next(stream)["cursor"] == 1

    # These servers' heartbeat is an hour, so only polling can bring the move.
    ada.send(match, "BUY PIGLET")
    assert next(stream)["cursor"] == 2
    info, pubsub = (line["message"] for line in two.log() if line["level"] == "warning")
    assert "INFO" in info and "SSUBSCRIBE" in pubsub


@long
def test_valkey_serves_whole_games(stack, tmp_path, pair):
    store = stack.enter_context(valkey(tmp_path))
    assert "valkey_version" in store.client.info()
    weather(pair(store))


PASSWORD = "p@ss/w0rd:of the farm"


@pytest.fixture
def guarded(stack, tmp_path):
    """A Redis behind TLS and a password, and its URL."""
    key, certificate, port = tmp_path / "key.pem", tmp_path / "certificate.pem", free_port()
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=farm -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ["--tls-port", str(port), "--tls-cert-file", certificate, "--tls-key-file", key]
    redis = stack.enter_context(
        RedisServer(tmp_path, *tls, "--tls-auth-clients", "no", "--requirepass", PASSWORD)
    )
    return redis, f"rediss://:{quote(PASSWORD, safe='')}@127.0.0.1:{port}/3?ssl_ca_certs={certificate}"


def test_a_password_and_tls_work_and_reach_no_log(guarded, serve, connect):
    redis, url = guarded
    server = serve(redis_url=url, access_log=True)
    ada = connect(server, transport=GraphQL).sign_up()
    assert play_on([ada], seat([ada], bots=["EASY"], seed="tls"))["status"] == "FINISHED"

    redis.kill()
    with refused("STORE_UNAVAILABLE"):
        ada.me()
    log = server.log_path.read_text()
    assert "Redis is unavailable" in log and "w0rd" not in log


@pytest.mark.parametrize(
    ("right", "wrong", "cause"), [("farm@", "barn@", "invalid"), ("?ssl_ca_certs=", "#", "verify failed")]
)
def test_a_wrong_password_or_an_unknown_certificate_gets_one_line(guarded, right, wrong, cause):
    topology = Topology(guarded[1].replace(right, wrong), 10)

    def open_sockets():
        connections = psutil.Process().net_connections()
        return [one for one in connections if one.raddr and one.raddr.port == topology.seeds[0].port]

    async def check_and_close():
        others = len(open_sockets())
        try:
            await check(topology)
        finally:
            # redis-py doesn't wait for a refused TLS connection to close, which must happen within its loop.
            await asyncio.to_thread(eventually, lambda: len(open_sockets()) <= others)

    with pytest.raises(StartupError, match=cause) as raised:
        uvloop.run(check_and_close())
    assert "\n" not in str(raised.value) and "w0rd" not in str(raised.value)
