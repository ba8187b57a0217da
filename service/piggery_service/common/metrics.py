"""What `/metrics` reports. Several workers keep their counts in a folder that the supervisor makes."""

import os
from functools import cache
from typing import Any

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from piggery_service.common.process_metrics import WorkerProcesses

REQUESTS = Counter("piggery_requests", "Operations answered.", ["door", "operation", "code"])
SECONDS = Histogram(
    "piggery_request_seconds",
    "Time to carry out an operation, long polls and streams aside.",
    ["door"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5),
)
COMMANDS = Counter("piggery_commands", "Commands stored.", ["game", "by"])
CONFLICTS = Counter("piggery_conflicts", "Commits that lost a race or met a stale cache, and were redone.")
STREAMS = Gauge("piggery_open_streams", "Streams and waiting long polls.", multiprocess_mode="livesum")
LATENESS = Histogram(
    "piggery_lateness_seconds",
    "From when a bot's turn or a deadline was due until it was played.",
    ["job"],
    buckets=(0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60),
)
OVERDUE = Gauge(
    "piggery_oldest_overdue_job_seconds",
    "How long the oldest unfinished job has been due.",
    ["queue"],
    multiprocess_mode="livemax",
)
FAILED_JOBS = Counter("piggery_job_failures", "Jobs that failed and were put off, outages aside.", ["queue"])
WEBHOOKS = Counter("piggery_webhooks", "Webhook attempts.", ["outcome"])
BACKLOG = Gauge("piggery_webhook_backlog", "Webhooks not yet delivered.", multiprocess_mode="mostrecent")
STORE_UP = Gauge(
    "piggery_store_up", "Whether a store can be used.", ["store"], multiprocess_mode="mostrecent"
)
REDIS_MEMORY = Gauge(
    "piggery_redis_memory_ratio", "How full the fullest Redis primary is.", multiprocess_mode="mostrecent"
)


@cache
def series(metric: Counter | Gauge | Histogram, *labels: str) -> Any:
    """The metric with these label values. It is cached, since `labels` is slow for every request."""
    return metric.labels(*labels)


def report() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    registry.register(WorkerProcesses())
    return generate_latest(registry)
