"""How true the review's chances are, what each level gives away, and what a review costs.

    python -m tests.benchmarks.calibration [--games N] [chances] [levels] [cost]

`chances` also draws the plot in docs/images. No fit used these seeds.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from piggery_engine import new_game, review
from piggery_engine.bots.judge import judge_for
from piggery_engine.registry import games
from tools import bot_games

PLOT = Path(__file__).parents[2] / "docs/images/calibration.svg"
COLOURS = {"drecksau": "#8a5a2b", "happy-pigs": "#e7799b"}
LEVELS = ["RANDOM", "EASY", "NORMAL"]
# A tenth of the scale is well filled if this many games have a decision in it.
WELL_FILLED = 100
TOLERANCE = 0.05


def outcomes(game_id, count):
    """For each sampled decision: the game's number and levels, the chance, and whether that seat won."""
    for number in range(count):
        levels = bot_games.table(game_id, seed := f"measure {number}")
        match = bot_games.play(game_id, levels, seed)
        for seat, decision in bot_games.sample(match):
            sight = review.sight_of(match.game, match.options, decision.state, seat)
            [chance] = judge_for(match.game).chances(sight, [decision.played])
            yield number, set(levels), chance, seat in match.result.winners


def curve(rows):
    """The mean chance and the share of wins in each well-filled tenth of the scale."""
    tenths = defaultdict(list)
    for number, _, chance, won in rows:
        tenths[min(int(10 * chance), 9)].append((number, chance, won))
    columns = (list(zip(*tenths[tenth], strict=True)) for tenth in sorted(tenths))
    return [(fmean(said), fmean(won)) for numbers, said, won in columns if len(set(numbers)) >= WELL_FILLED]


def largest_gap(points):
    return max((abs(won - said) for said, won in points), default=0)


def chances(count):
    curves = {}
    for game_id in COLOURS:
        rows = list(outcomes(game_id, count))
        curves[game_id] = curve(rows)
        print(f"{game_id}: {count} games, {len(rows)} decisions")
        tables = {"all tables": rows, "mixed": [row for row in rows if len(row[1]) > 1]}
        tables |= {f"only {level}": [row for row in rows if row[1] == {level}] for level in bot_games.LEVELS}
        for name, points in ((name, curve(some)) for name, some in tables.items()):
            pairs = " ".join(f"{100 * said:.0f}:{100 * won:.0f}" for said, won in points)
            print(f"  {name:12} largest gap {100 * largest_gap(points):4.1f}   said:won {pairs}", flush=True)
    PLOT.write_text(plot(curves))
    assert max(map(largest_gap, curves.values())) <= TOLERANCE


def given_away(match, seat):
    judged = (review.judge(match.game, match.options, seat, one) for one in bot_games.decisions(match, seat))
    return [one.best_chance - one.chance for one in judged]


def levels(count):
    """The points given away for each decision, at a table of one level, and at one with all three."""
    for game_id, share in ("drecksau", 20), ("happy-pigs", 100):
        alike, mixed = defaultdict(list), defaultdict(list)
        for number in range(count // share):
            seed, turned = f"levels {number}", LEVELS[number % 3 :] + LEVELS[: number % 3]
            together = bot_games.play(game_id, turned, seed)
            for seat, level in enumerate(turned):
                mixed[level] += given_away(together, seat)
                alike[level] += given_away(bot_games.play(game_id, [level] * 3, seed), seat)
        for name, losses in ("own level", alike), ("mixed", mixed):
            means = ", ".join(f"{level} {100 * fmean(losses[level]):.2f}" for level in LEVELS)
            print(f"{game_id}, {count // share} games, {name}: {means}", flush=True)
        assert fmean(alike["RANDOM"]) > fmean(alike["EASY"]) > fmean(alike["NORMAL"])


def seconds(match):
    started = time.process_time()
    given_away(match, 0)
    return time.process_time() - started


def cost(count):
    for game_id, share, most in ("drecksau", 10, 0.3), ("happy-pigs", 100, 3):
        seeds = [f"measure {number}" for number in range(count // share)]
        spent = [seconds(bot_games.play(game_id, bot_games.table(game_id, one), one)) for one in seeds]
        print(
            f"{game_id}, {len(seeds)} seats: {fmean(spent):.3f} s of CPU on average, {max(spent):.3f} at most"
        )
        assert max(spent) <= most
    stalled = new_game("drecksau", seed="stalled")
    while stalled.to_move:
        seat = stalled.to_move[0]
        stalled.play(seat, next(code for code in stalled.legal_codes(seat) if code.startswith("DISCARD")))
    print(f"drecksau, discarding until the turn limit: {seconds(stalled):.3f} s")


def plot(curves):
    """Each game's curve, over a band of the tolerance around the diagonal."""

    def at(said, won):
        return f"{60 + 400 * said:.1f},{420 - 400 * won:.1f}"

    low, high = TOLERANCE, 1 - TOLERANCE
    band = [at(0, 0), at(low, 0), at(1, high), at(1, 1), at(high, 1), at(0, low)]
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" width="480" height="470" font-family="sans-serif"'
        ' font-size="14" fill="#222" text-anchor="middle">',
        '<rect width="480" height="470" fill="#fff"/>',
        f'<polygon points="{" ".join(band)}" fill="#e8eaed"/>',
        '<path d="M60,20V420H460M60,420L460,20" fill="none" stroke="#8a8f98"/>',
        '<text x="260" y="460">The review\'s chance, in percent</text>',
        '<text transform="translate(18,220) rotate(-90)">How often the seat won, in percent</text>',
    ]
    for tick in range(0, 101, 20):
        lines.append(f'<text x="{60 + 4 * tick}" y="438">{tick}</text>')
        lines.append(f'<text x="52" y="{425 - 4 * tick}" text-anchor="end">{tick}</text>')
    for row, (game_id, points) in enumerate(curves.items()):
        colour, places = COLOURS[game_id], [at(*point) for point in points]
        lines.append(
            f'<polyline points="{" ".join(places)}" fill="none" stroke="{colour}" stroke-width="2"/>'
        )
        lines += [f'<circle r="4" transform="translate({place})" fill="{colour}"/>' for place in places]
        lines.append(f'<text x="130" y="{50 + 22 * row}" fill="{colour}">● {games()[game_id].name.en}</text>')
    return "\n".join([*lines, "</svg>\n"])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (chances, levels, cost)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("parts", nargs="*", default=list(parts))
    asked = parser.parse_args()
    for name in asked.parts:
        parts[name](asked.games)
