"""Kills, races, outages and restores lose no match, and never pass an outage off as a missing match."""

import signal
from itertools import count
from unittest.mock import patch

import pytest

from piggery_service.archive.schema import WrongArchive
from piggery_service.common.settings import StartupError
from piggery_service.matches.jobs import archiving
from piggery_service.matches.jobs.schedule import ARCHIVING
from tests.harness.in_process import Worker
from tests.harness.players import Client, finished, refused, seat
from tests.harness.postgres import Postgres
from tests.harness.processes import RedisServer, free_port
from tests.promises import samples

only_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
WEEK = 7 * 86_400


def ids(page):
    return [one["id"] for one in page["items"]]


def first_move(match):
    return {"matchId": match["id"], "commands": [{"code": match["legalCommands"][0]["code"]}]}


def evict(worker, match):
    return worker.service.archiving.run(ARCHIVING.job(match["id"]))


def test_a_kill_at_any_step_out_or_back_loses_nothing(site):
    ada, worker = site.players[0], site.worker
    match = seat(site.players, firstSeat=0, visibility="PUBLIC")
    worker.clock.time += WEEK * 1000
    for action in lambda: evict(worker, match), lambda: worker.service.matches.bring_back(match["id"]):
        was_in_redis = site.in_redis(match)
        for step in count():
            with worker.killed_at(step) as run:
                worker.run(action())
            assert ada.myMatches()["items"] == ada.matches()["items"] == [match]
            if not run.killed:
                break
        assert site.in_redis(match) != was_in_redis


@pytest.mark.parametrize("change", ["play", "deleteMatch"])
def test_a_change_at_any_step_of_leaving_is_kept(site, change):
    ada, mover = site.players[0], site.another()
    mover.run(mover.service.archiving.start())
    for step in count():
        match, done = seat([ada], seats=2, hotSeat=True), []
        given = first_move(match) if change == "play" else {"id": match["id"]}
        mover.clock.time = site.worker.clock.time = site.worker.clock.time + WEEK * 1000

        async def interfere(number, _, step=step, given=given, done=done):
            if number == step:
                done.append(await site.worker.answer(change, ada.headers, **given))

        with mover.before_each_call(interfere):
            try:
                mover.run(evict(mover, match))
            except archiving.Unavailable:
                assert change == "deleteMatch"
        if not done:
            break
        if change == "play":
            assert ada.match(id=match["id"])["version"] == match["version"] + 1
            assert match["id"] in ids(ada.myMatches())
        else:
            assert site.sql("SELECT id FROM matches") == ada.myMatches()["items"] == []


def test_a_slow_copy_can_not_bring_a_deleted_match_back(site):
    ada, slow = site.players[0], site.another()
    match, save = finished([ada], seats=2, hotSeat=True), slow.service.archive.save

    async def delete_first(*copy):
        await site.worker.answer("deleteMatch", ada.headers, id=match["id"])
        await save(*copy)

    with patch.object(slow.service.archive, "save", delete_first):
        slow.run(evict(slow, match))
    assert site.sql("SELECT id FROM matches") == []


@only_sqlite
def test_a_slow_return_can_not_put_an_older_version_back(site):
    ada, slow = site.players[0], site.another()
    match = seat([ada], seats=2, hotSeat=True)
    site.idle()
    load, loads = slow.service.archive.load, count()

    async def overtaken(match_ids):
        found = await load(match_ids)
        if not next(loads):
            await site.worker.answer("play", ada.headers, **first_move(match))
            site.worker.clock.time += WEEK * 1000
            await evict(site.worker, match)
        return found

    with patch.object(slow.service.archive, "load", overtaken):
        slow.run(slow.service.matches.bring_back(match["id"]))
    assert ada.match(id=match["id"])["version"] == match["version"] + 1


