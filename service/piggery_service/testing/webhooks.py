"""Webhooks are kept for the tester to read, and never posted."""

from dataclasses import dataclass, field
from functools import partial

from piggery_service.common import paging
from piggery_service.common.clock import rfc3339
from piggery_service.players.caller import Caller
from piggery_service.storage.unit_of_work import UnitOfWork
from piggery_service.testing import contract
from piggery_service.webhooks.queue import WebhookQueue


@dataclass
class CapturedWebhooks(WebhookQueue):
    _messages: dict[str, contract.Webhook] = field(init=False, default_factory=dict)

    def forget_all(self) -> None:
        self._messages.clear()

    def wants(self, kind: str) -> bool:
        return True

    def add(self, work: UnitOfWork, owner: str, message_id: str, kind: str, at: int, data: object) -> None:
        message = contract.Webhook(message_id, kind, rfc3339(at), data)
        work.on_commit(partial(self._messages.setdefault, message_id, message))

    async def page(self, _: Caller, asked: contract.WebhookListing) -> contract.WebhookPage:
        return contract.WebhookPage(*paging.in_order(self._messages, asked))
