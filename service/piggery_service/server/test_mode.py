"""Builds the service of `piggery serve --test-mode`, with its replaced parts and its controls."""

from functools import partial

from piggery_service.common.settings import Settings
from piggery_service.server.bootstrap import Replaceable, Service
from piggery_service.server.handlers import build_service
from piggery_service.testing import contract
from piggery_service.testing.clock import ClockControl, Lifetimes, ManualClock, NoOutages
from piggery_service.testing.connections import Connections
from piggery_service.testing.faults import Faults, FaultyDispatcher
from piggery_service.testing.ids import RepeatableIds
from piggery_service.testing.reset import Reset
from piggery_service.testing.sign_in import StandInKeys, issue_id_token
from piggery_service.testing.tokens import FixedTokens
from piggery_service.testing.webhooks import CapturedWebhooks


def build_test_service(settings: Settings, redis_url: str, connections: Connections) -> Service:
    # The operator key is added to a copy, since validation would refuse a key as short as this.
    settings = settings.model_copy(update={"operator_keys": [*settings.operator_keys, "test-operator"]})
    clock, ids, faults = ManualClock(), RepeatableIds(), Faults(connections)
    parts = Replaceable(
        clock,
        ids,
        outages=NoOutages,
        authenticator=FixedTokens,
        webhooks=CapturedWebhooks,
        dispatcher=partial(FaultyDispatcher, faults=faults, repeatable_ids=ids),
    )
    service = build_service(settings, redis_url, parts)
    tokens, webhooks, lifetimes = service.authenticator, service.webhooks, Lifetimes(service.redis)
    assert isinstance(tokens, FixedTokens) and isinstance(webhooks, CapturedWebhooks)
    clear_caches = [part.forget_all for part in (clock, ids, faults, tokens, webhooks)]
    clear_caches += [service.matches.forget_all, service.archiving.forget_all]
    register = service.dispatcher.register
    register(
        contract.RESET, Reset(service.redis, service.database, service.jobs, connections, clear_caches).reset
    )
    register(contract.ADVANCE_CLOCK, ClockControl(clock, service.jobs, lifetimes).advance)
    register(contract.ADD_FAULT, faults.add)
    register(contract.WEBHOOKS, webhooks.page)
    register(contract.ISSUE_ID_TOKEN, issue_id_token)
    service.sign_in.id_tokens.trust(StandInKeys())
    service.background.append(lifetimes.give_back_real_time)
    return service
