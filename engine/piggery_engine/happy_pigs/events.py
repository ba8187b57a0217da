"""What can happen."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from piggery_engine.declare import Event
from piggery_engine.happy_pigs.cards import Card, SeasonEvent
from piggery_engine.happy_pigs.pieces import Action, Item, Size


@dataclass(frozen=True, slots=True)
class RoundStarted(Event):
    """A season card was turned up."""

    round: Annotated[int, "The round, from 1."]
    card: Annotated[Card, "Its card."]
    start_seat: Annotated[int, "Where this round's turn order starts."]


@dataclass(frozen=True, slots=True)
class ActionChosen(Event):
    """A farmer picked an action."""

    action: Annotated[Action | None, "The pick; null to everybody else if it was made in secret."]
    _secret: bool

    def seen_by(self, viewer: int | None) -> Self:
        return replace(self, action=None) if self._secret and viewer != self.seat else self


@dataclass(frozen=True, slots=True)
class Share:
    """One farmer's part of the card's actions."""

    seat: Annotated[int, "The farmer."]
    action: Annotated[Action, "What they picked."]
    count: Annotated[int, "How many times they may take it."]


@dataclass(frozen=True, slots=True)
class ActionsShared(Event):
    """The picks were revealed, and the card's actions shared out."""

    shares: Annotated[tuple[Share, ...], "One for each farmer, in turn order."]


@dataclass(frozen=True, slots=True)
class ItemBought(Event):
    """A farmer bought something."""

    item: Annotated[Item, "What was bought."]
    count: Annotated[int, "1, or 2 if a clearance sale brought a free one."]
    price: Annotated[int, "The coins paid in all."]
    pigs: Annotated[tuple[int, ...], "The numbers of the new pigs, if any."]


@dataclass(frozen=True, slots=True)
class PigFed(Event):
    """A pig grew."""

    pig: Annotated[int, "Its number."]
    size: Annotated[Size, "Its new size."]
    supplement: Annotated[bool, "Whether a supplement was spent."]


@dataclass(frozen=True, slots=True)
class PigBorn(Event):
    """An adult bore a pig."""

    pig: Annotated[int, "The new pig's number."]
    size: Annotated[Size, "The new pig's size."]
    parent: Annotated[int, "The adult's number."]
    charm: Annotated[bool, "Whether a charm was spent."]


@dataclass(frozen=True, slots=True)
class PigSold(Event):
    """A pig was sold."""

    pig: Annotated[int, "Its number."]
    price: Annotated[int, "The coins it fetched."]


@dataclass(frozen=True, slots=True)
class PigVaccinated(Event):
    """A pig was made safe from flu."""

    pig: Annotated[int, "Its number."]


@dataclass(frozen=True, slots=True)
class TurnEnded(Event):
    """A farmer ended their turn."""

    coins: Annotated[int, "The coins paid for unused actions."]


@dataclass(frozen=True, slots=True)
class GiftReceived(Event):
    """The round's event gave a farmer something."""

    event: Annotated[SeasonEvent, "The event."]
    coins: Annotated[int, "The coins given."]
    item: Annotated[Item | None, "The item given; null for a gift of coins."]
    count: Annotated[int, "How many of the item were given."]
    pigs: Annotated[tuple[int, ...], "The numbers of the new pigs, if any."]


@dataclass(frozen=True, slots=True)
class FluStruck(Event):
    """Flu killed a farmer's unvaccinated pigs."""

    pigs: Annotated[tuple[int, ...], "Their numbers."]


@dataclass(frozen=True, slots=True)
class HerdSold(Event):
    """A farmer's pigs went in the final sale."""

    coins: Annotated[int, "The coins they fetched."]


EVENTS = (
    RoundStarted,
    ActionChosen,
    ActionsShared,
    ItemBought,
    PigFed,
    PigBorn,
    PigSold,
    PigVaccinated,
    TurnEnded,
    GiftReceived,
    FluStruck,
    HerdSold,
)
