import pytest

from piggery_engine.registry import games
from tests.harness.players import play_on, seat

TABLES = [(game.id, seats) for game in games().values() for seats in game.seats]


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_clients_that_know_no_rules_finish_a_game(api, game, seats):
    players = api.crowd(seats)
    match = play_on(players, seat(players, game, seed=f"{game} {seats}"))

    assert (match["status"], match["toMove"], match["legalCommands"]) == ("FINISHED", [], [])
    assert match["result"]["reason"] == "COMPLETED"
    assert sorted(standing["seat"] for standing in match["result"]["standings"]) == list(range(seats))
    events = players[0].history(match)
    assert sorted({event["version"] for event in events}) == list(range(1, match["version"] + 1))
    assert events[-1]["type"] == "MATCH_FINISHED"


@pytest.mark.parametrize(
    ("game", "bots"), [("drecksau", ["EASY", "HARD"]), ("happy-pigs", ["EASY", "NORMAL"])]
)
def test_one_player_finishes_a_game_against_bots(ada, game, bots):
    match = play_on([ada], seat([ada], game, bots=bots, seed="bots"))

    assert match["status"] == "FINISHED"
    moves = ada.record(matchId=match["id"])["moves"]
    assert {(move["seat"], move["by"]) for move in moves} == {(0, "PLAYER"), (1, "BOT"), (2, "BOT")}


def test_the_same_request_and_commands_give_the_same_game(rest, graphql):
    records = []
    for player in (rest.sign_up(), graphql.sign_up()):
        match = play_on([player], seat([player], bots=["EASY", "NORMAL"], seed="again"))
        record = player.record(matchId=match["id"])
        record["moves"] = [move | {"at": None} for move in record["moves"]]
        records.append(record | dict.fromkeys(["matchId", "playerIds", "startedAt", "finishedAt"]))
    assert records[0] == records[1]


def test_a_game_survives_sigkill_on_the_embedded_redis(serve, connect):
    server = serve()
    players = connect(server).crowd(2)
    match = play_on(players, seat(players, "happy-pigs", bots=["EASY"], seed="kill"), moves=40)
    seen = players[0].history(match)

    server.kill()
    server.start()

    assert players[0].history(match)[: len(seen)] == seen
    assert play_on(players, players[0].match(id=match["id"]))["status"] == "FINISHED"


def test_a_bots_turn_survives_the_replica_that_owed_it(redis, serve, start, connect):
    doomed, heir = serve(redis_url=redis.url), start(redis_url=redis.url)
    ada = connect(doomed).sign_up()
    # A HARD bot needs a new process, so the replica is killed long before it has moved.
    match = ada.createMatch(game="drecksau", seats=2, bots=["HARD"], firstSeat=1)
    doomed.kill()

    match = ada.through(connect(heir).transport).wait_for(match, lambda match: match["toMove"] == [0])
    assert match["version"] == 2
