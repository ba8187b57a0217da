"""Recovery codes."""

from piggery_service.players import quotas
from tests.harness.controls import OPERATOR_KEY
from tests.harness.players import Client, refused

FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
WAYS_TO_TYPE = [
    str.lower,
    lambda code: f"  “{code.replace('-', ' ')}”\n",
    lambda code: code.translate(FULL_WIDTH),
    lambda code: code.translate(str.maketrans("01258V", "oIZsBu")),
    lambda code: code.translate(str.maketrans("1ACEX", "l\u0410\u0441\u0395\u0445")),
    *(lambda code, dash=dash: code.replace("-", dash) for dash in ["", *"_\u2013\u2212\u30fc\u200b\u3000"]),
]


def test_a_code_gives_its_player_however_it_is_typed(sandbox):
    made = sandbox.createPlayer(name="Ada")
    assert made["created"]
    ada, stale = Client(sandbox.transport, made["token"]), Client(sandbox.transport, "stale")
    for _ in range(4):
        code = ada.createRecoveryCode()["code"]
        for typed in WAYS_TO_TYPE:
            back = stale.recoverPlayer(code=typed(code))
            assert (back["player"], back["created"]) == (made["player"], False)
    assert Client(sandbox.transport, back["token"]).me() == ada.me()


def test_only_the_newest_code_works_and_none_is_stored_or_outlives_its_player(start, connect):
    operator_key = "k" * 32
    server = start(operator_keys=operator_key)
    api = connect(server)
    ada, operator = api.sign_up(), Client(api.transport, operator_key)
    old, new = ada.createRecoveryCode()["code"], operator.operatorRecoveryCode(id=ada.id)["code"]
    for wrong in old, new[:-1], "-", ada.token:
        with refused("UNAUTHENTICATED", 401):
            api.recoverPlayer(code=wrong)
    assert api.recoverPlayer(code=new)["player"]["id"] == ada.id
    said = f"{server.redis.contents()} {server.log()}"
    assert new not in said and new.replace("-", "") not in said

    operator.operatorChangePlayer(id=ada.id, banned=True)
    with refused("BANNED", 403):
        api.recoverPlayer(code=new)
    operator.operatorDeletePlayer(id=ada.id)
    with refused("UNAUTHENTICATED", 401):
        api.recoverPlayer(code=new)
    assert not server.redis.client.keys("*recovery*")


def test_a_day_token_makes_no_code(sandbox):
    operator = Client(sandbox.transport, OPERATOR_KEY)
    first, second = (operator.operatorSignIn(subject="ada") for _ in range(2))
    assert (first["created"], second["created"]) == (True, False)
    with refused("DAY_TOKEN", 403):
        Client(sandbox.transport, first["token"]).createRecoveryCode()


def test_a_player_with_the_most_tokens_recovers_and_guesses_are_limited(start, connect):
    api = connect(start(rate_limit="on", sign_ups_per_minute=3))
    ada = api.sign_up()
    code = ada.createRecoveryCode()["code"]
    for _ in range(quotas.TOKENS.most - 1):
        ada.createToken()
    assert Client(api.transport, api.recoverPlayer(code=code)["token"]).me()["id"] == ada.id
    for expected in "UNAUTHENTICATED", "RATE_LIMITED":
        with refused(expected):
            api.recoverPlayer(code="wrong")
