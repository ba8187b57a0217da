"""A real PostgreSQL for tests: the machine's own programs, or else conda-forge's, which need no root."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path

import psutil
import psycopg

from piggery_service.storage.embedded.conda_forge import install
from tests.harness.processes import eventually, free_port

# PostgreSQL refuses to run as root, so root runs it as another user.
_AS_USER = {"user": "nobody", "extra_groups": []} if os.getuid() == 0 else {}


@cache
def programs():
    """The folder with `postgres`, `initdb`, `pg_dump` and `pg_restore`."""
    if installed := sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        return installed[-1].parent
    # Another user can't enter root's home folder, so root's copy goes into the temporary folder.
    parent = Path(tempfile.gettempdir(), "piggery-tests") if _AS_USER else Path(__file__).parents[2] / "build"
    return install(parent / "conda" / "postgresql", "postgresql")


class Postgres:
    def __init__(self, *, durable=False):
        """Unless it is `durable`, it doesn't wait for the disk. A kill loses nothing either way."""
        self.port, self._numbers = free_port(), count()
        self._folder = Path(tempfile.mkdtemp(prefix="piggery-postgres-"))
        if _AS_USER:
            shutil.chown(self._folder, "nobody")
        self._run = {"cwd": self._folder, "env": {"LC_ALL": "C"}, "stdout": subprocess.DEVNULL, **_AS_USER}
        initdb = [
            programs() / "initdb",
            "-D",
            "data",
            "-U",
            "piggery",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-sync",
        ]
        subprocess.run(initdb, check=True, **self._run)
        self._flags = ["-p", str(self.port), "-h", "127.0.0.1", "-k", "", *([] if durable else ["-F"])]
        self.start()

    def url(self, name):
        return f"postgresql://piggery@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        """The URL of an empty database."""
        name = f"archive_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        command = [programs() / "postgres", "-D", "data", *self._flags]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._run)
        eventually(self._answers)

    def _answers(self):
        assert self.process.poll() is None, "PostgreSQL did not start"
        with suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
            return True
        return False

    def send_signal(self, number):
        """Signal the server and each of its processes, and return them."""
        server = psutil.Process(self.process.pid)
        server.suspend()
        family = [*server.children(), server]
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)
        return family

    def kill(self):
        *children, _ = self.send_signal(signal.SIGKILL)
        self.process.wait()
        eventually(lambda: not any(map(_is_alive, children)))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            # This is its immediate shutdown, which also frees its shared memory.
            self.send_signal(signal.SIGCONT)
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()
        shutil.rmtree(self._folder)


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
