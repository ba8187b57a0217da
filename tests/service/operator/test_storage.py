"""What the operator's work leaves in Redis, on a full one too."""

import time
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from piggery_service.cli.commands import app
from piggery_service.common import logs
from piggery_service.common.clock import DAY, SECOND, Clock
from piggery_service.matches.store.codec import MATCH
from piggery_service.storage.keys import SHARDS, index
from tests.harness.players import Client, finished, refused, seat
from tests.harness.processes import eventually
from tests.harness.threads import ThreadServer
from tests.harness.transports import Rest

KEYS = "a" * 32, "b" * 40


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """A server with the rate limits on, and two finished matches."""
    settings = {"operator_keys": ",".join(KEYS), "rate_limit": "on"}
    folder = tmp_path_factory.mktemp("operator")
    with ThreadServer(folder, **settings) as server, Rest(server.url) as transport:
        api, operator = Client(transport), Client(transport, KEYS[1])
        old = {finished(api.crowd(2))["id"] for _ in range(2)}
        eventually(lambda: old <= set(listed(operator)))
        yield SimpleNamespace(redis=server.redis, api=api, operator=operator, old=old)
        assert not any(key in str(server.log()) for key in KEYS)


def listed(operator, cursor=None):
    return [record["matchId"] for record in operator.operatorRecords(cursor=cursor, limit=100)["items"]]


@pytest.fixture
def purge(monkeypatch):
    """Runs the command in this process, and gives its exit status and what it printed."""
    monkeypatch.setattr(logs, "set_up", lambda **_: None)

    def run(*flags):
        result = CliRunner().invoke(app, ["purge", *map(str, flags)], env={"COLUMNS": "200"})
        return result.exit_code, result.output.strip()

    return run


@pytest.fixture
def fill(servers):
    yield lambda: servers.redis.client.config_set("maxmemory", 1)
    servers.redis.client.config_set("maxmemory", 0)


def test_either_key_works_and_many_sign_ins_push_no_token_out(servers):
    first = Client(servers.api.transport, KEYS[0]).operatorSignIn(subject="busy")
    for _ in range(101):
        servers.operator.operatorSignIn(subject="busy")
    assert Client(servers.api.transport, first["token"]).me() == first["player"]


def test_a_record_is_not_missed_when_the_clock_of_redis_steps_back(servers):
    client, (ada, bob) = servers.redis.client, servers.api.crowd(2)
    indexes, tomorrow = (
        [index("finished", shard).name for shard in range(SHARDS)],
        (time.time() + 86400) * 1e6,
    )
    for name in indexes:
        client.zadd(name, {"gone": int(tomorrow)})
    cursor = servers.operator.operatorRecords(limit=100)["resumeCursor"]

    match = finished([ada, bob])

    assert eventually(lambda: listed(servers.operator, cursor)) == [match["id"]]
    servers.operator.operatorDeleteMatch(id=match["id"])
    for name in indexes:
        client.zrem(name, "gone")


def test_a_record_that_can_not_be_read_is_never_skipped(servers):
    key = MATCH.key(min(servers.old)).name
    known = servers.redis.client.hget(key, "format")
    servers.redis.client.hset(key, "format", 99)
    try:
        with refused("UNKNOWN_FORMAT", 503):
            listed(servers.operator)
    finally:
        servers.redis.client.hset(key, "format", known)


def test_a_full_redis_lets_the_operator_ban_and_delete_and_nothing_is_left(servers, fill):
    operator, bob = servers.operator, servers.api.sign_up("Bob")
    signed_in = operator.operatorSignIn(subject="leaves", name="Lovelace")
    ada = Client(bob.transport, signed_in["token"], id=signed_in["player"]["id"])
    matches = [finished([ada, bob]), seat([ada, bob]), seat([ada], seats=2, idempotencyKey="one")]
    eventually(lambda: matches[0]["id"] in listed(operator))
    fill()

    assert operator.operatorChangePlayer(id=bob.id, banned=True)["banned"]
    assert operator.operatorMatch(id=matches[1]["id"])["status"] == "FINISHED"
    for match in matches:
        operator.operatorDeleteMatch(id=match["id"])
    operator.operatorDeletePlayer(id=ada.id)

    # Counting the resigned match had to wait for room.
    servers.redis.client.config_set("maxmemory", 0)
    traces = [ada.id, "Lovelace", *(match["id"] for match in matches)]
    eventually(lambda: not [row for row in lasting_rows(servers.redis) if any(one in row for one in traces)])


