"""What docs/operating.md promises: its tables, metrics and logs."""

import json
import logging
import re
from pathlib import Path

import psutil
from prometheus_client.parser import text_string_to_metric_families

from piggery_service.common.logs import JsonLines, request_id
from piggery_service.common.settings import Settings
from tests.harness.players import finished, play_on, refused, seat
from tests.harness.processes import eventually
from tests.harness.receiver import Receiver
from tests.harness.streams import by_events
from tests.harness.transports import GraphQL

MANUAL = (Path(__file__).parents[3] / "docs/operating.md").read_text(encoding="utf-8")


def families(client):
    return list(text_string_to_metric_families(client.transport.request("GET", "/metrics").text))


def total(client, name, **labels):
    samples = [sample for family in families(client) for sample in family.samples]
    return sum(s.value for s in samples if s.name == f"piggery_{name}" and labels.items() <= s.labels.items())


def test_the_manual_has_every_setting_with_its_default():
    rows = dict(re.findall(r"^\| `PIGGERY_(\w+)` \|(.*?)\|", MANUAL, re.MULTILINE))
    assert list(rows) == [name.upper() for name in Settings.model_fields]
    for name, field in Settings.model_fields.items():
        if written := re.search("`(.*?)`", rows[name.upper()]):
            assert getattr(Settings(**{name: written[1]}), name) == getattr(Settings(), name), name
        else:
            assert field.default_factory or field.default in (None, []), name


def test_the_manual_has_every_metric(rest):
    served = {
        family.name + "_total" * (family.type == "counter")
        for family in families(rest)
        if family.name.startswith("piggery_") and not family.name.endswith("_created")
    }
    assert set(re.findall(r"^\| `(piggery_\w+)`", MANUAL, re.MULTILINE)) == served


def test_metrics_add_up_over_workers_and_survive_the_death_of_one(redis, serve, connect, stack):
    server = serve(redis_url=redis.url, workers=2)
    workers = [
        one for one in psutil.Process(server.process.pid).children() if "spawn_main" in str(one.cmdline())
    ]

    def served_by(worker):
        """A client whose one connection is this worker's, since the other sleeps while it is made."""
        other = next(one for one in workers if one != worker)
        other.suspend()
        try:
            eventually(lambda: other.status() == psutil.STATUS_STOPPED)
            return connect(server).sign_up()
        finally:
            other.resume()

    ada, bob = map(served_by, workers)
    match = play_on([ada, bob], seat([ada, bob], seed="counted"), moves=6)
    with refused("NOT_FINISHED"):
        ada.through(connect(server, transport=GraphQL).transport).record(matchId=match["id"])

    for scraper in (ada, bob):
        assert total(scraper, "requests_total", door="rest", operation="createPlayer", code="OK") == 2
        assert total(scraper, "requests_total", operation="play") == 6
        assert total(scraper, "requests_total", door="graphql", code="NOT_FINISHED") == 1
        assert total(scraper, "request_seconds_count", door="graphql") == 1
        assert total(scraper, "commands_total", game="drecksau", by="PLAYER") == 6

    scraper = served_by(workers[0])
    streams = [stack.enter_context(by_events(player, match["id"])) for player in (ada, bob)]
    assert [next(stream)["cursor"] for stream in streams] == [match["version"]] * 2
    assert total(scraper, "open_streams") == 2

    def process_total(name):
        return float(
            scraper.transport.request("GET", "/metrics").text.split(f"\nprocess_{name} ")[1].split()[0]
        )

    memory = sum(worker.memory_info().rss for worker in workers)
    assert 0.9 * memory < process_total("resident_memory_bytes") < 1.1 * memory
    assert abs(process_total("start_time_seconds") - workers[0].create_time()) < 60

    workers[1].kill()
    eventually(lambda: total(scraper, "open_streams") == 1)
    assert total(scraper, "requests_total", operation="play") == 6
    eventually(lambda: sum("spawn_main" in str(one.cmdline()) for one in workers[0].parent().children()) == 2)


def test_metrics_of_webhooks_conflicts_bots_and_clocks(redis, serve, start, connect, stack):
    receiver = stack.enter_context(Receiver(lambda request: (receiver.status, b"")))
    receiver.status = 500
    server = serve(redis_url=redis.url, webhook_url=receiver.url, webhook_secret="whsec_cGlnZ2VyeQ==")
    ada, bob = connect(server).crowd(2)

    finished([ada, bob])
    assert total(ada, "webhook_backlog") == 3
    eventually(lambda: total(ada, "webhooks_total", outcome="failed") >= 3)
    receiver.status = 204
    eventually(lambda: total(ada, "webhook_backlog") == 0)
    assert total(ada, "webhooks_total", outcome="delivered") == 3

    match = seat([ada], bots=["EASY"], firstSeat=0, turnSeconds=1, seed="late")
    ada.wait_for(match, lambda match: match["version"] >= 3)
    ada.resign(matchId=match["id"])

    movers = [move["by"] for move in ada.record(matchId=match["id"])["moves"]]
    for job in ("bot", "clock"):
        assert total(ada, "commands_total", by=job.upper()) == movers.count(job.upper()) > 0
        assert total(ada, "lateness_seconds_count", job=job) == movers.count(job.upper())

    # Another replica's change leaves this one's copy of the match stale.
    match = ada.createMatch(game="drecksau", seats=4)
    bob.through(connect(start(redis_url=redis.url)).transport).joinMatch(inviteCode=match["inviteCode"])
    before = total(ada, "conflicts_total")
    ada.addBot(matchId=match["id"], level="EASY")
    assert total(ada, "conflicts_total") == before + 1


def test_logs_are_json_lines_that_carry_the_answers_request_id(redis, serve, connect):
    server = serve(redis_url=redis.url, access_log="on")
    ada = connect(server).sign_up()

    def ask(path, **headers):
        answer = ada.transport.request("GET", path, headers=ada.headers | headers)
        wanted = answer.headers["x-request-id"]
        [line] = eventually(lambda: [line for line in server.log() if line.get("requestId") == wanted])
        return line

    line = ask("/v1/players/me", **{"X-Request-Id": "from-the-proxy"})
    assert line.pop("ms") > 0
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:.]{12}Z", line.pop("time"))
    assert line == {
        "level": "info",
        "message": "Answered",
        "requestId": "from-the-proxy",
        "method": "GET",
        "route": "/v1/players/me",
        "status": 200,
        "playerId": ada.id,
    }
    line = ask("/v1/matches/gone", **{"X-Request-Id": 'no "id"'})
    assert (line["route"], line["status"]) == ("/v1/matches/{id}", 404)
    assert line["requestId"] not in ('no "id"', ask("/healthz")["requestId"])

    assert server.stop() == 0
    assert len(server.log()) == len(server.log_path.read_text().splitlines())


def test_a_fault_is_logged_with_its_place_but_not_its_text():
    secret, reset = "the seed", request_id.set("one")
    try:
        raise KeyError(secret)
    except KeyError as error:
        record = logging.makeLogRecord(
            {"msg": "Failed", "levelname": "ERROR", "exc_info": (None, error, None)}
        )
        line = JsonLines().format(record)
    finally:
        request_id.reset(reset)

    assert json.loads(line).items() >= {"level": "error", "error": "KeyError", "requestId": "one"}.items()
    assert "raise KeyError(secret)" in line
    assert secret not in line
