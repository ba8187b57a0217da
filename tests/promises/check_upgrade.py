"""`make upgrade`: this release beside the real 0.1.0, built from git history, on one Redis."""

import base64
import json
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from piggery_service.matches.store.codec import MATCH
from tests.harness.issuers import Issuer
from tests.harness.players import NEARLY_WON, Client, finished, play_on, refused, seat
from tests.harness.processes import eventually
from tests.harness.receiver import Receiver
from tests.harness.streams import by_events
from tests.promises.samples import as_known_to
from tests.shipping.shipped import ROOT, UV, run

RELEASE = "51ee8a4"
KEY = "an operator's key of 32 characters".replace(" ", "-")


@pytest.fixture(scope="session")
def old_program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    source = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x"], cwd=folder, input=source, check=True)
    run(UV, "sync", "--frozen", "--no-dev", cwd=folder)
    program = Path(folder, ".venv/bin/piggery")
    assert run(program, "--version") == "piggery 0.1.0\n"
    return [program]


@pytest.fixture
def pair(redis, serve, connect, old_program):
    """Each server's log is checked for faults as it stops, so neither may have answered 500."""

    def start(**settings):
        old = serve(redis_url=redis.url, program=old_program, **settings)
        early = connect(old).crowd(2)
        before = play_on(early, seat(early))
        new = serve(redis_url=redis.url, operator_keys=KEY, **settings)
        transports = {
            "old": connect(old).transport,
            "new": connect(new).transport,
            "both": connect(old, new).transport,
        }
        operator = Client(transports["new"], KEY)
        return SimpleNamespace(
            **transports, old_server=old, new_server=new, operator=operator, before=before, early=early
        )

    return start


def test_both_play_the_same_matches_by_turns(pair):
    servers = pair()
    ada, bob = Client(servers.both).crowd(2)
    for game in "drecksau", "happy-pigs":
        match = seat([ada, bob], game, bots=["HARD"], turnSeconds=600, seed="mixed", idempotencyKey=game)
        again = ada.createMatch(
            game=game, seats=3, bots=["HARD"], turnSeconds=600, seed="mixed", idempotencyKey=game
        )
        assert again["id"] == match["id"]
        with by_events(ada.through(servers.new), match["id"], after=0) as updates:
            match = play_on([ada, bob], match, moves=40)
            next(update for update in updates if update["cursor"] >= match["version"])
        ada.wait_for(match, lambda now: not any(now["seats"][n]["bot"] for n in now["toMove"]))
        old, new = (ada.through(transport).history(match) for transport in (servers.old, servers.new))
        assert as_known_to(old, new) == old
    assert ada.quickMatch(game="drecksau", seats=2)["id"] == bob.quickMatch(game="drecksau", seats=2)["id"]


def test_what_is_new_is_refused_by_the_old_and_left_whole(pair, redis):
    servers = pair()
    ada, bob, cy = Client(servers.new).crowd(3)
    ada.blockPlayer(playerId=cy.id)
    emoted, undone = seat([ada, bob], firstSeat=0), seat([ada], bots=["EASY"], firstSeat=0)
    ada.sendEmote(matchId=emoted["id"], emote="HELLO")
    ada.send(undone, undone["legalCommands"][0]["code"])
    ada.undo(matchId=undone["id"])
    invited = seat([ada], seats=2, visibility="PUBLIC")
    ada.invitePlayer(matchId=invited["id"], playerId=bob.id)
    packed = finished([ada, bob])
    eventually(lambda: redis.client.hget(MATCH.key(packed["id"]).name, "format") == b"2")
    new = [
        emoted,
        undone,
        invited,
        packed,
        seat([ada], seats=2, rated=True),
        seat([ada], seats=2, autoStart=False),
    ]
    before = [(ada.match(id=match["id"]), ada.history(match)) for match in new]

    old = ada.through(servers.old)
    for match in new:
        for name in "match", "deleteMatch", "leaveMatch", "joinMatch":
            with refused("UNKNOWN_FORMAT", 503):
                getattr(old, name)(id=match["id"])
        for name in "resign", "rematch", "updates", "record":
            with refused("UNKNOWN_FORMAT", 503):
                getattr(old, name)(matchId=match["id"])
    assert old.myMatches()["items"] == old.matches()["items"] == []
    old.renamePlayer(name="Grace")
    old.createToken()

    assert [(ada.match(id=match["id"]), ada.history(match)) for match in new] == before
    assert len(ada.myMatches()["items"]) == len(new)
    assert [one["id"] for one in ada.myBlocks()["items"]] == [cy.id]
    assert [one["id"] for one in bob.myInvitations()["items"]] == [invited["id"]]


