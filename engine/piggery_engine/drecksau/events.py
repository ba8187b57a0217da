"""What can happen."""

from dataclasses import dataclass
from typing import Annotated

from piggery_engine.declare import Event
from piggery_engine.drecksau.pieces import Card


@dataclass(frozen=True, slots=True)
class WashedPig:
    """A pig that was dirty and is now clean."""

    seat: Annotated[int, "Its owner."]
    pig: Annotated[int, "Its number, from 0."]


@dataclass(frozen=True, slots=True)
class CardPlayed(Event):
    """A card was played for its effect."""

    card: Annotated[Card, "The card."]
    target_seat: Annotated[int | None, "The owner of the pig that it was played on; null for rain."]
    pig: Annotated[int | None, "That pig's number; null for rain."]
    washed: Annotated[tuple[WashedPig, ...], "The pigs that rain or the farmer cleaned."]


@dataclass(frozen=True, slots=True)
class CardDiscarded(Event):
    """A card went face up to the discard pile without effect: as a turn, or because its owner resigned."""

    card: Annotated[Card, "The card."]


@dataclass(frozen=True, slots=True)
class HandExchanged(Event):
    """A hand with no playable card was shown and discarded."""

    cards: Annotated[tuple[Card, ...], "The old hand."]


@dataclass(frozen=True, slots=True)
class CardDrawn(Event):
    """A card was drawn."""

    card: Annotated[Card | None, "The card; null to all but its owner."]

    def seen_by(self, viewer: int | None) -> "CardDrawn":
        return self if viewer == self.seat else CardDrawn(self.seat, None)


@dataclass(frozen=True, slots=True)
class PileReshuffled(Event):
    """The draw pile ran out, and the discard pile was shuffled into a new one."""

    size: Annotated[int, "Cards in the new draw pile."]


EVENTS = (CardPlayed, CardDiscarded, HandExchanged, CardDrawn, PileReshuffled)
