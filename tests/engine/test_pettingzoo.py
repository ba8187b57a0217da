"""The PettingZoo environments: the interface, the action space, and what an observation may hold."""

import doctest
import random
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test

from piggery_engine import Sight, load_record, new_game
from piggery_engine.happy_pigs.cards import CARDS, PILES
from piggery_engine.happy_pigs.state import Options
from piggery_engine.pettingzoo import as_bot, env
from tests.engine.noughts import GAME as NOUGHTS

EVERY_VARIANT = {field.name: True for field in fields(Options)}
TABLES = [
    *(("drecksau", seats, options) for seats in (2, 3, 4) for options in (None, {"handSize": 4})),
    *(("happy-pigs", seats, options) for seats in (3, 4, 5, 6) for options in (None, EVERY_VARIANT)),
]


def started(game, seats, options=None, seed=0, **scripted):
    table = env(game, seats=seats, options=options)
    table.reset(seed=seed, options=scripted)
    return table


def play(table, code):
    table.step(table.codes(table.agent_selection).index(code))


def observations(table):
    return [[part.tolist() for part in table.observe(agent).values()] for agent in table.possible_agents]


def fooled(one, other):
    """The seats that can't tell two environments apart."""
    pairs = enumerate(zip(observations(one), observations(other), strict=True))
    return [seat for seat, (first, second) in pairs if first == second]


# PettingZoo gives this advice for every observation with an action mask, except in its own games.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_it_passes_pettingzoos_own_tests(game, seats, options):
    api_test(env(game, seats=seats, options=options), num_cycles=20)
    seed_test(lambda: env(game, seats=seats, options=options), num_cycles=20)


def assert_every_legal_move_is_one_action(table):
    agent = table.agent_selection
    codes, observation = table.codes(agent), table.observe(agent)
    legal = table.match.legal_codes(table.possible_agents.index(agent))
    assert sorted(codes[action] for action in observation["action_mask"].nonzero()[0]) == sorted(legal)
    assert table.observation_space(agent).contains(observation)
    assert len(codes) == table.action_space(agent).n
    return legal


@pytest.mark.parametrize(("game", "seats", "options"), TABLES[1::3])
def test_a_whole_game_is_the_one_that_its_seed_deals_and_rewards_its_winners(game, seats, options):
    table, chance, rewards = started(game, seats, options, seed=seats), random.Random(seats), {}
    for agent in table.agent_iter():
        _, rewards[agent], is_over, _, _ = table.last(observe=False)
        if is_over:
            table.step(None)
            continue
        assert rewards[agent] == 0
        legal = assert_every_legal_move_is_one_action(table)
        play(table, code := chance.choice([one for one in legal if "DISCARD" not in one] or legal))
        assert table.match.moves[-1].code == code

    record, winners = table.match.record(), table.match.result.winners
    assert record["seed"] == str(seats) and load_record(record).result == table.match.result
    assert rewards == {f"player_{seat}": (seat in winners) / len(winners) for seat in range(seats)}


SIZES = ("PIGLET", "SMALL", "MEDIUM", "LARGE")
# Eighteen pens are the most that one of three farmers can own, and this herd fills them.
LARGEST_HERD = (40, 40, 27, 0)
HERDS = st.just(LARGEST_HERD) | st.tuples(*[st.integers(0, 15)] * len(SIZES))


@settings(max_examples=8, deadline=None, derandomize=True, database=None)
@given(herd=HERDS, seat=st.integers(0, 2), seed=st.integers(0, 999))
def test_every_legal_move_is_an_action_however_large_herds_and_pigs_numbers_grow(herd, seat, seed):
    pigs = [{"size": size} for size, count in zip(SIZES, herd, strict=True) for _ in range(count)]
    farms = [{}, {}, {}]
    farms[seat] = {"money": 5000, "pens": 18, "vaccines": 9, "supplements": 9, "charms": 9, "pigs": pigs}
    table, chance = (
        started("happy-pigs", 3, seed=seed, setup={"round": 1, "farms": farms}),
        random.Random(seed),
    )
    for _ in range(40):
        play(table, chance.choice(assert_every_legal_move_is_one_action(table)))


def test_a_pig_whose_number_is_above_the_count_of_places_is_an_action_too():
    farm = {"money": 5000, "pens": 6, "pigs": [{"size": "PIGLET"}, {"size": "SMALL"}] * 13}
    table = started("happy-pigs", 3, setup={"round": 1, "farms": [farm] * 3})
    highest = 0
    while table.match.to_move:
        legal, view = assert_every_legal_move_is_one_action(table), table.match.view()
        pick = "CHOOSE " + ("BUY" if (view.round + table.match.to_move[0]) % 3 else "SELL")
        sales = [code for code in legal if code.startswith("SELL")]
        highest = max([highest, *(int(code.split()[1]) for code in sales)])
        play(table, next(code for code in (pick, *sales[-1:], "BUY PIGLET", "END_TURN") if code in legal))
    assert highest > 160


