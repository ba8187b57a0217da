from datetime import datetime, timedelta

import pytest

from piggery_engine import load_record
from piggery_engine.happy_pigs.rounds import BASE_PRICES
from tests.harness.players import seat
from tests.harness.processes import eventually


@pytest.fixture
def api(sandbox):
    return sandbox


def time_of(text):
    return datetime.fromisoformat(text)


def test_a_turn_has_one_clock_which_commands_do_not_extend(ada):
    match = ada.createMatch(game="happy-pigs", seats=3, hotSeat=True, turnSeconds=600)
    assert time_of(match["deadline"]) - time_of(match["createdAt"]) == timedelta(seconds=600)
    assert ada.send(match, "BUY PIGLET")["match"]["deadline"] == match["deadline"]

    ended = ada.send(match, "END_TURN")

    assert time_of(ended["match"]["deadline"]) - time_of(ended["events"][0]["at"]) == timedelta(seconds=600)


def test_a_real_timer_runs_out_with_nobody_connected(rest):
    ada = rest.sign_up()
    match = seat([ada], bots=["EASY"], firstSeat=0, turnSeconds=1)
    # No stream is open, and a read changes nothing.
    [timeout, *_] = eventually(
        lambda: [event for event in ada.history(match) if event["type"] == "TIMED_OUT"]
    )
    assert timeout["at"] >= match["deadline"]


def test_the_clock_plays_two_turns_and_then_resigns_the_seat(ada, controls):
    match = seat([ada], bots=["EASY"], firstSeat=0, turnSeconds=60, seed="clock")
    controls.advance(seconds=180)

    over = ada.match(id=match["id"])
    moves = [move for move in ada.record(matchId=match["id"])["moves"] if move["seat"] == 0]
    assert [move["by"] for move in moves] == ["CLOCK"] * 3
    assert (moves[-1]["code"], over["result"]["winners"], over["deadline"]) == ("RESIGN", [1], None)
    timeouts = [event for event in ada.history(match) if event["type"] == "TIMED_OUT"]
    assert ([event["seat"] for event in timeouts], timeouts[0]["at"]) == ([0, 0, 0], match["deadline"])
    [told] = [event["text"] for event in ada.history(match) if event["type"] == "RESIGNED"]
    assert told == "Ada is out, after three timeouts in a row."


@pytest.mark.parametrize(("game", "people"), [("drecksau", 2), ("happy-pigs", 3)])
def test_when_everybody_has_stopped_nobody_wins(api, controls, game, people):
    players = api.crowd(people)
    match = seat(players, game, turnSeconds=60, seed="asleep")
    controls.advance(hours=1)

    result, events = players[0].match(id=match["id"])["result"], players[0].history(match)
    assert (result["reason"], result["winners"]) == ("ABANDONED", [])
    assert [standing["rank"] for standing in result["standings"]] == [2] * people
    assert {event["seat"] for event in events if event["type"] == "TIMED_OUT"} == set(range(people))
    assert "RESIGNED" not in [event["type"] for event in events] and "nobody wins" in events[-1]["text"]
    record = players[0].record(matchId=match["id"])
    assert (record["format"], record["moves"][-1]["code"], record["moves"][-1]["by"]) == (
        2,
        "ABANDON",
        "CLOCK",
    )
    assert load_record(record).result.reason == "ABANDONED"


def test_an_abandoned_match_scores_what_the_board_shows(api, controls):
    players = api.crowd(3)
    drecksau, pigs = (
        seat(players, game, turnSeconds=60, seed="asleep") for game in ("drecksau", "happy-pigs")
    )
    players[2].resign(matchId=drecksau["id"])
    controls.advance(hours=1)
    drecksau, pigs = (players[0].match(id=match["id"]) for match in (drecksau, pigs))

    dirty = [sum(pig["dirty"] for pig in yard["pigs"]) for yard in drecksau["state"]["drecksau"]["yards"]]
    prices = dict(zip(("PIGLET", "SMALL", "MEDIUM", "LARGE"), BASE_PRICES, strict=True))
    farms = pigs["state"]["happyPigs"]["farms"]
    worth = [farm["money"] + sum(prices[pig["size"]] for pig in farm["pigs"]) for farm in farms]
    for match, ranks, scores in ((drecksau, [2, 2, 4], dirty), (pigs, [2, 2, 2], worth)):
        standings = match["result"]["standings"]
        assert ([one["rank"] for one in standings], [one["score"] for one in standings]) == (ranks, scores)
        assert any(scores)
        assert load_record(players[0].record(matchId=match["id"])).record()["result"] == match["result"]


def test_one_who_keeps_moving_wins_and_all_who_miss_a_deadline_are_timed_out(api, controls):
    players = ada, *_ = api.crowd(3)
    match = seat(players, "happy-pigs", turnSeconds=60, setup={"happyPigs": {"round": 1}})
    while not (match := ada.match(id=match["id"]))["result"]:
        if match["legalCommands"]:
            ada.send(match, ada.hint(matchId=match["id"])["code"])
        else:
            controls.advance(seconds=60)

    assert (match["result"]["reason"], match["result"]["winners"]) == ("LAST_PLAYER", [0])
    assert (
        sorted(event["seat"] for event in ada.history(match) if event["type"] == "TIMED_OUT")
        == [1] * 3 + [2] * 3
    )


def test_each_human_who_has_not_picked_times_out_in_one_version(api, controls):
    players = api.crowd(3)
    match = seat(players, "happy-pigs", turnSeconds=3, setup={"happyPigs": {"round": 1}})
    picked = players[1].send(match, "CHOOSE BUY")
    controls.advance(seconds=3)

    update = players[0].updates(matchId=match["id"], after=picked["cursor"])

    timed_out = [
        (event["version"], event["seat"]) for event in update["events"] if event["type"] == "TIMED_OUT"
    ]
    assert timed_out[:2] == [(picked["cursor"] + 1, 0), (picked["cursor"] + 1, 2)]
    assert update["match"]["state"]["happyPigs"]["phase"] == "ACT"


def test_a_command_starts_the_count_of_timeouts_again(ada, controls):
    match = seat([ada], bots=["EASY"], firstSeat=0, turnSeconds=2, seed="patience")
    controls.advance(seconds=4)
    ada.send(match, ada.hint(matchId=match["id"])["code"], expectedTurn=5)

    controls.advance(seconds=2)

    assert not ada.match(id=match["id"])["seats"][0]["resigned"]
    assert [event["type"] for event in ada.history(match)].count("TIMED_OUT") == 3
