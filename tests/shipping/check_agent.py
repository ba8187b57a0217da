"""`make agent`: the example trains a Drecksau agent, which beats RANDOM and plays on a server."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.harness.players import play_on
from tests.shipping.shipped import ROOT

pytestmark = pytest.mark.timeout(1800)

# The network is so small that more threads would only slow it down.
ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def python(folder, *arguments):
    command = [sys.executable, *arguments]
    return subprocess.Popen(command, cwd=folder, env=ONE_THREAD, stdout=subprocess.PIPE, text=True)


def output_of(process):
    printed, _ = process.communicate()
    print(printed)
    assert process.returncode == 0
    return printed


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("agent")
    shutil.copy(ROOT / "examples/rl/agent.py", folder)
    output_of(python(folder, "agent.py", "train"))
    return folder


def test_it_beats_random_in_the_arena(trained):
    arena = ["arena", "drecksau", "agent:bot", "RANDOM", "--games", "2000", "--processes", "1"]

    table = output_of(python(trained, "-m", "piggery_service", *arena))

    assert float(re.search(r"agent:bot +\S+ +([\d.]+)% to", table)[1]) > 50


def test_it_plays_on_a_server_as_an_automated_player(trained, stack, start, connect):
    server = start()
    ada = connect(server).sign_up()
    match = ada.createMatch(game="drecksau", seats=2)
    agent = stack.enter_context(python(trained, "agent.py", "play", server.url, match["inviteCode"]))
    stack.callback(agent.kill)

    match = ada.wait_for(match, lambda now: now["status"] != "WAITING")
    while match["status"] == "PLAYING":
        match = ada.wait_for(match, lambda now: now["toMove"] != [1])
        match = play_on([ada], match, moves=1, seed=match["version"])

    assert [seat["automated"] for seat in match["seats"]] == [False, True]
    assert output_of(agent) == ("I won.\n" if match["result"]["winners"] == [1] else "I lost.\n")
