"""boardgame.io, run by its own driver, from a folder with `driver.js` and its installed packages.

The peer is boardgame.io 0.50.2 on Node.js 20, and is not part of this project. To rebuild its load:

- The game has four players, a shuffled deck of 54 cards, hands of three, and five pigs of four flags each. A
  move plays a card from the hand on any pig, and draws one. It checks only that the card and the pig exist.
  `playerView` hides the deck and the other hands. Each turn is one move, and the game ends after 60. Moves
  run only on the server (`client: false`), with `disableUndo` on and `deltaState` off.
- The store is an `Async` adapter on ioredis, with automatic pipelining. It keeps the state, the first state
  and the metadata as JSON strings, and the log as a list. It has no compare-and-set.
- The driver plays 50 matches at once, each with four socket.io clients on the WebSocket transport. It sends
  a move once all four have the last one. The server runs on core 0 with `NODE_ENV=production`, and its CPU is
  read from `/proc` around the play alone. After one run to warm up, the driver gives the median of three.
"""

import os
import re
import subprocess

from tests.benchmarks.load import Figures, cpu_seconds, empty_redis
from tests.harness.processes import free_port


def measure(folder, seconds):
    with empty_redis() as redis:
        settings = {"STORE": "redis", "REDIS_PORT": redis.port, "PORT": free_port(), "SECS": seconds}
        variables = os.environ | {name: str(value) for name, value in settings.items()}
        printed = subprocess.check_output(
            ["node", "driver.js", "bench"], cwd=folder, env=variables, text=True
        )
        # It appends to a match's log once a move. Unlike ours, this figure includes seating the players.
        moves = redis.client.info("commandstats")["cmdstat_rpush"]["calls"]
        redis_cpu = 1e6 * cpu_seconds(redis.process.pid) / moves
    found = {name: float(value) for name, value in re.findall(r"(\w+)=([\d.]+)", printed)}
    return Figures(found["cpuUs"], redis_cpu, found["movesPerS"], found["p50"], found["p99"])
