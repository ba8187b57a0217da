import jwt
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.harness.players import refused


def issued(controls, **asked):
    return controls.http.post("id-tokens", json=asked).raise_for_status().json()


def test_a_new_phone_finds_the_player_who_linked_the_account(sandbox, controls):
    ada, account = sandbox.sign_up(), issued(controls, subject="小豬")
    assert ada.linkIdentity(idToken=account["idToken"])["issuer"] == account["provider"]
    controls.advance(days=3000)

    again = sandbox.signIn(idToken=issued(controls, subject="小豬")["idToken"])
    other = sandbox.signIn(idToken=issued(controls, subject="bob")["idToken"])

    assert (again["player"]["id"], again["created"], other["created"]) == (ada.id, False, True)


def test_the_signature_and_the_nonce_are_checked(sandbox, controls):
    token = issued(controls, subject="ada", nonce="once")["idToken"]
    claims = jwt.decode(token, options={"verify_signature": False})
    with refused("UNAUTHENTICATED"):
        sandbox.signIn(idToken=jwt.encode(claims, Ed25519PrivateKey.generate(), "EdDSA"))
    with refused("UNAUTHENTICATED"):
        sandbox.signIn(idToken=token, nonce="twice")
    assert sandbox.signIn(idToken=token, nonce="once")["created"]


def test_a_real_server_does_not_trust_it(controls, start, shared_redis, connect):
    token = issued(controls, subject="ada")["idToken"]
    providers = '[{"issuers": ["https://id.example"], "audiences": ["app"]}]'
    server = start(redis_url=shared_redis.url, jwt_providers=providers)
    with refused("UNAUTHENTICATED"):
        connect(server).signIn(idToken=token)
