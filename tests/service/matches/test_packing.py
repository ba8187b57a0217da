"""Packing changes no answer."""

import hashlib
from itertools import count
from unittest.mock import patch

import pytest

from piggery_engine.drecksau import GAME
from piggery_service.matches.jobs.packing import PackingDue
from piggery_service.matches.store import packed
from piggery_service.matches.store.codec import MATCH
from piggery_service.matches.store.log import log_key
from piggery_service.matches.store.packed import Row
from tests.benchmarks.history import packed_size
from tests.harness.in_process import Worker
from tests.harness.players import Client, at_any_time, finished, play_on, refused, seat

LIFETIME = {"match_ttl_seconds": 30 * 86400}


@pytest.fixture
def worker(stack, redis):
    return stack.enter_context(Worker(redis, **LIFETIME))


@pytest.fixture
def players(worker):
    return [Client(worker).sign_up(name) for name in ("Ada", "Bartholomew")]


def is_packed(redis, match):
    fields = set(redis.client.hkeys(MATCH.key(match["id"]).name))
    is_plain = fields & {b"settings", b"progress", b"state"} or redis.client.exists(log_key(match["id"]).name)
    return b"packed" in fields and not is_plain


def answers(viewer, match):
    match = viewer.match(id=match["id"])
    afters = sorted({*range(0, match["version"], 37), match["version"] - 1, match["version"]})
    updates = [at_any_time(viewer.updates(matchId=match["id"], after=after)) for after in afters]
    resumed = [viewer.updates(matchId=match["id"], checkpoint=one["checkpoint"])["after"] for one in updates]
    frames = [viewer.frames(matchId=match["id"], after=after, limit=3) for after in afters]
    return match, updates, resumed, frames, viewer.record(matchId=match["id"]), viewer.myMatches()


@pytest.mark.parametrize("game", ["drecksau", "happy-pigs"])
def test_every_answer_stays_the_same(redis, stack, worker, players, game):
    players.append(Client(worker).sign_up("小明"))
    match = play_on(players, seat(players, game, seed="pack", name="小豬 ✓"))
    before = [answers(player, match) for player in players]
    worker.work(after_seconds=9)
    assert not is_packed(redis, match)
    worker.work(after_seconds=1)
    assert is_packed(redis, match)
    cold = stack.enter_context(Worker(redis, beside=worker, **LIFETIME))
    assert [answers(player.through(cold), match) for player in players] == before


def test_over_http_the_etag_stays_and_an_emote_still_goes(controls, rest_sandbox):
    ada, bob = rest_sandbox.crowd(2)
    match = finished([ada, bob])
    before, etag = ada.match(id=match["id"]), ada.transport.response.headers["etag"]
    controls.advance(20)
    assert (ada.match(id=match["id"]), ada.transport.response.headers["etag"]) == (before, etag)
    assert bob.sendEmote(matchId=match["id"], emote="WELL_PLAYED")["events"][0]["type"] == "EMOTED"


def test_later_versions_from_a_stale_cache_are_packed_again(redis, stack, worker, players):
    ada, bob = players
    match = finished(players)
    packer, events = stack.enter_context(Worker(redis, beside=worker, **LIFETIME)), ada.history(match)
    for kind, change in {
        "REMATCH_OFFERED": lambda: ada.rematch(matchId=match["id"]),
        "EMOTED": lambda: bob.sendEmote(matchId=match["id"], emote="HELLO"),
    }.items():
        packer.work(after_seconds=10)
        assert is_packed(redis, match)
        change()
        *earlier, newest = ada.through(packer).history(match)
        assert (earlier, newest["type"]) == (events, kind)
        events.append(newest)
    before = answers(ada, match)
    packer.work(after_seconds=10)
    assert is_packed(redis, match)
    assert answers(ada.through(packer), match) == before


