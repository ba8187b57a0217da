"""After versions are lost, and their numbers used again, no client follows on into the other history."""

import pytest

from tests.harness.players import at_any_time, refused, seat
from tests.harness.streams import WAYS, by_events
from tests.promises import samples


@pytest.fixture
def opening(ada):
    return seat([ada], "happy-pigs", seats=3, hotSeat=True, firstSeat=0)


def test_a_checkpoint_beats_after(ada, opening):
    first = ada.send(opening, "BUY PIGLET")
    second = ada.send(opening, "BUY SMALL", after=0, checkpoint=first["checkpoint"])

    assert (second["after"], second["cursor"]) == (2, 3)
    assert ada.updates(matchId=opening["id"], after=0, checkpoint=first["checkpoint"]) == at_any_time(second)
    assert ada.resign(matchId=opening["id"], checkpoint=first["checkpoint"])["after"] == 2


@pytest.mark.parametrize("text", ["2", "0.abcd", "2.abc", "x.abcd", "99999999999.abcd"])
def test_what_is_no_checkpoint_is_refused(ada, opening, text):
    with refused("INVALID_REQUEST") as caught:
        ada.updates(matchId=opening["id"], checkpoint=text)
    assert caught.value.problem["errors"][0]["path"] == "checkpoint"


def test_beside_last_event_id_the_checkpoint_is_checked_and_the_header_sets_the_cursor(rest):
    ada = rest.sign_up()
    match = seat([ada], "happy-pigs", seats=3, hotSeat=True)
    checkpoint = ada.send(match, "BUY PIGLET")["checkpoint"]
    ada.send(match, "BUY SMALL")

    with by_events(ada, match["id"], {"Last-Event-ID": "3"}, checkpoint=checkpoint) as updates:
        assert next(updates)["after"] == 3
    with (
        refused("VERSION_CONFLICT"),
        by_events(ada, match["id"], {"Last-Event-ID": "3"}, checkpoint="2.0000"),
    ):
        pass


def test_last_event_id_takes_a_checkpoint(rest):
    ada = rest.sign_up()
    match = seat([ada], "happy-pigs", seats=3, hotSeat=True)
    opened, last = (ada.send(match, code)["checkpoint"] for code in ("BUY PIGLET", "BUY SMALL"))

    for in_url in {}, {"after": 0}, {"checkpoint": opened}:
        with by_events(ada, match["id"], {"Last-Event-ID": last}, **in_url) as updates:
            assert next(updates)["after"] == 3
    with refused("INVALID_REQUEST", 422), by_events(ada, match["id"], {"Last-Event-ID": "3.x"}):
        pass


def test_a_lost_history_is_noticed_however_far_play_has_gone(redis, start, connect, stack):
    ada = connect(start(redis_url=redis.url, heartbeat_seconds=0.2)).sign_up()
    match = seat([ada], "happy-pigs", seats=3, hotSeat=True, firstSeat=0)
    kept = ada.send(match, "BUY PIGLET")["checkpoint"]

    def snapshot():
        return [row for row in samples.dump(redis.client) if match["id"].encode() in row[1]]

    def restore(rows):
        with redis.client.pipeline() as together:
            together.delete(*{row[1] for row in rows})
            for row in rows:
                together.execute_command(*row)
            together.execute()

    backup = snapshot()
    ada.send(match, "BUY SMALL")
    ada.send(match, "END_TURN")
    other_history = snapshot()
    restore(backup)
    lost = ada.send(match, "BUY VACCINE")["checkpoint"]
    streams = [stack.enter_context(follow(ada, match["id"])) for follow in WAYS[:2]]
    assert [next(stream)["checkpoint"] for stream in streams] == [lost, lost]

    restore(other_history)

    assert [list(stream) for stream in streams] == [[], []]
    for ask in ada.updates, ada.resign, ada.undo, ada.claim:
        with refused("VERSION_CONFLICT", 409):
            ask(matchId=match["id"], checkpoint=lost)
    with refused("VERSION_CONFLICT"):
        ada.send(match, "END_TURN", checkpoint=lost)
    for follow in WAYS:
        with refused("VERSION_CONFLICT"), follow(ada, match["id"], after=3, checkpoint=lost):
            pass
    with refused("VERSION_CONFLICT"), by_events(ada, match["id"], {"Last-Event-ID": lost}, checkpoint=kept):
        pass
    assert ada.updates(matchId=match["id"], checkpoint=kept)["cursor"] == 4
