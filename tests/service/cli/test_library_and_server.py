"""The library and a real server play the same games, and read each other's records."""

import json

import pytest
import typer
from typer.testing import CliRunner

from piggery_engine import load_record, new_game
from piggery_service.cli.verify import verify

SETTINGS = [
    {"game": "drecksau", "seats": 2, "seed": "abc"},
    {"game": "drecksau", "seats": 3, "seed": "小豬", "options": {"drecksau": {"handSize": 4}}},
    {"game": "happy-pigs", "seats": 3, "seed": "", "setup": {"happyPigs": {"round": 15}}},
]


@pytest.mark.parametrize("settings", SETTINGS, ids=lambda settings: settings["game"])
def test_the_same_seed_gives_the_same_match(rest, settings):
    ada, local = rest.sign_up("Ada"), new_game(**settings)
    match = ada.createMatch(**settings, bots=["NORMAL"] * (local.seats - 1))
    while local.to_move:
        if local.to_move != (0,):
            local.play_bot(local.to_move[-1])
            continue
        match = ada.wait_for(match, lambda now: now["toMove"] == [0])
        assert match["state"] == {local.game.key: local.view_json(0)}
        assert [command["code"] for command in match["legalCommands"]] == local.legal_codes(0)
        code = local.bot_move(0)
        local.play(0, code)
        match = ada.send(match, code)["match"]
    ada.wait_for(match, lambda now: now["status"] == "FINISHED")

    def by_seat(record):
        """Picks that are made at the same time may have reached the server in another order."""
        moves = [(move["seat"], move["code"], move["by"]) for move in record["moves"]]
        return record | {"moves": sorted(moves, key=lambda move: move[0])}

    served = ada.record(matchId=match["id"])
    assert by_seat(local.record()).items() <= by_seat(served).items()
    assert load_record(served).view_json(0) == local.view_json(0)

    app = typer.Typer()
    app.command()(verify)
    verified = CliRunner().invoke(app, ["-"], input=json.dumps(local.record()))
    assert f"seedHash: {match['seedHash']}" in verified.stdout
