from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from json import dumps
from types import SimpleNamespace

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from piggery_service.common.settings import StartupError, load_settings
from piggery_service.players.store import PLAYER, subject_key
from piggery_service.storage.keys import digest
from tests.harness.issuers import Issuer
from tests.harness.players import Client, refused, seat
from tests.harness.threads import ThreadServer
from tests.harness.transports import Refused, Rest

ISSUER, BARE = "https://issuer.example", "issuer.example"
OPERATOR_KEY = "k" * 32


@pytest.fixture(scope="module")
def setting(tmp_path_factory):
    """A provider in the three single variables and once more in the list, and another found by discovery."""
    with ExitStack() as stack:
        issuer, other = stack.enter_context(Issuer(ISSUER)), stack.enter_context(Issuer())
        providers = [
            {"issuers": [BARE, ISSUER], "audiences": ["android"], "jwksUrl": issuer.keys_url},
            {"issuers": [other.name], "audiences": ["app"]},
        ]
        settings = {"jwt_issuer": ISSUER, "jwt_audience": "app, web", "jwt_jwks_url": issuer.keys_url}
        settings |= {"jwt_providers": dumps(providers), "rate_limit": "on", "operator_keys": OPERATOR_KEY}
        folder = tmp_path_factory.mktemp("sign-in")
        server = stack.enter_context(ThreadServer(folder, **settings))
        anybody = Client(stack.enter_context(Rest(server.url)))
        yield SimpleNamespace(issuer=issuer, other=other, redis=server.redis, anybody=anybody)


@pytest.fixture
def world(setting):
    return setting.issuer, setting.anybody


@pytest.fixture
def anybody(setting):
    return setting.anybody


@pytest.fixture
def user(request):
    """A subject that no other test has."""
    return request.node.name


def signed_in(anybody, id_token, **more):
    answer = anybody.signIn(idToken=id_token, **more)
    return Client(anybody.transport, answer["token"], id=answer["player"]["id"])


def test_the_same_subject_is_the_same_player_on_any_device(world):
    issuer, rest = world
    phone = rest.signIn(idToken=issuer.token("same"), name="Ada")
    tablet = rest.signIn(idToken=issuer.token("same", aud="web"), name="Other")

    assert phone["player"] == tablet["player"] == Client(rest.transport, tablet["token"]).me()
    assert phone["token"] != tablet["token"]
    assert rest.signIn(idToken=issuer.token("other"))["player"]["id"] != phone["player"]["id"]


def test_a_deleted_player_signs_in_as_a_new_one(world):
    issuer, rest = world
    first = rest.signIn(idToken=issuer.token("deleted"), name="Ada")
    Client(rest.transport, first["token"]).deletePlayer()

    assert rest.signIn(idToken=issuer.token("deleted"), name="Ada")["player"]["id"] != first["player"]["id"]


@pytest.mark.parametrize(
    "fault",
    [
        {"iss": "https://other.example"},
        {"iss": None},
        {"iss": BARE},
        {"aud": {"app": 1}},
        {"aud": "other"},
        {"aud": None},
        {"exp": 1_000_000},
        {"exp": None},
        {"sub": None},
        {"sub": ""},
        {"algorithm": "none"},
        {"algorithm": "HS256", "key": "k" * 32},
        {"algorithm": "ES256", "key": ec.generate_private_key(ec.SECP256R1())},
        {"key": rsa.generate_private_key(65537, 2048)},
        {"kid": "unknown", "key": rsa.generate_private_key(65537, 2048)},
    ],
    ids=lambda fault: " ".join(fault),
)
def test_a_faulty_id_token_is_refused(world, fault):
    issuer, rest = world
    with refused("UNAUTHENTICATED", 401):
        rest.signIn(idToken=issuer.token(**{"sub": "ada"} | fault), name="Ada")


@pytest.mark.parametrize(
    ("kind", "claims", "reason"),
    [
        ("JWT", {"events": {"http://schemas.openid.net/event/backchannel-logout": {}}}, "logout"),
        ("logout+jwt", {}, "logout"),
        ("application/Logout+JWT", {}, "logout"),
        ("secevent+jwt", {}, "event"),
        ("at+jwt", {}, "access"),
        ("JWT", {"aud": ["app", "theirs"], "azp": "theirs"}, "azp"),
        ("JWT", {"aud": ["app", "web"], "azp": ["app"]}, "azp"),
    ],
)
def test_a_token_for_another_purpose_or_app_neither_signs_in_nor_links(world, kind, claims, reason):
    issuer, rest = world
    payload = jwt.decode(issuer.token("purpose", **claims), options={"verify_signature": False})
    token = jwt.encode(payload, issuer.keys["rsa"], "RS256", {"kid": "rsa", "typ": kind})
    for use in rest.signIn, rest.sign_up().linkIdentity:
        with refused("UNAUTHENTICATED", 401) as caught:
            use(idToken=token)
        assert reason in caught.value.problem["detail"]


