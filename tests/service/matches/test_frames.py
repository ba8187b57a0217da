import json
import random
from unittest.mock import ANY, patch

import orjson
import pytest

from piggery_engine import Refusal
from piggery_engine.drecksau import GAME
from piggery_schema.codecs.writing import write
from piggery_service.matches import access, repository
from piggery_service.matches.signals import Change
from piggery_service.matches.store import log, writes
from piggery_service.matches.store.codec import MATCH
from piggery_service.matches.views.match_view import show_match
from piggery_service.players.caller import Caller
from piggery_service.players.store import Player
from tests.harness.in_process import Worker
from tests.harness.players import Client, finished, pick, refused, seat
from tests.promises import samples


@pytest.fixture
def worker(stack, redis):
    return stack.enter_context(Worker(redis))


def all_frames(viewer, match, **more):
    frames = []
    while items := viewer.frames(matchId=match["id"], after=len(frames), **more)["items"]:
        frames += items
    return frames


def shown_now(viewer, match, **more):
    """The newest version as the viewer is shown it, in the form of a frame."""
    version = viewer.match(id=match["id"])["version"]
    update = viewer.updates(matchId=match["id"], after=version - 1, **more)
    return {name: update["match"][name] for name in ("version", "turn", "toMove", "state")} | {
        "events": update["events"]
    }


@pytest.mark.parametrize("game", ["drecksau", "happy-pigs"])
def test_frames_are_what_each_viewer_was_shown(rest, game):
    players, chance = rest.crowd(3), random.Random(1)
    match = players[0].createMatch(game=game, seats=3, visibility="PUBLIC")
    viewers, shown = [*players[:2], rest], []

    def look():
        shown.append([shown_now(viewer, match) for viewer in viewers])

    look()
    for player in players[1:]:
        match = player.joinMatch(id=match["id"])
        look()
    for step in range(14):
        mover = players[match["toMove"][0]]
        match = mover.send(match, pick(mover.match(id=match["id"]), chance)["code"])["match"]
        look()
        if step % 3 == 0 and match["canUndo"]:
            match = mover.undo(matchId=match["id"])["match"]
            look()
        if step == 5:
            mover.sendEmote(matchId=match["id"], emote="HELLO")
            look()
    for viewer, frames in zip(viewers, zip(*shown, strict=True), strict=True):
        assert all_frames(viewer, match) == list(frames)

    for player in players[1:]:
        player.resign(matchId=match["id"])
        look()
    # Once it has finished, anybody may look from any seat.
    assert all_frames(rest, match, seat=1, limit=7) == [frames[1] for frames in shown]
    assert all_frames(rest, match) == [frames[2] for frames in shown]


@pytest.mark.parametrize("table", [{"hotSeat": True}, {"bots": ["EASY", "EASY"]}], ids=["hot seat", "bots"])
def test_a_page_may_begin_anywhere_among_undos_keyframes_and_blocks(redis, worker, monkeypatch, table):
    for module in repository, writes:
        monkeypatch.setattr(module, "KEYFRAME_INTERVAL", 8)
    monkeypatch.setattr(log, "BLOCK_VERSIONS", 8)
    ada, chance, shown = Client(worker).sign_up(), random.Random(2), []

    def look(_, change):
        """Bots store versions one after another, so each is looked at as it is stored."""
        caller = Caller(None, "en", "", player=Player(ada.id, "Ada", "", 0, ""))
        match = json.loads(
            orjson.dumps(write(show_match(change.after, access.viewer(change.after, caller), "en")))
        )
        shown.append({name: match[name] for name in ("version", "turn", "toMove", "state")} | {"events": ANY})

    worker.service.outbox.listeners[Change].append(look)
    match = ada.createMatch(game="happy-pigs", seats=3, seed="hot", **table)
    for step in "m" * 30 + "u" * 12 + "".join(chance.choices("mmu", k=30)) + "u" * 20:
        worker.work()
        match = ada.match(id=match["id"])
        if step == "u" and match["canUndo"]:
            ada.undo(matchId=match["id"])
        else:
            ada.send(match, pick(match, chance)["code"])
    while ada.match(id=match["id"])["status"] == "PLAYING":
        ada.resign(matchId=match["id"])
        worker.work()
    assert [event["type"] for event in ada.history(match)].count("UNDONE") > 10

    def assert_every_page():
        for after in range(0, min(130, len(shown)), 3):
            assert ada.frames(matchId=match["id"], after=after, limit=3)["items"] == shown[after : after + 3]
        assert all_frames(ada, match) == shown

    assert_every_page()
    worker.work(after_seconds=10)
    # Release 0.1.0 stores no keyframes, so any may be missing.
    assert redis.client.hdel(MATCH.key(match["id"]).name, "keyframe:8", "keyframe:48", "keyframe:56") == 3
    assert redis.client.hexists(MATCH.key(match["id"]).name, "log:11")
    assert_every_page()


