"""Names and invite codes, as people type and paste them."""

import pytest

from piggery_engine import Level
from piggery_schema.codecs.reading import read
from piggery_schema.contract.players import Name
from piggery_schema.contract.problems import Rejection
from piggery_service.matches.model import Seat
from piggery_service.matches.views.names import voice_for
from piggery_service.players.typed_codes import code_in
from tests.harness.players import refused, seat

BOT = Seat(bot=Level.EASY)


@pytest.mark.parametrize(
    "name",
    [
        *"\u3164\u200b\u200d\u200e\u2060\ufeff\xad\u2800\uffa0\u115f\u180e\u034f\ufe0f\u0301\U000e0041\U0001d159",
        "\u200b \u3164\u3000\u200b",
    ],
    ids=ascii,
)
def test_a_name_that_cannot_be_seen_is_refused(name):
    with pytest.raises(Rejection):
        read(Name, {"name": name})


@pytest.mark.parametrize(
    "name",
    [
        *("👩\u200d👩\u200d👧", "❤\ufe0f", "1\ufe0f\u20e3", "🇹🇼", "👍🏽", "\U0001fae9"),
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        *("小豬", "돼지", "\u1103\u116b", "หมู", "सूअर", "علی\u200cرضا", "חזיר\u200f", "⠏⠊⠛", "Zoe\u0308", "."),
    ],
    ids=ascii,
)
def test_any_other_is_kept_as_it_is(name):
    assert read(Name, {"name": name}).name == name


def test_an_invisible_name_is_refused_wherever_it_is_given(api, ada):
    for give in (
        lambda name: api.createPlayer(name=name),
        lambda name: api.signIn(idToken="token", name=name),
        lambda name: ada.renamePlayer(name=name),
        lambda name: ada.createMatch(game="drecksau", seats=2, name=name),
    ):
        with refused("INVALID_REQUEST", 422) as caught:
            give("\u3164")
        assert "can be seen" in caught.value.problem["detail"]


def names_at(*seats, language="en"):
    seats = tuple(Seat("id", one) if isinstance(one, str) else one for one in seats)
    return list(voice_for(seats, language).names)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Zoë", "Zoe\u0308"),
        ("돼", "\u1103\u116b"),
        ("Ada", "ADA"),
        ("Ada", "A\u200bda\u3164"),
        ("Ada", "Ａｄａ"),
        ("Ada", "\u0410d\u0430"),
        ("Alice", "AIice"),
        ("Ada L", "Ada \xa0L"),
        ("❤", "❤\ufe0f"),
    ],
    ids=ascii,
)
def test_names_that_read_alike_get_their_seats(one, other):
    assert names_at(one, other, "Bob") == [f"{one} (seat 0)", f"{other} (seat 1)", "Bob"]


def test_names_that_differ_do_not():
    names = ["Zoë", "Zoe", "Ann A", "Anna", "🐷", "🐖", "小豬", "Player 8"]
    assert names_at(*names, Seat())[:-1] == names


def test_nobody_can_pass_for_a_bot_or_a_numbered_name():
    assert names_at("Bot 1", BOT) == ["Bot 1 (seat 0)", "Bot 1 (seat 1)"]
    assert names_at("電腦1", BOT, language="zh") == ["電腦1（座位 0）", "電腦 1（座位 1）"]
    assert names_at("Player 1", Seat("deleted")) == ["Player 1 (seat 0)", "Player 1 (seat 1)"]
    assert names_at("Ada", "Ada", "Ada (seat 1)") == ["Ada (seat 0)", "Ada (seat 1)", "Ada (seat 1) (seat 2)"]


def test_an_invisible_name_from_an_earlier_release_is_shown_as_its_seat():
    assert names_at("Ada", "\u3164") == ["Ada", "Player 1"]


@pytest.mark.parametrize(
    "typed",
    [
        "acde-fhjk",
        "A C D E\u2013F H J K",
        "ＡＣＤＥ－ＦＨＪＫ。",
        "\u200eACDE\u200bFHJK\u200f.",
        "「ACDEFHJK」",
        "邀請碼ACDE-FHJK",
        "Invite code: ACDE-FHJK!",
        "https://farm-team.example/#/join/ACDEFHJK",
        "<http://[::1]:8000/?from=chat#/join/acde-fhjk/?utm_source=x>",
        "Play with me at https://farm.example/#/join/ACDEFHJK. That team won't wait!",
        "https://chat.example/out?to=https%3A%2F%2Ffarm.example%2F%23%2Fjoin%2FACDEFHJK&id=1",
        "myapp://invite?code=ACDEFHJK",
    ],
    ids=ascii,
)
def test_the_code_is_found_in_what_was_pasted(typed):
    assert code_in(typed) == "ACDEFHJK"


def test_a_whole_link_joins_and_a_longer_code_does_not(ada, bob):
    match = seat([ada], seats=2)
    code = match["inviteCode"]
    with refused("NOT_FOUND", 404):
        bob.joinMatch(inviteCode=f"{code}A")
    assert bob.joinMatch(inviteCode=f"https://farm.example/#/join/{code}\u200e.")["id"] == match["id"]
