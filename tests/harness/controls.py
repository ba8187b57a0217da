"""The routes of test mode, under `/v1/test`."""

from datetime import timedelta

import httpx

from tests.harness.transports import Refused

OPERATOR_KEY = "test-operator"


class Controls:
    def __init__(self, url):
        self.url = url
        self.http = httpx.Client(base_url=f"{url}/v1/test", timeout=60, verify=False)

    def reset(self):
        self._call("POST", "reset")

    def advance(self, seconds=0, **more):
        """The new time, once all that fell due has run. With no time given, it waits for the bots."""
        seconds = timedelta(seconds=seconds, **more).total_seconds()
        return self._call("POST", "clock", json={"advanceSeconds": seconds})["now"]

    def fault(self, operation, kind, **more):
        self._call("POST", "faults", json={"operation": operation, "kind": kind, **more})

    def webhooks(self, kind=None):
        return [one for one in self._call("GET", "webhooks")["items"] if kind in (None, one["type"])]

    def _call(self, method, path, **more):
        response = self.http.request(method, path, **more)
        if response.is_error:
            raise Refused(response.json())
        return response.json() if response.content else None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
