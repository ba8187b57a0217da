"""How a result changes ratings: by openskill's Plackett-Luce model, which takes many players and ties."""

from collections.abc import Sequence
from typing import NamedTuple

START = 1000.0


class Skill(NamedTuple):
    """A player's estimated skill in one game. It is stored as a list, in this order."""

    mean: float = START
    # How far off the mean may be. It shrinks with each match, and so do the changes of the mean.
    deviation: float = START / 3
    matches: int = 0

    @property
    def rating(self) -> int:
        return max(0, round(self.mean))


def after_match(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """Each player's new skill. Rank 1 is best, and equal ranks are a tie."""
    # Importing it takes tens of milliseconds, which a server with no rated matches need not spend.
    from openskill.models import PlackettLuce

    # These are the library's default proportions, on a scale that starts at 1000 and not at 25.
    model = PlackettLuce(mu=START, sigma=START / 3, beta=START / 6, tau=START / 300)
    rated = model.rate([[model.rating(one.mean, one.deviation)] for one in skills], ranks=list(ranks))
    return [Skill(new.mu, new.sigma, old.matches + 1) for old, (new,) in zip(skills, rated, strict=True)]
