"""Taking deleted players' names out of the webhooks that still wait to be delivered."""

from dataclasses import dataclass

import orjson

from piggery_service.common.clock import SECOND
from piggery_service.players.store import PlayerStore
from piggery_service.storage.job_queue import Job
from piggery_service.storage.unit_of_work import Storage
from piggery_service.webhooks.delivery import Delivery


@dataclass
class ErasingDelivery:
    delivery: Delivery
    storage: Storage
    players: PlayerStore

    async def deliver(self, job: Job) -> int | None:
        """Deliver the message or, if it names a deleted player, queue it anew without their name."""
        message_id, queued_at, body = job.entry.split(" ", 2)
        now = self.storage.clock.now()
        # A message that is sent at once is not checked, so that a move costs no further reads.
        if now - int(queued_at) < SECOND or (erased := await self._erased(body)) == body:
            return await self.delivery.deliver(job)
        work = self.storage.begin().schedule(job._replace(entry=f"{message_id} {queued_at} {erased}"), now)
        await work.unschedule(job).commit(when_full=True)
        return None

    async def _erased(self, body: str) -> str:
        message = orjson.loads(body)
        data = message["data"]
        for seat in data.get("seats", ()):
            if seat["name"] and not await self.players.exists(seat["playerId"]):
                seat["name"] = None
        if data.get("playerName") and not await self.players.exists(data["playerId"]):
            data["playerName"] = ""
        return orjson.dumps(message).decode()
