"""Runs `piggery serve` in a fork of a process that has already imported the service.

Importing takes nine tenths of a server's start. The fork is a process like any other: it reads its settings
from its own environment, and can be signalled, frozen and killed.
"""

import atexit
import gc
import json
import os
import signal
import subprocess
import sys
import threading
import time
from functools import cache

_ONE_REQUEST_AT_A_TIME = threading.Lock()


class Fork:
    """As much of `subprocess.Popen` as tests use."""

    def __init__(self, environment, log_path):
        self.returncode = None
        self.pid = _ask({"environment": environment, "log": str(log_path)})

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask({"poll": self.pid})
        return self.returncode

    def wait(self, timeout=60):
        give_up = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() > give_up:
                raise subprocess.TimeoutExpired("piggery serve", timeout)
            time.sleep(0.01)
        return self.returncode

    def send_signal(self, number):
        # Only `poll` reaps the process, so until then its id can't be another's.
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _ask(request):
    with _ONE_REQUEST_AT_A_TIME:
        parent = _parent()
        print(json.dumps(request), file=parent.stdin, flush=True)
        return json.loads(parent.stdout.readline())


@cache
def _parent():
    # With -P, the harness's modules don't hide libraries of the same name.
    parent = subprocess.Popen(
        [sys.executable, "-P", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    atexit.register(parent.communicate)
    return parent


def _answer_until_forked():
    """Returns only in a fork, with the request for it. The parent exits when its input ends."""
    for line in sys.stdin:
        request = json.loads(line)
        if "poll" in request:
            ended, status = os.waitpid(request["poll"], os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if ended else None
        elif not (answer := os.fork()):
            return request
        print(json.dumps(answer), flush=True)
    sys.exit()


def _main():
    gc.disable()
    import piggery_service.server.supervisor  # noqa: F401
    from piggery_schema.game_check import check_installed_games
    from piggery_service.cli.commands import app

    check_installed_games()
    gc.freeze()
    gc.enable()

    request = _answer_until_forked()
    os.environ.clear()
    os.environ.update(request["environment"])
    with open(os.devnull) as nothing, open(request["log"], "ab") as log:  # noqa: PTH123
        for descriptor, file in enumerate((nothing, log, log)):
            os.dup2(file.fileno(), descriptor)
    app(["serve"])


if __name__ == "__main__":
    _main()
