"""Every refusal. Each position also meets the later reasons that it can, to show that the first is given."""

import pytest

from piggery_engine.happy_pigs.setup import Setup
from tests.engine.happy_pigs.table import CHINESE, ENGLISH, Table, acting, choosing, farm

EVERY_VERB = ["CHOOSE FEED", "BUY PIGLET", "FEED 1", "MATE 1", "SELL 1", "VACCINATE 1", "END_TURN"]
FULL = "M M M M"
ALL_PIGLETS = farm("P " * 40, pens=5)
ALL_SMALL = farm("S " * 40, pens=7)


@pytest.mark.parametrize("code", EVERY_VERB)
def test_a_seat_that_is_not_to_move_is_told_so_first(code):
    waiting = choosing()
    waiting.play(1, "CHOOSE BUY")
    over = choosing(card="WINTER_FIELD_TRIP", round=16)
    over.finish_round()
    for table in (Table(), waiting, acting("BUY"), choosing(open_choice=True), over):
        assert table.legal(1) == []
        assert table.refused(1, code) == "NOT_YOUR_TURN"


@pytest.mark.parametrize("code", ["CHOOSE FEED", "BUY PEN", "FEED 1", "MATE 1", "SELL 1", "VACCINATE 1"])
def test_the_opening_is_only_for_buying_pigs_and_tools(code):
    table = Table(Setup(farms=(farm("M", vaccines=1), farm(), farm())))
    assert table.refused(0, code) == "WRONG_PHASE"
    table.play(0, *["BUY CHARM"] * 4)
    assert table.refused(0, code) == "WRONG_PHASE"


@pytest.mark.parametrize("code", EVERY_VERB[1:])
def test_nothing_comes_before_the_pick(code):
    assert choosing(farm("M", vaccines=1)).refused(0, code) == "WRONG_PHASE"


def test_a_pick_is_final():
    assert acting("BUY").refused(0, "CHOOSE FEED") == "WRONG_PHASE"


@pytest.mark.parametrize("code", ["BUY LARGE", "FEED 9", "MATE 9", "SELL 9"])
def test_the_action_and_the_share_are_checked_before_the_rest(code):
    verb = code.split()[0]
    for action in ("FEED", "BUY", "MATE", "SELL"):
        table = acting(action, farm(money=0))
        spent = table.state.farmers[0]._replace(actions_left=0)
        table.state = table.state._replace(farmers=(spent, *table.state.farmers[1:]))
        assert table.refused(0, code) == ("NO_ACTIONS_LEFT" if action == verb else "WRONG_ACTION")


@pytest.mark.parametrize(
    ("farms", "codes", "reason", "detail"),
    [
        (
            [farm(FULL, money=2), ALL_PIGLETS],
            "BUY PIGLET",
            "NOT_ENOUGH_MONEY",
            "costs 3 coins, and you have 2",
        ),
        ([farm(money=4)], "BUY PEN", "NOT_ENOUGH_MONEY", "A pen costs 5 coins"),
        ([farm(money=0)], "BUY CHARM", "NOT_ENOUGH_MONEY", "A charm costs 1 coin, and you have 0 coins."),
        ([farm(FULL), ALL_PIGLETS], "BUY PIGLET", "SOLD_OUT", "no piglet left"),
        ([farm(), farm(vaccines=25)], "BUY VACCINE", "SOLD_OUT", "no vaccine left"),
        ([farm(), farm(pens=18)], "BUY PEN", "SOLD_OUT", "no pen left"),
        ([farm(FULL)], "BUY PIGLET", "NO_ROOM", "another piglet"),
        ([farm(), farm("P")], "FEED 1 SUPPLEMENT", "NO_SUCH_PIG", "no pig 1"),
        ([farm("M")], "FEED 1, FEED 1", "CANNOT_GROW", "Pig 1"),
        ([farm("M", supplements=1)], "FEED 1 SUPPLEMENT", "CANNOT_GROW", "Pig 1"),
        ([farm("L")], "FEED 1 SUPPLEMENT", "CANNOT_GROW", "Pig 1"),
        ([farm("P")], "FEED 1, FEED 1 SUPPLEMENT", "ALREADY_FED", "Pig 1"),
        ([farm("P " * 9, vaccines=1, charms=1)], "FEED 1 SUPPLEMENT", "NO_TOOL", "no supplement"),
        ([farm("P " * 9), ALL_SMALL], "FEED 1", "SOLD_OUT", "no small pig left"),
        ([farm(FULL)], "FEED 1", "NO_ROOM", "another large pig"),
        ([farm("P " * 9, supplements=1)], "FEED 1 SUPPLEMENT", "NO_ROOM", "another medium pig"),
        ([farm(), farm("M")], "MATE 1 CHARM", "NO_SUCH_PIG", "no pig 1"),
        ([farm("S")], "MATE 1 CHARM", "TOO_YOUNG", "Pig 1"),
        ([farm("P")], "MATE 1", "TOO_YOUNG", "Pig 1"),
        ([farm("M")], "MATE 1, MATE 1 CHARM", "ALREADY_MATED", "Pig 1"),
        ([farm(FULL, vaccines=1, supplements=1), ALL_SMALL], "MATE 1 CHARM", "NO_TOOL", "no charm"),
        ([farm(FULL, charms=1), ALL_SMALL], "MATE 1 CHARM", "SOLD_OUT", "no small pig left"),
        ([farm(FULL), ALL_PIGLETS], "MATE 1", "SOLD_OUT", "no piglet left"),
        ([farm(FULL)], "MATE 1", "NO_ROOM", "another piglet"),
        ([farm("L L S P")], "MATE 1", "NO_ROOM", "another piglet"),
        ([farm("L L P P", charms=1)], "MATE 1 CHARM", "NO_ROOM", "another small pig"),
        ([farm(), farm("M")], "SELL 1", "NO_SUCH_PIG", "no pig 1"),
        ([farm("M")], "SELL 1, SELL 1", "NO_SUCH_PIG", "no pig 1"),
        ([farm("M")], "SELL 0", "NO_SUCH_PIG", "no pig 0"),
        ([farm(), farm("M")], "VACCINATE 1", "NO_SUCH_PIG", "no pig 1"),
        ([farm("M+")], "VACCINATE 1", "ALREADY_VACCINATED", "Pig 1"),
        ([farm("M", supplements=1, charms=1)], "VACCINATE 1", "NO_TOOL", "no vaccine"),
    ],
)
def test_a_refusal_names_its_cause(farms, codes, reason, detail):
    *before, code = codes.split(", ")
    table = acting(code.split()[0].replace("VACCINATE", "SELL"), *farms, feed_once_per_round=True)
    table.play(0, *before)
    refusal = table.refusal(0, code)
    assert refusal.code == reason
    assert detail in refusal.detail(ENGLISH)
    assert not any(letter.isascii() and letter.isalpha() for letter in refusal.detail(CHINESE))


def test_the_wrong_phase_or_action_says_what_is_due():
    assert "In the opening" in Table().refusal(0, "BUY PEN").detail(ENGLISH)
    assert choosing().refusal(0, "END_TURN").detail(ENGLISH) == "Pick this round's action first."
    assert "already been picked" in acting("BUY").refusal(0, "CHOOSE BUY").detail(ENGLISH)
    assert acting("FEED").refusal(0, "SELL 1").detail(ENGLISH) == "Your action this round is to feed."
