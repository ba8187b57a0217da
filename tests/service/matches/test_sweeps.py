"""A player's deletion, ban or new name reaches every match, however many there are."""

from itertools import count

import pytest

from piggery_service.matches.jobs import sweeps
from piggery_service.matches.store.codec import MATCH
from piggery_service.players import people_lists
from piggery_service.players.events import PlayerDeleted
from piggery_service.players.people_lists import PeopleList
from piggery_service.players.quotas import WAITING_VERSIONS
from tests.harness.in_process import Worker
from tests.harness.players import Client, finished, seat

FEW = 2


@pytest.fixture
def worker(stack, redis, tmp_path, monkeypatch):
    monkeypatch.setattr(sweeps, "FIRST_PASS_MATCHES", FEW)
    database_url = f"sqlite:///{tmp_path}/archive.sqlite3"
    worker = stack.enter_context(Worker(redis, database_url=database_url))
    worker.run(worker.service.archiving.start())
    return worker


def names_in(viewer, matches):
    return [viewer.match(id=match["id"])["seats"][0]["name"] for match in matches]


@pytest.mark.parametrize("archived", [False, True])
@pytest.mark.parametrize("name", [None, "Renamed"])
def test_only_the_newest_matches_change_at_once_and_the_rest_follow(worker, archived, name):
    ada, bob = Client(worker).sign_up("Ada"), Client(worker).sign_up("Bob")
    matches = []
    for _ in range(FEW + 3):
        matches.append(finished([ada, bob]))
        worker.work(after_seconds=11)
    worker.work(after_seconds=8 * 86_400 if archived else 0)

    if name:
        work = worker.run(worker.service.moderation.change(ada.id, name, None, None, None))
        worker.run(work.handled())
    else:
        ada.deletePlayer()
    worker.work()

    assert names_in(bob, matches) == ["Ada"] * 3 + [name] * FEW
    worker.work(after_seconds=5)
    assert names_in(bob, matches) == [name] * (FEW + 3)
    assert {bob.match(id=one["id"])["version"] - one["version"] for one in matches} == {1}


def test_a_ban_reaches_every_running_match(worker):
    ada, bob = Client(worker).crowd(2)
    matches = [seat([ada, bob]) for _ in range(FEW + 3)]
    worker.run(worker.service.moderation.change(ada.id, None, True, None, None))
    worker.work()
    worker.work(after_seconds=5)
    assert {bob.match(id=match["id"])["status"] for match in matches} == {"FINISHED"}


def test_a_crash_at_any_step_of_the_second_pass_leaves_no_name(worker):
    bob = Client(worker).sign_up("Bob")
    for step in count():
        ada = Client(worker).sign_up("Lovelace")
        matches = []
        for _ in range(FEW + 1):
            matches.append(seat([ada, bob]))
            worker.clock.time += 1
        event = PlayerDeleted(ada.id, worker.clock.time)
        ada.deletePlayer()
        worker.clock.time += sweeps.SECOND_PASS
        with worker.killed_at(step) as outcome:
            worker.run(worker.service.sweeps.on_deletion(event))
        assert "Lovelace" in names_in(bob, matches)
        worker.work()
        assert names_in(bob, matches) == [None] * len(matches)
        if not outcome.killed:
            break
    assert step > 4


def test_a_deleted_player_leaves_more_lists_than_one_batch_holds(worker, redis, monkeypatch):
    monkeypatch.setattr(people_lists, "_ERASED_AT_ONCE", 2)
    ada, *others = Client(worker).crowd(6)
    for other in others:
        seat([ada, other])
    worker.work()
    lists = [PeopleList.OPPONENTS.of(other.id).name for other in others]
    assert redis.client.exists(*lists) == 5

    ada.deletePlayer()
    worker.work()

    assert redis.client.exists(*lists) == 0


def test_a_match_of_an_uninstalled_game_holds_up_no_other_and_is_erased_when_it_is_back(worker, redis):
    ada, bob = Client(worker).sign_up("Ada"), Client(worker).sign_up("Bob")
    *others, lacking = matches = [seat([ada, bob]) for _ in range(FEW + 3)]
    stored = MATCH.key(lacking["id"]).name
    settings = redis.client.hget(stored, "settings")
    redis.client.hset(stored, "settings", settings.replace(b"drecksau", b"uninstalled"))
    worker.service.matches.forget_all()

    ada.deletePlayer()
    for _ in range(3):
        worker.work(after_seconds=5)

    assert names_in(bob, others) == [None] * len(others)
    redis.client.hset(stored, "settings", settings)
    worker.work(after_seconds=60)
    assert names_in(bob, matches) == [None] * len(matches)


def test_a_chosen_name_reaches_waiting_matches_and_invitations_but_no_started_match(api):
    ada, bob, cy = api.sign_up("Ada"), api.sign_up("Bob"), api.sign_up("Cy")
    cy.changeSettings(openToInvitations=True)
    waiting, running = seat([ada, bob], seats=3), seat([ada, bob])
    own_names = ada.createMatch(game="drecksau", seats=2, hotSeat=True, autoStart=False, names=["Ma", "Pa"])
    ada.invitePlayer(matchId=waiting["id"], playerId=cy.id)

    ada.renamePlayer(name="Countess")
    cy.renamePlayer(name="Cyrus")

    assert names_in(ada, [waiting, running, own_names]) == ["Countess", "Ada", "Ma"]
    assert api.invite(code=waiting["inviteCode"])["hostName"] == "Countess"
    [invitation] = cy.myInvitations()["items"]
    assert invitation["seats"][0]["name"] == "Countess"
    now = bob.match(id=waiting["id"])
    assert now["invited"] == [{"id": cy.id, "name": "Cyrus"}]


def test_renames_cannot_use_up_the_versions_that_joins_need(redis, monkeypatch):
    with Worker(redis) as worker:
        limits = worker.service.limits
        most = limits.most
        monkeypatch.setattr(limits, "most", lambda quota: 8 if quota is WAITING_VERSIONS else most(quota))
        ada, bob = Client(worker).crowd(2)
        match = seat([ada], seats=2)
        for number in range(10):
            ada.renamePlayer(name=f"Ada {number}")
            worker.work()
        assert bob.joinMatch(inviteCode=match["inviteCode"])["version"] == 5
