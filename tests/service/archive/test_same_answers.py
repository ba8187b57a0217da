"""No client can tell whether a match lies in Redis or in the archive."""

import json
import re
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from piggery_engine import load_record
from piggery_service.archive.tables import metadata
from piggery_service.matches.store.codec import KEYFRAME_INTERVAL
from tests.harness.controls import OPERATOR_KEY
from tests.harness.home import home_messages
from tests.harness.players import Client, at_any_time, finished, play_on, refused, seat
from tests.harness.streams import by_events


def pages(call, **filters):
    """Every item of a list, read in small pages."""
    items, cursor = [], None
    while True:
        page = call(limit=2, cursor=cursor, **filters)
        items += page["items"]
        if not (cursor := page["nextCursor"]):
            return items


def everything(viewer, matches):
    seen = []
    for match in matches:
        match_id, version = match["id"], viewer.match(id=match["id"])["version"]
        updates = [at_any_time(viewer.updates(matchId=match_id, after=n)) for n in (0, version - 1, version)]
        resumed = [viewer.updates(matchId=match_id, checkpoint=one["checkpoint"])["after"] for one in updates]
        frames = viewer.frames(matchId=match_id, after=max(0, version - 5))
        record = viewer.record(matchId=match_id) if match["result"] else None
        seen.append((updates, resumed, frames, record))
    for filters in {}, {"status": "PLAYING"}, {"status": "FINISHED"}, {"game": "happy-pigs"}:
        seen += [pages(viewer.myMatches, **filters), pages(viewer.matches, **filters)]
    return seen, pages(viewer.myMatches, yourTurn=True), viewer.myData()


def test_every_read_gives_the_same_answer(site):
    ada, bob = players = site.players
    long = play_on(players, seat(players, seed="short"))
    solo = play_on([ada], seat([ada], "happy-pigs", seats=6, hotSeat=True, seed="long"), moves=140)
    assert solo["version"] > KEYFRAME_INTERVAL
    public = [seat(players, visibility="PUBLIC") for _ in range(3)]
    bob.resign(matchId=public[1]["id"])
    matches = [long, solo, *public, finished(players)]
    site.worker.work()
    before = everything(ada, matches)

    site.idle()

    assert not [name for name in site.redis.contents() if any(one["id"] in name for one in matches)]
    assert not [one for one in matches if one["id"] in str(site.redis.contents())]
    assert everything(ada, matches) == before
    assert not any(map(site.in_redis, matches))
    newer = seat(players, visibility="PUBLIC")
    ada.resign(matchId=public[0]["id"])
    assert [one["id"] for one in pages(ada.myMatches)] == [newer["id"], *(one["id"] for one in before[0][-8])]


def test_every_change_brings_the_match_back_and_it_leaves_again(site):
    ada, bob = players = site.players
    code = (waiting := ada.createMatch(game="drecksau", seats=2, firstSeat=0))["inviteCode"]
    bob.joinMatch(inviteCode=code)
    running, claimed = ada.match(id=waiting["id"]), seat(players, firstSeat=0)
    over, rematched = finished(players), finished(players)
    solo = seat([ada], bots=["EASY"], firstSeat=0)
    ada.send(solo, solo["legalCommands"][0]["code"])
    site.worker.work()
    site.idle()
    with refused("NOT_YOUR_TURN"):
        bob.send(running, "DISCARD MUD")
    assert bob.joinMatch(inviteCode=code)["id"] == running["id"]
    assert not site.in_redis(running)

    move = {
        "matchId": running["id"],
        "commands": [running["legalCommands"][0]["command"]],
        "idempotencyKey": "k",
    }
    assert ada.play(**move)["match"]["version"] == running["version"] + 1
    assert ada.play(**move)["replayed"]
    assert bob.claim(matchId=claimed["id"])["match"]["result"]["winners"] == [1]
    assert bob.sendEmote(matchId=over["id"], emote="HELLO")["events"][0]["type"] == "EMOTED"
    assert ada.rematch(matchId=rematched["id"])["id"] == bob.rematch(matchId=rematched["id"])["id"]
    assert ada.undo(matchId=solo["id"])["match"]["state"] == solo["state"]
    changed = [running, claimed, over, rematched, solo]
    assert all(map(site.in_redis, changed))
    site.worker.work()
    before = everything(ada, changed)

    site.idle()

    assert not any(map(site.in_redis, changed))
    assert everything(ada, changed) == before
    assert play_on(players, ada.match(id=running["id"]))["result"]["reason"] == "COMPLETED"


def test_a_match_stays_in_redis_while_it_changes_or_waits_on_a_clock(site):
    ada, _ = players = site.players
    clocked, moving = seat(players, turnSeconds=1_209_600), seat(players, firstSeat=0)
    site.worker.work(after_seconds=6 * 86_400)
    ada.send(moving, moving["legalCommands"][0]["code"])
    site.worker.work(after_seconds=6 * 86_400)
    assert (site.in_redis(clocked), site.in_redis(moving)) == (True, True)
    site.worker.work(after_seconds=86_400)
    assert (site.in_redis(clocked), site.in_redis(moving)) == (True, False)


def test_the_documented_tables_hold_a_finished_match(site):
    ada, bob = players = site.players
    match = play_on(players, seat(players, rated=True))
    site.worker.work()
    site.worker.work(after_seconds=10)
    match, record = ada.match(id=match["id"]), ada.record(matchId=match["id"])

    ((*row, moves),) = site.sql(
        "SELECT id, game, status, rated, tag, finished_at >= started_at, moves FROM matches"
    )

    assert row == [match["id"], "drecksau", "FINISHED", True, None, True]
    moves = json.loads(moves) if isinstance(moves, str) else moves
    assert moves == [[move["seat"], move["code"]] for move in record["moves"]]
    standings = sorted(match["result"]["standings"], key=lambda one: one["seat"])
    assert site.sql("SELECT player_id, bot, rank, score, rating_change FROM seats ORDER BY seat") == [
        (player.id, None, standing["rank"], standing["score"], shown["ratingChange"])
        for player, standing, shown in zip((ada, bob), standings, match["seats"], strict=True)
    ]
    assert match["seats"][0]["ratingChange"] and site.in_redis(match)


