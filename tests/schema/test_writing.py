import traceback
from collections import namedtuple
from collections.abc import Callable, Sequence
from dataclasses import dataclass, make_dataclass
from typing import Annotated

import orjson
import pytest
from pydantic_core import PydanticSerializationError

from piggery_engine import Level
from piggery_engine.drecksau import GAME
from piggery_engine.drecksau.commands import Rain
from piggery_engine.shapes import INLINE, Keyed
from piggery_schema.codecs.writing import to_json, write
from piggery_schema.contract import by_game


@dataclass
class Pig:
    pet_name: Annotated[str, "Its name."]
    level: Annotated[Level | None, "How clever it is."] = None


@dataclass
class Pen:
    pigs: Annotated[Sequence[Pig | None], "Its pigs."]
    guests: Annotated[Callable[[], Sequence[Pig]], "Visiting pigs."] = tuple
    command: Annotated[Keyed | None, by_game.command, INLINE, "The last command."] = None


@pytest.mark.parametrize(
    ("pen", "expected"),
    [
        (
            Pen([Pig("小豬", Level.EASY), None]),
            {"pigs": [{"petName": "小豬", "level": "EASY"}, None], "guests": []},
        ),
        (
            Pen((), command=by_game.keyed(GAME, Rain())),
            {"pigs": [], "guests": [], "drecksau": {"rain": True}},
        ),
        (
            Pen((), lambda: [Pig("Pua")]),
            {"pigs": [], "guests": [{"petName": "Pua", "level": None}]},
        ),
    ],
    ids=["plain fields", "an inline field", "a lazy field"],
)
def test_only_the_declared_fields_are_written(pen, expected):
    assert write(pen) == expected
    assert to_json(pen) == orjson.dumps(expected)


def test_an_error_in_a_lazy_field_keeps_its_traceback():
    def broken():
        raise KeyError

    with pytest.raises(PydanticSerializationError) as caught:
        to_json(Pen((), broken))
    assert "in broken" in "".join(traceback.format_exception(caught.value))


def test_a_value_of_another_type_never_gives_away_its_other_fields():
    fields = ["pet_name", "level", "secret"]
    other = make_dataclass("Other", fields)("Pua", None, "a hand")
    assert write(Pen([other]))["pigs"] == [{"petName": "Pua", "level": None}]
    for stranger in namedtuple("Stored", fields)("Pua", None, "a hand"), vars(other):
        for writer in write, to_json:
            with pytest.raises(PydanticSerializationError):
                writer(Pen([stranger]))
