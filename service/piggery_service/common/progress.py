"""Telling an operator how far a long command has come, in lines that suit a log as well as a terminal."""

import sys
import time


class Progress:
    """Call it as work is done. It prints a line as the step starts, and then at most one a second."""

    def __init__(self, step: str) -> None:
        self._step, self._printed_at = step, time.monotonic()
        print(f"{step}...", file=sys.stderr)

    def __call__(self, done: int, total: int | None = None) -> None:
        """Without a total, `done` is a number of bytes."""
        if time.monotonic() >= self._printed_at + 1:
            self._printed_at = time.monotonic()
            amount = f"{done / 1e6:.1f} MB" if total is None else f"{done * 100 // max(total, 1)}%"
            print(f"{self._step}: {amount}", file=sys.stderr)
