"""What the readers in one process share. The streams are read directly, with no transport."""

import asyncio

import pytest

from piggery_schema.contract.common import Nothing
from piggery_schema.contract.following import Follow
from piggery_service.players.caller import Caller
from tests.harness.in_process import Worker
from tests.harness.players import Client


@pytest.fixture
def worker(stack, redis):
    return stack.enter_context(Worker(redis))


@pytest.fixture
def ada(worker):
    return Client(worker).sign_up()


@pytest.fixture
def match(ada):
    return ada.createMatch(game="happy-pigs", seats=6, visibility="PUBLIC")


@pytest.fixture
def follow(worker, stack):
    """Open a stream of a match, or else the player's own, and give a function for its next message."""

    def follow(player, match=None, language="en"):
        service, caller = worker.service, Caller(player.headers.get("Authorization"), language, "127.0.0.1")
        worker.run(service.authenticator.authenticate(caller))
        if match:
            stream = service.following.stream(caller, Follow(match_id=match["id"]))
        else:
            stream = service.player_stream.follow(caller, Nothing())
        stack.callback(lambda: worker.run(stream.aclose()))
        worker.run(anext(stream))
        return lambda: worker.run(asyncio.wait_for(anext(stream), 30))

    return follow


def test_equal_readers_get_the_very_same_answer(worker, ada, match, follow):
    nobody = Client(worker)
    groups = [
        [follow(nobody, match), follow(nobody.sign_up(), match)],
        [follow(nobody, match, "zh"), follow(nobody, match, "zh")],
        [follow(ada, match), follow(ada, match)],
        [follow(ada), follow(ada)],
    ]
    ada.addBot(matchId=match["id"], level="EASY")
    answers = [{next_message() for next_message in group} for group in groups]
    assert [len(group) for group in answers] == [1] * len(groups)
    assert len(set.union(*answers)) == len(groups)


def test_a_slow_reader_catches_up_from_the_log_in_one_update(ada, match, follow):
    quick, slow, slow_own = follow(ada, match), follow(ada, match), follow(ada)
    for version in (2, 3, 4):
        ada.addBot(matchId=match["id"], level="EASY")
        assert quick().answer.cursor == version
    update = slow().answer
    assert (update.after, update.cursor) == (1, 4)
    assert [one.version for one in slow_own().answer.matches] == [4]
