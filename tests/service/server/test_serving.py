"""`piggery serve`: starting, refusing to start, and stopping."""

import json
import os
import pty
import signal
import socket
import subprocess
from contextlib import suppress
from importlib.metadata import version
from ipaddress import ip_address, ip_network
from pathlib import Path

import httpx
import psutil
import pytest
from redis import Redis
from typer.testing import CliRunner

from piggery_service.cli.commands import app
from piggery_service.common import logs
from piggery_service.common.settings import Settings, StartupError
from piggery_service.server.announcement import Announcement
from tests.harness.players import play_on, seat
from tests.harness.processes import PIGGERY, environment, eventually, free_port


@pytest.fixture
def complaint(tmp_path, monkeypatch):
    """The one line with which the server refuses to start. It is run in this process, to save time."""
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(logs, "set_up", lambda **_: None)

    def start(*flags, **settings):
        settings = {"port": 0, "data_dir": tmp_path / "data"} | settings
        variables = {f"PIGGERY_{name.upper()}": str(value) for name, value in settings.items()}
        done = CliRunner().invoke(app, ["serve", *map(str, flags)], env=variables)
        assert (done.exit_code, done.stdout) == (1, "")
        [line] = done.stderr.splitlines()
        return line.removeprefix("piggery: ")

    return start


def family(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def workers(pid):
    return [child for child in psutil.Process(pid).children() if "spawn_main" in " ".join(child.cmdline())]


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def test_version():
    assert CliRunner().invoke(app, ["--version"]).stdout == f"piggery {version('piggery')}\n"


def test_flags_beat_variables_and_ctrl_c_stops_the_workers(redis, tmp_path):
    redis.client.config_set("appendonly", "yes")
    port = free_port()
    flags = ["--host", "127.0.0.1", "--port", str(port), "--workers", "2", "--redis-url", redis.url]
    variables = environment(
        host="", port="none", workers=1, redis_url="none", redis_uri="", data_dir=tmp_path / "unused"
    )
    with subprocess.Popen([*PIGGERY, "serve", *flags], env=variables, stderr=subprocess.PIPE) as server:
        try:
            warning, announcement = (json.loads(server.stderr.readline()) for _ in range(2))
            answer = httpx.post(f"{announcement['url']}/v1/players", json={"name": "Ada"}, timeout=60)
            running = workers(server.pid)
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.wait(30), server.stderr.read()) == (0, b"")

    assert warning["message"] == "PIGGERY_REDIS_URI is not a setting, and is ignored"
    assert announcement["url"] == f"http://127.0.0.1:{port}"
    assert answer.json()["player"]["id"] in repr(redis.contents())
    assert [is_alive(worker) for worker in running] == [False, False]
    assert not (tmp_path / "unused").exists()


def test_the_ready_file_and_the_greeting_come_once_it_answers(redis, tmp_path):
    redis.client.config_set("appendonly", "yes")
    (ready := tmp_path / "ready").write_text("left by an earlier server")
    flags = ["--port", "0", "--workers", "2", "--ready-file", ready]
    screen, terminal = pty.openpty()
    variables = environment(redis_url=redis.url, colour="pink")

    def written():
        with suppress(FileNotFoundError):
            return (text := ready.read_text()).startswith("http") and text

    with subprocess.Popen([*PIGGERY, "serve", *flags], env=variables, stderr=terminal) as server:
        try:
            url = eventually(written, 60)
            # Workers connect to Redis as they begin to serve.
            assert len(redis.client.client_list()) > 1
            assert httpx.get(f"{url}/readyz").is_success
        finally:
            server.terminate()
    shown = os.read(screen, 4096).decode()
    os.close(screen), os.close(terminal)

    assert url.startswith("http://127.0.0.1:") and not ready.exists()
    assert shown.startswith("piggery: PIGGERY_COLOUR is not a setting") and "{" not in shown
    assert all(part in shown for part in (f"{url}\r", f"{url}/docs", f"{url}/graphql", "the given Redis"))


@pytest.mark.parametrize(
    ("name", "why"), [("no/ready", "No such file or directory"), (".", "it is not a regular file")]
)
def test_a_ready_file_that_cannot_be_written(tmp_path, name, why):
    with socket.create_server(("127.0.0.1", 0)) as listener, pytest.raises(StartupError, match=why):
        Announcement(listener, "127.0.0.1", tmp_path / name).__enter__()


def test_an_ipv4_proxy_is_trusted_under_its_ipv6_name_too():
    trusted = [ip_network(one) for one in Settings(trusted_proxies="10.1.0.0/16 ::1").trusted_proxies]
    peers = ["10.1.2.3", "::ffff:10.1.2.3", "::1", "10.2.0.1", "::ffff:10.2.0.1", "::2"]
    assert [peer for peer in peers if any(ip_address(peer) in network for network in trusted)] == peers[:3]


