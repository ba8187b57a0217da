"""What a farmer can do."""

from dataclasses import dataclass
from typing import Annotated

from piggery_engine.declare import Command
from piggery_engine.happy_pigs.pieces import Action, Item


@dataclass(frozen=True, slots=True)
class Choose(Command):
    """Pick this round's action. A pick is final."""

    action: Annotated[Action, "The action."]


@dataclass(frozen=True, slots=True)
class Buy(Command):
    """Buy a pig, a tool or a pen."""

    item: Annotated[Item, "What to buy."]


@dataclass(frozen=True, slots=True)
class Feed(Command):
    """Make one of your pigs grow one size."""

    pig: Annotated[int, "The pig's number."]
    supplement: Annotated[bool, "Spend a supplement, so that a piglet or small pig grows two sizes."] = False


@dataclass(frozen=True, slots=True)
class Mate(Command):
    """Have one of your adults bear a piglet."""

    pig: Annotated[int, "The adult's number."]
    charm: Annotated[bool, "Spend a charm, so that it bears a small pig instead."] = False


@dataclass(frozen=True, slots=True)
class Sell(Command):
    """Sell one of your pigs at this round's price."""

    pig: Annotated[int, "The pig's number."]


@dataclass(frozen=True, slots=True)
class Vaccinate(Command):
    """Spend a vaccine on one of your pigs. It costs no action."""

    pig: Annotated[int, "The pig's number."]


@dataclass(frozen=True, slots=True)
class EndTurn(Command):
    """End your turn. Outside the opening, each unused action pays 1 coin."""


COMMANDS = (Choose, Buy, Feed, Mate, Sell, Vaccinate, EndTurn)
