"""Seeded games between bots, for fitting and measuring the review's chances."""

from piggery_engine import Chance, Match, new_game, review
from piggery_engine.bots.general import baseline
from piggery_engine.deal import deal
from piggery_engine.registry import games

LEVELS = ("RANDOM", "EASY", "NORMAL", "HARD")


def table(game_id: str, seed: str) -> list[str]:
    """Each seat's level. Half of the tables have one level, and at the others each seat draws its own."""
    chance = Chance(seed).stream("table")
    seats = chance.choice(games()[game_id].seats)
    if chance.below(2):
        return [chance.choice(LEVELS)] * seats
    return [chance.choice(LEVELS) for _ in range(seats)]


def play(game_id: str, levels: list[str], seed: str) -> Match:
    match = new_game(game_id, len(levels), seed=seed)
    while match.to_move:
        seat = match.to_move[0]
        match.play_bot(seat, baseline(match.game) if levels[seat] == "RANDOM" else levels[seat])
    return match


def decisions(match: Match, seat: int) -> list[review.Decision]:
    state, _ = deal(match.game, match.seats, match.seed)
    return list(review.decisions(match.game, state, match.moves, seat))


def sample(match: Match) -> list[tuple[int, review.Decision]]:
    """A random tenth of all seats' decisions. More would add little, since they share one outcome."""
    chance = Chance(match.seed).stream("sample")
    every = [(seat, one) for seat in range(match.seats) for one in decisions(match, seat)]
    return [one for one in every if not chance.below(10)]