@pytest.mark.parametrize("fault", ["down", "slow", "full"])
def test_without_the_database_play_goes_on_and_nothing_is_missing(stack, redis, monkeypatch, fault):
    monkeypatch.setattr(archiving, "_PAUSE_SECONDS", 0)
    postgres = stack.enter_context(Postgres())
    worker = stack.enter_context(Worker(redis, database_url=postgres.new_database()))
    database = worker.service.database
    ada, bob = players = Client(worker).crowd(2)
    old = seat(players, visibility="PUBLIC", firstSeat=0)
    worker.work(after_seconds=WEEK)
    cy = Client(worker).sign_up("Cy")

    def limit(check):
        worker.run(database.run(lambda sql: sql.exec_driver_sql(f"ALTER TABLE match_parts {check}")))

    {
        "down": postgres.kill,
        "slow": lambda: postgres.send_signal(signal.SIGSTOP),
        # A test can't fill a disk without root, so this makes a write fail half-way, as a full one does.
        "full": lambda: limit("ADD CONSTRAINT no_room CHECK (1 / (length(name) * 0) = 1) NOT VALID"),
    }[fault]()
    with patch.object(database, "_timeout", 0.1 if fault == "slow" else 3):
        new, own = finished([cy, bob]), seat([cy], seats=2, hotSeat=True)
        quick = [one.quickMatch(game="drecksau", seats=2) for one in (ada, cy)]
        assert quick[1]["status"] == "PLAYING"
        cy.deleteMatch(id=own["id"])
        worker.work(after_seconds=WEEK)
        assert ids(cy.myMatches()) == sorted([new["id"], quick[1]["id"]], reverse=True)
        assert ids(cy.matches(status="WAITING")) == []
        needing = [
            ada.myMatches,
            cy.matches,
            lambda: ada.match(id=old["id"]),
            lambda: ada.play(**first_move(old)),
        ]
        for request in needing if fault != "full" else ():
            with refused("STORE_UNAVAILABLE"):
                request()

    {
        "down": postgres.start,
        "slow": lambda: postgres.send_signal(signal.SIGCONT),
        "full": lambda: limit("DROP CONSTRAINT no_room"),
    }[fault]()
    assert new["id"] in str(redis.contents().keys())
    worker.work(after_seconds=10)
    assert not [one for one in (new, own) if one["id"] in str(redis.contents().keys())]
    assert (cy.match(id=new["id"]), ada.match(id=old["id"])) == (new, old)


def test_a_replica_with_the_wrong_archive_or_none_is_refused(site, stack, tmp_path, database_url):
    match = finished(site.players)
    site.idle()
    for url, cause in (
        (None, "needs PIGGERY_DATABASE_URL"),
        (f"sqlite:///{tmp_path}/other", "not the archive"),
    ):
        wrong = site.another(database_url=url)
        with pytest.raises(WrongArchive, match=cause):
            wrong.run(wrong.service.archiving.start())
        for request in lambda ada: ada.match(id=match["id"]), lambda ada: ada.myMatches():
            with refused("STORE_UNAVAILABLE"):
                request(site.players[0].through(wrong))

    (tmp_path / "second").mkdir()
    stranger = stack.enter_context(
        Worker(stack.enter_context(RedisServer(tmp_path / "second")), database_url=database_url)
    )
    with pytest.raises(WrongArchive, match="another Redis"):
        stranger.run(stranger.service.archiving.start())


def test_a_mistaken_url_is_refused_and_an_unreachable_database_is_not(stack, redis, postgres, tmp_path):
    def start(url):
        worker = stack.enter_context(Worker(redis, database_url=url))
        worker.run(worker.service.archiving.start())

    (notes := tmp_path / "notes.txt").write_text("No database begins like this. " * 10)
    for url in (
        postgres.url("typo"),
        f"sqlite:///{tmp_path}/no/folder",
        f"sqlite:///{notes}",
        "mysql://host/pigs",
    ):
        with pytest.raises(StartupError, match="database"):
            start(url)
    start(f"postgres://piggery@127.0.0.1:{free_port()}/archive")


def test_after_a_restore_the_higher_version_wins(site):
    ada, bob = players = site.players
    quiet, ended = seat(players, firstSeat=0), seat(players)
    waiting = ada.createMatch(game="drecksau", seats=2, visibility="PUBLIC")
    backup = list(samples.dump(site.redis.client))
    ada.play(**first_move(quiet))
    bob.resign(matchId=ended["id"])
    bob.joinMatch(id=waiting["id"])
    finished(players)
    site.idle()
    before = [player.myMatches() for player in players]
    site.redis.client.flushall()
    for command in backup:
        site.redis.client.execute_command(*command)

    restored = site.another()
    restored.run(restored.service.archiving.start())

    assert [player.through(restored).myMatches() for player in players] == before
    assert len(before[1]["items"]) == 4
    assert ada.through(restored).matches(status="WAITING")["items"] == []


@only_sqlite
def test_matches_from_before_the_archive_or_a_shorter_wait_move_too(stack, redis, database_url):
    worker = stack.enter_context(Worker(redis))
    match = finished(Client(worker).crowd(2))
    for seconds, stays in (WEEK, True), (60, False):
        later = stack.enter_context(
            Worker(redis, worker, database_url=database_url, archive_after_seconds=seconds)
        )
        later.run(later.service.archiving.start())
        later.work(after_seconds=60)
        assert (match["id"] in str(redis.contents())) == stays