def lasting_rows(redis):
    """All that Redis holds, but for what expires within a day and for the second passes, seconds away."""
    for key, value in redis.contents().items():
        if not (0 < redis.client.ttl(key) <= DAY // SECOND or ":matches:" in key or ":open:" in key):
            rows = [f"{key} {row}" for row in (value if isinstance(value, list) else [value])]
            yield from (row for row in rows if "matches.erase" not in row)


def test_a_purge_removes_only_what_ended_long_ago_even_from_a_full_redis(servers, fill, purge, monkeypatch):
    redis, operator, (ada, bob) = servers.redis, servers.operator, servers.api.crowd(2)
    cancelled, over = seat([ada], seats=2), finished([ada, bob])
    ada.leaveMatch(id=cancelled["id"])
    ada.sendEmote(matchId=over["id"], emote="HELLO")
    kept = [seat([ada], seats=2)["id"], seat([ada, bob])["id"]]
    ended = {*servers.old, over["id"], cancelled["id"]}
    monkeypatch.setenv("PIGGERY_REDIS_URL", redis.url)
    eventually(lambda: over["id"] in listed(operator))
    count = len(listed(operator))
    fill()
    monkeypatch.setattr(Clock, "now", lambda _: round(time.time() * SECOND) + 2 * DAY)

    assert purge("--older-than", "3d") == (0, "Deleted 0 finished and 0 cancelled matches.")
    counted = f"{count} finished and 1 cancelled matches."
    assert purge("--older-than", "24h", "--dry-run") == (0, f"Would delete {counted}")
    assert all(operator.operatorMatch(id=match_id) for match_id in ended)
    assert purge("--older-than", "1d") == (0, f"Deleted {counted}")

    assert listed(operator) == []
    assert not [key for key in redis.contents() if "finished" in key or any(one in key for one in ended)]
    assert all(operator.operatorMatch(id=match_id) for match_id in kept)


def test_a_purge_finds_the_embedded_redis_with_or_without_its_server(serve, connect, tmp_path, purge):
    server, flags = serve(), ("--older-than", "0s", "--data-dir", tmp_path / "data")
    ada, bob = connect(server).crowd(2)
    finished([ada, bob])

    assert purge(*flags) == (0, "Deleted 1 finished and 0 cancelled matches.")
    assert ada.myMatches()["items"] == []

    finished([ada, bob]), finished([ada, bob])
    server.stop()
    assert purge(*flags) == (0, "Deleted 2 finished and 0 cancelled matches.")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--older-than", "7"], "as in 7d"),
        (["--older-than", "-1d"], "as in 7d"),
        (["--older-than", "7d", "--data-dir", "nowhere"], "There are no games in nowhere"),
        (["--older-than", "7d", "--redis-url", "unix:///nonexistent/redis.sock"], "could not finish"),
        (["--older-than", "7d", "--redis-url", "nowhere"], "redis://"),
        (["--older-than", "7d", "--data-dir", "a", "--redis-url", "unix:///b"], "not both"),
    ],
)
def test_a_purge_names_what_is_wrong(purge, flags, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, printed = purge(*flags)
    assert status and said in printed
    assert not list(tmp_path.iterdir())


def test_a_damaged_match_can_be_deleted_but_not_one_in_a_newer_format(servers):
    redis, operator, ada = servers.redis, servers.operator, servers.api.sign_up()
    damaged, newer = (MATCH.key(seat([ada], seats=2)["id"]).name for _ in range(2))
    redis.client.hset(damaged, mapping={"commit": "other", "progress": "?"})
    redis.client.hset(newer, "format", 99)

    operator.operatorDeleteMatch(id=damaged.rpartition(":")[2])
    with refused("UNKNOWN_FORMAT", 503):
        operator.operatorDeleteMatch(id=newer.rpartition(":")[2])

    assert (redis.client.exists(damaged), redis.client.exists(newer)) == (0, 1)
