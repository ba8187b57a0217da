"""Clocks and quick bots never wait behind a search or a review, and only one replica searches a turn."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
from prometheus_client.parser import text_string_to_metric_families

from piggery_service.matches.jobs.schedule import SEARCHES
from tests.harness.players import finished, seat
from tests.harness.processes import eventually
from tests.harness.stores import frozen


def searchers(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


def overdue(client):
    families = text_string_to_metric_families(client.transport.request("GET", "/metrics").text)
    samples = (one for family in families for one in family.samples if "overdue" in one.name)
    return {sample.labels["queue"]: sample.value for sample in samples}


def shared(*players):
    return players[0].shareMatch(matchId=finished(players)["id"])["shareId"]


def test_while_no_search_can_finish_clocks_and_quick_bots_go_on(redis, serve, connect):
    server = serve(redis_url=redis.url)
    greedy, ada = connect(server).crowd(2)
    # The first search starts every process, so that nobody has to wait for one later.
    greedy.wait_for(seat([greedy], bots=["HARD"], firstSeat=1), lambda now: now["turn"] > 1)
    assert len(searchers(server)) == min(4, os.cpu_count())

    with ThreadPoolExecutor() as threads, ExitStack() as thaw:
        for process in searchers(server):
            thaw.enter_context(frozen(process))
        review = threads.submit(connect(server).review, matchId=shared(ada, greedy))
        stuck = [seat([greedy], bots=["HARD"], firstSeat=1) for _ in range(40)]
        # Here a person's deadline passes in the very turn in which a bot is searching.
        picks = seat(
            [greedy], "happy-pigs", bots=["HARD", "HARD"], turnSeconds=1, setup={"happyPigs": {"round": 1}}
        )
        quick = seat([ada], bots=["NORMAL"], firstSeat=1)

        ada.wait_for(quick, lambda now: now["turn"] == 2)
        eventually(lambda: "TIMED_OUT" in [event["type"] for event in greedy.history(picks)])
        late = eventually(lambda: (seconds := overdue(ada))["searches"] > 2.5 and seconds)
        assert late["timers"] < late["searches"]
        assert late["reviews"] > 0 and not review.done()
        # Their leases have been renewed, so no other replica would have searched them too.
        job = SEARCHES.job(stuck[-1]["id"])
        assert redis.client.zscore(job.key.name, job.entry) > redis.client.time()[0] * 1000

    assert review.result()["items"][0]["verdict"] == "BEST"
    greedy.wait_for(stuck[-1], lambda now: now["turn"] == 2)
