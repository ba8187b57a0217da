"""Stand-ins for `docker` and `kubectl`, which carry the manual's commands to real local servers.

Each stand-in asks the test's process what its arguments mean, and then becomes the program that they name, so
that pipes and exit codes are real. A command that is not known here fails.
"""

import subprocess
import sys
import threading
from pathlib import Path
from xmlrpc.server import SimpleXMLRPCServer

import psycopg

from piggery_service.storage.embedded.binary import redis_server
from tests.harness.postgres import Postgres, programs
from tests.harness.processes import PIGGERY, RedisServer, Server, environment

STAND_IN = """#!{python}
import os, sys, xmlrpc.client
folder, command = xmlrpc.client.ServerProxy("{url}").carry([os.path.basename(sys.argv[0]), *sys.argv[1:]])
os.chdir(folder)
os.execvp(command[0], command)
"""


class Installation:
    """A subclass has a running `replica`, and `carry`, which gives the folder and the command to run."""

    def __init__(self, stack, folder):
        self.stack, self.folder, self.variables = stack, folder, environment()
        (folder / "bin").mkdir(parents=True)
        self.variables["PATH"] = f"{folder}/bin:{self.variables['PATH']}"

    def install(self, name, script):
        (self.folder / "bin" / name).write_text(script)
        (self.folder / "bin" / name).chmod(0o755)

    def serve(self, **settings):
        self.replica = self.stack.enter_context(Server(self.folder, archive_after_seconds=1, **settings))

    def shell(self, script, folder, before_each=lambda: None):
        """Run a block of the manual, and give its exit code."""

        def carry(arguments):
            before_each()
            where, command = self.carry(arguments) or (self.folder, ["true"])
            return str(where), command

        with SimpleXMLRPCServer(("127.0.0.1", 0), logRequests=False) as server:
            server.register_function(carry)
            url = f"http://127.0.0.1:{server.server_address[1]}"
            for name in ("docker", "kubectl"):
                self.install(name, STAND_IN.format(python=sys.executable, url=url))
            threading.Thread(target=server.serve_forever, args=[0.02]).start()
            try:
                done = subprocess.run(
                    ["sh", "-c", script], cwd=folder, env=self.variables, stdin=subprocess.DEVNULL
                )
            finally:
                server.shutdown()
        return done.returncode


class Container(Installation):
    """One container with the embedded stores. Each volume is a folder."""

    def __init__(self, stack, folder):
        super().__init__(stack, folder)
        self.serve(data_dir=self.volume("piggery:/data"))

    def volume(self, mount):
        (folder := self.folder / mount.removesuffix(":/data")).mkdir(exist_ok=True)
        return folder

    def piggery(self, mount, arguments):
        data = self.volume(mount)
        return data, [*PIGGERY, *(str(data) if one == "/data" else one for one in arguments)]

    def carry(self, arguments):
        match arguments:
            case ["docker", "exec", "piggery", "piggery", *rest]:
                return self.piggery("piggery:/data", rest)
            case ["docker", "run", "--rm", "-i", "--volume", mount, "piggery", *rest]:
                return self.piggery(mount, rest)
            case ["docker", "rm", "--force", "piggery"]:
                self.replica.stop()
            case ["docker", "run", "--detach", *_, "--volume", mount, "piggery"]:
                self.serve(data_dir=self.volume(mount))
            case _:
                raise ValueError(arguments)
        return None


class Stack(Installation):
    """A replica, Redis and PostgreSQL, as Compose or Kubernetes runs them."""

    def __init__(self, stack, folder, redis_flags):
        super().__init__(stack, folder)
        self.data = folder / "redis"
        self.data.mkdir()
        self.redis = stack.enter_context(RedisServer(self.data, *redis_flags))
        postgres = stack.enter_context(Postgres())
        with psycopg.connect(postgres.url("postgres"), autocommit=True) as connection:
            connection.execute("CREATE DATABASE piggery")
        beside = Path(redis_server()).parent
        self.install("redis-cli", f'#!/bin/sh\nexec "{beside}/redis-cli" -p {self.redis.port} "$@"\n')
        self.variables["PATH"] += f":{beside}"
        self.variables |= {"PGHOST": "127.0.0.1", "PGPORT": str(postgres.port)}
        self.serve(redis_url=self.redis.url, database_url=postgres.url("piggery"))

    def carry(self, arguments):
        match arguments:
            case ["docker", "compose", *rest]:
                return self.compose(rest)
            case ["kubectl", "-n", "piggery", *rest]:
                return self.kubectl(rest)
            case _:
                raise ValueError(arguments)

    def compose(self, arguments):
        match arguments:
            case ["exec", "-T", "--user", "redis", store, *command] | ["exec", "-T", store, *command]:
                return self.inside(store, command)
            case ["up", "--wait", "redis", "postgres"]:
                assert self.redis.client.ping()
            case ["stop", "replica-1", "replica-2"]:
                self.replica.stop()
            case ["restart", "redis"]:
                self.restart_redis()
            case ["up", "--wait"]:
                self.replica.start()
            case _:
                raise ValueError(arguments)
        return None

    def kubectl(self, arguments):
        match arguments:
            case ["exec", "-i", pod, "--", *command]:
                return self.inside(pod.removesuffix("-0"), command)
            case ["exec", pod, "--", *command]:
                # Without -i, kubectl passes no input on.
                folder, command = self.inside(pod.removesuffix("-0"), command)
                return folder, ["sh", "-c", 'exec "$@" < /dev/null', "sh", *command]
            case ["scale", "deployment/piggery", "--replicas", "0"]:
                self.replica.process.terminate()
            case ["wait", "pod", "-l", "app.kubernetes.io/name=piggery", "--for", "delete", "--timeout", _]:
                self.replica.process.wait()
            case ["rollout", "restart", "statefulset/redis"]:
                self.restart_redis()
            case ["rollout", "status", "statefulset/redis"]:
                assert self.redis.client.ping()
            case ["scale", "deployment/piggery", "--replicas", "2"]:
                self.replica.start()
            case _:
                raise ValueError(arguments)
        return None

    def inside(self, store, command):
        if store == "postgres":
            return self.folder, [str(programs() / command[0]), *command[1:]]
        assert store == "redis"
        return self.data, command

    def restart_redis(self):
        self.redis.process.terminate()
        self.redis.process.wait()
        self.redis.start()
