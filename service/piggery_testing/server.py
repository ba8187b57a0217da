"""Running `piggery serve --test-mode` in a child process, which ends with its parent."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

# The first start on a machine without Redis downloads one.
_LONGEST_START_SECONDS = 300


@contextmanager
def running_server(settings: Mapping[str, object]) -> Iterator[str]:
    """Start a server with these settings and yield its URL. The caller's PIGGERY_ variables are ignored."""
    variables = {name: value for name, value in os.environ.items() if not name.upper().startswith("PIGGERY_")}
    variables |= {f"PIGGERY_{name.upper()}": str(value) for name, value in settings.items()}
    with tempfile.TemporaryDirectory(prefix="piggery-test-") as folder:
        ready_file, log = Path(folder, "url"), Path(folder, "log")
        # With -P, a file in the tester's folder can't hide a module that the server needs.
        command = [sys.executable, "-P", "-m", __name__, "serve", "--test-mode", "--port", "0"]
        command += ["--ready-file", str(ready_file)]
        with (
            log.open("wb") as output,
            subprocess.Popen(
                command, env=variables, stdin=subprocess.PIPE, stdout=output, stderr=output
            ) as server,
        ):
            give_up = time.monotonic() + _LONGEST_START_SECONDS
            while not ready_file.exists():
                if server.poll() is not None or time.monotonic() > give_up:
                    server.kill()
                    raise RuntimeError(f"piggery did not start:\n{log.read_text(errors='replace')}")
                time.sleep(0.01)
            yield ready_file.read_text()


def _stop_at_end_of_input() -> None:
    """Stop the server when standard input closes, which happens even if the parent process is killed."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    from piggery_service.cli import main

    threading.Thread(target=_stop_at_end_of_input, daemon=True).start()
    main()
