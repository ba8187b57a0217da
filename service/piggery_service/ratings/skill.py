"""How a result changes ratings. A match is a duel between each two of its players, rated by openskill.

openskill is asked only about one winner and one loser. Its answers for ties differ between its versions, and
at a table with a tie they can give a worse rank the greater gain.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

START = 1000.0
# A player is a newcomer in their first so many rated matches.
NEWCOMER_MATCHES = 5
# Guest accounts are free, so gains from newcomers lift no rating above this.
NEWCOMER_CAP = 1200


class Skill(NamedTuple):
    """A player's estimated skill in one game. It is stored as a list, in this order."""

    mean: float = START
    # How far off the mean may be. It shrinks with each match, and so do the changes of the mean.
    deviation: float = START / 3
    matches: int = 0

    @property
    def rating(self) -> int:
        return max(0, round(self.mean))


class Finish(NamedTuple):
    """How a player ended a match. Rank 1 is best, and equal ranks are a tie."""

    rank: int
    resigned: bool = False


def after_match(
    skills: Mapping[str, Skill], finishes: Mapping[str, Finish], pairs: Iterable[tuple[str, str]]
) -> dict[str, Skill]:
    """The new skill of each player who is in one of the pairs that are compared."""
    opponents: dict[str, list[tuple[Skill, Finish]]] = {}
    for pair in pairs:
        for player, other in (pair, pair[::-1]):
            opponents.setdefault(player, []).append((skills[other], finishes[other]))
    # The duels share one match's weight, so that a large table moves a rating no further than a small one.
    weight = 1 / (len(finishes) - 1)
    return {
        player: _after_duels(skills[player], finishes[player], met, weight)
        for player, met in opponents.items()
    }


def _after_duels(skill: Skill, finish: Finish, opponents: list[tuple[Skill, Finish]], weight: float) -> Skill:
    mean, deviation, from_newcomers = skill.mean, skill.deviation, 0.0
    for other, other_finish in opponents:
        won, lost = _duel(skill, other)[0], _duel(other, skill)[1]
        # A tie is half a win and half a loss.
        share = 0.5 if finish.rank == other_finish.rank else float(finish.rank < other_finish.rank)
        change = weight * (share * won.mean + (1 - share) * lost.mean - skill.mean)
        deviation += weight * (won.deviation - skill.deviation)
        if finish.resigned:
            # All who resigned share the last rank, but such a tie with a stronger player earns nothing.
            mean += min(change, 0)
        elif change > 0 and other.matches < NEWCOMER_MATCHES:
            from_newcomers += change
        else:
            mean += change
    return Skill(max(mean, min(mean + from_newcomers, NEWCOMER_CAP)), deviation, skill.matches + 1)


def _duel(winner: Skill, loser: Skill) -> list[Skill]:
    """The two players' new means and deviations."""
    # Importing it takes tens of milliseconds, which a server with no rated matches need not spend.
    from openskill.models import PlackettLuce

    # These are the library's default proportions, on a scale that starts at 1000 and not at 25.
    model = PlackettLuce(mu=START, sigma=START / 3, beta=START / 6, tau=START / 300)
    rated = model.rate([[model.rating(one.mean, one.deviation)] for one in (winner, loser)])
    return [Skill(new.mu, new.sigma) for (new,) in rated]