def test_the_embedded_redis_keeps_games_whatever_stops(serve, connect, complaint, tmp_path):
    folder = tmp_path / "小豬 farm" / ("long" * 30)
    server = serve(data_dir=folder)
    ada = connect(server).sign_up()
    match = play_on([ada], ada.createMatch(game="happy-pigs", seats=3, hotSeat=True, seed="kept"), moves=5)

    assert complaint("--data-dir", folder) == (
        f"Another server is using {folder}. Stop it, or give another --data-dir."
    )

    started = family(server)
    assert server.stop() == 0
    assert started and not any(map(is_alive, started))
    server.start()
    assert ada.match(id=match["id"]) == match

    match = play_on([ada], match, moves=5)
    with Redis(unix_socket_path=str((folder / "redis.sock").resolve()), protocol=2) as embedded:
        assert embedded.config_get("appendfsync") == {"appendfsync": "always"}
        process = psutil.Process(embedded.info()["process_id"])
    process.kill()
    eventually(lambda: not is_alive(process) and ada.transport.request("GET", "/readyz").is_success)
    assert ada.match(id=match["id"]) == match


def test_nothing_outlives_a_killed_supervisor_but_the_games(serve, connect, tmp_path):
    server = serve(workers=2)
    ada = connect(server).sign_up()
    match = play_on([ada], seat([ada], bots=["HARD"], seed="kept"), moves=2)
    match = ada.wait_for(match, lambda match: match["legalCommands"])
    started, socket_path = family(server), (tmp_path / "data/redis.sock").resolve()
    assert len(workers(server.process.pid)) == 2
    assert {"redis-server", "valkey-server"} & {process.name() for process in started}

    server.kill()

    eventually(lambda: not any(map(is_alive, started)))
    assert not socket_path.parent.exists()
    assert ada.through(connect(serve()).transport).match(id=match["id"]) == match


def test_workers_that_fail_as_they_start_are_not_announced_or_replaced(redis, tmp_path):
    redis.client.config_set("appendonly", "yes")
    # Python imports this module as it starts, and only a worker has this flag.
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\nif '--multiprocessing-fork' in sys.argv: os._exit(3)"
    )
    variables = environment(port=0, workers=2, redis_url=redis.url) | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run([*PIGGERY, "serve"], env=variables, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (1, "piggery: A worker ended with code 3 as it started.\n")


def test_a_port_in_use(complaint):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert complaint(port=port) == (
            f"Can't listen on 127.0.0.1 port {port}: Address already in use. Try another --port or --host."
        )


def test_a_redis_that_is_gone_or_would_evict(redis, complaint):
    address = f"127.0.0.1:{redis.port}"
    redis.client.config_set("maxmemory-policy", "allkeys-lru")
    assert complaint(redis_url=redis.url) == (
        f"Redis at {address} has maxmemory-policy allkeys-lru; set it to noeviction."
    )

    redis.kill()
    line = complaint(redis_url=f"redis://:truffle@{address}")
    assert line.startswith(f"Can't reach Redis at {address}: ")
    assert "truffle" not in line


def test_a_data_folder_that_is_a_file(complaint):
    assert complaint(data_dir=__file__) == f"Can't use the data folder {__file__}: File exists."


def test_damaged_data_is_reported_and_left_as_it_is(complaint, tmp_path):
    folder = Path(tmp_path, "data/appendonlydir")
    folder.mkdir(parents=True)
    (manifest := folder / "appendonly.aof.manifest").write_text("damaged\n")

    assert complaint() == f"The embedded Redis could not start. See {tmp_path}/data/redis.log."
    assert manifest.read_text() == "damaged\n"


@pytest.mark.parametrize(
    ("flags", "settings", "start"),
    [
        (["--workers", "0"], {}, "--workers: Input should be greater than or equal to 1"),
        ([], {"port": "http"}, "PIGGERY_PORT: Input should be a valid integer"),
        ([], {"heartbeat_seconds": "inf"}, "PIGGERY_HEARTBEAT_SECONDS: Input should be a finite number"),
        ([], {"cors_origins": "app.example"}, "PIGGERY_CORS_ORIGINS: write each origin with its scheme"),
        ([], {"webhook_secret": "truffle!"}, "PIGGERY_WEBHOOK_SECRET: it must be whsec_"),
        ([], {"webhook_url": "http://truffle:port"}, "PIGGERY_WEBHOOK_URL: it must be a URL"),
        ([], {"jwt_issuer": "me"}, "set all or none of PIGGERY_JWT_ISSUER, PIGGERY_JWT_AUDIENCE"),
        ([], {"redis_url": "truffle"}, "The Redis URL can't be read. Write it as redis://"),
    ],
)
def test_a_bad_setting(complaint, flags, settings, start):
    line = complaint(*flags, **settings)
    assert line.startswith(start)
    assert "truffle" not in line
