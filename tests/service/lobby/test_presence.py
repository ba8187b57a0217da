import json

import pytest

from piggery_service.players.store import PLAYER
from tests.harness.in_process import Worker
from tests.harness.players import Client
from tests.service.lobby.helpers import quick, seated


@pytest.fixture
def worker(stack, redis):
    return stack.enter_context(Worker(redis))


@pytest.mark.parametrize(("seconds", "stays"), [(29, True), (30, False)])
def test_a_waiter_with_no_note_is_absent_once_the_match_is_quiet(worker, redis, seconds, stays):
    ada, bob = Client(worker).crowd(2)
    quick(ada)
    redis.client.hdel(PLAYER.key(ada.id).name, "waits")
    worker.work(after_seconds=seconds)
    assert seated(quick(bob)) == ([ada.id, bob.id] if stays else [bob.id, None])


def test_waits_that_are_stored_as_a_dict_are_still_noted(worker, redis):
    ada, bob = Client(worker).crowd(2)
    waits = json.dumps([worker.clock.now(), {quick(ada)["id"]: False}])
    redis.client.hset(PLAYER.key(ada.id).name, "waits", waits)
    worker.work(after_seconds=29)
    ada.me()
    worker.work(after_seconds=29)
    assert seated(quick(bob)) == [ada.id, bob.id]
