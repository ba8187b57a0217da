"""A match's format rises only when it must, and what a newer release stored in it is kept."""

import json

import pytest

from piggery_service.matches.repository import log_key
from piggery_service.matches.store.codec import MATCH
from piggery_service.storage.records import RecordKind
from tests.harness.players import play_on, refused, seat


@pytest.fixture
def api(rest):
    return rest


@pytest.fixture
def stored(shared_redis):
    class Stored:
        def __init__(self, match):
            self.key = MATCH.key(match["id"]).name
            self.client = client_for(shared_redis, self.key)

        def __getitem__(self, field):
            return json.loads(self.client.hget(self.key, field))

        def change(self, **fields):
            """As a newer release would, under a commit of its own that the log has too."""
            log = log_key(self.key.rpartition(":")[2]).name
            rows = self.client.xrange(log)
            self.client.delete(log)
            for place, entry in rows[:-1]:
                self.client.xadd(log, entry, id=place)
            place, entry = rows[-1]
            row = [*json.loads(*entry.values()), *fields.pop("events", ())]
            self.client.xadd(log, {"newer000": json.dumps(row)}, id=place)
            fields = {name: json.dumps(value) for name, value in fields.items()}
            self.client.hset(self.key, mapping=fields | {"commit": "newer000"})

    return Stored


def client_for(store, key):
    nodes = getattr(store, "primaries", [store])
    return next(node.client for node in nodes if key.encode() in node.client.keys(key))


def test_upgrades_run_from_the_stored_format_on():
    steps = [lambda old: old | {"n": old["n"] + b" second"}, lambda old: old | {"n": old["n"] + b" third"}]
    kind = RecordKind("sample", ("n",), steps)
    read = [kind.read("id", [number, b"stored"], lambda fields: fields["n"]) for number in (b"1", b"2", b"3")]
    assert read == [b"stored second third", b"stored third", b"stored"]


def test_a_match_that_uses_nothing_new_stays_in_format_1(ada, bob, stored):
    match = play_on([ada, bob], seat([ada, bob], bots=["EASY"], turnSeconds=600, seed="plain"), moves=4)
    assert stored(match)["format"] == 1
    ada.sendEmote(matchId=match["id"], emote="HELLO")
    assert stored(match)["format"] == 2


@pytest.mark.parametrize("setting", [{"autoStart": False}, {"hints": False}, {"rated": True}])
def test_a_new_setting_raises_the_format(ada, stored, setting):
    match = seat([ada], seats=2, **setting)
    assert stored(match)["format"] == 2
    assert all(ada.match(id=match["id"]).items() >= setting.items() for _ in ada.transport.urls)


def test_unknown_fields_and_events_survive_a_read_and_a_write(ada, bob, stored):
    match = ada.createMatch(game="drecksau", seats=3, visibility="PUBLIC")
    record = stored(match)
    table = record["table"]
    table[2][0].append({"hat": "red"})
    record.change(
        plan=record["plan"] | {"weather": "rain"},
        table=[*table, "one more"],
        extras=record["extras"] | {"mood": [1, 2]},
        novelty="kept",
        events=[["HatPutOn", 0, "a secret"]],
    )

    bob.joinMatch(id=match["id"])

    assert (record["plan"]["weather"], record["extras"]["mood"], record["novelty"]) == (
        "rain",
        [1, 2],
        "kept",
    )
    assert (record["table"][-1], record["table"][2][0][-1]) == ("one more", {"hat": "red"})
    assert [event["type"] for event in ada.history(match)] == ["PLAYER_JOINED", "HAT_PUT_ON", "PLAYER_JOINED"]
    assert "secret" not in str(ada.history(match))
    assert ada.myMatches()["items"][0]["version"] == 2


@pytest.mark.parametrize(
    "damage", [{"table": [1]}, {"plan": {"game": "chess"}}, {"state": "?"}, {"format": 99}]
)
def test_one_unreadable_match_fails_no_list(ada, stored, damage):
    sound, broken = (ada.createMatch(game="drecksau", seats=4, visibility="PUBLIC") for _ in range(2))
    stored(broken).change(**damage)

    with refused("UNKNOWN_FORMAT", 503):
        ada.match(id=broken["id"])
    assert [match["id"] for match in ada.myMatches()["items"]] == [sound["id"]]
    listed = [match["id"] for match in ada.matches(status="WAITING", limit=100)["items"]]
    assert (sound["id"] in listed, broken["id"] in listed) == (True, False)
    stored(broken).client.delete(stored(broken).key)
