"""boardgame.io, run by its own driver, from a folder with `driver.js` and its installed packages."""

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
