"""How long matches are kept, in either store."""

import json

import pytest

from tests.harness.in_process import Worker
from tests.harness.players import Client, finished, refused, seat
from tests.promises import samples

DAY = 86_400
FOR_GOOD = "9999-01-01T00:00:00.000Z"
pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def restart(site, at=None, **settings):
    worker = site.another(**settings)
    worker.clock.time = (at or site.worker).clock.time
    worker.run(worker.service.retention.record(worker.clock.time))
    return worker, *(player.through(worker) for player in site.players)


def exists(player, match):
    return match["id"] in [one["id"] for one in player.myMatches()["items"]]


def test_by_default_only_waiting_and_cancelled_matches_expire(site):
    ada, _ = players = site.players
    kept, waiting, cancelled = [finished(players), seat(players)], *(seat([ada], seats=2) for _ in range(2))
    ada.cancelMatch(matchId=cancelled["id"])
    assert [one["expiresAt"] for one in kept] == [FOR_GOOD] * 2
    site.idle()
    assert (exists(ada, waiting), exists(ada, cancelled)) == (False, True)
    site.worker.work(after_seconds=23 * DAY)
    assert not exists(ada, cancelled)
    site.worker.work(after_seconds=20 * 365 * DAY)
    assert [ada.match(id=one["id"]) for one in kept] == kept


@pytest.mark.parametrize("days", [2, 20], ids=["in Redis", "in the archive"])
def test_a_lifetime_removes_a_match_from_either_store(site, days):
    worker, ada, bob = restart(site, match_ttl_seconds=days * DAY)
    match = finished([ada, bob])
    worker.work(after_seconds=days * DAY - 1)
    assert (exists(ada, match), site.in_redis(match)) == (True, days < 7)
    worker.work(after_seconds=1)
    with refused("NOT_FOUND"):
        ada.match(id=match["id"])
    assert site.sql("SELECT id FROM matches") == []
    assert match["id"] not in str(site.redis.contents())


@pytest.mark.parametrize("raised", [None, 100 * DAY])
def test_raising_the_lifetime_saves_matches_and_lowering_it_wipes_none(site, raised):
    first, ada, bob = restart(site, match_ttl_seconds=10 * DAY)
    archived = finished([ada, bob])
    first.work(after_seconds=9 * DAY)
    recent, changed = finished([ada, bob]), seat([ada, bob])
    second, *_ = restart(site, first, match_ttl_seconds=raised)
    second.clock.time += 1000

    typo, ada, bob = restart(site, second, match_ttl_seconds=1)
    bob.resign(matchId=changed["id"])
    typo.work(after_seconds=50 * DAY)

    assert [exists(ada, one) for one in (archived, recent, changed)] == [True, True, False]
    typo.work(after_seconds=60 * DAY)
    assert exists(ada, recent) == (raised is None)


def test_a_match_never_expires_before_its_deadline(site):
    worker, ada, bob = restart(site, match_ttl_seconds=60)
    match = seat([ada, bob], turnSeconds=DAY)
    assert match["expiresAt"] > match["deadline"]
    worker.work(after_seconds=DAY)
    assert "TIMED_OUT" in [event["type"] for event in ada.history(match)]


@pytest.mark.parametrize("release", samples.BEFORE_THE_ARCHIVE, ids=lambda folder: folder.name)
def test_what_earlier_releases_stored_is_kept_even_past_its_old_expiry(stack, redis, database_url, release):
    sample = json.loads((release / "sample.json").read_text())
    samples.load_migrated(redis, release)
    worker = stack.enter_context(Worker(redis, database_url=database_url))
    worker.clock.time = round(sample["moment"] + 100 * DAY) * 1000
    worker.run(worker.service.archiving.start())
    worker.work(), worker.work(after_seconds=8 * DAY)
    ada = Client(worker, **sample["players"][0])
    for game in "drecksau", "happy-pigs":
        for kind in "finished", "hot seat":
            match_id = sample["matches"][f"{game} {kind}"]
            assert ada.match(id=match_id)["expiresAt"] == FOR_GOOD
            assert not [name for name in redis.contents() if name.endswith(f":match:{match_id}")]
