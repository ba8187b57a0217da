"""`piggery serve`: open the port, start or check Redis, then run the workers until told to stop."""

import asyncio
import multiprocessing
import os
import resource
import signal
import socket
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path

from prometheus_client.multiprocess import mark_process_dead

from piggery_engine.registry import BrokenGame
from piggery_schema.game_check import check_installed_games
from piggery_service.archive.engine import with_sqlite_in
from piggery_service.archive.scrubbing import scrubbing
from piggery_service.common import logs
from piggery_service.common.process_metrics import note_workers
from piggery_service.common.settings import Settings, StartupError, unknown_variables
from piggery_service.server.announcement import Announcement
from piggery_service.server.preparing import prepare_stores
from piggery_service.server.worker import work
from piggery_service.storage.embedded.durable import embedded_redis
from piggery_service.storage.embedded.privacy import make_private
from piggery_service.storage.embedded.process import temporary_redis

STALLED_READER_SECONDS = 30
_MOST_FILES = 65_536


def serve(settings: Settings) -> None:
    logs.set_up(plain=sys.stderr.isatty())
    # A shell starts a background job with SIGINT ignored, so that signal needs its handler too.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    _allow_many_connections()
    try:
        check_installed_games()
    except BrokenGame as error:
        raise StartupError(str(error)) from None
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        listener = stack.enter_context(_listen(settings.host, settings.port))
        announcement = stack.enter_context(Announcement(listener, settings.host, settings.ready_file))
        if settings.test_mode:
            logs.log.warning("Test mode is not for production: anybody can act as any player, or erase all")
            redis_url, data = stack.enter_context(temporary_redis()), "memory, until test mode stops"
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="piggery-archive-"))
            settings = with_sqlite_in(Path(folder), settings)
        elif settings.redis_url:
            redis_url, data = settings.redis_url.get_secret_value(), "the given Redis"
        else:
            redis_url, data = stack.enter_context(embedded_redis(settings.data_dir)), str(settings.data_dir)
            settings = with_sqlite_in(settings.data_dir, settings)
        asyncio.run(prepare_stores(settings, redis_url))
        if not settings.test_mode:
            stack.enter_context(scrubbing(settings))
            if not settings.redis_url:
                # The archive's file may have been created just now.
                make_private(settings.data_dir.expanduser())
        for name in unknown_variables():
            logs.log.warning("%s is not a setting, and is ignored", name)
        logs.set_up()
        announcement.make_when_ready(data)
        if settings.workers == 1:
            work(settings, redis_url, listener)
        else:
            metrics_folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="piggery-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_folder
            _supervise(settings, redis_url, listener, announcement)


def _allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_FILES)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=4096, dualstack_ipv6=host == "::"
        )
    except OSError as error:
        why = (error.strerror or str(error)).partition(" (while")[0]
        raise StartupError(
            f"Can't listen on {host} port {port}: {why}. Try another --port or --host."
        ) from None
    # Connections inherit this option, with which the kernel drops a client that has stopped reading.
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_READER_SECONDS * 1000)
    return listener


def _supervise(
    settings: Settings, redis_url: str, listener: socket.socket, announcement: Announcement
) -> None:
    workers: list[BaseProcess] = []
    try:
        while True:
            while len(workers) < settings.workers:
                worker = multiprocessing.get_context("spawn").Process(
                    target=work, args=(settings, redis_url, listener)
                )
                worker.start()
                workers.append(worker)
            note_workers(worker.pid for worker in workers)
            wait([worker.sentinel for worker in workers])
            for dead in [worker for worker in workers if not worker.is_alive()]:
                if not announcement.is_made:
                    raise StartupError(f"A worker ended with code {dead.exitcode} as it started.")
                logs.log.warning("A worker ended with code %s, and is replaced", dead.exitcode)
                mark_process_dead(dead.pid)  # type: ignore[no-untyped-call]
                workers.remove(dead)
                # Without a pause, a worker that fails every time would be restarted in a busy loop.
                time.sleep(0.5)
    finally:
        listener.close()
        for running in workers:
            running.terminate()
        for running in workers:
            running.join()
