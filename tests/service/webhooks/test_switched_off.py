from piggery_service.storage.keys import SHARDS
from piggery_service.storage.outbox import OUTBOX
from tests.harness.in_process import Worker
from tests.harness.players import Client, seat

WEBHOOKS_ON = {
    "webhook_url": "http://127.0.0.1:9/never-called",
    "webhook_secret": "whsec_" + "A" * 44,
    "webhook_events": ["match.time_low"],
}


def test_a_warning_that_was_queued_before_webhooks_were_switched_off_is_not_retried(redis):
    def warnings():
        jobs = (job for shard in range(SHARDS) for job in redis.client.zrange(OUTBOX.key(shard).name, 0, -1))
        return [job for job in jobs if job.startswith(b"webhooks.")]

    with Worker(redis, **WEBHOOKS_ON) as before:
        seat(Client(before).crowd(2), turnSeconds=3600)
    assert len(warnings()) == 1

    with Worker(redis) as after:
        after.work(after_seconds=3300)
    assert warnings() == []