def test_an_abandoned_match_ends_with_nobody_to_move(worker):
    ada, bob = Client(worker).crowd(2)
    match = seat([ada, bob], "drecksau", turnSeconds=30, seed="left")
    shown = []
    while ada.match(id=match["id"])["status"] == "PLAYING":
        worker.work(after_seconds=30)
        shown.append(shown_now(ada, match))
    assert ada.match(id=match["id"])["result"]["reason"] == "ABANDONED"
    assert all_frames(ada, match)[2:] == shown


def test_frames_of_what_the_first_release_stored(redis, worker):
    release = samples.HERE / "0.1.0"
    sample = json.loads((release / "sample.json").read_text())
    samples.load_migrated(redis, release)
    worker.clock.time = round(sample["moment"] * 1000)
    players, checked = [Client(worker, **player) for player in sample["players"]], set()
    for who, operation, _, old in samples.read_lines(release / "answers.jsonl"):
        if operation == "match":
            frames = all_frames(players[who], old)
            then = {name: old[name] for name in ("version", "turn", "toMove", "state")}
            assert samples.as_known_to(then, samples.without_prose(frames[-1])) == then
            assert [event for frame in frames for event in frame["events"]] == players[who].history(old)
            checked.add((old["game"], old["status"]))
    assert len(checked) >= 6


def test_a_move_that_corrected_rules_forbid_is_named_as_the_cause(worker):
    ada, bob = Client(worker).crowd(2)
    match = finished([ada, bob])
    with patch.object(GAME, "apply", side_effect=Refusal.not_your_turn()), refused("CANNOT_REPLAY"):
        ada.frames(matchId=match["id"])


def test_an_undo_against_bots_goes_back_to_an_earlier_turn_under_a_new_number(ada):
    match = seat([ada], bots=["EASY"], seed="solo", firstSeat=0)
    first = shown_now(ada, match)
    ada.send(match, match["legalCommands"][0]["code"])
    ada.wait_for(match, lambda match: match["turn"] == 3)
    ada.undo(matchId=match["id"])
    frames = all_frames(ada, match)
    assert [frame["turn"] for frame in frames] == [1, 2, 3, 4]
    assert frames[-1] == shown_now(ada, match)
    assert frames[-1]["state"] == first["state"]


def test_a_match_that_started_with_fewer_seats(rest):
    ada, bob, cy = rest.crowd(3)
    match = seat([ada, bob, cy], seats=4, autoStart=False)
    bob.leaveMatch(id=match["id"])
    waiting = all_frames(cy, match)
    ada.startMatch(matchId=match["id"])
    started = shown_now(cy, match)
    assert len(started["state"]["drecksau"]["yards"]) == 2
    assert all_frames(cy, match) == [*waiting, started]


def test_the_emotes_of_a_blocked_player_are_left_out(ada, bob):
    match = seat([ada, bob])
    bob.sendEmote(matchId=match["id"], emote="HELLO")
    ada.blockPlayer(playerId=bob.id)
    assert [len(all_frames(viewer, match)[-1]["events"]) for viewer in (ada, bob)] == [0, 1]


def test_pages_have_a_cursor(ada, bob):
    match = finished([ada, bob])
    page = bob.frames(matchId=match["id"], limit=2)
    assert (page["cursor"], [frame["state"] is None for frame in page["items"]]) == (2, [True, False])
    checkpoint = bob.updates(matchId=match["id"])["checkpoint"]
    assert bob.frames(matchId=match["id"], checkpoint=checkpoint) == {"items": [], "cursor": 3}
    with refused("VERSION_CONFLICT"):
        bob.frames(matchId=match["id"], after=4)
    for wrong in ({"limit": 101}, {"limit": 0}, {"seat": 2}, {"seat": -1}, {"after": -1}):
        with refused("INVALID_REQUEST"):
            bob.frames(matchId=match["id"], **wrong)


def test_a_running_match_shows_no_other_seat_and_a_private_one_nothing(api, ada, bob):
    public, private = seat([ada, bob], visibility="PUBLIC"), finished([ada, bob])
    for viewer in (api, bob):
        with refused("NOT_SEATED"):
            viewer.frames(matchId=public["id"], seat=0)
    for number in (None, 0):
        with refused("NOT_FOUND"):
            api.frames(matchId=private["id"], seat=number)
