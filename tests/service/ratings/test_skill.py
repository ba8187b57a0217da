"""What holds for the changes of rating after any match. No test depends on how openskill treats a tie."""

import random
from itertools import combinations, product

import pytest

from piggery_service.ratings.skill import Finish, Skill, after_match


def patterns(seats):
    """Every way to rank so many seats, best first, with ties as in 1, 1, 3."""
    for ties in product((False, True), repeat=seats - 1):
        ranks = [1]
        for place, is_tie in enumerate(ties, 2):
            ranks.append(ranks[-1] if is_tie else place)
        yield tuple(ranks)


every_pattern = pytest.mark.parametrize("ranks", [one for n in range(2, 7) for one in patterns(n)], ids=str)


def gains(skills, ranks, resigned=(), order=None):
    order = order or range(len(ranks))
    finishes = {seat: Finish(ranks[seat], seat in resigned) for seat in order}
    after = after_match(dict(enumerate(skills)), finishes, combinations(order, 2))
    return [after[seat].mean - skill.mean for seat, skill in enumerate(skills)]


def anybody(chance, matches=range(10)):
    return Skill(chance.uniform(0, 2500), chance.uniform(30, 334), chance.choice(matches))


@every_pattern
def test_among_equals_a_better_rank_never_gains_less(ranks):
    last = [seat for seat, rank in enumerate(ranks) if rank == ranks[-1] > 1]
    equals = Skill(), Skill(1190, 200, 2), Skill(1500, 200, 4), Skill(1500, 80, 50)
    for skill, resigned in product(equals, ((), last)):
        changes = [round(one, 6) for one in gains([skill] * len(ranks), ranks, resigned)]
        assert changes == sorted(changes, reverse=True)
        assert len(set(zip(ranks, changes, strict=True))) == len(set(ranks))
        assert changes[0] >= 0 >= changes[-1]


@every_pattern
def test_newcomers_gain_by_whom_they_beat_less_who_beat_them(ranks):
    leads = [sum((rank < other) - (rank > other) for other in ranks) for rank in ranks]
    expected = [105.4 * lead / (len(ranks) - 1) for lead in leads]
    assert gains([Skill()] * len(ranks), ranks) == pytest.approx(expected, abs=0.1)


@every_pattern
def test_the_order_of_the_seats_changes_nothing(ranks):
    chance = random.Random(str(ranks))
    skills, order = [anybody(chance) for _ in ranks], chance.sample(range(len(ranks)), len(ranks))
    assert gains(skills, ranks, order=order) == pytest.approx(gains(skills, ranks))


@every_pattern
def test_resigning_never_gains(ranks):
    chance, last = random.Random(str(ranks)), [seat for seat, rank in enumerate(ranks) if rank == ranks[-1]]
    weakest_last = [*[Skill(1451, 100, 20)] * (len(ranks) - 1), Skill(549, 100, 20)]
    for skills in (weakest_last, *([anybody(chance) for _ in ranks] for _ in range(3))):
        assert max(gains(skills, ranks, resigned=last)[last[0] :]) <= 0


@every_pattern
def test_newcomers_lift_nobody_above_1200(ranks):
    chance = random.Random(str(ranks))
    for _ in range(3):
        skills = [anybody(chance, matches=range(5)) for _ in ranks]
        for skill, gain in zip(skills, gains(skills, ranks), strict=True):
            assert skill.mean + gain <= max(skill.mean, 1200) + 1e-9


def test_the_cap_holds_back_only_gains_and_only_those_from_newcomers():
    strong, newcomer, regular = Skill(1300, 200, 9), Skill(matches=4), Skill(matches=5)
    assert gains([strong, newcomer], [1, 2])[0] == 0 < gains([strong, regular], [1, 2])[0]
    assert gains([strong, newcomer], [2, 1])[0] == gains([strong, regular], [2, 1])[0] < 0
    half = gains([strong, regular], [1, 2])[0] / 2
    assert gains([strong, newcomer, regular], [1, 2, 3])[0] == pytest.approx(half)
    assert gains([Skill(1190, 300, 9), newcomer], [1, 2])[0] == 10
