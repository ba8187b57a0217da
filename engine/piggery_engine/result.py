"""How a game ended."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from piggery_engine.declare import MAX_INT, Between

# Inputs are 0 or more by default. A result is an input when a record is read, and scores may be negative.
_SIGNED = Between(-MAX_INT, MAX_INT)
# Not a Reason, since the rules never end a game this way.
ABANDONED = "ABANDONED"


class Reason(StrEnum):
    """Why the rules ended a game."""

    COMPLETED = "COMPLETED"
    LAST_PLAYER = "LAST_PLAYER"
    TURN_LIMIT = "TURN_LIMIT"


@dataclass(frozen=True, slots=True)
class Standing:
    """Where one seat finished."""

    seat: Annotated[int, "The seat."]
    rank: Annotated[int, "1 is best. Equal seats share a rank, and the next is skipped: 1, 1, 3."]
    score: Annotated[int, _SIGNED, "The game's score; 0 for a seat that resigned."]
    tie_break: Annotated[int, _SIGNED, "Decides between equal scores; higher is better."]


@dataclass(frozen=True, slots=True)
class Result:
    """The end of a game."""

    reason: Annotated[str, "COMPLETED, LAST_PLAYER or TURN_LIMIT. More may be added."]
    winners: Annotated[tuple[int, ...], "Every seat of rank 1."]
    standings: Annotated[tuple[Standing, ...], "Every seat, best first."]


def rank(reason: Reason, scores: Sequence[tuple[int, int] | None]) -> Result:
    """Rank the seats by (score, tie-break). None is a seat that resigned: it ranks below the rest."""
    stayed = [score for score in scores if score is not None]
    standings = [
        Standing(seat, len(stayed) + 1, 0, 0)
        if score is None
        else Standing(seat, 1 + sum(other > score for other in stayed), *score)
        for seat, score in enumerate(scores)
    ]
    standings.sort(key=lambda standing: standing.rank)
    return Result(reason.value, tuple(s.seat for s in standings if s.rank == 1), tuple(standings))


def abandoned(seats: int, scores: Mapping[int, tuple[int, int]]) -> Result:
    """The end of a game in which everybody has stopped moving, given the scores of the seats still in it.

    Nobody wins, so those seats share rank 2, whatever they score.
    """
    standings = (
        Standing(seat, 2, *scores[seat]) if seat in scores else Standing(seat, len(scores) + 2, 0, 0)
        for seat in range(seats)
    )
    return Result(ABANDONED, (), tuple(sorted(standings, key=lambda standing: standing.rank)))