def test_clocks_and_bots_of_either_release_run_whichever_is_left(pair):
    servers = pair()
    ada = Client(servers.new).sign_up()
    unreadable = seat([ada], bots=["HARD"], turnSeconds=1, hints=False)
    ada.wait_for(unreadable, lambda now: now["result"])
    from_old = seat([ada.through(servers.old)], bots=["HARD"], turnSeconds=1)
    servers.old_server.kill()
    assert ada.wait_for(from_old, lambda now: now["result"])["seats"][0]["resigned"]


def test_the_new_catches_up_on_what_the_old_finished_or_deleted(pair, redis):
    servers = pair()
    ada, bob = Client(servers.new).sign_up("Lovelace"), Client(servers.new).sign_up("Bob")
    bob.blockPlayer(playerId=Client(servers.new).sign_up().id)
    on_old = [player.through(servers.old) for player in (ada, bob)]
    rated = play_on([ada, bob], seat([ada, bob], rated=True))
    ended = seat([ada, bob])
    on_old[1].resign(matchId=ended["id"])
    deleted = seat(on_old[:1], bots=["EASY"], **NEARLY_WON)
    on_old[0].send(deleted, "MUD 0")

    def records():
        return {record["matchId"] for record in servers.operator.operatorRecords(limit=100)["items"]}

    eventually(lambda: records() == {match["id"] for match in (servers.before, rated, ended, deleted)})
    eventually(lambda: [one["played"] for one in bob.player(id=ada.id)["stats"]] == [2])
    # What finished before the upgrade isn't counted, and what 0.1.0 finished isn't packed.
    assert bob.player(id=servers.early[0].id)["stats"] == []
    assert {redis.client.hget(MATCH.key(m["id"]).name, "format") for m in (servers.before, ended)} == {b"1"}

    on_old[0].deleteMatch(id=deleted["id"])
    on_old[0].deletePlayer()
    servers.old_server.stop()

    eventually(lambda: [row["playerId"] for row in bob.leaderboard(game="drecksau")["items"]] == [bob.id])
    eventually(lambda: not any(ada.id in key for key in redis.contents()))
    eventually(lambda: deleted["id"] not in str(redis.contents()))
    assert "Lovelace" not in str([bob.record(matchId=match["id"]) for match in (rated, ended)])


def test_each_delivers_the_others_webhooks(pair, stack):
    statuses = [500]
    receiver = stack.enter_context(Receiver(lambda _: (statuses[0], b"")))
    servers = pair(webhook_url=receiver.url, webhook_secret="whsec_" + base64.b64encode(b"x" * 32).decode())
    match = seat(Client(servers.old).crowd(2))
    servers.old_server.stop()
    receiver.requests.clear()
    statuses[0] = 204

    def types():
        bodies = [json.loads(request.body) for request in receiver.requests]
        return {body["type"] for body in bodies if body["data"]["matchId"] == match["id"]}

    eventually(lambda: types() == {"match.started", "match.your_turn"})


def test_sign_ins_and_bans_hold_on_both(pair, redis, stack):
    issuer = stack.enter_context(Issuer())
    servers = pair(jwt_issuer=issuer.name, jwt_audience="app", jwt_jwks_url=issuer.keys_url)
    old, new = Client(servers.old), Client(servers.new)
    for first, second, user in (old, new, "early"), (new, old, "late"):
        assert (
            first.signIn(idToken=issuer.token(user))["player"]
            == second.signIn(idToken=issuer.token(user))["player"]
        )
    guest, token = new.sign_up(), issuer.token("linked")
    linked = guest.linkIdentity(idToken=token)
    assert old.signIn(idToken=token)["player"]["id"] == guest.id

    servers.operator.operatorChangePlayer(id=guest.id, banned=True)
    for call in guest.through(servers.old).me, lambda: old.signIn(idToken=token):
        with refused("UNKNOWN_FORMAT", 503):
            call()
    servers.operator.operatorChangePlayer(id=guest.id, banned=False)
    with refused("UNAUTHENTICATED", 401):
        Client(servers.old, servers.operator.operatorSignIn(subject="ada")["token"]).me()

    guest.through(servers.old).deletePlayer()
    eventually(lambda: linked["id"] not in str(redis.contents()))


def test_the_old_releases_records_are_listed_oldest_first(redis, serve, connect, old_program):
    players = connect(serve(redis_url=redis.url, program=old_program)).crowd(2)
    ids = [finished(players)["id"] for _ in range(8)]
    operator = Client(connect(serve(redis_url=redis.url, operator_keys=KEY)).transport, KEY)

    def listed():
        return [record["matchId"] for record in operator.operatorRecords()["items"]]

    eventually(lambda: len(listed()) == len(ids))
    assert listed() == ids
