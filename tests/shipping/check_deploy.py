"""`make deploy`: validate the Compose and Kubernetes files, and run the proxy and Redis that they set up."""

import json
import os
import shutil
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from importlib.metadata import version

import httpx
import pytest
import yaml
from redis import Redis

from piggery_service.common.settings import Settings
from tests.harness.players import Client, finished, play_on, refused, seat
from tests.harness.processes import RedisServer, environment, eventually, free_port
from tests.harness.streams import WAYS
from tests.harness.transports import Rest
from tests.shipping.shipped import ROOT, UV, open_every_page, play_every_game, run
from tests.shipping.tools import from_conda_forge

pytestmark = pytest.mark.timeout(1200)

COMPOSE = ROOT / "deploy/compose"
OLDEST_KUBERNETES = "1.31"


def named(manifests, kind, name):
    [found] = [
        one
        for one in yaml.safe_load_all(manifests)
        if one["kind"] == kind and one["metadata"]["name"].startswith(name)
    ]
    return found


def container(manifests, name):
    workload = named(manifests, "Deployment" if name == "piggery" else "StatefulSet", name)
    return workload["spec"]["template"]["spec"]["containers"][0]


def resolve(tools, folder):
    """The services, as Compose itself validates and resolves them."""
    config = run(tools / "docker-compose", "config", "--format", "json", cwd=folder, env=environment())
    return json.loads(config)["services"]


@pytest.fixture(scope="module")
def tools():
    return from_conda_forge("deploy", "caddy 2.*", "kustomize", "docker-compose")


@pytest.fixture(scope="module")
def services(tools):
    return resolve(tools, COMPOSE)


@pytest.fixture(scope="module")
def manifests(tools):
    return run(tools / "kustomize", "build", ROOT / "deploy/kubernetes")


def test_the_manifests_fit_kubernetes_schemas(manifests, tmp_path):
    (file := tmp_path / "all.yaml").write_text(manifests)
    validate = [UV, "tool", "run", "kubernetes-validate", "--strict"]
    for release in (["--kubernetes-version", OLDEST_KUBERNETES], []):
        assert run(*validate, *release, file).count(" passed ") == len(list(yaml.safe_load_all(manifests)))


def test_both_name_this_version_and_real_settings(services, manifests):
    pod = container(manifests, "piggery")
    assert pod["image"].endswith(f":{version('piggery')}")
    config = named(manifests, "ConfigMap", "piggery")["data"]
    for given in (services["replica-1"]["environment"], config | {v["name"]: "set" for v in pod["env"]}):
        ours = {name.removeprefix("PIGGERY_").lower(): given[name] for name in given.keys() - {"PGPASSWORD"}}
        settings = Settings(**ours)
        assert settings.redis_url and given["PGPASSWORD"]
        assert settings.database_url.get_secret_value() == "postgresql://piggery@postgres/piggery"
        assert (settings.stored_matches_per_address, settings.cancelled_ttl_seconds) == (20_000, 3600)


def test_the_operators_settings_win_in_compose(tools, services, tmp_path):
    folder = shutil.copytree(COMPOSE, tmp_path / "deploy/compose")
    (folder / ".env").write_text("POSTGRES_PASSWORD='p@ss/$w#rd'\nPIGGERY_CANCELLED_TTL_SECONDS=7\n")
    resolved = resolve(tools, folder)
    given = resolved["replica-1"]["environment"]
    assert given["PGPASSWORD"] == resolved["postgres"]["environment"]["POSTGRES_PASSWORD"] != "piggery"
    assert given["PIGGERY_CANCELLED_TTL_SECONDS"] == "7"

    mine = dict.fromkeys(services["replica-1"]["environment"], "mine")
    (folder / "piggery.env").write_text("".join(f"{name}=mine\n" for name in mine))
    resolved = resolve(tools, folder)
    assert resolved["replica-1"]["environment"] == resolved["replica-2"]["environment"] == mine


