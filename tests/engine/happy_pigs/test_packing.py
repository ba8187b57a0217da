"""Packing, against a search that knows only the tiles' shapes."""

import os
import random
from functools import cache
from itertools import product

from piggery_engine.happy_pigs.packing import divide, fits, layout
from piggery_engine.happy_pigs.setup import Setup
from tests.engine.happy_pigs.table import Table, acting, farm

SHAPES = [(2, 2), (2, 3), (3, 3), (3, 4)]
PEN = set(product(range(6), repeat=2))


def area(herd):
    return 4 * herd[0] + 6 * herd[1] + 9 * herd[2] + 12 * herd[3]


def squares(x, y, width, height):
    return set(product(range(x, x + width), range(y, y + height)))


@cache
def one_pen_herds():
    """Decide the squares in reading order: each stays bare, or is some tile's top left corner."""
    corners = [
        [
            (size, sum(1 << 6 * row + column for column, row in squares(x, y, *turned)))
            for size, shape in enumerate(SHAPES)
            for turned in {shape, shape[::-1]}
            if squares(x, y, *turned) <= PEN
        ]
        for y, x in product(range(6), repeat=2)
    ]

    @cache
    def herds(square, covered):
        if square == 36:
            return {(0, 0, 0, 0)}
        found = set(herds(square + 1, covered & ~(1 << square)))
        for size, tile in corners[square]:
            if not tile & covered:
                for herd in herds(square + 1, (covered | tile) & ~(1 << square)):
                    found.add((*herd[:size], herd[size] + 1, *herd[size + 1 :]))
        return found

    return herds(0, 0)


def test_105_of_the_113_herds_that_the_area_allows_fit_one_pen():
    by_area = [herd for herd in product(range(10), repeat=4) if 0 < area(herd) <= 36]
    assert (len(by_area), len(one_pen_herds() - {(0, 0, 0, 0)})) == (113, 105)


def test_the_formula_agrees_with_the_search():
    """Up to 6 pens; with PIGGERY_LONG_TESTS=1, every herd that the box allows in up to all 20."""
    most_pens = 20 if os.environ.get("PIGGERY_LONG_TESTS") == "1" else 6
    # The most piglets that fit beside each count of the other sizes. Fewer always fit too.
    one_pen = {herd[1:]: herd[0] for herd in sorted(one_pen_herds())}
    most = {(0, 0, 0): 0}
    for pens in range(most_pens + 1):
        limit = 36 * pens + 12
        for others in product(*[range(min(40, limit // squares) + 1) for squares in (6, 9, 12)]):
            for piglets in range(min(40, (limit - area((0, *others))) // 4) + 1):
                assert fits((piglets, *others), pens) == (piglets <= most.get(others, -1)), (piglets, others)
        grown = {}
        for ((s, m, lg), piglets), ((s1, m1, lg1), more) in product(most.items(), one_pen.items()):
            others = (s + s1, m + m1, lg + lg1)
            if max(others) <= 40:
                grown[others] = max(grown.get(others, 0), piglets + more)
        most = grown


def assert_apart(tiles):
    covered = [square for tile in tiles for square in squares(*tile)]
    assert len(covered) == len(set(covered))
    assert set(covered) <= PEN


def test_every_herd_that_fits_a_pen_has_a_layout():
    for herd in one_pen_herds():
        tiles = layout(herd)
        assert [[tuple(sorted(tile[2:])) for tile in of_size] for of_size in tiles] == [
            [shape] * count for shape, count in zip(SHAPES, herd, strict=True)
        ]
        assert_apart([tile for of_size in tiles for tile in of_size])


def test_every_herd_that_fits_a_few_pens_is_divided_among_them():
    for pens in (2, 3):
        for herd in product(range(28), range(19), range(13), range(7)):
            if area(herd) > 36 * pens - 6 and fits(herd, pens):
                parts = divide(herd, pens)
                assert len(parts) == pens
                assert set(parts) <= one_pen_herds()
                assert tuple(map(sum, zip(*parts, strict=True))) == herd


def test_tiles_in_a_view_never_overlap_however_full_the_farm():
    chance = random.Random(1)
    for _ in range(60):
        pens, letters = chance.randint(1, 12), []
        for letter in chance.choices("PSML", k=120):
            if fits([[*letters, letter].count(size) for size in "PSML"], pens):
                letters.append(letter)
        table = Table(Setup(farms=(farm(" ".join(letters), pens=pens), farm(), farm())))
        pigs = table.farm().pigs
        assert table.herd().split() == letters
        assert [tuple(sorted((pig.width, pig.height))) for pig in pigs] == [
            SHAPES["PSML".index(letter)] for letter in letters
        ]
        assert max(pig.pen for pig in pigs) < pens
        for pen in range(pens):
            assert_apart([(pig.x, pig.y, pig.width, pig.height) for pig in pigs if pig.pen == pen])


def pens_of(table):
    return [pig.pen for pig in table.farm().pigs]


def test_pigs_keep_their_pens_while_they_can():
    table = acting("FEED", farm("L L M P", pens=3))
    assert pens_of(table) == [0, 0, 1, 0]
    table.play(0, "FEED 4")
    assert pens_of(table) == [0, 0, 1, 0]
    table.play(0, "FEED 4")
    assert pens_of(table) == [0, 0, 1, 1]


def test_a_growing_pig_stays_put_though_an_earlier_pen_has_room():
    table = acting("SELL", farm("M M M M P", pens=2))
    table.play(0, "SELL 1", "SELL 2")
    table.finish_round()
    table.pick("FEED", "SELL", "SELL").play(1, "END_TURN")
    table.play(2, "END_TURN")
    table.play(0, "FEED 5")
    assert pens_of(table)[:3] == [0, 0, 1]


def test_the_herd_is_repacked_when_no_one_pen_has_room():
    table = acting("BUY", farm("S S S S S L L", pens=2))
    assert pens_of(table) == [0] * 5 + [1, 1]
    table.play(0, "BUY MEDIUM")
    assert table.herd() == "S S S S S L L M"
    assert pens_of(table)[:7] != [0] * 5 + [1, 1]
