"""What a player can do."""

from dataclasses import dataclass
from typing import Annotated

from piggery_engine.declare import Command
from piggery_engine.drecksau.pieces import Card


@dataclass(frozen=True, slots=True)
class Mud(Command):
    """Play mud: one of your clean pigs becomes dirty."""

    pig: Annotated[int, "Your pig, counted from 0."]


@dataclass(frozen=True, slots=True)
class Rain(Command):
    """Play rain: every pig outside a barn becomes clean, yours too."""


@dataclass(frozen=True, slots=True)
class Barn(Command):
    """Build a barn over one of your pigs."""

    pig: Annotated[int, "Your pig, counted from 0."]


@dataclass(frozen=True, slots=True)
class Lightning(Command):
    """Play lightning: another player's barn with no rod burns, and its lock with it."""

    target_seat: Annotated[int, "The barn's owner."]
    pig: Annotated[int, "Their pig in that barn, counted from 0."]


@dataclass(frozen=True, slots=True)
class Rod(Command):
    """Put a lightning rod on one of your barns."""

    pig: Annotated[int, "Your pig in that barn, counted from 0."]


@dataclass(frozen=True, slots=True)
class Farmer(Command):
    """Play the farmer: another player's dirty pig that is not locked in becomes clean."""

    target_seat: Annotated[int, "The pig's owner."]
    pig: Annotated[int, "Their pig, counted from 0."]


@dataclass(frozen=True, slots=True)
class Lock(Command):
    """Lock the barn of one of your dirty pigs."""

    pig: Annotated[int, "Your pig, counted from 0."]


@dataclass(frozen=True, slots=True)
class Discard(Command):
    """Discard a card face up, without its effect."""

    card: Annotated[Card, "A card in your hand."]


@dataclass(frozen=True, slots=True)
class Exchange(Command):
    """Show a hand in which no card can be played, discard it and draw a new one."""


COMMANDS = (Mud, Rain, Barn, Lightning, Rod, Farmer, Lock, Discard, Exchange)
