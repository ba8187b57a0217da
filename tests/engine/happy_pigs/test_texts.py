"""Labels, event sentences and the catalogue."""

from collections import Counter

import pytest

from piggery_engine.codes import parse
from piggery_engine.happy_pigs import GAME
from piggery_engine.happy_pigs import events as e
from piggery_engine.happy_pigs.cards import CARDS
from tests.engine.happy_pigs.table import CHINESE, ENGLISH, Table, acting, farm


@pytest.mark.parametrize(
    ("code", "english", "chinese"),
    [
        ("CHOOSE MATE", "Choose to mate", "選擇交配"),
        ("BUY LARGE", "Buy a large pig for 21 coins", "用 21 元買大豬"),
        ("BUY PEN", "Buy a pen for 5 coins", "用 5 元買豬舍"),
        ("BUY CHARM", "Buy a charm for 1 coin", "用 1 元買生產御守"),
        ("FEED 2", "Feed small pig 2", "餵食 2 號小豬"),
        ("FEED 1 SUPPLEMENT", "Feed piglet 1 with a supplement", "用營養劑餵食 1 號幼豬"),
        ("MATE 3", "Mate medium pig 3", "讓 3 號中豬交配"),
        ("MATE 4 CHARM", "Mate large pig 4 with a charm", "讓 4 號大豬帶著生產御守交配"),
        ("SELL 3", "Sell medium pig 3 for 15 coins", "以 15 元賣出 3 號中豬"),
        ("VACCINATE 4", "Vaccinate large pig 4", "幫 4 號大豬打疫苗"),
        ("END_TURN", "End your turn and take 6 coins", "結束回合並領取 6 元"),
    ],
)
def test_a_label_says_what_a_command_does_at_this_rounds_price(code, english, chinese):
    state = acting("FEED", farm("P S M L"), card="WINTER_BACON_FESTIVAL").state
    assert [GAME.label(state, 0, parse(GAME, code), voice) for voice in (ENGLISH, CHINESE)] == [
        english,
        chinese,
    ]


def test_ending_the_opening_promises_no_coins():
    assert GAME.label(Table().state, 0, parse(GAME, "END_TURN"), ENGLISH) == "End your turn"


SENTENCES = [
    (e.RoundStarted(None, 2, CARDS[0], 1), "Round 2, spring: cheap pens. Bo starts."),
    (e.ActionChosen(0, None, True), "Ann picks an action."),
    (e.ActionChosen(0, "SELL", True), "Ann chooses to sell."),
    (
        e.ActionsShared(None, (e.Share(1, "BUY", 9), e.Share(0, "FEED", 7))),
        "The actions are shared out: Bo may buy ×9, Ann may feed ×7.",
    ),
    (e.ItemBought(1, "VACCINE", 1, 1, ()), "Bo buys a vaccine for 1 coin."),
    (e.ItemBought(1, "SMALL", 2, 6, (4, 5)), "Bo buys 2 small pigs for 6 coins."),
    (e.PigFed(0, 3, "SMALL", False), "Ann feeds pig 3, now a small pig."),
    (e.PigFed(0, 3, "LARGE", True), "Ann feeds pig 3 with a supplement, and it is now a large pig."),
    (e.PigBorn(0, 7, "PIGLET", 3, False), "Ann mates pig 3, which bears piglet 7."),
    (e.PigBorn(0, 7, "SMALL", 3, True), "Ann mates pig 3 with a charm, and it bears small pig 7."),
    (e.PigSold(2, 3, 15), "Cy sells pig 3 for 15 coins."),
    (e.PigVaccinated(2, 3), "Cy vaccinates pig 3."),
    (e.TurnEnded(0, 0), "Ann ends the turn."),
    (e.TurnEnded(0, 2), "Ann ends the turn and takes 2 coins."),
    (e.GiftReceived(0, "FIELD_TRIP", 25, None, 0, ()), "Ann gets 25 coins from the field trip."),
    (e.GiftReceived(0, "SUBSIDY", 0, "SUPPLEMENT", 3, ()), "Ann gets 3 supplements from the subsidy."),
    (e.FluStruck(1, (4,)), "Bo loses pig 4 to flu."),
    (e.FluStruck(1, (4, 6)), "Bo loses pigs 4, 6 to flu."),
    (e.HerdSold(2, 34), "Cy sells the whole herd for 34 coins."),
]


@pytest.mark.parametrize(("event", "english"), SENTENCES)
def test_an_event_is_told_in_both_languages(event, english):
    assert GAME.describe(event, ENGLISH) == english
    assert GAME.describe(event, CHINESE).endswith("。")


def test_the_catalogue_holds_the_whole_box():
    counts = Counter()
    for piece in GAME.pieces:
        counts[piece.kind] += piece.count
    assert counts == {"PIG": 160, "TOOL": 75, "PEN": 20, "ACTION": 4, "SEASON_CARD": 24, "EVENT": 24}
    pieces = {piece.code: piece for piece in GAME.pieces}
    assert len(pieces) == len(GAME.pieces) == 8 + 4 + 17 + 11
    assert pieces["AUTUMN_CLEARANCE"].name == ("Autumn: clearance sale", "秋季：清倉拍賣")
    assert pieces["AUTUMN_CLEARANCE"].text == (
        "Feed 9, buy 7, mate 6, sell 8. Buy one, get one free.",
        "餵食 9、採購 7、交配 6、販售 8。買一送一。",
    )