@pytest.mark.parametrize("store", ["redis", "postgres"])
def test_only_the_replicas_reach_a_store(services, manifests, store):
    assert "ports" not in services[store] and list(services[store]["networks"]) == ["store"]
    assert "type" not in named(manifests, "Service", store)["spec"]
    policy = named(manifests, "NetworkPolicy", store)["spec"]
    assert policy["podSelector"] == named(manifests, "StatefulSet", store)["spec"]["selector"]
    replicas = named(manifests, "Deployment", "piggery")["spec"]["selector"]
    assert [rule["from"] for rule in policy["ingress"]] == [[{"podSelector": replicas}]]


def test_every_pod_has_what_the_restricted_standard_requires(manifests):
    for kind, name in ("Deployment", "piggery"), ("StatefulSet", "redis"), ("StatefulSet", "postgres"):
        pod = named(manifests, kind, name)["spec"]["template"]["spec"]
        given = pod["securityContext"] | container(manifests, name)["securityContext"]
        assert given["runAsNonRoot"] and given["runAsUser"] and given["allowPrivilegeEscalation"] is False
        assert given["seccompProfile"] == {"type": "RuntimeDefault"}
        assert given["capabilities"] == {"drop": ["ALL"]}
        assert all("emptyDir" in volume for volume in pod.get("volumes", []))


def test_a_replica_passes_its_probes_with_the_database_down_and_redis_full(
    services, manifests, serve, connect, stack, tmp_path
):
    assert list(services["replica-1"]["depends_on"]) == ["redis"]
    flags = container(manifests, "redis")["args"]
    flags[flags.index("$(REDISCLI_AUTH)")] = "truffle"
    redis = stack.enter_context(RedisServer(tmp_path, *flags))
    url = container(manifests, "piggery")["env"][0]["value"]
    url = url.replace("$(REDIS_PASSWORD)@redis", f"truffle@127.0.0.1:{redis.port}")
    down = f"postgresql://piggery@127.0.0.1:{free_port()}/piggery"
    ada = connect(serve(redis_url=url, database_url=down)).sign_up()
    assert finished([ada], seats=2, hotSeat=True)["result"]

    redis.kill()
    redis.start()

    eventually(lambda: ada.transport.request("GET", "/readyz").is_success)
    assert ada.me()["id"] == ada.id

    with Redis(port=redis.port, password="truffle", protocol=2) as operator:
        assert operator.info("memory")["maxmemory"] == 1 << 30
        operator.config_set("maxmemory", 1)
    for probe in ("startupProbe", "livenessProbe", "readinessProbe"):
        assert ada.transport.request(
            "GET", container(manifests, "piggery")[probe]["httpGet"]["path"]
        ).is_success
    assert ada.transport.request("GET", "/readyz").status_code == 503


@pytest.fixture
def stage(tools, services, serve, stack, tmp_path):
    """Compose's Caddyfile in front of two replicas, on a Redis with Compose's flags; all on loopback."""

    def start(**settings):
        redis = stack.enter_context(RedisServer(tmp_path, *services["redis"]["command"][1:]))
        assert redis.client.info("memory")["maxmemory"] == 1 << 30
        replicas = [serve(redis_url=redis.url, access_log="on", **settings) for _ in range(2)]
        variables = os.environ | {
            "SITE": services["proxy"]["environment"]["SITE"],
            "REPLICAS": " ".join(f"127.0.0.1:{replica.port}" for replica in replicas),
            "XDG_CONFIG_HOME": str(tmp_path),
            "XDG_DATA_HOME": str(tmp_path),
        }
        config = json.loads(run(tools / "caddy", "adapt", "--config", COMPOSE / "Caddyfile", env=variables))
        [site] = config["apps"]["http"]["servers"].values()
        site["listen"] = [address := f"127.0.0.1:{free_port()}"]
        (file := tmp_path / "caddy.json").write_text(json.dumps(config))
        caddy = subprocess.Popen([tools / "caddy", "run", "--config", file], env=variables)
        stack.enter_context(caddy)
        stack.callback(caddy.kill)
        transport = stack.enter_context(Rest(f"http://{address}"))

        def answers():
            with suppress(httpx.ConnectError):
                return transport.request("GET", "/readyz").is_success

        eventually(answers)
        return Client(transport), replicas

    return start


