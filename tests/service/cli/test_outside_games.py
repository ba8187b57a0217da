"""`piggery serve` with a game from outside installed."""

import subprocess
from pathlib import Path

import jsonschema

from tests.harness.processes import PIGGERY, environment

ROOT = Path(__file__).parents[3]


def installed(folder, game):
    """The variables with which a process finds this object of tests/engine/noughts.py as a game."""
    info = folder / "noughts-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: noughts\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[piggery.games]\nnoughts = tests.engine.noughts:{game}\n")
    return {"PYTHONPATH": f"{folder}:{ROOT}"}


def test_lists_with_nulls_go_both_ways_through_rest_and_graphql(tmp_path, redis, serve, connect):
    ada = connect(serve(env=installed(tmp_path, "GAME"), redis_url=redis.url)).sign_up("Ada")
    cross, empty = {"sign": "CROSS"}, [None] * 3
    view = {"squares": [None, 0, None, *empty, *empty], "rows": [[None, cross, None], empty, empty]}

    setup = {"noughts": {"topRow": [None, 0]}}
    match = ada.speaking("zh-TW").createMatch(game="noughts", seats=2, hotSeat=True, firstSeat=0, setup=setup)
    assert match["state"] == {"noughts": view | {"mover": 0}}
    assert match["legalCommands"][0]["label"] == "Take square 0"
    document = ada.transport.request("GET", "/openapi.json").json()
    jsonschema.validate(match["state"]["noughts"], document | {"$ref": "#/components/schemas/NoughtsView"})

    state = "state { noughts { squares rows { sign } } }"
    create = """createMatch(input: {game: "noughts", seats: 2, hotSeat: true,
        setup: {noughts: {topRow: [null, 0]}}})"""
    queries = [
        f"mutation {{ match: {create} {{ {state} }} }}",
        f'{{ __type(name: "Match") {{ name }} match(id: "{match["id"]}") {{ {state} }} }}',
    ]
    for query in queries:
        answer = ada.transport.request("POST", "/graphql", headers=ada.headers, json={"query": query}).json()
        assert answer["data"]["match"]["state"] == {"noughts": view}


def test_a_broken_game_stops_the_start_with_one_line(tmp_path):
    variables = environment(port=0, data_dir=tmp_path / "data") | installed(tmp_path, "BROKEN")
    done = subprocess.run([*PIGGERY, "serve"], env=variables, capture_output=True, text=True, timeout=60)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert line.startswith("piggery: The game “noughts” can't be served: DictView.squares: dict[int, int]")
