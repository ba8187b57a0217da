"""Matches that the operator arranges."""

import asyncio
from contextlib import suppress
from itertools import count

import orjson
import pytest

from tests.harness.home import home_messages
from tests.harness.in_process import Worker
from tests.harness.players import Client, play_on, refused, seat
from tests.harness.transports import Refused

KEY = "k" * 32


def arrange(operator, *players, **settings):
    return operator.operatorCreateMatch(**{"game": "drecksau", "players": [p.id for p in players]} | settings)


def listed(operator, **filters):
    ids, cursor = [], None
    while True:
        page = operator.operatorMatches(**filters, limit=2, cursor=cursor)
        ids += [one["id"] for one in page["items"]]
        if not (cursor := page["nextCursor"]):
            return ids


def test_it_starts_at_once_with_no_host_and_reaches_lists_streams_and_webhooks(operator, controls, ada, bob):
    with home_messages(ada) as messages:
        assert next(messages)["matches"] == []
        match = arrange(operator, bob, ada, tag=" Cup ", bots=["EASY"], turnSeconds=60, firstSeat=0)
        streamed = next(one for message in messages for one in message["matches"])

    assert [(one["playerId"], one["bot"]) for one in match["seats"]] == [
        (bob.id, None),
        (ada.id, None),
        (None, "EASY"),
    ]
    assert (match["status"], match["host"], match["tag"], match["you"]) == ("PLAYING", None, "Cup", None)
    assert match["deadline"] and match == operator.operatorMatch(id=match["id"])
    assert [streamed] == ada.myMatches()["items"] and (streamed["tag"], streamed["you"]) == ("Cup", 1)
    assert bob.myMatches(yourTurn=True)["items"][0]["legalCommands"]
    assert {one["data"]["tag"] for one in controls.webhooks()} == {"Cup"}
    assert controls.webhooks("match.started")[0]["data"]["playerIds"] == [bob.id, ada.id]
    assert ada.matches()["items"] == []


def test_a_rated_one_counts_and_its_rematch_is_an_ordinary_match(operator, controls, ada, bob):
    match = arrange(operator, ada, bob, tag="Cup", rated=True)
    bob.resign(matchId=play_on([ada, bob], match, moves=2)["id"])
    controls.advance()
    assert operator.operatorMatch(id=match["id"])["seats"][0]["ratingChange"] > 0
    assert operator.operatorRecord(matchId=match["id"])["tag"] == "Cup"

    again = bob.rematch(matchId=match["id"])

    assert (again["tag"], again["host"]) == (None, 0)
    assert listed(operator) == [match["id"]]


def test_a_player_alone_with_bots_can_not_delete_it_undo_a_turn_or_read_its_seed(operator, controls, ada):
    match = play_on([ada], arrange(operator, ada, bots=["EASY"], seed="daily", firstSeat=0), moves=1)
    controls.advance()
    assert not ada.match(id=match["id"])["canUndo"]
    with refused("NOT_FINISHED", 409):
        ada.record(matchId=match["id"])
    with refused("NOT_ALONE", 409):
        ada.deleteMatch(id=match["id"])


def test_neither_a_block_nor_a_quota_stops_it(redis):
    limits = {"rate_limit": True, "open_matches_per_player": 1, "daily_matches_per_player": 2}
    with Worker(redis, operator_keys=KEY, **limits) as worker:
        operator, (ada, bob) = Client(worker, KEY), Client(worker).crowd(2)
        own = seat([ada], seats=2)
        ada.blockPlayer(playerId=bob.id)
        for match in [arrange(operator, ada, bob) for _ in range(3)]:
            ada.resign(matchId=match["id"])
        ada.leaveMatch(id=own["id"])
        worker.work()
        assert seat([ada], seats=2)["status"] == "WAITING"


def test_a_ban_keeps_a_player_out_and_resigns_their_game(operator, ada, bob):
    match = arrange(operator, ada, bob)
    operator.operatorChangePlayer(id=bob.id, banned=True)
    assert ada.match(id=match["id"])["result"]["winners"] == [0]
    with refused("INVALID_REQUEST", 422) as refusal:
        arrange(operator, ada, bob)
    assert refusal.value.problem["errors"][0]["path"] == "players.1"
    assert len(ada.myMatches()["items"]) == 1


