"""The `process_*` metrics of several workers, which prometheus_client leaves out in its multiprocess mode."""

import os
from collections.abc import Iterable
from pathlib import Path

from prometheus_client import Metric, ProcessCollector
from prometheus_client.registry import Collector


def note_workers(pids: Iterable[int | None]) -> None:
    """Write the workers' process ids to the metrics folder, so that any worker can report on them all."""
    draft = _list_of_workers().with_suffix(".draft")
    draft.write_text(" ".join(map(str, pids)))
    draft.replace(_list_of_workers())


class WorkerProcesses(Collector):
    """Adds up each metric over the workers, but for the start time, of which it reports the earliest."""

    def collect(self) -> Iterable[Metric]:
        totals: dict[str, Metric] = {}
        for pid in _list_of_workers().read_text().split():
            for metric in _metrics_of(pid):
                if (total := totals.setdefault(metric.name, metric)) is not metric:
                    combine = min if metric.name == "process_start_time_seconds" else sum
                    value = combine([total.samples[0].value, metric.samples[0].value])
                    total.samples[0] = total.samples[0]._replace(value=value)
        return totals.values()


def _metrics_of(pid: str) -> Iterable[Metric]:
    return ProcessCollector(pid=lambda: pid, registry=None).collect()


def _list_of_workers() -> Path:
    return Path(os.environ["PROMETHEUS_MULTIPROC_DIR"], "workers")
