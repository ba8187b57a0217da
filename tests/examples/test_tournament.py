import os
import runpy
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.harness.controls import OPERATOR_KEY
from tests.harness.players import Client
from tests.harness.processes import eventually

PROGRAM = Path(__file__).parents[2] / "examples" / "tournament.py"


@pytest.mark.parametrize("count", range(2, 10))
def test_nobody_meets_twice_or_has_two_byes_while_there_is_another_way(count):
    program, entrants, played = runpy.run_path(str(PROGRAM)), list(range(count)), []
    for number in range(count + 2):
        tables = program["pair_round"](list(program["standings"](entrants, played)), played)
        assert sorted(one for table in tables for one in table["players"]) == entrants
        played += [table | {"winners": [min(table["players"])]} for table in tables]
        if number < (count + 1) // 2:
            assert len({frozenset(table["players"]) for table in played}) == len(played)


def test_a_tournament_is_killed_in_each_round_and_carries_on(sandbox, controls, tmp_path):
    operator, players = Client(sandbox.transport, OPERATOR_KEY), sandbox.crowd(5)
    numbers = {player.id: number for number, player in enumerate(players)}
    command = [sys.executable, PROGRAM, controls.url, "Cup", *numbers, "--poll-seconds", "0.05"]

    @contextmanager
    def running():
        variables = os.environ | {"PIGGERY_OPERATOR_KEY": OPERATOR_KEY}
        with subprocess.Popen(command, cwd=tmp_path, env=variables, stdout=subprocess.PIPE, text=True) as run:
            try:
                yield run
            finally:
                run.kill()

    def tables(number):
        matches = operator.operatorMatches(tag=f"Cup, round {number}")["items"]
        return {tuple(sorted(numbers[seat["playerId"]] for seat in one["seats"])): one for one in matches}

    def lower_number_wins(number, *pairs):
        eventually(lambda: set(tables(number)) == set(pairs))
        for pair, match in tables(number).items():
            players[max(pair)].resign(matchId=match["id"])

    with running():
        eventually(lambda: tables(1))
    with running():
        lower_number_wins(1, (0, 1), (2, 3))
        eventually(lambda: len(tables(2)) == 2)
    # The matches go on without the program. By then the idempotency keys have run out too.
    lower_number_wins(2, (0, 2), (1, 4))
    controls.advance(days=2)
    players[3].deletePlayer()
    with running() as run:
        lower_number_wins(3, (0, 4), (1, 2))
        printed = run.communicate(timeout=30)[0]

    assert run.returncode == 0 and len(operator.operatorMatches()["items"]) == 6
    assert [line.split(maxsplit=3) for line in printed.strip().splitlines()[-5:]] == [
        ["1", "3", "4", "Farmer 0"],
        ["2", "2", "5", "Farmer 1"],
        ["3", "1", "6", "Farmer 2"],
        ["4", "1", "5", "Farmer 4"],
        ["5", "1", "1", "(deleted)"],
    ]
