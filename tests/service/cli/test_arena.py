import sys

import pytest
import typer
from typer.testing import CliRunner

from piggery_engine.drecksau.setup import Options
from piggery_service.cli.arena import arena, play_game
from piggery_service.cli.arena_report import wilson

APP = typer.Typer()
APP.command()(arena)


def run(words):
    return CliRunner().invoke(APP, words.split())


def rows(words):
    """Each player's level, wins, interval and mean score: all but the times."""
    result = run(words)
    assert (result.exit_code, result.stderr) == (0, "")
    return [line.split()[:6] for line in result.stdout.splitlines() if "% to" in line]


def rate(row):
    return float(row[1].rstrip("%"))


def test_the_table_has_a_row_for_each_seat():
    table = rows("drecksau normal EASY RANDOM --games 30 --processes 1")
    assert [row[0] for row in table] == ["NORMAL", "EASY", "RANDOM"]
    assert sum(map(rate, table)) == pytest.approx(100, abs=0.2)
    for row in table:
        assert float(row[2].rstrip("%")) <= rate(row) <= float(row[4].rstrip("%"))
        assert 0 < float(row[5]) <= 4


def test_the_games_follow_from_the_seed_and_options_and_not_from_the_processes():
    duel = "drecksau NORMAL EASY --games 12 --processes"
    assert rows(f"{duel} 1") == rows(f"{duel} 2")
    assert rows(f"{duel} 1") != rows(f"{duel} 1 --seed other")
    assert rows(f"{duel} 1") != rows(f"{duel} 1 --option handSize=4")


@pytest.mark.parametrize(("duel", "least"), [("EASY RANDOM", 60), ("NORMAL RANDOM", 75), ("HARD RANDOM", 80)])
def test_every_level_beats_the_baseline(duel, least):
    assert rate(rows(f"drecksau {duel} --games 60 --processes 1")[0]) > least


def test_players_take_turns_to_start():
    # Who moves first has had one more turn than the other, or as many.
    for number in range(8):
        outcomes = play_game("drecksau", ["EASY", "NORMAL"], Options(), "rotation", number)
        starter, other = outcomes[number % 2], outcomes[1 - number % 2]
        assert starter.turns - other.turns == starter.win


def test_it_plays_a_game_with_simultaneous_picks_and_flags():
    table = rows("happy-pigs RANDOM RANDOM EASY --games 2 --processes 1 --option feedOncePerRound=true")
    assert sum(map(rate, table)) == pytest.approx(100, abs=0.2)


def test_the_interval_is_wilsons():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("chess EASY EASY", "There is no game 'chess'. Choose from: drecksau, happy-pigs"),
        ("drecksau EASY [b]", "There is no level '[b]'. Choose from: RANDOM, EASY, NORMAL, HARD."),
        ("drecksau EASY", "Give one level for each of 2 to 4 seats, not 1."),
        ("drecksau EASY EASY --games 0", "--games must be at least 1, not 0."),
        ("drecksau EASY EASY --processes 0", "--processes must be at least 1, not 0."),
        ("drecksau EASY EASY --seed \udcff", "--seed is not valid UTF-8."),
        ("drecksau EASY EASY --option handSize", "Write an option as NAME=VALUE, not 'handSize'."),
        ("drecksau EASY EASY --option pigs=3", "drecksau has no option 'pigs'. It has: handSize."),
        ("drecksau EASY EASY --option handSize=5", "handSize: This must be at most 4."),
        ("drecksau EASY EASY --option handSize=big", "handSize can't be 'big'."),
        ("happy-pigs EASY EASY EASY --option openChoice=maybe", "openChoice can't be 'maybe'."),
    ],
)
def test_a_bad_argument_gets_one_line(words, message):
    result = run(words)
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert line.startswith(message)


BOTS = """
def muddy(sight, chance):
    mud = [code for code in sight.legal_codes if code.startswith("MUD")]
    return mud[0] if mud else chance.choice(sight.legal)

def idle(sight, chance):
    return [code for code in sight.legal_codes if code.startswith("DISCARD")][:1]

def illegal(sight, chance):
    return "MUD 9"

def silent(sight, chance):
    pass

def leaving(sight, chance):
    raise SystemExit

def blind():
    pass
"""


@pytest.fixture
def my_bots(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    sys.modules.pop("my_bots", None)


def test_a_users_bots_play_from_the_current_folder(my_bots):
    table = rows("drecksau my_bots:muddy my_bots.py:idle --games 6 --processes 2")
    assert [row[:2] for row in table] == [["my_bots:muddy", "100.0%"], ["my_bots.py:idle", "0.0%"]]


@pytest.mark.parametrize(
    ("bot", "status", "message"),
    [
        ("nowhere:play", 2, "can't be loaded. ModuleNotFoundError: No module named 'nowhere'"),
        ("my_bots:gone", 2, "can't be loaded. AttributeError: module 'my_bots' has no attribute 'gone'"),
        ("my_bots:blind", 2, "must be a function of two arguments"),
        ("my_bots:", 2, "must be a function of two arguments"),
        (
            "my_bots:illegal",
            1,
            "at seat 0 in turn 1 of the game with seed 'arena 0', played an illegal command.",
        ),
        ("my_bots:silent", 1, "A bot must return a code, a command or a list of them, not None."),
        ("my_bots:leaving", 1, "in leaving"),
    ],
)
def test_a_faulty_bot_is_named_with_the_cause(my_bots, bot, status, message):
    result = run(f"drecksau {bot} EASY --games 1")
    assert (result.exit_code, result.stdout) == (status, "")
    assert bot in result.stderr and message in result.stderr