@pytest.mark.parametrize(
    ("wrong", "path"),
    [
        (lambda a, b: {"players": [a, a]}, "players"),
        (lambda a, b: {"players": []}, "players"),
        (lambda a, b: {"players": [a]}, "seats"),
        (lambda a, b: {"seats": 3}, "seats"),
        (lambda a, b: {"tag": "x" * 101}, "tag"),
        (lambda a, b: {"tag": "a\0b"}, "tag"),
        (lambda a, b: {"hotSeat": True}, "hotSeat"),
        (lambda a, b: {"autoStart": False}, "autoStart"),
        (lambda a, b: {"rated": True, "seed": "s"}, "seed"),
    ],
)
def test_a_wrong_request_names_the_field(operator, ada, bob, wrong, path):
    with refused("INVALID_REQUEST", 422) as refusal:
        arrange(operator, ada, bob, **wrong(ada.id, bob.id))
    assert refusal.value.problem["errors"][0]["path"] == path


def test_a_key_makes_one_match_and_a_refusal_does_not_use_it_up(operator, ada, bob):
    with refused("NOT_FOUND", 404) as refusal:
        arrange(operator, players=[ada.id, "nobody"], idempotencyKey="one")
    assert "nobody" in refusal.value.problem["detail"]
    match = arrange(operator, ada, bob, tag="Cup", idempotencyKey="one")
    assert arrange(operator, ada, bob, tag="Cup", idempotencyKey="one") == match
    for players, tag in ((bob, ada), "Cup"), ((ada, bob), "Bowl"):
        with refused("IDEMPOTENCY_KEY_REUSED", 422):
            arrange(operator, *players, tag=tag, idempotencyKey="one")
    operator.operatorDeleteMatch(id=match["id"])
    with refused("NOT_FOUND", 404):
        arrange(operator, ada, bob, tag="Cup", idempotencyKey="one")
    assert listed(operator) == ada.myMatches()["items"] == []


def test_repeats_that_race_or_follow_a_crash_make_one_match(redis):
    with Worker(redis, operator_keys=KEY) as worker:
        operator, (ada, bob) = Client(worker, KEY), Client(worker).crowd(2)

        async def race(**asked):
            tries = (worker.answer("operatorCreateMatch", operator.headers, **asked) for _ in range(4))
            return {orjson.loads(one)["id"] for one in await asyncio.gather(*tries)}

        for step in count():
            asked = {"game": "drecksau", "players": [ada.id, bob.id], "tag": f"{step}"}
            with worker.killed_at(step) as outcome, suppress(Refused):
                operator.operatorCreateMatch(**asked, idempotencyKey=f"{step}")
            worker.clock.time += 1
            assert list(worker.run(race(**asked, idempotencyKey=f"{step}"))) == listed(
                operator, tag=f"{step}"
            )
            assert len(bob.myMatches(limit=100)["items"]) == step + 1
            if not outcome.killed:
                break


def test_the_list_by_tag_spans_redis_and_the_archive(redis, database_url):
    with Worker(redis, operator_keys=KEY, database_url=database_url) as worker:
        worker.run(worker.service.archiving.start())
        operator, (ada, bob), ids = Client(worker, KEY), Client(worker).crowd(2), []
        for tag in "Cup", "Cup", "Cup", "Cup 2", "*", None:
            worker.clock.time += 1
            ids.append(arrange(operator, ada, bob, tag=tag)["id"])
        ada.resign(matchId=ids[0])
        worker.work()
        worker.work(after_seconds=8 * 86_400)
        assert not redis.client.keys("*}:match:*")
        ada.resign(matchId=ids[1])
        newest = arrange(operator, ada, bob, tag="Cup")["id"]

        assert listed(operator, tag="Cup") == [newest, *ids[2::-1]]
        assert listed(operator, tag="Cup", status="FINISHED") == ids[1::-1]
        assert listed(operator, tag="Cup", status="PLAYING") == [newest, ids[2]]
        assert listed(operator, tag="*") == [ids[4]]
        assert listed(operator) == [newest, *ids[::-1]]
        assert ada.matches()["items"] == []
