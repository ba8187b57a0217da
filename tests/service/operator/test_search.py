"""Finding players by name."""

import pytest

from piggery_service.migrations import old_replicas
from piggery_service.migrations.runner import migrate
from piggery_service.players.store import PLAYER
from tests.harness.in_process import Worker
from tests.harness.players import Client, refused
from tests.promises import samples

KEY = "k" * 32


def found(operator, name=None, limit=100):
    names, cursor = [], None
    while True:
        page = operator.operatorPlayers(name=name, limit=limit, cursor=cursor)
        names += [one["name"] for one in page["items"]]
        if not (cursor := page["nextCursor"]):
            return names


def test_case_accents_and_width_do_not_matter(sandbox, operator):
    typed = {
        "Émile Zola": ["emi", "ÉMILE  z", " e\u0301mile\u200b ", "ｅｍｉ"],
        "Søren": ["sor", "SØR"],
        "Łukasz": ["luk"],
        "Straße": ["STRASS"],
        "Işık": ["isik", "IŞIK"],
        "Đặng": ["dang"],
        "Ærø": ["aero"],
        "Σοφία": ["σοφια"],
        "O’Neil–Smith": ["o'neil-s"],
        "小明": ["小"],
        "[*] 🐷": ["[", "[*] 🐷"],
    }
    for name in typed:
        sandbox.sign_up(name)
    for name, searches in typed.items():
        for search in searches:
            assert found(operator, search) == [name], search
    assert found(operator, "zola") == found(operator, "*") == []


def test_pages_go_by_name_or_from_the_newest(sandbox, operator, controls):
    names = ["Adam", "ada", "Bob", "Ada B", "Adé", "ada", "Abe"]
    for name in names:
        controls.advance(1)
        sandbox.sign_up(name)
    for limit in 1, 2, 100:
        assert found(operator, "ad", limit) == ["ada", "ada", "Ada B", "Adam", "Adé"]
        assert found(operator, None, limit) == found(operator, " ", limit) == names[::-1]
    for name in "ad", None:
        with refused("INVALID_REQUEST", 422):
            operator.operatorPlayers(name=name, cursor="nonsense")


def test_a_player_is_found_only_under_their_present_name(operator, ada):
    ada.renamePlayer(name="Grace")
    assert (found(operator, "a"), found(operator, "g")) == ([], ["Grace"])
    operator.operatorChangePlayer(id=ada.id, name="Piglet")
    assert (found(operator, "g"), found(operator, "p"), found(operator)) == ([], ["Piglet"], ["Piglet"])


def test_deleted_and_expired_players_leave_nothing_in_the_index(redis):
    with Worker(redis, operator_keys=KEY) as worker:
        operator = Client(worker, KEY)
        deleted, expired, _ = (Client(worker).sign_up(name) for name in ("zed", "zoe", "zuzu"))
        deleted.deletePlayer()
        redis.client.delete(PLAYER.key(expired.id).name)
        assert found(operator, "z") == ["zuzu"]

        worker.work(after_seconds=4 * 86_400)
        worker.work(after_seconds=60)

        assert not [one for one in ("zed", "zoe", deleted.id, expired.id) if one in str(redis.contents())]
        assert operator.operatorFigures(days=1)["players"] == 1


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_the_players_of_an_earlier_release_are_found_until_they_expire(redis, monkeypatch, release):
    monkeypatch.setattr(old_replicas, "WATCH_SECONDS", 0)
    samples.load(redis.client, samples.HERE / release)
    records = redis.client.keys("*}:player:*")
    names = [redis.client.hget(record, "name").decode() for record in records]
    with Worker(redis, operator_keys=KEY) as worker:
        operator = Client(worker, KEY)
        worker.run(migrate(worker.service.settings, redis.url))

        assert names and sorted(found(operator)) == sorted(names)
        assert all(name in found(operator, name.upper()) for name in names)

        redis.client.delete(*records)
        worker.clock.time = (redis.client.time()[0] + 2 * 86_400) * 1000
        worker.work()
        assert operator.operatorFigures(days=1)["players"] == 0
