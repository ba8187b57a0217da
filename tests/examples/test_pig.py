"""Pig, installed beside the service, gets all that a built-in game has."""

import builtins
import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from examples.pig.piggery_pig import GAME, Hold, Options, Roll, Setup
from piggery_engine.deal import deal
from tests.harness.players import Client, refused
from tests.harness.processes import PIGGERY, RedisServer, Server, environment
from tests.harness.transports import Rest

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/pig"


@pytest.fixture(scope="module")
def with_pig(tmp_path_factory):
    """The variables with which a process finds Pig. In this one, it would change the schemas."""
    site = tmp_path_factory.mktemp("site")
    uv = os.environ.get("UV") or shutil.which("uv") or ROOT / ".tools/bin/uv"
    subprocess.run([uv, "pip", "install", "--python", sys.executable, "--target", site, EXAMPLE], check=True)
    return {"PYTHONPATH": str(site)}


@pytest.fixture(scope="module")
def ada(with_pig, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pig")
    with (
        RedisServer(folder) as redis,
        Server(folder, env=with_pig, redis_url=redis.url) as server,
        Rest(server.url) as transport,
    ):
        yield Client(transport).sign_up("Ada")


def run(command, variables, **more):
    done = subprocess.run(command, env=environment() | variables, capture_output=True, text=True, **more)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_it_imports_only_the_public_names():
    imported = set()

    def note(name, *more):
        imported.add(name)
        return builtins.__import__(name, *more)

    runpy.run_path(str(EXAMPLE / "piggery_pig.py"), {"__builtins__": vars(builtins) | {"__import__": note}})
    assert imported - sys.stdlib_module_names == {"piggery_engine"}


def test_a_one_loses_the_pot_and_holding_at_the_target_wins():
    state, _ = deal(GAME, 2, "rules", Options(target=10), Setup(scores=(8, 8)), first_seat=0)
    face = None
    while face != 1:
        pot = state.pot
        state, (rolled,) = GAME.apply(state, 0, Roll())
        face = rolled.face
        assert state.pot == (0 if face == 1 else pot + face)
    assert (state.scores, GAME.to_move(state)) == ((8, 8), (1,))
    state, _ = GAME.apply(state._replace(pot=2), 1, Hold())
    assert (state.scores, GAME.result(state).winners) == ((8, 10), (1,))


def test_it_passes_the_conformance_suite(with_pig, tmp_path):
    suite = [sys.executable, "-m", "pytest", "-v", "--pyargs", "piggery_schema.conformance", "-k", "game_pig"]
    assert "secrets_stay_secret-game_pig] PASSED" in run(suite, with_pig, cwd=tmp_path)


def test_it_is_played_over_rest_against_a_bot_and_its_record_verifies(ada, with_pig):
    assert ada.speaking("zh-TW").game(id="pig")["name"] == "貪心豬"
    assert "PigView" in ada.transport.request("GET", "/openapi.json").json()["components"]["schemas"]
    match = ada.createMatch(
        game="pig", seats=2, bots=["EASY"], options={"pig": {"target": 30}}, seed="rest", firstSeat=0
    )
    with refused("EMPTY_POT", 409):
        ada.send(match, "HOLD")
    assert ada.hint(matchId=match["id"])["code"] == "ROLL"
    while (match := ada.wait_for(match, lambda now: now["toMove"] != [1]))["status"] == "PLAYING":
        ada.play(matchId=match["id"], commands=[match["legalCommands"][-1]["command"]])
    assert match["state"]["pig"]["scores"][match["result"]["winners"][0]] >= 30

    record = ada.record(matchId=match["id"])
    assert {(move["seat"], move["by"]) for move in record["moves"]} == {(0, "PLAYER"), (1, "BOT")}
    assert f"seedHash: {match['seedHash']}" in run(
        [*PIGGERY, "verify", "-"], with_pig, input=json.dumps(record)
    )


def test_it_is_reviewed_by_the_general_search(ada):
    start = {"options": {"pig": {"target": 10}}, "setup": {"pig": {"scores": [9, 9]}}, "firstSeat": 0}
    match = ada.createMatch(game="pig", seats=2, hotSeat=True, seed="1", **start)
    ada.send(match, "ROLL")
    ada.send(match, "ROLL")
    ada.resign(matchId=match["id"], seat=0)
    forced, greedy = ada.review(matchId=match["id"])["items"]
    assert (forced["verdict"], greedy["verdict"], greedy["best"]) == ("BEST", "BLUNDER", ["HOLD"])
    assert greedy["bestLabels"][0].startswith("Hold ")


def test_it_is_played_over_graphql(ada):
    def ask(query):
        answer = ada.transport.request("POST", "/graphql", headers=ada.headers, json={"query": query}).json()
        assert "errors" not in answer
        return next(iter(answer["data"].values()))

    match = ask("""mutation { createMatch(input: {game: "pig", seats: 2, hotSeat: true, seed: "graphql",
        firstSeat: 1, setup: {pig: {scores: [5, 7]}}}) { id } }""")
    update = ask(f"""mutation {{ play(matchId: "{match["id"]}", commands: [{{pig: {{roll: true}}}}]) {{
        events {{ text pig {{ rolled {{ face }} }} }} match {{ state {{ pig {{ scores pot }} }} }} }} }}""")
    _, (rolled,) = GAME.apply(deal(GAME, 2, "graphql", first_seat=1)[0], 1, Roll())
    (event,) = update["events"]
    assert event["pig"] == {"rolled": {"face": rolled.face}}
    assert event["text"].endswith(f" rolls a {rolled.face}.")
    assert update["match"]["state"] == {"pig": {"scores": [5, 7], "pot": rolled.face}}
