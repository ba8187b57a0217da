"""The shipped alert rules and dashboard, and a server whose metrics have something of every kind."""

import base64
import json
from pathlib import Path

import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests.harness.players import play_on, refused, seat
from tests.harness.processes import eventually
from tests.harness.receiver import Receiver

FOLDER = Path(__file__).parents[2] / "deploy/monitoring"
RULES = [
    rule
    for group in yaml.safe_load((FOLDER / "alerts.yaml").read_text())["groups"]
    for rule in group["rules"]
]
DASHBOARD = json.loads((FOLDER / "dashboard.json").read_text())
TARGETS = [target for panel in DASHBOARD["panels"] for target in panel["targets"]]


def samples(client):
    families = text_string_to_metric_families(client.transport.request("GET", "/metrics").text)
    return [sample for family in families for sample in family.samples]


def with_webhooks(stack):
    receiver = stack.enter_context(Receiver(lambda _: (204, b"")))
    return {"webhook_url": receiver.url, "webhook_secret": "whsec_" + base64.b64encode(b"x" * 32).decode()}


def use(client):
    """Make the metrics appear that need a move, a bot's turn, a refusal, a webhook or a round of jobs."""
    ada = client.sign_up()
    play_on([ada], seat([ada], bots=["EASY"], seed="watched"), moves=3)
    with refused("NOT_FOUND"):
        ada.match(id="gone")
    late = {"piggery_webhooks_total", "piggery_oldest_overdue_job_seconds", "piggery_lateness_seconds_count"}
    eventually(lambda: late <= {sample.name for sample in samples(client)})
