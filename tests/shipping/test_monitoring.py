"""The alert rules and the dashboard name only what a server reports. `make deploy` runs them."""

import re
import sqlite3
from collections import defaultdict
from contextlib import closing

import pytest
from prometheus_client.samples import Sample
from redis import Redis

from piggery_schema.contract.problems import STATUSES
from tests.harness.processes import eventually
from tests.shipping.monitoring import DASHBOARD, RULES, TARGETS, samples, use, with_webhooks

GROUPING = r"\b(?:by|on) \((.*?)\)"
MATCHER = r'(\w+)(?:=~|!~|!=|=)"(.*?)"'
KEYWORDS = {"and", "or", "unless", "offset"}


def as_scraped(found):
    """Each metric's labels and their values, as Prometheus stores them."""
    metrics = defaultdict(lambda: defaultdict(set, job=set(), instance={"$instance"}))
    for sample in [*found, Sample("up", {}, 1)]:
        labels = metrics[sample.name]
        for label, value in sample.labels.items():
            labels["exported_job" if label == "job" else label].add(value)
    metrics["piggery_requests_total"]["code"] |= set(STATUSES)
    return dict(metrics)


def unknown(metrics, query, text=""):
    """The metrics, labels and values that a query, or the text of its legend or alert, names in vain."""
    bare = re.sub(rf"{GROUPING}|\[.*?\]", "", query)
    selectors = re.findall(r"\b([a-z_]\w*)\b(?!\s*\()(\{.*?\})?", bare, re.DOTALL)
    missing, labels = set(), set()
    for name, matchers in selectors:
        if name not in metrics:
            missing |= {name} - KEYWORDS
            continue
        labels |= set(metrics[name])
        for label, values in re.findall(MATCHER, matchers):
            missing |= set(values.split("|")) - metrics[name][label] if label in metrics[name] else {label}
    grouped = re.findall(r"\w+", " ".join(re.findall(GROUPING, query)))
    shown = re.findall(r"\{\{ ?(?:\$labels\.)?(\w+)", text)
    return missing | {*grouped, *shown} - labels


def test_the_rules_and_the_dashboard_name_only_what_a_server_reports(serve, connect, stack, redis, tmp_path):
    database_url = f"sqlite:///{tmp_path}/archive.sqlite3"
    client = connect(serve(redis_url=redis.url, database_url=database_url, **with_webhooks(stack)))
    use(client)
    metrics = as_scraped(samples(client))
    queries = [(rule["expr"], str(rule["annotations"])) for rule in RULES]
    queries += [(target["expr"], target.get("legendFormat", "")) for target in TARGETS]
    for query, text in queries:
        assert unknown(metrics, query, text) == set(), query
    variable = DASHBOARD["templating"]["list"][1]["query"]
    metric, label = re.fullmatch(r"label_values\((\w+), (\w+)\)", variable).groups()
    assert label in metrics[metric]

    mistaken = 'sum by (shop) (rate(piggery_store_up{store="cache", door="rest"}[5m])) or piggery_pigs'
    assert unknown(metrics, mistaken, "{{ $labels.farm }}") == {
        "shop",
        "cache",
        "door",
        "piggery_pigs",
        "farm",
    }


def test_a_scrape_tells_how_full_redis_is_and_which_store_is_down(start, connect, redis, tmp_path):
    archive = tmp_path / "archive.sqlite3"
    client = connect(start(redis_url=redis.url, database_url=f"sqlite:///{archive}"))

    def scrape():
        names = ("piggery_store_up", "piggery_redis_memory_ratio")
        return {one.labels.get("store", "memory"): one.value for one in samples(client) if one.name in names}

    with Redis.from_url(redis.url) as direct:
        direct.config_set("maxmemory", 2 * direct.info("memory")["used_memory"])
    eventually(lambda: scrape() == {"redis": 1, "archive": 1, "memory": pytest.approx(0.5, abs=0.2)})
    with closing(sqlite3.connect(archive)) as sql:
        sql.execute("ALTER TABLE matches RENAME TO mislaid")
    assert scrape().items() >= {"redis": 1, "archive": 0}.items()
    redis.kill()
    assert scrape()["redis"] == 0