@pytest.mark.parametrize(
    "claims",
    [
        {"aud": "web", "azp": "an Android client of Google's"},
        {"aud": ["web"], "azp": "an Android client of Google's"},
        {"aud": ["app", "theirs"], "azp": "web"},
        {"aud": ["app", "theirs"], "azp": "android"},
        {"aud": ["app", "theirs"]},
    ],
)
def test_a_token_that_our_app_asked_for_signs_in(world, claims):
    issuer, rest = world
    assert signed_in(rest, issuer.token("ours", **claims)).id == signed_in(rest, issuer.token("ours")).id


@pytest.mark.parametrize("token", ["x", "a.b.c", "小明", "e30.e30."])
def test_what_is_no_id_token_is_refused(world, token):
    with refused("UNAUTHENTICATED", 401):
        world[1].signIn(idToken=token)


def test_keys_are_cached_and_a_rotated_one_is_fetched(world):
    issuer, rest = world
    rest.signIn(idToken=issuer.token("rotation"))
    fetches = len(issuer.server.requests)
    rest.signIn(idToken=issuer.token("rotation"))
    assert len(issuer.server.requests) == fetches

    issuer.keys["next"] = ec.generate_private_key(ec.SECP256R1())
    issuer.status = 500
    with refused("SIGN_IN_UNAVAILABLE", 503):
        rest.signIn(idToken=issuer.token("rotation", "next", "ES256"))
    issuer.status = 200
    assert rest.signIn(idToken=issuer.token("rotation", "next", "ES256"))["token"]


def test_without_an_issuer_there_is_no_sign_in(api):
    with refused("NOT_FOUND", 404):
        api.signIn(idToken="x", name="Ada")


def test_two_providers_work_together_and_share_neither_users_nor_keys(setting, anybody, user):
    issuer, other = setting.issuer, setting.other
    assert signed_in(anybody, issuer.token(user)).id != signed_in(anybody, other.token(user)).id
    with refused("UNAUTHENTICATED", 401):
        anybody.signIn(idToken=other.token(user, iss=ISSUER))


def test_every_spelling_of_an_issuer_gives_the_same_player(setting, anybody, user):
    token = partial(setting.issuer.token, user, aud="android")
    first = signed_in(anybody, token(iss=BARE))

    assert signed_in(anybody, token()).id == signed_in(anybody, token(aud="app")).id == first.id
    # The sign-in is stored under the spelling in the single variable, as release 0.1.0 stored it.
    assert setting.redis.client.get(subject_key(digest(ascii((ISSUER, user)))).name).decode() == first.id


@pytest.mark.parametrize("spelling", [ISSUER, BARE])
def test_a_sign_in_that_the_first_release_stored_is_found_and_listed(setting, anybody, user, spelling):
    ada, subject = anybody.sign_up(), digest(ascii((spelling, user)))
    setting.redis.client.hset(PLAYER.key(ada.id).name, "subject", subject)
    setting.redis.client.set(subject_key(subject).name, ada.id)

    assert signed_in(anybody, setting.issuer.token(user)).id == ada.id
    old = {"id": subject, "issuer": None, "createdAt": None}
    assert ada.myIdentities()["items"] == [old] == [ada.linkIdentity(idToken=setting.issuer.token(user))]


def test_a_revoked_token_in_the_header_does_not_stop_a_sign_in(setting, anybody, user):
    ada = signed_in(anybody, setting.issuer.token(user))
    ada.revokeToken(id=ada.myTokens()["items"][0]["id"])
    assert signed_in(ada, setting.issuer.token(user)).id == ada.id


def test_a_nonce_that_is_given_must_be_in_the_token(setting, anybody, user):
    token, guest = partial(setting.issuer.token, user), anybody.sign_up()
    for operation in (guest.linkIdentity, anybody.signIn):
        for wrong in (token(), token(nonce="other"), token(nonce=["n"])):
            with refused("UNAUTHENTICATED", 401):
                operation(idToken=wrong, nonce="n")
        assert operation(idToken=token(nonce="n"), nonce="n")
        assert operation(idToken=token(nonce="n"))


def test_a_guest_who_links_a_sign_in_keeps_their_matches(setting, anybody, user):
    guest = anybody.sign_up("Ada")
    match = seat([guest], seats=2)
    assert guest.myIdentities() == {"items": [], "nextCursor": None}

    first = guest.linkIdentity(idToken=setting.issuer.token(user))
    second = guest.linkIdentity(idToken=setting.other.token(user))

    assert (first["issuer"], second["issuer"]) == (ISSUER, setting.other.name)
    assert guest.linkIdentity(idToken=setting.issuer.token(user, iss=BARE, aud="android")) == first
    page = guest.myIdentities(limit=1)
    assert page["items"] + guest.myIdentities(cursor=page["nextCursor"])["items"] == [second, first]
    for issuer in (setting.issuer, setting.other):
        assert signed_in(anybody, issuer.token(user), name="Other").myMatches()["items"] == [match]


