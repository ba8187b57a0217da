"""`make deploy`: promtool checks the alert rules and makes each fire, and Prometheus runs the dashboard."""

import json
import shutil
import subprocess
from functools import partial
from pathlib import Path

import httpx
import pytest
from redis import Redis

from tests.harness.players import refused
from tests.harness.processes import eventually, free_port
from tests.shipping.monitoring import FOLDER, RULES, TARGETS, use, with_webhooks
from tests.shipping.shipped import run
from tests.shipping.tools import BUILD, from_conda_forge

pytestmark = pytest.mark.timeout(600)

OVERDUE = 'piggery_oldest_overdue_job_seconds{queue="%s"}'
REQUESTS = 'piggery_requests_total{operation="play", code="%s"}'
SECONDS = 'piggery_request_seconds_bucket{le="%s"}'
# An hour of a busy service with small troubles that need nobody, in promtool's notation: a value a minute.
HEALTHY = {
    'up{job="pigs", instance="one"}': "1x30 0 1x30",
    'up{job="another-service", instance="two"}': "0x60",
    'piggery_open_streams{job="pigs", instance="one"}': "5x30 stale 5x30",
    'piggery_store_up{store="redis"}': "1x30 0 1x30",
    'piggery_store_up{store="archive"}': "1x30 0 1x30",
    "piggery_redis_memory_ratio": "0.79x60",
    REQUESTS % "OK": "0+1000x60",
    REQUESTS % "NOT_FOUND": "0+500x60",
    REQUESTS % "STORE_UNAVAILABLE": "0+5x60",
    SECONDS % "0.25": "0+995x60",
    SECONDS % "1": "0+1000x60",
    SECONDS % "+Inf": "0+1000x60",
    OVERDUE % "timers": "1x30 40 1x30",
    OVERDUE % "outbox": "60x60",
    OVERDUE % "archiving": "600x60",
    'piggery_job_failures_total{queue="outbox"}': "3x60",
    "piggery_webhook_backlog": "0x30 5000x5 0x30",
}
# What differs from a healthy hour, and all the alerts that fire at its end.
TROUBLES = {
    "the only replica stops": (
        {
            'up{job="pigs", instance="one"}': "1x50 0x10",
            'piggery_open_streams{job="pigs", instance="one"}': "5x50 stale",
        },
        ["Down", "ReplicaDown"],
    ),
    "Redis stops": ({'piggery_store_up{store="redis"}': "1x57 0x3"}, ["RedisDown"]),
    "the archive stops": ({'piggery_store_up{store="archive"}': "1x56 0x4"}, ["ArchiveDown"]),
    "Redis fills up": ({"piggery_redis_memory_ratio": "0.85x60"}, ["RedisFilling"]),
    "Redis is full": ({"piggery_redis_memory_ratio": "0.9x60"}, ["RedisFilling", "RedisFull"]),
    "the first fault": ({REQUESTS % "INTERNAL_ERROR": "_x55 1x5"}, ["InternalErrors"]),
    "a later fault": ({REQUESTS % "INTERNAL_ERROR": "1x55 2x5"}, ["InternalErrors"]),
    "an old fault": ({REQUESTS % "INTERNAL_ERROR": "_x20 1x40"}, []),
    "many 503s": ({REQUESTS % "STORE_UNAVAILABLE": "0+50x60"}, ["RequestsFailing"]),
    "slow answers": ({SECONDS % "0.25": "0+950x60"}, ["Slow"]),
    "late clocks": ({OVERDUE % "timers": "0x55 15x5"}, ["TurnsLate"]),
    "late bots": ({OVERDUE % "searches": "0x55 15x5"}, ["TurnsLate"]),
    "a late outbox": ({OVERDUE % "outbox": "0+60x60"}, ["JobsLate"]),
    "late archiving": ({OVERDUE % "archiving": "0+60x60"}, ["ArchivingLate"]),
    "a job fails": ({'piggery_job_failures_total{queue="outbox"}': "0x55 1x5"}, ["JobsFailing"]),
    "webhooks pile up": ({"piggery_webhook_backlog": "0+10x60"}, ["WebhooksWaiting"]),
}


