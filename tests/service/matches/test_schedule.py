from piggery_service.matches.store.codec import MATCH
from tests.harness.in_process import Worker
from tests.harness.players import Client


def test_a_match_outlives_its_first_timer_after_a_move_and_then_expires(redis):
    lifetime = 86_400
    with Worker(redis, match_ttl_seconds=lifetime) as worker:
        ada = Client(worker).sign_up()
        match = ada.createMatch(game="happy-pigs", seats=3, hotSeat=True)
        worker.work(after_seconds=1000)
        ada.send(match, "END_TURN")
        worker.work(after_seconds=lifetime - 1)
        assert redis.client.exists(MATCH.key(match["id"]).name)
        worker.work(after_seconds=2)
        assert not redis.client.exists(MATCH.key(match["id"]).name)
