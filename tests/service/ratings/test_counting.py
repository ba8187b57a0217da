"""Each match counts exactly once, wherever a worker dies or stalls."""

import asyncio
from itertools import count

import pytest

from piggery_service.players.events import PlayerBanChanged
from piggery_service.players.store import PLAYER
from piggery_service.ratings.store import FinishedMatch, ratings_key
from tests.harness.in_process import Worker
from tests.harness.players import Client, play_on, seat

WIN, LOSS = 105, -105


@pytest.fixture
def worker(stack, redis):
    return stack.enter_context(Worker(redis))


@pytest.fixture
def other(stack, redis, worker):
    return stack.enter_context(Worker(redis, beside=worker))


def end(worker, winner, loser):
    """A rated match that has just ended, and has not been counted."""
    match = play_on([winner, loser], seat([winner, loser], rated=True), moves=2)
    loser.resign(matchId=match["id"])
    return FinishedMatch.of(worker.run(worker.service.matches.load(match["id"])))


def numbers(player):
    return [tuple(one.values())[1:] for one in player.player(id=player.id)["stats"]]


def board(viewer, **more):
    page = viewer.leaderboard(game="drecksau", **more)
    return [(one["rank"], one["playerId"]) for one in page["items"]]


def assert_counted_once(redis, outcome, winner, loser):
    assert (numbers(winner), numbers(loser)) == ([(1, 1, 1, 1000 + WIN)], [(1, 0, 1, 1000 + LOSS)])
    assert [one["ratingChange"] for one in winner.match(id=outcome.match_id)["seats"]] == [WIN, LOSS]
    assert [event["type"] for event in winner.history({"id": outcome.match_id})].count("RATED") == 1
    assert not redis.client.exists(outcome.pending_key.name)
    for name in (*redis.client.keys("*:stats:*"), *redis.client.keys("*:ratings:*")):
        assert not redis.client.hexists(name, outcome.marker)


def test_a_kill_at_any_step(redis, worker, other):
    for step in count():
        ada, bob = Client(worker).crowd(2)
        outcome = end(worker, ada, bob)
        with other.killed_at(step) as run:
            other.run(other.service.counting.count(outcome))
        worker.run(worker.service.counting.count(outcome))
        assert_counted_once(redis, outcome, ada, bob)
        if not run.killed:
            break
    assert step > 10


def test_a_worker_that_stalls_at_any_step_while_another_does_it_all(redis, worker, other):
    for step in count():
        ada, bob = Client(worker).crowd(2)
        outcome, stalled = end(worker, ada, bob), []

        async def stall(number, _, step=step, outcome=outcome, stalled=stalled):
            if number == step:
                stalled.append(await worker.service.counting.count(outcome))

        with other.before_each_call(stall):
            other.run(other.service.counting.count(outcome))
        assert_counted_once(redis, outcome, ada, bob)
        if not stalled:
            break
    assert step > 10


def test_every_call_may_be_sent_twice(redis, worker):
    ada, bob = Client(worker).crowd(2)
    outcome = end(worker, ada, bob)
    with worker.before_each_call(lambda _, send: send()):
        worker.run(worker.service.counting.count(outcome))
    assert_counted_once(redis, outcome, ada, bob)


def test_matches_of_one_player_that_end_at_the_same_moment(redis, worker, other):
    ada, *rest = Client(worker).crowd(7)
    # The losers are no newcomers, so that no cap makes two gains equal.
    redis.client.hset(ratings_key("drecksau").name, mapping={one.id: "[1000,333,5]" for one in rest})
    outcomes = [end(worker, ada, loser) for loser in rest]

    async def race():
        await asyncio.gather(
            *(one.service.counting.count(each) for each in outcomes for one in (worker, other))
        )

    worker.run(race())
    gains = [ada.match(id=each.match_id)["seats"][0]["ratingChange"] for each in outcomes]
    # Each gain is smaller than the one before, so none was worked out from a stale rating.
    assert len(set(gains)) == 6
    assert numbers(ada) == [(6, 6, 6, 1000 + sum(gains))]
    assert len(board(ada)) == 7


def test_a_match_that_is_deleted_first_counts_but_changes_no_rating(redis, worker):
    ada, bob = Client(worker).crowd(2)
    outcome = end(worker, ada, bob)
    worker.run(worker.service.removal.remove(worker.run(worker.service.matches.load(outcome.match_id))))
    worker.work()
    assert (numbers(ada), numbers(bob)) == ([(1, 1, 0, None)], [(1, 0, 0, None)])
    assert outcome.match_id not in str(redis.contents())


@pytest.mark.parametrize("counted_first", [False, True])
def test_nothing_is_left_of_a_deleted_player(redis, worker, counted_first):
    ada, bob = Client(worker).crowd(2)
    end(worker, ada, bob)
    if counted_first:
        worker.work()
    bob.deletePlayer()
    worker.work()
    worker.work(after_seconds=6)
    assert numbers(ada) == [(1, 1, 1, 1000 + WIN)]
    assert bob.id not in str({name: value for name, value in redis.contents().items() if not _of_match(name)})


def _of_match(name):
    return name.split(":")[2] in ("match", "log", "opponents")


def test_an_expired_player_leaves_the_leaderboard(stack, redis):
    worker = stack.enter_context(Worker(redis, player_ttl_seconds=40 * 86400))
    ada, bob = Client(worker).crowd(2)
    end(worker, ada, bob)
    worker.work()
    redis.client.delete(PLAYER.key(ada.id).name)
    worker.work(after_seconds=30 * 86400)
    assert board(Client(worker)) == [(1, bob.id)]
    assert not redis.client.keys(f"*:stats:{ada.id}")


def test_a_ban_hides_a_player_until_it_is_lifted(redis, worker):
    ada, bob = Client(worker).crowd(2)
    end(worker, ada, bob)
    # The ban comes before the match is counted.
    redis.client.hset(PLAYER.key(ada.id).name, "banned", 1)
    worker.work()
    assert board(bob) == [(1, bob.id)]
    for banned, listed in (("", [(1, ada.id), (2, bob.id)]), (1, [(1, bob.id)])):
        redis.client.hset(PLAYER.key(ada.id).name, "banned", banned)
        worker.run(worker.service.ratings.update_leaderboards(PlayerBanChanged(ada.id)))
        assert board(bob) == listed


def test_pages_share_ranks_and_centre_on_a_player(worker):
    players = Client(worker).crowd(6)
    for winner, loser in zip(players[:3], players[3:], strict=True):
        end(worker, winner, loser)
    worker.work()
    viewer, ids = Client(worker), [player.id for player in players]
    whole = [*((1, one) for one in sorted(ids[:3])), *((4, one) for one in sorted(ids[3:]))]
    paged, cursor = [], None
    for _ in range(3):
        paged += board(viewer, limit=2, cursor=cursor)
        cursor = viewer.leaderboard(game="drecksau", limit=2, cursor=cursor)["nextCursor"]
    assert (board(viewer), paged, cursor) == (whole, whole, None)
    for index, (_, player) in enumerate(whole):
        assert board(viewer, around=player, limit=3) == whole[max(0, index - 1) :][:3]
    assert viewer.leaderboard(game="happy-pigs") == {"items": [], "nextCursor": None}


def test_an_abandoned_match_does_not_count(worker):
    ada, bob = Client(worker).crowd(2)
    match = seat([ada, bob], turnSeconds=30)
    for _ in range(6):
        worker.work(after_seconds=31)
    assert ada.match(id=match["id"])["result"]["reason"] == "ABANDONED"
    assert numbers(ada) == []
