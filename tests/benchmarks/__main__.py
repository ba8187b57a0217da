"""`make bench`. It needs Linux and two idle cores, and all of its traffic stays on loopback."""

import argparse
import os
import resource
from pathlib import Path

import uvloop

from tests.benchmarks import archive, backlogs, growth, jobs, moves, quick_burst, search, streams

MEASURES = {
    measure.__name__: measure
    for measure in (
        *(moves.moves, moves.happy_pigs, moves.extras, moves.pythons),
        *(streams.spectators, streams.idle, streams.player_streams),
        *(jobs.hard_bots, jobs.idle_worker, jobs.webhooks),
        quick_burst.quick_burst,
        search.search,
        *(backlogs.restart, backlogs.big_player),
        *(growth.engine, growth.many_matches, growth.long_logs, growth.memory, growth.history),
        *(archive.archive, archive.archive_on_postgres),
    )
}
# These compare this checkout with the last release, and run by default.
COMPARISONS = ["moves", "spectators", "idle"]

parser = argparse.ArgumentParser("make bench", description=__doc__)
parser.add_argument("measures", nargs="*", default=COMPARISONS, help=f"any of: {', '.join(MEASURES)}")
parser.add_argument("--alone", action="store_true", help="leave out release 0.2.0")
parser.add_argument("--peer", type=Path, help="a folder with boardgame.io's server and its driver.js")
parser.add_argument("--turns", type=int, default=9, help="how often each load is run")
parser.add_argument("--seconds", type=float, default=2, help="how long one run is timed")
parser.add_argument("--subscriptions", type=int, default=10_000, help="how many `idle` opens")
parser.add_argument("--clocks", type=int, default=40_000, help="how many matches `restart` has")
parser.add_argument("--matches", type=int, default=5000, help="how many matches `big_player` has")
parser.add_argument("--pythons", nargs="+", default=[], help="other Pythons for the measure `pythons`")
parser.add_argument("--chart", type=Path, help="where to write the SVG chart of `moves`")
given = parser.parse_args()
if unknown := set(given.measures) - set(MEASURES):
    parser.error(f"there is no measure {unknown.pop()}; choose from {', '.join(MEASURES)}")
if given.peer and not (given.peer / "node_modules").is_dir():
    parser.error(f"run `npm install` in {given.peer} first")

os.sched_setaffinity(0, [1])
resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
for name in given.measures:
    print(f"\n## {name}", flush=True)
    uvloop.run(MEASURES[name](given))
