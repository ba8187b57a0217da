"""The engine as a library: `new_game`, a match's methods, `load_record`, and the page about them."""

import copy
import doctest
import io
import json
import pickle
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import strategies as st

from piggery_engine import Chance, RecordError, Refusal, SetupError, load_record, new_game
from piggery_engine.drecksau.setup import Options
from piggery_engine.registry import games
from piggery_engine.shapes import shape_of
from piggery_engine.validation import LENIENT
from piggery_schema.codecs.reading import read
from piggery_schema.codecs.writing import to_json, write
from piggery_schema.conformance.inputs import instances
from piggery_schema.conformance.play import for_many
from piggery_schema.contract.records import Record
from tests.engine import noughts
from tests.harness.processes import PIGGERY

PAGE = (Path(__file__).parents[2] / "docs/engine.md").read_text("utf-8")


def played_at_random(game, seats=4):
    """A finished match in which one seat has resigned, and what seat 0 saw after each move."""
    match, chance = new_game(game, seats, seed="random"), Chance("moves")
    views = [match.view(0)]
    while match.to_move:
        seat = chance.choice(match.to_move)
        match.play(seat, " resign" if len(views) == 9 else chance.choice(match.legal_codes(seat)))
        views.append(match.view(0))
    return match, views


def test_the_examples_of_the_page_run(tmp_path, monkeypatch):
    def blocks(language):
        return "\n".join(re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL))

    (tmp_path / "my_bot.py").write_text(blocks("python"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    examples = doctest.DocTestParser().get_doctest(blocks("pycon"), {}, "docs/engine.md", None, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(examples)
    assert attempted and not failed

    arena = subprocess.run([*PIGGERY, *shlex.split(blocks("sh"))[1:]], capture_output=True, text=True)
    assert re.search(r"my_bot:muddy +\d+\.\d%", arena.stdout), arena.stderr


def test_it_loads_no_part_of_the_server():
    program = "import sys, piggery_engine; piggery_engine.new_game('drecksau').record(); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "piggery_engine" in loaded
    assert not loaded & {"piggery_service", "piggery_schema", "redis", "asyncio"}


@pytest.mark.parametrize("game", games())
def test_a_record_opens_at_any_move(game):
    match, views = played_at_random(game)
    record, length = match.record(), len(match.moves)
    assert load_record(record).record() == record
    for move in 0, 1, 9, 10, length // 2, length, -1, -length:
        opened = load_record(record, move)
        assert opened.moves == match.moves[:move]
        assert opened.view(0) == views[len(opened.moves)]
        assert (opened.result is None) == (move != length)
    for move in length + 1, -length - 1:
        with pytest.raises(ValueError, match=f"has {length} moves"):
            load_record(record, move)
    with pytest.raises(RecordError, match=r"^moves\.\d+: "):
        load_record(record | {"seed": "another"})


@pytest.mark.parametrize("game", games())
def test_records_and_views_are_spelled_as_the_api_spells_them(game):
    match, views = played_at_random(game)
    record = match.record()
    untimed = record | {"moves": [move | {"at": None} for move in record["moves"]]}
    assert untimed.items() <= write(read(Record, record)).items()
    assert match.view_json(0) == json.loads(to_json(views[-1]))


@pytest.mark.parametrize("game", [*games().values(), noughts.GAME], ids=lambda game: game.id)
def test_options_and_setups_are_read_as_the_api_writes_them(game):
    def round_trips(value):
        assert LENIENT.read(type(value), write(value)) == LENIENT.read(type(value), value) == value

    kinds = game.options_type, game.setup_type
    for_many(st.one_of(*(instances(shape_of(kind), 3) for kind in kinds)), round_trips, 20)


def test_a_record_comes_from_a_dict_text_bytes_a_path_or_a_file(tmp_path):
    record = new_game("drecksau", seed="小豬").record()
    text, path = json.dumps(record, ensure_ascii=False), tmp_path / "match.json"
    path.write_text(text, "utf-16")
    for source in record, text, "\ufeff" + text, text.encode(), path, io.StringIO(text):
        assert load_record(source).record() == record
    with pytest.raises(RecordError, match=r"Pass pathlib\.Path\('match\.json'\)"):
        load_record("match.json")


def test_an_abandoned_match_is_over_and_can_be_played_on_from_the_move_before():
    standings = [{"seat": seat, "rank": 2, "score": 0, "tieBreak": 0} for seat in (0, 1)]
    record = new_game("drecksau", first_seat=0).record() | {
        "format": 2,
        "moves": [{"seat": 0, "code": "ABANDON", "by": "CLOCK"}],
        "result": {"reason": "ABANDONED", "winners": [], "standings": standings},
    }
    match = load_record(record)
    assert (match.to_move, match.legal_codes(0), match.record()) == ((), [], record)
    with pytest.raises(Refusal, match="MATCH_OVER"):
        match.play(0, "RESIGN")
    earlier = load_record(record, -1)
    assert (earlier.to_move, earlier.record()["format"]) == ((0,), 1)


def test_an_abandoned_record_has_the_scores_on_the_board_or_none_at_all():
    def record(score, tie_break):
        standings = [{"seat": seat, "rank": 2, "score": score, "tieBreak": tie_break} for seat in range(3)]
        return new_game("happy-pigs", seed=1).record() | {
            "format": 2,
            "moves": [{"seat": 0, "code": "ABANDON", "by": "CLOCK"}],
            "result": {"reason": "ABANDONED", "winners": [], "standings": standings},
        }

    coins = new_game("happy-pigs").view_json()["farms"][0]["money"]
    for right in (record(coins, 5), record(0, 0)):
        assert load_record(right).record() == right
    for wrong in (record(coins + 1, 5), record(0, 5)):
        with pytest.raises(RecordError, match="result: the moves give ABANDONED"):
            load_record(wrong)


@pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))]
)
def test_a_copy_goes_on_by_itself(copied):
    match = new_game("happy-pigs", seed="copy", first_seat=0)
    match.play(0, "BUY PIGLET")
    before, other = match.record(), copied(match)
    other.play(1, "RESIGN")
    assert (match.record(), match.resigned, other.resigned) == (before, set(), {1})
    assert other.undo().code == "RESIGN"
    assert (other.record(), other.resigned) == (before, set())
    other.undo()
    assert match.record() == before
    with pytest.raises(IndexError, match="no move"):
        other.undo()


