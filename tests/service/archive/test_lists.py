"""Lists that span both stores stay whole while their matches move between them."""

from unittest.mock import patch

import pytest

from piggery_service.matches.jobs.schedule import ARCHIVING
from piggery_service.matches.signals import GameEnded
from piggery_service.storage.keys import SHARDS, shard_of
from tests.harness.players import finished, seat

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def records(site):
    return [row[2] for row in site.worker.run(site.worker.service.finished.above([0] * SHARDS, 100))]


def test_a_late_handler_does_not_list_a_record_again(site):
    match = finished(site.players)
    site.idle()
    site.players[0].sendEmote(matchId=match["id"], emote="OINK")
    site.worker.run(site.worker.service.finished.add(GameEnded(match["id"])))
    assert records(site) == [match["id"]]


def test_a_slow_page_of_records_does_not_pass_one_that_is_only_in_redis(site):
    service, by_shard = site.worker.service, {}
    while shard_of((match := seat(site.players))["id"]) not in by_shard:
        by_shard[shard_of(match["id"])] = match["id"]
    first, second = by_shard[shard_of(match["id"])], match["id"]
    read = service.archive.records_above

    async def overtaken(*span):
        for match_id in first, second:
            await site.worker.answer("resign", site.players[0].headers, matchId=match_id)
            await service.finished.add(GameEnded(match_id))
        await service.archiving.run(ARCHIVING.job(second))
        return await read(*span)

    with patch.object(service.archive, "records_above", overtaken):
        assert records(site) == []
    assert records(site) == [first, second]


def test_a_public_page_is_full_though_the_archive_lists_an_outdated_status(site):
    ada = site.players[0]
    made = []
    for _ in range(3):
        made.append(seat(site.players, visibility="PUBLIC")["id"])
        site.worker.work(after_seconds=1)
    site.idle()
    ada.resign(matchId=made[2])
    page = ada.matches(status="PLAYING", limit=2)
    assert ([one["id"] for one in page["items"]], page["nextCursor"]) == (made[1::-1], None)


def test_a_match_that_came_back_leaves_again_after_the_set_time(site):
    worker = site.another(archive_after_seconds=1)
    ada = site.players[0].through(worker)
    match = seat([ada], seats=2, hotSeat=True)
    worker.work(after_seconds=1)
    assert not site.in_redis(match)
    ada.send(match, match["legalCommands"][0]["code"])
    worker.work(after_seconds=1)
    assert not site.in_redis(match)