@pytest.mark.parametrize("days", [0, 8], ids=["copied", "archived"])
def test_deletion_and_erasure_reach_the_archive(site, days):
    ada, bob = players = site.players
    own, over, running = finished([ada], seats=2, hotSeat=True), finished(players), seat(players)
    left = ada.createMatch(game="drecksau", seats=3)
    bob.joinMatch(inviteCode=left["inviteCode"])
    bob.leaveMatch(id=left["id"])
    for _ in range(2):
        ada.addBot(matchId=left["id"], level="EASY")
    site.worker.work(after_seconds=10)
    site.worker.work(after_seconds=days * 86_400)

    ada.deleteMatch(id=own["id"])
    bob.deletePlayer()
    for seconds in (0, 5, 10):
        site.worker.work(after_seconds=seconds)

    with refused("NOT_FOUND"):
        ada.match(id=own["id"])
    rows = str([site.sql(f"SELECT * FROM {table}") for table in metadata.tables])
    assert own["id"] not in rows + str(site.redis.contents())
    assert bob.id not in rows
    site.idle()
    assert ada.match(id=running["id"])["result"]["winners"] == [0]
    assert "Bartholomew" not in str(
        [(ada.match(id=one["id"]), ada.history(one)) for one in (over, running, left)]
    )


def test_the_manuals_queries_run_as_written(site):
    ada, bob = site.players
    match = play_on([ada, bob], seat([ada, bob], rated=True))
    for seconds in (0, 10):
        site.worker.work(after_seconds=seconds)
    record, seats = ada.record(matchId=match["id"]), ada.match(id=match["id"])["seats"]
    page = (Path(__file__).parents[3] / "docs/archive.md").read_text(encoding="utf-8")

    days, wins, gains = map(site.sql, re.findall(r"```sql\n(.*?)```", page, re.DOTALL))

    assert [(str(day), *rest) for day, *rest in days] == [(record["finishedAt"][:10], "drecksau", 1)]
    winners, moves = record["result"]["winners"], len(record["moves"])
    assert wins == [("drecksau", number, number in winners, moves) for number in (0, 1)]
    assert gains == sorted(
        ((one["playerId"], 1, one["ratingChange"]) for one in seats), key=lambda row: -row[2]
    )


def test_a_record_says_who_played_and_when(site):
    ada, bob = site.players
    match = seat([ada, bob], bots=["EASY"], turnSeconds=600, firstSeat=0)
    site.worker.work(after_seconds=5)
    at = ada.resign(matchId=match["id"])["events"][0]["at"]
    bob.deletePlayer()
    site.worker.work()
    record = ada.record(matchId=match["id"])
    assert (record["playerIds"], record["bots"]) == ([ada.id, None, None], [None, None, "EASY"])
    assert (record["rated"], record["turnSeconds"], record["tag"]) == (False, 600, None)
    assert record["moves"][0] == {"seat": 0, "code": "RESIGN", "by": "PLAYER", "at": at}
    assert at > record["startedAt"] and load_record(record).result.winners == (2,)


def test_the_revisions_make_the_declared_tables(site):
    database = site.worker.service.database
    differences = database.run(lambda sql: compare_metadata(MigrationContext.configure(sql), metadata))
    assert site.worker.run(differences) == []


def test_streams_and_the_operators_records_go_on_across_the_archive(controls, sandbox, sandbox_redis):
    ada, bob = players = sandbox.crowd(2)
    operator = Client(sandbox.transport, OPERATOR_KEY)
    ended, running = [finished(players)["id"] for _ in range(5)], seat(players, firstSeat=0)
    controls.advance()
    first = operator.operatorRecords(limit=2)
    with home_messages(ada) as early, by_events(bob, running["id"]) as updates:
        next(early), next(updates)
        controls.advance(days=8)
        assert running["id"] not in str(sandbox_redis.contents())
        with home_messages(bob) as late:
            assert [one["id"] for one in next(late)["matches"]] == [running["id"]]
            ada.send(running, running["legalCommands"][0]["code"])
            shown = [next(early)["matches"][0], next(late)["matches"][0], next(updates)["match"]]
    assert [one["version"] for one in shown] == [running["version"] + 1] * 3

    ended.append(finished(players)["id"])
    controls.advance()
    rest = operator.operatorRecords(cursor=first["nextCursor"])
    assert [record["matchId"] for record in first["items"] + rest["items"]] == ended
    operator.operatorDeleteMatch(id=ended[0])
    assert [record["matchId"] for record in pages(operator.operatorRecords)] == ended[1:]
    controls.reset()
    assert operator.operatorRecords()["items"] == []


def test_archived_matches_count_against_the_quotas(site):
    ada = site.players[0]
    first, _ = (seat([ada], seats=2, hotSeat=True) for _ in range(2))
    site.idle()
    for quota in "open_matches_per_player", "stored_matches_per_player":
        with refused("RATE_LIMITED"):
            seat([ada.through(site.another(rate_limit=True, **{quota: 2}))], seats=2)
    ada.resign(matchId=first["id"])
    assert seat([ada.through(site.another(rate_limit=True, open_matches_per_player=2))], seats=2)
