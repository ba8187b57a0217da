"""The memory guard and the daily budgets, over every operation that stores something."""

import asyncio
from contextlib import suppress
from itertools import permutations

import pytest
from typer.testing import CliRunner

from piggery_schema.contract.operations import OPERATIONS
from piggery_service.api.growth import Growth, is_exempt
from piggery_service.cli.commands import app
from piggery_service.common import logs
from piggery_service.players import quotas
from piggery_service.storage import memory
from piggery_service.storage.keys import key
from tests.harness.controls import OPERATOR_KEY, Controls
from tests.harness.in_process import Worker
from tests.harness.issuers import Issuer
from tests.harness.players import Client, finished, play_on, refused, seat
from tests.harness.transports import Refused
from tests.service.api.scenes import SCENES

KEY = "k" * 32


@pytest.fixture
def worker(redis, monkeypatch):
    monkeypatch.setattr(memory, "CACHE_SECONDS", 0)
    with Worker(redis, rate_limit=True, operator_keys=KEY) as worker:
        yield worker


@pytest.fixture(params=["STORE_FULL", "RATE_LIMITED"])
def run_short(request, redis, worker):
    """A function that nearly fills Redis, or spends the address's budget, and returns the refusal's code."""

    def run():
        worker.work()
        if request.param == "STORE_FULL":
            redis.client.setrange("ballast", 40_000_000, "x")
            redis.client.config_set("maxmemory", int(redis.client.info("memory")["used_memory"] / 0.93))
        else:
            most = worker.service.limits.most(quotas.DAILY_WRITES)
            redis.client.set(key("count", "127.0.0.1", "writes").name, most, ex=3600)
        return request.param

    return run


def test_every_change_that_is_not_exempt_meets_the_guard(start, connect, stack, monkeypatch):
    guarded, check = set(), Growth._check_growth
    monkeypatch.setattr(Growth, "_check_growth", lambda *all: guarded.add(all[1].name) or check(*all))
    issuer = stack.enter_context(Issuer())
    server = start(test_mode=True, jwt_issuer=issuer.name, jwt_audience="app", jwt_jwks_url=issuer.keys_url)
    api, controls = connect(server), stack.enter_context(Controls(server.url))
    id_tokens = {name: issuer.token(name, nonce="n", exp=2**33) for name in ("ada", "bob")}
    changes = {name for name, one in OPERATIONS.items() if one.kind == "mutation" and not is_exempt(one)}
    for scene, names in SCENES.items():
        if changes.intersection(names):
            controls.reset()
            scene(
                api=api, operator=Client(api.transport, OPERATOR_KEY), controls=controls, id_tokens=id_tokens
            )
    assert changes - guarded == set()


def test_when_room_is_short_nothing_grows_but_play_and_repeats_are_answered(redis, worker, run_short):
    api = Client(worker)
    ada, bob, stranger = api.crowd(3)
    over, running = finished([ada, bob]), seat([ada, bob], firstSeat=0)
    creation = {"game": "drecksau", "seats": 3, "visibility": "PUBLIC", "idempotencyKey": "k"}
    waiting = ada.createMatch(**creation)
    code, before = run_short(), redis.client.keys("*")

    for call, arguments in [
        (api.createPlayer, {"name": "Cy"}),
        (ada.createToken, {}),
        (ada.createRecoveryCode, {}),
        (ada.blockPlayer, {"playerId": stranger.id}),
        (ada.reportPlayer, {"playerId": stranger.id, "reason": "NAME"}),
        (ada.createMatch, {"game": "drecksau", "seats": 2}),
        (ada.quickMatch, {"game": "drecksau", "seats": 2}),
        (ada.rematch, {"matchId": over["id"]}),
        (ada.sendEmote, {"matchId": over["id"], "emote": "HELLO"}),
        (ada.addBot, {"matchId": waiting["id"], "level": "EASY"}),
        (ada.invitePlayer, {"matchId": waiting["id"], "playerId": bob.id}),
        (bob.joinMatch, {"id": waiting["id"]}),
        (ada.joinMatch, {"id": running["id"], "idempotencyKey": "changes nothing"}),
    ]:
        with refused(code):
            call(**arguments)
    # All who ask for one kind of quick match share its queue, so that key can't pile up.
    assert {name.split(b":")[2] for name in {*redis.client.keys("*")} - {*before}} <= {b"count", b"quick"}

    assert ada.createMatch(**creation)["id"] == waiting["id"]
    ada.sendEmote(matchId=running["id"], emote="HELLO")
    assert play_on([ada, bob], running, moves=4)["version"] > running["version"] + 4
    bob.resign(matchId=running["id"], idempotencyKey="k")
    ada.leaveMatch(id=waiting["id"])
    ada.changeSettings(openToInvitations=False)
    ada.deletePlayer()


