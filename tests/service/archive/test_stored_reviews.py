"""A review is worked out once, wherever its match lies, and goes with it."""

import asyncio
from unittest.mock import patch

import orjson
import pytest

from piggery_service.matches.jobs import bot_pool
from piggery_service.matches.jobs.schedule import REVIEWS
from piggery_service.matches.operations import reviews
from tests.harness.players import NEARLY_WON, refused, seat

STORED = "SELECT name FROM match_parts WHERE name LIKE 'review%' ORDER BY name"


@pytest.fixture
def payers():
    """Who paid for each slice of judging. It runs in this process, which saves starting others."""
    paid = []

    async def run(_, task, owner, *, searches):
        assert searches
        paid.append(owner)
        return task()

    with patch.object(bot_pool.BotPool, "_run", run):
        yield paid


def won(player):
    return player.send(seat([player], seats=2, hotSeat=True, **NEARLY_WON), "MUD 0")["match"]


def ask(site, match, *others, meanwhile=None):
    """Ask each worker at once, and let all of them run jobs until each has answered."""
    workers, player = [site.worker, *others], site.players[0]
    loop = workers[0]._runner.get_loop()
    calls = [loop.create_task(one.answer("review", player.headers, matchId=match["id"])) for one in workers]
    job = REVIEWS.job(match["id"], f"{match['id']} 0")
    while not all(call.done() for call in calls):
        workers[0].run(asyncio.wait(calls, timeout=0.01))
        if site.redis.client.zscore(job.key.name, job.entry):
            meanwhile = meanwhile and meanwhile()
            for worker in workers:
                worker.work()
    return [orjson.loads(call.result()) for call in calls]


def test_it_is_worked_out_once_for_all_replicas_and_follows_its_match(site, payers):
    ada = site.players[0]
    match = won(ada)
    first, *others = ask(site, match, site.worker, site.another(), site.another())
    assert first["items"][0]["verdict"] == "BEST"
    assert others == [first] * 3

    for _ in range(2):
        site.idle()
        assert ada.review(matchId=match["id"]) == first
        assert match["id"] not in str(site.redis.contents())
        # An emote brings the match back into Redis, and its next copy replaces the archive's rows.
        ada.sendEmote(matchId=match["id"], emote="HELLO")
        assert ada.review(matchId=match["id"]) == first
    assert payers == [ada.id]


def test_an_archived_match_is_reviewed_where_it_lies_and_deleted_with_its_review(site, payers):
    ada = site.players[0]
    match = won(ada)
    site.idle()
    [first] = ask(site, match)
    assert ada.review(matchId=match["id"]) == first
    assert (len(payers), site.sql(STORED)) == (1, [("review:0",)])
    assert match["id"] not in str(site.redis.contents())

    ada.deleteMatch(id=match["id"])
    assert site.sql(STORED) == []


def test_a_match_that_is_deleted_while_its_review_waits_leaves_nothing(site, payers):
    ada = site.players[0]
    match = won(ada)
    with refused("NOT_FOUND"):
        ask(site, match, meanwhile=lambda: ada.deleteMatch(id=match["id"]))
    assert not [name for name in site.redis.contents() if "review" in name]
    assert payers == []


def test_the_work_goes_on_after_a_request_has_given_up(site, payers):
    ada = site.players[0]
    match = won(ada)
    with patch.object(reviews, "_WAIT_SECONDS", 0.1), refused("NOT_READY"):
        ada.review(matchId=match["id"])
    [review] = ask(site, match)
    assert (len(review["items"]), payers) == (1, [ada.id])
