import json

from tests.harness.in_process import Worker
from tests.harness.players import Client, seat
from tests.harness.receiver import Receiver


def test_a_waiting_message_loses_a_deleted_players_name(redis, stack):
    statuses = [500]
    receiver = stack.enter_context(Receiver(lambda _: (statuses[-1], b"")))
    settings = {"webhook_url": receiver.url, "webhook_secret": "whsec_" + "A" * 44}
    worker = stack.enter_context(
        Worker(redis, **settings, webhook_events=["match.started", "player.reported"])
    )
    ada, bob = Client(worker).sign_up("Lovelace"), Client(worker).sign_up("Bob")
    seat([ada, bob])
    bob.reportPlayer(playerId=ada.id, reason="NAME")
    worker.work()
    first_ids = {request.headers["webhook-id"] for request in receiver.requests}

    ada.deletePlayer()
    worker.work(after_seconds=20)

    assert "Lovelace" not in str(redis.contents())
    receiver.requests.clear()
    statuses.append(200)
    worker.work(after_seconds=60)
    assert sorted(request.headers["webhook-id"] for request in receiver.requests) == sorted(first_ids)
    sent = {body["type"]: body["data"] for body in (json.loads(one.body) for one in receiver.requests)}
    assert [one["name"] for one in sent["match.started"]["seats"]] == [None, "Bob"]
    assert sent["player.reported"]["playerName"] == ""