def test_when_room_is_short_a_player_can_block_and_report_a_few_whom_they_met(worker, run_short):
    ada, opponent, waiter, inviter = Client(worker).crowd(4)
    finished([ada, opponent])
    waiter.leaveMatch(id=seat([ada, waiter], seats=3)["id"])
    ada.changeSettings(openToInvitations=True)
    seat([inviter], seats=2, invite=[ada.id])
    run_short()

    for other in opponent, waiter, inviter:
        ada.reportPlayer(playerId=other.id, reason="NAME")
        ada.blockPlayer(playerId=other.id)
    assert len(ada.myBlocks()["items"]) == 3
    for _ in range(quotas.SPARE_WRITES.most - 6):
        ada.unblockPlayer(playerId=opponent.id)
        ada.blockPlayer(playerId=opponent.id)
    ada.unblockPlayer(playerId=opponent.id)
    with refused("RATE_LIMITED"):
        ada.blockPlayer(playerId=opponent.id)


def test_when_room_is_short_a_known_player_gets_in_but_gathers_no_more_tokens(worker, run_short):
    api, operator = Client(worker), Client(worker, KEY)
    ada, known = api.sign_up(), operator.operatorSignIn(subject="known")
    code = ada.createRecoveryCode()["code"]
    run_short()

    api.recoverPlayer(code=code)
    assert ada.me()["id"] == ada.id
    for _ in range(25):
        worker.clock.time += 1
        last = Client(worker, api.recoverPlayer(code=code)["token"])
    assert len(last.myTokens(limit=100)["items"]) == 20
    assert operator.operatorSignIn(subject="known")["player"] == known["player"]


def test_when_room_is_short_a_burst_of_quick_matches_seats_only_a_repeat(worker, run_short):
    ada, *others = Client(worker).crowd(4)
    asked = {"game": "drecksau", "seats": 2, "idempotencyKey": "k"}
    match, code = ada.quickMatch(**asked), run_short()

    async def burst():
        calls = (worker.answer("quickMatch", one.headers, **asked) for one in (ada, *others))
        return await asyncio.gather(*calls, return_exceptions=True)

    repeat, *refusals = worker.run(burst())
    assert match["id"].encode() in repeat
    assert [one.problem["code"] for one in refusals] == [code] * 3


def test_a_budget_is_spent_by_what_is_stored_and_only_for_its_address(redis, start, connect):
    api = connect(start(redis_url=redis.url, rate_limit="on", daily_writes_per_address=16))
    ada = api.sign_up()
    for _ in range(3):
        ada.createMatch(game="drecksau", seats=2, idempotencyKey="once")
        with refused("NOT_FOUND"):
            ada.blockPlayer(playerId="nobody")
    ada.createToken()
    with refused("RATE_LIMITED", 429):
        ada.createToken()
    elsewhere = ada.headers | {"X-Forwarded-For": "192.0.2.1"}
    assert api.transport.call("createToken", elsewhere)["token"]


def test_a_player_has_only_so_many_moves_a_day_but_can_always_resign(redis):
    with Worker(redis, rate_limit=True, daily_moves_per_player=5) as worker:
        ada = Client(worker).sign_up()
        match = play_on([ada], seat([ada], seats=3, hotSeat=True, seed="long"), moves=5)
        with refused("RATE_LIMITED"):
            play_on([ada], match, moves=1)
        ada.resign(matchId=match["id"], seat=0)


def test_a_banned_player_is_rate_limited(redis):
    with Worker(redis, rate_limit=True, requests_per_minute=3, operator_keys=KEY) as worker:
        ada = Client(worker).sign_up()
        Client(worker, KEY).operatorChangePlayer(id=ada.id, banned=True)
        for code in ["BANNED"] * 3 + ["RATE_LIMITED"]:
            with refused(code):
                ada.me()


def test_a_purge_frees_what_a_flood_of_guests_stored(redis, worker, monkeypatch):
    def purge(*flags):
        return CliRunner().invoke(app, ["purge", "--redis-url", redis.url, *flags]).output

    def exists(player):
        with suppress(Refused):
            return player.me()

    monkeypatch.setattr(logs, "set_up", lambda **_: None)
    worker.clock.time = 1_000_000_000_000
    player, newcomer, *flood = Client(worker).crowd(14)
    seat([player], bots=["EASY"], firstSeat=0)
    newcomer.blockPlayer(playerId=player.id)
    for one, other in permutations([player, *flood], 2):
        one.blockPlayer(playerId=other.id)
    worker.work()
    redis.client.config_set("maxmemory", 1)

    assert "guests" not in purge("--older-than", "99999d", "--guests")
    assert "Would delete 13 guests" in purge("--older-than", "1h", "--guests", "--dry-run")
    assert "Deleted 12 guests" in purge("--older-than", "1h")
    left = [name.decode() for name in redis.client.keys("*")]
    assert [name for name in left if ":count:" not in name and any(one.id in name for one in flood)] == []
    assert exists(player) and exists(newcomer) and not exists(flood[0])
    assert "Deleted 1 guests" in purge("--older-than", "1h", "--guests")
    assert exists(player) and not exists(newcomer)
