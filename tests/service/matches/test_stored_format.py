"""Every field of a match is stored, and a match that can't be read harms nothing else."""

from dataclasses import MISSING, fields

import pytest

from piggery_engine import Level
from piggery_engine.drecksau import GAME
from piggery_engine.result import abandoned
from piggery_schema.contract.matches import Status, Visibility
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import Invitation, MatchSettings, Seat, StoredMatch
from piggery_service.matches.store import codec
from piggery_service.matches.store.codec import MATCH
from tests.harness.in_process import Worker
from tests.harness.players import Client, refused

SAMPLES = {
    bool: lambda default: not default,
    int: lambda _: 7,
    int | None: lambda _: 7,
    str | None: lambda _: "text",
    tuple[int, ...]: lambda _: (2, 1),
    tuple[str, ...]: lambda _: ("text",),
    tuple[int | None, ...]: lambda _: (None, -3),
}


def unusual(cls):
    """A value other than the default for each plain field, including any that is added later."""
    plain = (one for one in fields(cls) if one.type in SAMPLES and one.default is not MISSING)
    return {one.name: SAMPLES[one.type](one.default) for one in plain}


@pytest.mark.parametrize("packed", [False, True])
def test_a_match_loads_as_it_was_stored(packed):
    given = {"seed": "s", "first_seat": 1, "scripted": True, "quick": True, "invite": "X", "created_at": 5}
    settings = MatchSettings(
        game=GAME,
        options=GAME.options_type(),
        setup=None,
        visibility=Visibility.PUBLIC,
        hints=False,
        **given | unusual(MatchSettings),
    )
    seats = (Seat("a", "小明", None, True, 2, "key"), Seat(bot=Level.HARD))
    match = StoredMatch(
        id="id",
        commit="c",
        settings=settings,
        seats=seats,
        changed_at=1,
        expires_at=2,
        **unusual(StoredMatch),
    )
    (draft := Draft(match, 0)).start()
    match = draft.match
    # Starting has erased the title of this rematch, whose author has no seat.
    match.settings = settings
    match.departed, match.invited = seats[:1], (Invitation("b", "Bob", "a", True),)
    match.final_result = abandoned(2, {1: (3, 0)})
    plain = codec.dump_settings(settings), codec.dump_progress(match), codec.dump_state(match)
    stored = (b"c", None, None, None, codec.dump_packed(match)) if packed else (b"c", *plain, None)

    loaded = codec.load_match("id", dict(zip(MATCH.fields, stored, strict=True)))

    assert loaded == match
    assert loaded.status is Status.PLAYING
    assert (loaded.settings.visibility, loaded.seats[1].bot) == (Visibility.PUBLIC, Level.HARD)
    assert (type(loaded.settings.visibility), type(loaded.seats[1].bot)) == (Visibility, Level)


@pytest.mark.parametrize(
    "damage", [{"progress": "[1]"}, {"settings": '{"game":"chess"}'}, {"state": "?"}, {"format": 99}]
)
def test_one_unreadable_match_fails_no_list(redis, stack, damage):
    ada = Client(stack.enter_context(Worker(redis))).sign_up()
    sound, broken = (ada.createMatch(game="drecksau", seats=4, visibility="PUBLIC") for _ in range(2))
    redis.client.hset(MATCH.key(broken["id"]).name, mapping=damage | {"commit": "other"})

    with refused("UNKNOWN_FORMAT"):
        ada.match(id=broken["id"])
    for page in ada.myMatches(), ada.matches():
        assert [match["id"] for match in page["items"]] == [sound["id"]]
