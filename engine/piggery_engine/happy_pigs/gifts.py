"""What a card's event gives out at the end of its round."""

from collections.abc import Sequence

from piggery_engine.happy_pigs.cards import PRIZE_COINS, PRIZE_TOOLS, SeasonEvent
from piggery_engine.happy_pigs.packing import Herd
from piggery_engine.happy_pigs.pieces import LARGE, MEDIUM, PIGLET, SMALL, SUPPLEMENT, VACCINE

# The item that each event gives, or None for coins.
GIFTS = {
    SeasonEvent.MATING_SEASON: PIGLET,
    SeasonEvent.VACCINATION: VACCINE,
    SeasonEvent.SUBSIDY: SUPPLEMENT,
    SeasonEvent.PIG_CONTEST: None,
    SeasonEvent.FIELD_TRIP: None,
}
# The size of which one must have the most, and the prize.
CONTESTS = {
    SeasonEvent.VACCINATION: (SMALL, PRIZE_TOOLS),
    SeasonEvent.SUBSIDY: (PIGLET, PRIZE_TOOLS),
    SeasonEvent.PIG_CONTEST: (LARGE, PRIZE_COINS),
}


def earned(event: SeasonEvent, herds: Sequence[Herd]) -> list[int]:
    """How many of the event's gift each herd earns, whether or not the shop and the pens allow it."""
    if event in CONTESTS:
        size, prize = CONTESTS[event]
        most = max(1, *[herd[size] for herd in herds])
        return [prize if herd[size] == most else 0 for herd in herds]
    if event is SeasonEvent.FIELD_TRIP:
        return [PRIZE_COINS if all(herd) else 0 for herd in herds]
    return [(herd[MEDIUM] + herd[LARGE]) // 2 for herd in herds]
