"""The migration from formats 1 and 2. `tests/promises` checks that each release's answers stay the same."""

import asyncio
import json
from itertools import count
from types import SimpleNamespace

import pytest

from piggery_service.common.clock import Clock
from piggery_service.common.refusals import Unavailable
from piggery_service.common.settings import Settings, StartupError
from piggery_service.matches.store.codec import MATCH
from piggery_service.migrations import old_replicas
from piggery_service.migrations.old_replicas import DUE, FIRST_START
from piggery_service.migrations.runner import STORE_FORMAT, migrate
from piggery_service.players.store import PLAYER
from piggery_service.storage.keys import index, shard_of
from piggery_service.storage.transaction import Transaction
from tests.harness.in_process import Worker
from tests.harness.players import Client, refused
from tests.promises import samples


@pytest.fixture(autouse=True)
def short_watch(monkeypatch):
    monkeypatch.setattr(old_replicas, "WATCH_SECONDS", 0)


def load(redis, release):
    samples.load(redis.client, samples.HERE / release)
    return SimpleNamespace(**json.loads((samples.HERE / release / "sample.json").read_text()))


def run(redis):
    asyncio.run(migrate(Settings(), redis.url))


@pytest.fixture
def upgrade(redis, stack):
    """Migrate, run the jobs that this queues, and give the worker and the sample's players."""

    def upgrade(sample):
        run(redis)
        worker = stack.enter_context(Worker(redis))
        worker.clock.time = round(sample.moment * 1000)
        worker.work()
        return worker, *(Client(worker, **player) for player in sample.players)

    return upgrade


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_nothing_of_the_old_formats_is_left(redis, upgrade, release):
    sample = load(redis, release)
    upgrade(sample)
    stored = redis.contents()
    records = [value for name, value in stored.items() if name.split(":")[2] in ("match", "player")]
    assert {record[b"format"] for record in records} == {b"3"}
    assert not [name for name in stored if name.endswith((":due", ":first-start:service"))]
    assert "catch-up" not in str(stored)
    for match_id in sample.matches.values():
        assert match_id.encode() in stored[index("timers", shard_of(match_id)).name]


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_a_migration_that_is_cut_off_again_and_again_ends_the_same(redis, monkeypatch, release):
    monkeypatch.setattr(Clock, "now", lambda _: 0)
    load(redis, release)
    run(redis)
    whole = redis.contents()
    redis.client.flushall()
    load(redis, release)
    commit = Transaction.commit

    for cuts in count():
        commits = count()

        async def failing(work, commits=commits, allowed=5 + 4 * cuts, **how):
            if next(commits) == allowed:
                raise Unavailable
            return await commit(work, **how)

        monkeypatch.setattr(Transaction, "commit", failing)
        try:
            run(redis)
            break
        except StartupError:
            redis.client.delete(*redis.client.keys("*:migrating:*"), "none")
    assert cuts >= 2
    assert redis.contents() == whole


def test_replicas_that_start_together_all_wait_for_the_end(redis):
    sample = load(redis, "0.2.0")

    async def start():
        await migrate(Settings(), redis.url)
        return {redis.client.hget(MATCH.key(one).name, "format") for one in sample.matches.values()}

    async def together():
        return await asyncio.gather(start(), start(), start())

    assert asyncio.run(together()) == [{b"3"}] * 3


def test_matches_of_the_first_release_give_opponents_and_records_but_no_stats(redis, upgrade):
    sample = load(redis, "0.1.0")
    worker, ada, ming = upgrade(sample)
    assert [one["id"] for one in ada.myOpponents()["items"]] == [ming.id]
    assert ada.player(id=ada.id)["stats"] == []
    for game in "drecksau", "happy-pigs":
        match_id = sample.matches[f"{game} finished"]
        finished_at = worker.run(worker.service.matches.load(match_id)).finished_at
        assert (
            redis.client.zscore(index("finished", shard_of(match_id)).name, match_id) // 1000 == finished_at
        )
        assert redis.client.hexists(MATCH.key(match_id).name, "packed")
        assert ada.history({"id": match_id})[-2]["at"] == ada.match(id=match_id)["finishedAt"]
        assert ada.match(id=sample.matches[f"{game} hot seat"])["claimableAt"] is None


def test_what_the_first_release_finished_beside_the_second_is_counted(redis, upgrade):
    sample = load(redis, "0.1.0")
    redis.client.set(FIRST_START.name, 1)
    for game in "drecksau", "happy-pigs":
        record = MATCH.key(sample.matches[f"{game} finished"]).name
        plan = json.loads(redis.client.hget(record, "plan"))
        redis.client.hset(record, "plan", json.dumps(plan | {"scripted": False}))
    _, ada, _ = upgrade(sample)
    assert [one["played"] for one in ada.player(id=ada.id)["stats"]] == [1, 1]


def test_a_deletion_that_the_first_release_had_begun_is_finished(redis, upgrade):
    sample = load(redis, "0.1.0")
    gone = sample.players[1]["id"]
    redis.client.delete(PLAYER.key(gone).name)
    redis.client.zadd(DUE.job(gone).key.name, {f"deleted:{gone}": 0})
    _, ada, _ = upgrade(sample)
    assert ada.record(matchId=sample.matches["drecksau finished"])["names"][1] is None


def test_a_damaged_match_or_a_missing_game_stops_nothing(redis, upgrade):
    sample = load(redis, "0.1.0")
    damaged, outside = (MATCH.key(sample.matches[f"drecksau {kind}"]).name for kind in ("public", "finished"))
    redis.client.hset(damaged, "table", "[1")
    redis.client.hset(outside, "plan", redis.client.hget(outside, "plan").replace(b"drecksau", b"chess"))
    _, ada, _ = upgrade(sample)
    with refused("UNKNOWN_FORMAT"):
        ada.match(id=sample.matches["drecksau public"])
    assert redis.client.hget(damaged, "table") == b"[1"
    assert b'"chess"' in redis.client.hget(outside, "settings")


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_it_refuses_to_begin_beside_a_running_replica(redis, monkeypatch, release):
    load(redis, release)
    before, bait = redis.contents(), DUE.job("bait")

    async def as_that_release_would(_):
        if release == "0.1.0":
            redis.client.zrem(bait.key.name, bait.entry)
        else:
            redis.client.set(index("heartbeat", 0).name, 1)

    monkeypatch.setattr(old_replicas, "asyncio", SimpleNamespace(sleep=as_that_release_would))
    with pytest.raises(StartupError, match="Stop all of its replicas"):
        run(redis)
    assert redis.contents() == before


def test_data_of_a_newer_release_is_refused(redis):
    redis.client.set(STORE_FORMAT.name, 4)
    with pytest.raises(StartupError, match="newer release"):
        run(redis)
