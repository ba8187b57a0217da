from dataclasses import dataclass

import pytest

from piggery_engine import Command, Refusal, Voice
from piggery_engine.codes import code_of, parse
from piggery_engine.drecksau import GAME as DRECKSAU
from piggery_engine.drecksau.commands import Discard, Farmer, Rain
from piggery_engine.drecksau.pieces import Card
from piggery_engine.happy_pigs import GAME as HAPPY_PIGS
from piggery_engine.happy_pigs.commands import EndTurn, Feed, Mate


@dataclass(frozen=True)
class Wash(Command):
    soap: bool = False
    brush: bool = False


@dataclass(frozen=True)
class Swap(Command):
    card: Card
    seat: int


class Washing:
    commands = (Wash, Swap)


@pytest.mark.parametrize(
    ("game", "code", "command"),
    [
        (DRECKSAU, "RAIN", Rain()),
        (DRECKSAU, "FARMER 2 0", Farmer(target_seat=2, pig=0)),
        (DRECKSAU, "DISCARD ROD", Discard(Card.ROD)),
        (HAPPY_PIGS, "END_TURN", EndTurn()),
        (HAPPY_PIGS, "FEED 3", Feed(3, supplement=False)),
        (HAPPY_PIGS, "FEED 3 SUPPLEMENT", Feed(3, supplement=True)),
        (Washing, "WASH BRUSH", Wash(brush=True)),
        (Washing, "WASH SOAP BRUSH", Wash(soap=True, brush=True)),
        (Washing, "SWAP ROD 1", Swap(Card.ROD, 1)),
        (HAPPY_PIGS, "MATE 2147483647 CHARM", Mate(2**31 - 1, charm=True)),
    ],
)
def test_a_command_has_one_code(game, code, command):
    assert code_of(command) == code
    assert parse(game, code) == command


@pytest.mark.parametrize(
    "code",
    [
        "feed 3 Supplement",
        "  FEED\t3   SUPPLEMENT\n",
        "ＦＥＥＤ\u3000３\u3000ｓｕｐｐｌｅｍｅｎｔ",
        "FEED 03 SUPPLEMENT",
    ],
)
def test_case_spacing_and_width_dont_matter(code):
    assert parse(HAPPY_PIGS, code) == Feed(3, supplement=True)


@pytest.mark.parametrize(
    ("game", "code", "form"),
    [
        *(
            (HAPPY_PIGS, f"FEED {rest}", "FEED <pig> [SUPPLEMENT]")
            for rest in (
                "",
                "-1",
                "+1",
                "1.0",
                "1_0",
                "٣",
                "2147483648",
                "9" * 5000,
                "3 CHARM",
                "SUPPLEMENT 3",
            )
        ),
        (HAPPY_PIGS, "FEED 3 SUPPLEMENT SUPPLEMENT", "FEED <pig> [SUPPLEMENT]"),
        (HAPPY_PIGS, "CHOOSE SLEEP", "CHOOSE FEED|BUY|MATE|SELL"),
        (HAPPY_PIGS, "END_TURN NOW", "END_TURN"),
        (DRECKSAU, "FARMER 2", "FARMER <target seat> <pig>"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else value.id,
)
def test_a_bad_code_is_told_its_form(game, code, form):
    with pytest.raises(Refusal) as refused:
        parse(game, code)
    assert refused.value.code == "INVALID_REQUEST"
    assert refused.value.detail(Voice("en")) == f"“{code}” can't be read. Write it as: {form}."


@pytest.mark.parametrize("code", ["", "  ", "MUD 0", "FEED3", "RESIGN", "{verbs}"])
def test_an_unknown_verb_is_told_the_verbs(code):
    with pytest.raises(Refusal) as refused:
        parse(HAPPY_PIGS, code)
    assert refused.value.code == "INVALID_REQUEST"
    for language in "en", "zh":
        detail = refused.value.detail(Voice(language))
        assert code in detail
        assert "CHOOSE, BUY, FEED, MATE, SELL, VACCINATE, END_TURN" in detail
