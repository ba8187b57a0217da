from piggery_service.common.settings import DAY
from tests.harness.controls import Controls
from tests.harness.players import finished, refused, seat


def test_once_all_has_expired_redis_is_empty(stack, start, connect):
    server = start(test_mode=True, match_ttl_seconds=30 * DAY, player_ttl_seconds=365 * DAY)
    controls, sandbox_redis = stack.enter_context(Controls(server.url)), server.redis
    ada, bob, cy = connect(server).crowd(3)
    public = ada.createMatch(game="drecksau", seats=3, visibility="PUBLIC")
    cy.joinMatch(id=public["id"], idempotencyKey="k")
    cy.leaveMatch(id=public["id"])
    cy.quickMatch(game="drecksau", seats=4)
    ada.rematch(matchId=finished([ada, bob])["id"])
    seat([ada, bob], "happy-pigs", bots=["EASY"], turnSeconds=600)

    controls.advance(days=200)
    with refused("NOT_FOUND"):
        ada.match(id=public["id"])
    assert "drecksau" not in repr(sandbox_redis.contents())

    # That request has kept Ada.
    controls.advance(days=200)
    left = repr(sandbox_redis.contents())
    assert (ada.id in left, cy.id in left) == (True, False)
    with refused("UNAUTHENTICATED"):
        bob.me()

    controls.advance(days=200)
    assert sandbox_redis.contents() == {}


def test_a_change_puts_expiry_off(sandbox, controls):
    ada, bob = sandbox.crowd(2)
    match = seat([ada], seats=3)
    controls.advance(days=6)
    bob.joinMatch(inviteCode=match["inviteCode"])

    controls.advance(days=7, milliseconds=-1)
    assert ada.match(id=match["id"])["status"] == "WAITING"
    controls.advance(milliseconds=1)
    with refused("NOT_FOUND"):
        ada.match(id=match["id"])