@pytest.fixture(scope="module")
def promtool():
    """The one on PATH, or else Debian's, unpacked into `build/`. conda-forge's Prometheus lacks it."""
    folder = BUILD / "promtool"
    program = Path(shutil.which("promtool") or folder / "usr/bin/promtool")
    if not program.exists():
        assert shutil.which("apt-get"), "Put Prometheus's promtool on PATH."
        # Debian 12 has it in the package `prometheus`, and later releases in one of its own.
        package = "promtool" if run("apt-cache", "search", "--names-only", "^promtool$") else "prometheus"
        folder.mkdir(parents=True, exist_ok=True)
        run("apt-get", "download", package, cwd=folder)
        run("dpkg-deb", "--extract", next(folder.glob("*.deb")), folder)
    return program


def firing(promtool, folder, series, alerts, minutes):
    """Have promtool check that just these alerts fire at each of these minutes."""
    expected = [{"labels": f'{{alertname="Piggery{name}"}}', "value": 1} for name in alerts]
    query = 'group by (alertname) (ALERTS{alertstate="firing"})'
    case = {
        "interval": "1m",
        "input_series": [{"series": name, "values": values} for name, values in series.items()],
        "promql_expr_test": [
            {"expr": query, "eval_time": f"{at}m", "exp_samples": expected} for at in minutes
        ],
    }
    (file := folder / "test.yaml").write_text(
        json.dumps({"rule_files": [str(FOLDER / "alerts.yaml")], "tests": [case]})
    )
    run(promtool, "test", "rules", file)


def test_promtool_accepts_the_rules(promtool):
    assert f"{len(RULES)} rules found" in run(promtool, "check", "rules", FOLDER / "alerts.yaml")


def test_nothing_fires_in_a_healthy_hour(promtool, tmp_path):
    firing(promtool, tmp_path, HEALTHY, [], range(61))


@pytest.mark.parametrize(("changes", "alerts"), TROUBLES.values(), ids=TROUBLES)
def test_a_trouble_fires_its_alerts_and_no_others(promtool, tmp_path, changes, alerts):
    firing(promtool, tmp_path, HEALTHY | changes, alerts, [60])


def test_every_alert_has_a_trouble():
    fired = {f"Piggery{name}" for _, alerts in TROUBLES.values() for name in alerts}
    assert fired == {rule["alert"] for rule in RULES}


def test_every_query_of_the_dashboard_gives_data(serve, connect, stack, redis, tmp_path):
    database_url = f"sqlite:///{tmp_path}/archive.sqlite3"
    server = serve(redis_url=redis.url, database_url=database_url, workers=2, **with_webhooks(stack))
    use(client := connect(server))
    # The panel of errors needs one.
    with Redis.from_url(redis.url) as direct:
        direct.config_set("min-replicas-to-write", 1)
        with refused("STORE_UNAVAILABLE"):
            client.sign_up()

    scrape = {"job_name": "pigs", "static_configs": [{"targets": [server.url.removeprefix("http://")]}]}
    config = {"global": {"scrape_interval": "1s"}, "scrape_configs": [scrape]}
    (tmp_path / "prometheus.yml").write_text(json.dumps(config))
    address = f"127.0.0.1:{free_port()}"
    command = [from_conda_forge("prometheus", "prometheus") / "prometheus", f"--web.listen-address={address}"]
    prometheus = stack.enter_context(subprocess.Popen(command, cwd=tmp_path))
    stack.callback(prometheus.terminate)
    http = stack.enter_context(httpx.Client(transport=httpx.HTTPTransport(retries=6)))
    eventually(lambda: http.get(f"http://{address}/-/ready").is_success)
    for target in TARGETS:
        query = target["expr"].replace("$instance", ".+").replace("$__rate_interval", "1m")
        ask = partial(http.get, f"http://{address}/api/v1/query", params={"query": query})
        eventually(lambda ask=ask: ask().raise_for_status().json()["data"]["result"])
