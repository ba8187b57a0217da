"""Whole games, written out in playthroughs/, so that any change in the rules or the shuffles is a diff.

The same seed and commands must give the same game in every release, so only wording and added fields
may change. To write the files again: `uv run python tests/engine/test_playthroughs.py`.
"""

import re
from difflib import SequenceMatcher
from pathlib import Path

import pytest

from piggery_engine import Chance, Voice
from piggery_engine.codes import code_of
from piggery_engine.deal import deal
from piggery_engine.declare import upper_snake
from piggery_engine.registry import games
from piggery_schema.codecs.reading import read
from piggery_schema.codecs.writing import write

FOLDER = Path(__file__).with_name("playthroughs")
VOICE = Voice("en", [f"P{seat}" for seat in range(6)])

OTHER_RULES = ("openChoice", "feedOncePerRound", "startingPenCounts", "labelRaisesSalePrice")
FARM = {
    "pens": 2,
    "vaccines": 2,
    "supplements": 1,
    "charms": 1,
    "pigs": [
        {"size": "PIGLET"},
        {"size": "SMALL"},
        {"size": "MEDIUM"},
        {"size": "LARGE", "vaccinated": True},
    ],
}
# The name is also the seed. Then: game, seats, options, set-up, and which seat resigns at which move.
GAMES = {
    "drecksau": ("drecksau", 2, {}, {}, {}),
    "drecksau-quick": ("drecksau", 4, {"handSize": 4}, {}, {20: 1, 50: 3, 60: 0}),
    "happy-pigs": ("happy-pigs", 3, {}, {}, {}),
    "happy-pigs-options": (
        "happy-pigs",
        4,
        dict.fromkeys((*OTHER_RULES, "festivalPricesFinalSale"), True),
        {"round": 12, "farms": [FARM] * 4},
        {30: 2},
    ),
}


def brief(value):
    """JSON without its quotes. A true flag is its bare name, and a false one is left out."""
    if isinstance(value, dict):
        fields = (k if v is True else f"{k}={brief(v)}" for k, v in value.items() if v is not False)
        return "{" + " ".join(fields) + "}"
    if isinstance(value, list | tuple):
        return "[" + " ".join(map(brief, value)) + "]"
    return "null" if value is None else str(value)


def changes(old, new, path=""):
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in new:
            yield from changes(old.get(key), new[key], f"{path}.{key}".lstrip("."))
    elif not (isinstance(old, list | tuple) and isinstance(new, list | tuple) and old and new):
        yield f"{path}={brief(new)}"
    elif len(old) == len(new) and isinstance(new[0], dict):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from changes(*pair, f"{path}.{index}")
    elif len(old) == len(new):
        yield f"{path}={brief(new)}"
    else:
        edits = SequenceMatcher(None, [*map(brief, old)], [*map(brief, new)], autojunk=False).get_opcodes()
        for edit, start, end, new_start, new_end in edits:
            if edit != "equal":
                yield f"{path}[{start}:{end}]={brief(new[new_start:new_end])}"


def told(game, events, old_views, views):
    """What a spectator learns, then what each seat learns besides."""
    public = public_changes = ()
    for viewer, view in views.items():
        seen = [event.seen_by(viewer) for event in events]
        news = [
            f"{upper_snake(type(e).__name__)} {brief(write(e))} “{game.describe(e, VOICE)}”" for e in seen
        ]
        changed = list(changes(old_views[viewer], view))
        who = "all" if viewer is None else f"P{viewer}"
        yield from (f"  {who:3} {line}" for line in news if line not in public)
        if own := [change for change in changed if change not in public]:
            separator = "  " if old_views[viewer] else "\n      "
            yield f"  {who:3} {separator.join(own)}"
        if viewer is None:
            public, public_changes = news + changed, changed
        elif old_views[viewer] and (known := [change for change in public_changes if change not in changed]):
            yield f"  {who:3} knew {'  '.join(known)}"


def playthrough(name):
    game_id, seats, options, setup, resignations = GAMES[name]
    game, chance = games()[game_id], Chance(name).stream("moves")
    yield f"{game_id}, {seats} seats, seed “{name}”, options {brief(options)}, set-up {brief(setup)}"
    yield "Under each move: its events, then what changed in the view; for all, then for single seats."
    yield "\nThe deal"
    state, events = deal(game, seats, name, read(game.options_type, options), read(game.setup_type, setup))
    views, move = {viewer: {} for viewer in (None, *range(seats))}, 0
    while True:
        old_views, views = views, {viewer: write(game.view(state, viewer)) for viewer in views}
        yield from told(game, events, old_views, views)
        if not game.to_move(state):
            break
        move += 1
        heading = f"\n{move}. turn {game.turn(state)}, to move {brief(game.to_move(state))}"
        if move in resignations:
            yield f"{heading}: P{resignations[move]} RESIGN"
            state, events = game.resign(state, resignations[move])
            continue
        seat = chance.choice(game.to_move(state))
        legal = {code_of(command): command for command in game.legal_commands(state, seat)}
        # Of two draws, prefer one that does something, so that the game gets somewhere.
        draws = [chance.choice(sorted(legal)) for _ in range(2)]
        code = min(draws, key=lambda drawn: drawn.startswith(("DISCARD", "END_TURN")))
        yield f"{heading}: P{seat} {code} “{game.label(state, seat, legal[code], VOICE)}”"
        yield f"  of  {', '.join(sorted(legal))}"
        state, events = game.apply(state, seat, legal[code])
    yield f"\nResult {brief(write(game.result(state)))}\n"


@pytest.mark.parametrize("name", GAMES)
def test_the_game_goes_as_it_was_written_down(name):
    written = (FOLDER / f"{name}.txt").read_text("utf-8")
    assert "\n".join(playthrough(name)).splitlines() == written.splitlines()


@pytest.mark.parametrize("name", GAMES)
def test_no_number_follows_a_name_which_may_itself_end_in_one(name):
    assert re.findall(r"P\d \d.*", (FOLDER / f"{name}.txt").read_text("utf-8")) == []


if __name__ == "__main__":
    for name in GAMES:
        (FOLDER / f"{name}.txt").write_text("\n".join(playthrough(name)), "utf-8")