def test_only_its_holder_observes_a_hand_and_nobody_the_draw_pile():
    def dealt(hand, pile, seed):
        hands = [["MUD", "MUD", "RAIN"], hand, ["BARN", "BARN", "ROD"]]
        return started("drecksau", 3, seed=seed, setup={"hands": hands, "drawPile": pile}, first_seat=0)

    one = dealt(["MUD", "LOCK", "LOCK"], ["MUD"], seed=1)
    assert fooled(one, dealt(["RAIN", "ROD", "FARMER"], ["MUD"], seed=1)) == [0, 2]
    other = dealt(["MUD", "LOCK", "LOCK"], ["FARMER"], seed=2)
    assert fooled(one, other) == [0, 1, 2]
    for table in (one, other):
        play(table, "MUD 0")
    assert fooled(one, other) == [1, 2]


@pytest.mark.parametrize(("options", "unaware"), [(None, [1, 2]), ({"openChoice": True}, [])])
def test_only_its_owner_observes_a_secret_pick(options, unaware):
    one, other = (started("happy-pigs", 3, options, setup={"round": 1}, first_seat=0) for _ in range(2))
    play(one, "CHOOSE FEED")
    play(other, "CHOOSE SELL")
    for expected in (unaware, unaware):
        assert fooled(one, other) == expected
        play(one, "CHOOSE BUY")
        play(other, "CHOOSE BUY")
    assert fooled(one, other) == []


def test_nobody_observes_the_season_cards_to_come():
    def dealt(order):
        cards = [CARDS[card].id for pile in PILES for card in (pile[0], *pile[1:][::order][:3])]
        return started("happy-pigs", 3, setup={"round": 1, "seasonCards": cards}, first_seat=0)

    one, other = dealt(1), dealt(-1)
    while one.match.view().round == 1:
        assert fooled(one, other) == [0, 1, 2]
        for table in (one, other):
            play(table, table.match.legal_codes(table.match.to_move[0])[-1])
    assert fooled(one, other) == []


def test_resets_without_a_seed_go_on_from_the_last_seed():
    one, other = started("drecksau", 2, seed=5), started("drecksau", 2, seed=np.int64(5))
    seeds = {one.match.seed}
    for _ in range(3):
        one.reset()
        other.reset()
        assert one.match.seed == other.match.seed not in seeds
        seeds.add(one.match.seed)


@pytest.mark.parametrize("action", [-1, 999, None, 1.5, "MUD 0", "masked"])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    table = started("drecksau", 2)
    before = observations(table)
    with pytest.raises(ValueError, match="action_mask"):
        table.step(table.codes(table.agent_selection).index(None) if action == "masked" else action)
    assert observations(table) == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], "no game 'chess'"),
        (["drecksau", 5], "2 to 4 seats"),
        (["drecksau", 2, {"handSize": 9}], "handSize"),
        (["drecksau", 2, None, "human"], "render_mode"),
        ([NOUGHTS], "has no environment"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        env(*arguments)


@pytest.mark.parametrize("game", ["drecksau", "happy-pigs"])
def test_a_policy_as_a_bot_observes_and_plays_as_in_the_environment(game):
    table, seen = started(game, 3), []

    def first_legal(observation):
        seen.append([part.tolist() for part in observation.values()])
        return observation["action_mask"].argmax()

    for _ in range(10):
        seat = table.match.to_move[0]
        code = table.match.bot_move(seat, as_bot(first_legal))
        table.step(first_legal(table.last()[0]))
        assert table.match.moves[-1].code == code and seen[-1] == seen[-2]


@pytest.mark.parametrize(("game", "seats"), [("drecksau", 2), ("happy-pigs", 3)])
def test_a_sights_json_is_the_view_as_the_api_gives_it(game, seats):
    match = new_game(game, seats, seed="json", first_seat=0)
    sight = Sight(match.game, 0, match.options, match.view(0), [])
    assert sight.view_json == match.view_json(0)


def test_the_example_of_the_page_runs():
    page = (Path(__file__).parents[2] / "docs/training.md").read_text(encoding="utf-8")
    example = doctest.DocTestParser().get_doctest(page.split("```")[1], {}, "docs/training.md", None, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(example)
    assert attempted and not failed


def test_the_engine_needs_the_extra_only_for_the_environments():
    script = "import sys; sys.modules['numpy'] = None; import piggery_engine.match, piggery_engine.pettingzoo"
    failed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert failed.stderr.endswith('pip install "piggery[rl]"\n')
