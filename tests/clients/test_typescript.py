"""piggery-client's own tests, which are in `clients/typescript/test`, and what the manual says of it."""

import gzip
import os
import re
import sys
from pathlib import Path

import pytest

from tests.shipping.shipped import ROOT, run
from tools.npm import PACKAGE, node_environment, npm

BUNDLE = ROOT / "service/piggery_service/web/vendor/piggery-client/piggery-client.min.js"


# One test, since each worker that ran a part of it would build the package again.
@pytest.mark.timeout(600)
def test_the_package_against_a_server_in_test_mode_and_the_readmes_example(replicas):
    npm("run", "build")
    variables = node_environment()
    variables["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{variables['PATH']}"
    run("node", "--test", "test/client.test.js", cwd=PACKAGE, env=variables)

    example = re.search(r"```js\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    assert len(example.splitlines()) <= 15
    program = example.replace("http://127.0.0.1:8000", replicas[0])
    printed = run("node", "--input-type=module", input=program, cwd=PACKAGE, env=variables).splitlines()
    assert printed[0] == "Ada joins." and printed[-1].startswith("The game is over.")


def test_the_whole_client_is_under_15_kb_gzipped():
    assert len(gzip.compress(BUNDLE.read_bytes())) < 15_000
