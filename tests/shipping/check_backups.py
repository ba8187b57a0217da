"""Part of `make deploy`: the backups and restores of docs/deploying.md, run as the page writes them."""

import re

import pytest
import yaml

from piggery_service.matches.store.codec import MATCH
from tests.harness.players import at_any_time, finished, play_on, refused, seat
from tests.harness.processes import eventually
from tests.shipping.shipped import ROOT
from tests.shipping.stand_ins import Container, Stack

pytestmark = pytest.mark.timeout(300)

# Redis keeps an append-only file in both deployments, and that decides how it must be restored.
REDIS_FLAGS = yaml.safe_load((ROOT / "deploy/compose/compose.yaml").read_text())["services"]["redis"][
    "command"
][1:-2]


def blocks_under(heading):
    section = (ROOT / "docs/deploying.md").read_text().partition(f"\n### {heading}\n")[2].partition("\n##")[0]
    return re.findall(r"```sh\n(.*?)```", section, re.DOTALL)


def everything(player, match):
    return at_any_time(player.match(id=match["id"])), player.updates(matchId=match["id"], after=0)["events"]


def spoiled(folder):
    """Each file of a backup with its bytes, and those bytes as a failed or wrong command leaves them."""
    for file in sorted(folder.iterdir(), reverse=True):
        whole = file.read_bytes()
        yield file, whole, whole[: len(whole) // 2]
        if file.suffix == ".rdb":
            yield file, whole, b""
            # `redis-cli --rdb -` adds such an end mark, which redis-check-rdb alone lets pass.
            yield file, whole, whole + b"5e" * 20


@pytest.mark.parametrize("heading", ["Docker", "Compose", "Kubernetes"])
def test_a_backup_taken_while_matches_move_restores_them_whole(heading, stack, connect, tmp_path):
    def install(name):
        folder = tmp_path / name
        return Container(stack, folder) if heading == "Docker" else Stack(stack, folder, REDIS_FLAGS)

    back_up, restore = blocks_under(heading)
    site = install("first")
    ada, saved, moving = connect(site.replica).sign_up(), [], []

    def add_matches():
        running = play_on([ada], seat([ada], seats=2, hotSeat=True, seed="saved"), moves=2)
        moving.extend([running, finished([ada], seats=2, hotSeat=True)])
        saved.extend(everything(ada, match) for match in moving[-2:])

    def have_left():
        return not any(site.redis.client.exists(MATCH.key(match["id"]).name) for match in moving)

    def move_on():
        """The first store is saved with matches in Redis, and they have left before the second is saved."""
        if len(moving) > 4:
            eventually(have_left)
        else:
            add_matches()

    add_matches()
    if heading != "Docker":
        eventually(have_left)
    add_matches()
    assert site.shell(back_up, tmp_path, before_each=move_on) == 0
    later = finished([ada], seats=2, hotSeat=True)

    # A backup that can't be loaded is refused, and replaces nothing.
    for file, whole, bad in list(spoiled(tmp_path / "backup")):
        file.write_bytes(bad)
        assert site.shell(restore, tmp_path) != 0
        file.write_bytes(whole)
        if site.replica.process.poll() is not None:
            site.replica.start()
        assert ada.match(id=later["id"])["result"]

    # The backup restores over the installation that it came from, and onto a new one.
    for target in site, install("second"):
        assert target.shell(restore, tmp_path) == 0
        back = ada.through(connect(target.replica).transport)
        assert sorted(one["id"] for one in back.myMatches()["items"]) == sorted(one["id"] for one in moving)
        assert [everything(back, match) for match in moving] == saved
        with refused("NOT_FOUND"):
            back.match(id=later["id"])
        assert play_on([back], back.match(id=moving[-2]["id"]))["result"]
