"""A program that keeps the embedded Redis running for exactly as long as the server lives.

Its standard input is a pipe from the server, which closes however the server ends. Its standard
output is the data folder's lock, which Redis inherits.
"""

import select
import shutil
import signal
import subprocess
import sys
import time

# A Redis that ends sooner than this after its start would only fail again.
_SOUND_START_SECONDS = 1


def guard(socket_folder: str, command: list[str]) -> None:
    # A service manager may signal every process at once; the server says when to stop.
    signal.signal(signal.SIGTERM, lambda *_: None)
    try:
        while True:
            started = time.monotonic()
            with subprocess.Popen(command, stdin=subprocess.DEVNULL) as redis:
                while redis.poll() is None:
                    if select.select([sys.stdin], [], [], 0.2)[0]:
                        redis.terminate()
                        return
            if redis.returncode > 0 and time.monotonic() - started < _SOUND_START_SECONDS:
                return
    finally:
        shutil.rmtree(socket_folder, ignore_errors=True)


if __name__ == "__main__":
    guard(sys.argv[1], sys.argv[2:])