def test_games_pages_and_streams_pass_through_the_proxy(stage):
    stranger, replicas = stage()
    play_every_game(stranger.transport.url())
    open_every_page(stranger.transport.url())
    assert all(any(line.get("method") == "POST" for line in replica.log()) for replica in replicas)

    players = stranger.crowd(2)
    match = seat(players, seed="proxied")
    for way in WAYS:
        with way(players[0], match["id"]) as updates:
            assert next(updates)["cursor"] == match["version"]
            # A proxy that buffered would hold each of these back.
            for _ in range(3):
                match = play_on(players, match, moves=1)
                assert next(updates)["cursor"] == match["version"]


def get_as_written(url, path):
    """The status and the headers. httpx would tidy the path before sending it."""
    with closing(HTTPConnection(url.removeprefix("http://"))) as connection:
        connection.request("GET", path)
        with connection.getresponse() as answer:
            return answer.status, answer.headers


def test_no_spelling_of_metrics_passes_the_proxy_or_the_ingress(stage, manifests):
    stranger, [replica, _] = stage()
    assert get_as_written(replica.url, "/metrics")[0] == 200
    endings = ["", "/", "?a=1", ";a", "%0a", "%2f", "/."]
    starts = [
        "/metrics",
        "//metrics",
        "/%6detrics",
        "/METRICS",
        "/./metrics",
        "/%2fmetrics",
        "/v1/../metrics",
    ]
    for path in (start + ending for start in starts for ending in endings):
        status, headers = get_as_written(stranger.transport.url(), path)
        # Caddy's own answer is empty, and the service's 404 is a problem document.
        assert (status, headers["Content-Length"]) == (404, "0"), path

    # The ingress passes only the paths that it lists, so none of them may lead to the metrics.
    for rule in named(manifests, "Ingress", "piggery")["spec"]["rules"][0]["http"]["paths"]:
        assert rule["pathType"] == "Exact" or not "/metrics".startswith(rule["path"])
        for ending in ("/metrics", "/../metrics", "/%2e%2e/metrics", "/..%2fmetrics"):
            assert get_as_written(replica.url, rule["path"] + ending)[0] == 404


def test_play_goes_on_while_the_replicas_restart_in_turn(stage):
    stranger, replicas = stage()
    ada = stranger.sign_up()
    match = ada.createMatch(game="happy-pigs", seats=3, hotSeat=True, seed="restarted")

    def restart():
        for replica in replicas:
            assert replica.stop() == 0
            replica.start()

    statuses = Counter()
    with ThreadPoolExecutor() as pool:
        restarting = pool.submit(restart)
        while not restarting.done():
            if match["result"]:
                match = ada.rematch(matchId=match["id"], idempotencyKey="again")
            commands = [{"code": match["legalCommands"][-1]["code"]}]
            move = {"json": {"commands": commands}, "headers": ada.headers.copy()}
            move["headers"]["Idempotency-Key"] = str(match["version"])
            answer = ada.transport.request("POST", f"/v1/matches/{match['id']}/commands", **move)
            statuses[answer.status_code] += 1
            # A connection may close just as it is reused, and then a client repeats with its key.
            if answer.status_code != 502:
                assert answer.json()["match"]["version"] == match["version"] + 1
                match = ada.match(id=match["id"])
        restarting.result()
    assert statuses[200] > 10 * statuses[502]


def test_a_client_cannot_name_its_own_address_through_the_proxy(stage):
    stranger, _ = stage(rate_limit="on", sign_ups_per_minute=1, trusted_proxies="127.0.0.1")
    # Two may pass, if the minute turns between them.
    with refused("RATE_LIMITED"):
        for number in range(3):
            stranger.headers["X-Forwarded-For"] = f"192.0.2.{number}"
            stranger.sign_up()
