"""What `piggery arena` prints: its progress, and then each player's figures."""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import fmean
from typing import TypeVar

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

from piggery_service.cli.arena import PlayerResult

T = TypeVar("T")

# The z-score of a 95% confidence interval.
_Z = 1.96


def with_progress(games: Iterable[T], count: int) -> list[T]:
    console = Console(stderr=True)
    return list(track(games, "Playing", count, console=console, disable=not console.is_terminal))


def wilson(rate: float, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a win rate."""
    centre = rate * games + _Z**2 / 2
    spread = _Z * sqrt(games * rate * (1 - rate) + _Z**2 / 4)
    return max((centre - spread) / (games + _Z**2), 0), min((centre + spread) / (games + _Z**2), 1)


def print_table(levels: Sequence[str], games: Sequence[Sequence[PlayerResult]]) -> None:
    caption = f"{len(games):,} games; times are CPU for a whole turn"
    table = Table(Column("Level", overflow="fold"), box=box.SIMPLE, caption=caption)
    for title in "Wins", "95% interval", "Mean score", "Mean ms", "Worst ms":
        table.add_column(title, justify="right", no_wrap=True)
    for level, results in zip(levels, zip(*games, strict=True), strict=True):
        wins, scores, turns, seconds, slowest = zip(*results, strict=True)
        low, high = wilson(fmean(wins), len(games))
        table.add_row(
            level,
            f"{fmean(wins):.1%}",
            f"{low:.1%} to {high:.1%}",
            f"{fmean(scores):.2f}",
            f"{1000 * sum(seconds) / max(sum(turns), 1):.2f}",
            f"{1000 * max(slowest):.1f}",
        )
    Console(emoji=False).print(table)
