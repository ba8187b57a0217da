"""Blocks and reports follow a sign-in through deleting and unlinking."""

import pytest

from tests.harness.controls import OPERATOR_KEY, Controls
from tests.harness.issuers import Issuer
from tests.harness.players import Client
from tests.harness.threads import ThreadServer
from tests.harness.transports import Refused
from tests.service.lobby.helpers import ids, lobby, open_player

NAME = "Rude Bob"


@pytest.fixture(scope="module")
def issuer():
    with Issuer() as issuer:
        yield issuer


@pytest.fixture(scope="module")
def server(issuer, tmp_path_factory):
    settings = {"jwt_issuer": issuer.name, "jwt_audience": "app", "jwt_jwks_url": issuer.keys_url}
    with ThreadServer(tmp_path_factory.mktemp("inheritance"), test_mode=True, **settings) as server:
        yield server


@pytest.fixture
def controls(server):
    with Controls(server.url) as controls:
        controls.reset()
        yield controls


@pytest.fixture
def api(sandbox):
    return sandbox


@pytest.fixture
def ada(api):
    return open_player(api, "Ada")


@pytest.fixture
def operator(api):
    return Client(api.transport, OPERATOR_KEY)


@pytest.fixture
def sign_in(api, issuer):
    def sign_in(subject="bob", name="Newcomer"):
        answer = api.signIn(idToken=issuer.token(subject), name=name)
        return Client(api.transport, answer["token"], id=answer["player"]["id"])

    return sign_in


@pytest.fixture
def bob(sign_in):
    return sign_in(name=NAME)


def complain(player, about):
    player.blockPlayer(playerId=about.id)
    player.reportPlayer(playerId=about.id, reason="NAME")


def unlink(player):
    for identity in player.myIdentities()["items"]:
        player.unlinkIdentity(id=identity["id"])


def delete(player):
    player.deletePlayer()


def is_kept_out(guest, host):
    try:
        guest.joinMatch(inviteCode=lobby(host)["inviteCode"])
    except Refused as refusal:
        return {"NOT_FOUND": True}[refusal.code]
    return False


def reports_about(operator, player):
    reports = operator.operatorReports()["items"]
    return [(one["reporterId"], one["playerName"]) for one in reports if one["playerId"] == player.id]


@pytest.mark.parametrize(
    "story", ["complain delete", "complain unlink", "complain unlink delete", "unlink complain delete"]
)
@pytest.mark.parametrize("returns_by", ["signing in", "linking"])
def test_the_next_player_of_a_sign_in_inherits(api, issuer, operator, sign_in, ada, bob, story, returns_by):
    steps = {"complain": lambda player: complain(ada, player), "unlink": unlink, "delete": delete}
    for step in story.split():
        steps[step](bob)

    heir = api.sign_up() if returns_by == "linking" else sign_in()
    heir.linkIdentity(idToken=issuer.token("bob"))

    assert heir.id != bob.id
    assert (is_kept_out(heir, ada), is_kept_out(ada, heir)) == (True, True)
    assert reports_about(operator, heir) == [(ada.id, "")]
    assert not is_kept_out(sign_in("somebody else"), ada)


def test_they_pass_on_again_and_through_any_other_sign_in(issuer, operator, sign_in, ada, bob):
    complain(ada, bob)
    delete(bob)
    second = sign_in()
    second.linkIdentity(idToken=issuer.token("another"))
    unlink(second)
    assert is_kept_out(second, ada)
    delete(second)

    third = sign_in("another")
    third.linkIdentity(idToken=issuer.token("bob"))

    assert is_kept_out(third, ada)
    assert reports_about(operator, third) == [(ada.id, "")]
    assert len(operator.operatorReports()["items"]) == 1


def test_the_operators_own_users_inherit_too(api, operator, ada):
    first = operator.operatorSignIn(subject="bob")["player"]["id"]
    ada.blockPlayer(playerId=first)
    operator.operatorDeletePlayer(id=first)

    assert is_kept_out(Client(api.transport, operator.operatorSignIn(subject="bob")["token"]), ada)


def test_the_blocker_is_never_shown_the_heir(controls, sign_in, ada, bob):
    complain(ada, bob)
    delete(bob)
    heir = sign_in()
    heir.changeSettings(openToInvitations=True)

    lobby(heir, visibility="PUBLIC", invite=[ada.id])

    assert heir.id not in str([ada.myBlocks(), ada.myData(), ada.myInvitations(), ada.matches()])
    assert lobby(ada, invite=[heir.id])["invited"] == [{"id": heir.id, "name": "Newcomer"}]
    assert ids(heir.myInvitations()) == controls.webhooks("match.invited") == []
    assert ada.id not in str([heir.myData()[part] for part in ("blocks", "reports")])


def test_linking_ones_own_sign_in_again_adds_nothing(issuer, operator, ada, bob):
    complain(ada, bob)
    unlink(bob)
    bob.linkIdentity(idToken=issuer.token("bob"))

    assert reports_about(operator, bob) == [(ada.id, NAME)]


def test_nobody_inherits_their_own_block_or_report(issuer, operator, ada, bob):
    complain(ada, bob)
    delete(bob)
    ada.linkIdentity(idToken=issuer.token("bob"))

    assert operator.operatorReports()["items"] == []
    assert ids(ada.myBlocks()) == []


@pytest.mark.parametrize("is_early", [True, False])
def test_unblocking_the_former_player_unblocks_the_heir(sign_in, ada, bob, is_early):
    ada.blockPlayer(playerId=bob.id)
    unlink(bob)
    if not is_early:
        assert is_kept_out(sign_in(), ada)

    ada.unblockPlayer(playerId=bob.id)

    assert not is_kept_out(sign_in(), ada)


@pytest.mark.parametrize("leave", [delete, unlink])
@pytest.mark.parametrize(("days", "inherits"), [(364, True), (366, False)])
def test_a_sign_in_holds_them_for_a_year(
    controls, server, operator, sign_in, ada, bob, leave, days, inherits
):
    subject = bob.myIdentities()["items"][0]["id"]
    ada.createRecoveryCode()
    complain(ada, bob)
    leave(bob)

    controls.advance(days=days)

    assert (subject in str(server.redis.contents())) == inherits
    heir = sign_in()
    assert (is_kept_out(heir, ada), bool(reports_about(operator, heir))) == (inherits, inherits)


def test_what_is_held_names_no_deleted_player(controls, server, operator, sign_in, ada, bob):
    complain(ada, bob)
    delete(bob)
    controls.advance(days=1)
    stored = server.redis.contents()
    # Test mode keeps the webhooks that it would have sent.
    kept = str({name: value for name, value in stored.items() if "webhook" not in str(name)})
    assert (NAME in kept, bob.id in kept, ada.id in kept) == (False, False, True)

    delete(ada)
    controls.advance(days=1)

    stored = server.redis.contents()
    assert ada.id not in str({name: value for name, value in stored.items() if "webhook" not in str(name)})
    assert reports_about(operator, sign_in()) == []


def test_a_sign_in_with_nothing_against_it_is_forgotten_at_once(controls, server, bob):
    subject = bob.myIdentities()["items"][0]["id"]
    delete(bob)
    controls.advance(days=1)

    assert subject not in str(server.redis.contents())
