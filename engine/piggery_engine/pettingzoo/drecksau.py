"""Drecksau as numbered actions and an observation. Both count the seats clockwise from the agent's own."""

from collections.abc import Iterator

from piggery_engine.declare import Command
from piggery_engine.drecksau.commands import Barn, Discard, Exchange, Farmer, Lightning, Lock, Mud, Rain, Rod
from piggery_engine.drecksau.pieces import CARD, COPIES, PIGS_EACH, TURN_LIMIT, Card
from piggery_engine.drecksau.view import Pig, View

_LARGEST_HAND = 4
# A seat that has resigned has no pigs, and is observed as if they were all clean.
_NO_PIG = Pig(False, False, False, False)


def actions(view: View, seat: int) -> list[Command | None]:
    seats = len(view.yards)
    pigs, rivals = range(PIGS_EACH[seats]), [(seat + step) % seats for step in range(1, seats)]
    return [
        *(verb(pig) for verb in (Mud, Barn, Rod, Lock) for pig in pigs),
        *(verb(rival, pig) for verb in (Lightning, Farmer) for rival in rivals for pig in pigs),
        Rain(),
        *map(Discard, Card),
        Exchange(),
    ]


def features(view: View, seat: int) -> Iterator[float]:
    missing = (_NO_PIG,) * PIGS_EACH[len(view.yards)]
    for yard in view.yards[seat:] + view.yards[:seat]:
        for pig in yard.pigs or missing:
            yield from (pig.dirty, pig.barn, pig.rod, pig.lock)
    yield from ((view.hand or ()).count(card) / _LARGEST_HAND for card in Card)
    yield from (view.discard_pile.count(CARD[letter]) / copies for letter, copies in COPIES.items())
    yield view.draw_pile_size / sum(COPIES.values())
    yield view.turns / TURN_LIMIT