def test_asking_a_bot_move_by_move_gives_the_turn_that_it_plays_at_once():
    def any_move(sight, chance):
        return chance.choice(sight.legal_codes)

    match = new_game("happy-pigs", seed="bots")
    for _ in range(12):
        seat = match.to_move[0]
        for code in match.copy().play_bot(seat, any_move):
            assert match.bot_move(seat, any_move) == code
            match.play(seat, code)


def test_a_game_need_not_be_installed():
    match = new_game(noughts.GAME, setup={"top_row": [0, 0]}, first_seat=0)
    assert match.play_bot(0, "normal") == ["PLACE 2"]
    assert (match.result.winners, match.moves[0].by) == ((0,), "BOT")


def test_settings_may_be_given_in_several_ways():
    forms = {"handSize": 4}, {"hand_size": 4}, {"drecksau": {"handSize": 4}}, Options(hand_size=4)
    for options in forms:
        assert len(new_game("drecksau", options=options).view(0).hand) == 4
    assert new_game("drecksau", seed=7).record() == new_game("drecksau", seed="7").record()
    assert new_game("drecksau", seed="").seed == ""
    assert new_game("drecksau").seed != new_game("drecksau").seed


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"game": "chess"}, "There is no game 'chess'. Choose from: drecksau, happy-pigs."),
        ({"seats": 5}, "drecksau takes 2 to 4 seats, not 5."),
        ({"seats": "2"}, "seats: This must be a whole number."),
        ({"seed": b"abc"}, "seed: This must be text."),
        ({"first_seat": 2}, "first_seat must be from 0 to 1, not 2."),
        ({"first_seat": -1}, "first_seat: This must be at least 0."),
        ({"options": {"handSize": 5}}, "options.handSize: This must be at most 4."),
        ({"options": Options(hand_size=5)}, "options.handSize: This must be at most 4."),
        ({"options": {"pigs": 3}}, "options.pigs: There is no such field."),
        ({"options": {"handsize": 3}}, "options.handsize: Write this as `handSize`."),
        ({"options": 4}, "options: This must be an object."),
        ({"setup": {"drawPile": "MUD"}}, "setup.drawPile: This must be a list."),
        (
            {"setup": {"drawPile": ["MUD"] * 257}},
            "setup.drawPile: This list holds at most 256.",
        ),
        ({"setup": {"drawPile": [None]}}, "setup.drawPile.0: This must be one of: MUD, RAIN,"),
        (
            {"setup": {"yards": [{"pigs": [{"rod": 1}]}]}},
            "setup.yards.0.pigs.0.rod: This must be true or false.",
        ),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        new_game(**{"game": "drecksau"} | settings)


def test_an_impossible_setup_says_where():
    with pytest.raises(SetupError) as refused:
        new_game("drecksau", setup={"drawPile": ["RAIN"] * 5})
    assert refused.value.path == "drawPile.4"


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda match: match.view(-1), ValueError, "The seats are 0 to 2, not -1."),
        (lambda match: match.legal_codes(3), ValueError, "The seats are 0 to 2, not 3."),
        (lambda match: match.play(match.to_move, "RAIN"), ValueError, "The seats are 0 to 2, not (0,)."),
        (lambda match: match.play(0, 4), TypeError, "A code is text"),
        (lambda match: match.play(0, "FLY"), Refusal, "INVALID_REQUEST"),
        (lambda match: match.play(1, "RAIN"), Refusal, "NOT_YOUR_TURN"),
        (lambda match: match.play(2, "RESIGN"), Refusal, "ALREADY_RESIGNED"),
        (lambda match: match.bot_move(1), Refusal, "NOT_YOUR_TURN"),
        (lambda match: match.bot_move(0, "WISE"), ValueError, "There is no level 'WISE'."),
        (lambda match: match.play_bot(0, lambda sight, _: [sight.legal[0]] * 2), Refusal, "NOT_YOUR_TURN"),
        (lambda match: match.play_bot(0, lambda *_: []), TypeError, "A bot must return a code"),
    ],
)
def test_a_bad_call_is_named_and_changes_nothing(call, error, message):
    match = new_game("drecksau", 3, seed="bad", first_seat=0)
    match.play(2, "RESIGN")
    before = match.record()
    with pytest.raises(error, match=re.escape(message)):
        call(match)
    assert match.record() == before


def test_a_secret_pick_is_shown_only_to_its_mover():
    match = new_game("happy-pigs", setup={"round": 1})
    (chosen,) = match.play(1, "CHOOSE FEED")
    assert (chosen.action, match.view(0).farms[1].choice) == ("FEED", None)