def test_an_erased_name_is_gone_from_the_packed_bytes(redis, worker, players):
    def stored():
        fields = redis.client.hgetall(MATCH.key(match["id"]).name)
        unpacked = [packed.unpack_lines(fields[name]) for name in (b"packed", b"log:0") if name in fields]
        return str((fields, unpacked))

    match = finished(players)
    worker.work(after_seconds=10)
    assert "Bartholomew" in stored()
    players[1].deletePlayer()
    for seconds in (0, 10):
        worker.work(after_seconds=seconds)
        assert "Bartholomew" not in stored()
        assert players[0].record(matchId=match["id"])["names"] == ["Ada", None]
    assert is_packed(redis, match)


def test_a_kill_at_any_step_loses_nothing(redis, worker, players):
    match = finished(players)
    before = answers(players[0], match)
    for step in count():
        with worker.killed_at(step) as run:
            worker.run(worker.service.packing.pack(PackingDue(match["id"])))
        assert answers(players[0], match) == before
        if not run.killed:
            break
    assert is_packed(redis, match)


def test_a_version_that_is_stored_at_any_step_of_packing_is_kept(redis, stack, worker, players):
    ada, packer = players[0], stack.enter_context(Worker(redis, beside=worker, **LIFETIME))
    for step in count():
        match, sent = finished(players), []

        async def emote(number, _, step=step, match=match, sent=sent):
            if number == step:
                sent.append(await worker.answer("sendEmote", ada.headers, matchId=match["id"], emote="HELLO"))

        with packer.before_each_call(emote):
            packer.run(packer.service.packing.pack(PackingDue(match["id"])))
        assert is_packed(redis, match)
        if not sent:
            break
        assert ada.history(match)[-1]["type"] == "EMOTED"


def test_events_and_results_do_not_depend_on_the_rules(redis, worker, players):
    match = finished(players)
    worker.work(after_seconds=10)
    before = players[0].history(match), players[0].record(matchId=match["id"])
    with (
        Worker(redis, beside=worker, **LIFETIME) as later,
        patch.multiple(GAME, apply=None, start=None, result=None),
    ):
        ada = players[0].through(later)
        assert (ada.history(match), ada.record(matchId=match["id"])) == before
        assert ada.match(id=match["id"])["result"] == match["result"]


@pytest.mark.parametrize("seconds", [0, 10])
def test_deletion_and_expiry_leave_nothing(redis, worker, players, seconds):
    ada = players[0]
    deleted, expired = (finished([ada], seats=2, hotSeat=True) for _ in range(2))
    worker.work(after_seconds=seconds)
    ada.deleteMatch(id=deleted["id"])
    worker.work()
    assert deleted["id"] not in str(redis.contents())
    worker.work(after_seconds=31 * 86400)
    assert expired["id"] not in str(redis.contents())


@pytest.mark.parametrize("field", ["packed", "log:0"])
def test_damaged_bytes_are_refused(redis, worker, players, field):
    match = finished(players)
    worker.work(after_seconds=10)
    snapshot = MATCH.key(match["id"]).name
    redis.client.hset(snapshot, field, redis.client.hget(snapshot, field)[:20])
    worker.service.matches.forget_all()
    with refused("UNKNOWN_FORMAT"):
        players[0].history(match)


def test_the_stored_bytes_are_frozen():
    assert (
        hashlib.sha256(packed.DICTIONARY).hexdigest()
        == "2aebbc3249a77b43950aa4259073050a705c64b521da99259aa8c3e718510e41"
    )
    stored = bytes.fromhex("a3bcc5015f8807c28626c6c6a63aba402216004dbfb5fd0291")
    assert packed.unpack_rows(stored, 513) == [
        Row(
            513, b"Tb-1", b'[14335,[[2,"DISCARD MUD","P"]],["CardDiscarded",2,"MUD"],["CardDrawn",2,"BARN"]]'
        ),
        Row(514, b"_QKR", b"[14000,[]]"),
    ]


def test_a_packed_match_of_drecksau_is_small(redis):
    assert packed_size(redis, "drecksau", matches=8).own_keys < 1700