def test_another_players_sign_in_can_be_neither_linked_nor_unlinked(setting, anybody, user):
    token, guest = setting.issuer.token(user), anybody.sign_up()
    owner = signed_in(anybody, token)

    with refused("IDENTITY_TAKEN", 409):
        guest.linkIdentity(idToken=token)
    with refused("NOT_FOUND", 404):
        guest.unlinkIdentity(id=owner.myIdentities()["items"][0]["id"])

    assert guest.myIdentities()["items"] == []
    assert signed_in(anybody, token).id == owner.id


@pytest.mark.parametrize("came_by", ["signIn", "linkIdentity"])
def test_an_unlinked_sign_in_is_free_and_outlives_its_old_player(setting, anybody, user, came_by):
    token = setting.issuer.token(user)
    old, new = signed_in(anybody, token) if came_by == "signIn" else anybody.sign_up(), anybody.sign_up()

    old.unlinkIdentity(id=old.linkIdentity(idToken=token)["id"])

    assert old.myIdentities()["items"] == []
    new.linkIdentity(idToken=token)
    old.deletePlayer()
    assert signed_in(anybody, token).id == new.id


def test_of_those_who_link_or_sign_in_at_once_only_one_gets_the_sign_in(setting, user):
    anybody = setting.anybody
    guests, token = anybody.crowd(6), setting.issuer.token(user)

    def link(guest):
        with suppress(Refused):
            return guest.linkIdentity(idToken=token) and guest.id

    with ThreadPoolExecutor(8) as pool:
        linked = pool.map(link, guests)
        owners = set(pool.map(lambda _: signed_in(anybody, token).id, range(4)))

    assert len(owners) == 1
    listed = {guest.id for guest in guests if guest.myIdentities()["items"]}
    assert set(filter(None, linked)) == listed == owners & {guest.id for guest in guests}


def test_a_player_has_at_most_twenty_sign_ins(setting, user):
    guest = setting.anybody.sign_up()
    for number in range(20):
        guest.linkIdentity(idToken=setting.issuer.token(f"{user} {number}"))
    with refused("RATE_LIMITED", 429):
        guest.linkIdentity(idToken=setting.issuer.token(user))
    assert guest.linkIdentity(idToken=setting.issuer.token(f"{user} 0"))


def test_a_linked_sign_in_never_expires_before_and_is_deleted_with_its_player(setting, user):
    redis, ada = setting.redis, signed_in(setting.anybody, setting.other.token(user))
    linked = subject_key(ada.linkIdentity(idToken=setting.issuer.token(user))["id"]).name
    assert redis.client.ttl(linked) == redis.client.ttl(PLAYER.key(ada.id).name) == -1

    ada.deletePlayer()
    assert not redis.client.exists(linked)
    assert not [key for key in redis.contents() if f"identities:{ada.id}" in key]


def test_a_sign_in_whose_player_is_gone_gives_a_new_one(setting, user):
    anybody, token = setting.anybody, setting.issuer.token(user)
    guest = anybody.sign_up()
    guest.linkIdentity(idToken=token)
    # This is all that expiry does at first.
    setting.redis.client.delete(PLAYER.key(guest.id).name)

    assert signed_in(anybody, token).id == signed_in(anybody, token).id != guest.id


def test_a_banned_player_can_not_sign_in(setting, anybody, user):
    token = setting.issuer.token(user)
    ada = signed_in(anybody, token)
    operator = Client(anybody.transport, OPERATOR_KEY)

    operator.operatorChangePlayer(id=ada.id, banned=True)
    with refused("BANNED", 403):
        anybody.signIn(idToken=token)
    operator.operatorChangePlayer(id=ada.id, banned=False)

    assert signed_in(anybody, token).id == ada.id


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("JWT_ISSUER", f"{ISSUER},{BARE}", "PIGGERY_JWT_ISSUER: it takes one issuer.*PIGGERY_JWT_PROVIDERS"),
        ("JWT_ISSUER", f"{ISSUER} {BARE}", "PIGGERY_JWT_PROVIDERS"),
        ("JWT_PROVIDERS", ISSUER, "PIGGERY_JWT_PROVIDERS: it must be a JSON list"),
        ("JWT_PROVIDERS", '{"issuers": ["a"], "audiences": ["b"]}', "it must be a JSON list"),
        ("JWT_PROVIDERS", '[{"issuers": ["a"]}]', "at 0.audiences"),
        ("JWT_PROVIDERS", '[{"issuers": ["a,b"], "audiences": ["b"]}]', "at 0.issuers.0: it takes one"),
        ("JWT_PROVIDERS", '[{"issuers": ["a"], "audiences": ["b"], "jwks": "c"}]', "at 0.jwks"),
        ("OPERATOR_KEYS", f"{OPERATOR_KEY},short", "PIGGERY_OPERATOR_KEYS: each key needs 32"),
    ],
)
def test_a_wrong_setting_is_named_at_start(monkeypatch, name, value, said):
    monkeypatch.setenv(f"PIGGERY_{name}", value)
    with pytest.raises(StartupError, match=said) as caught:
        load_settings({})
    assert OPERATOR_KEY not in str(caught.value)
