import pytest

from tests.harness.players import Client, finished, refused, seat
from tests.harness.streams import Socket


def test_a_new_player_gets_a_token_that_names_them(api):
    created = api.createPlayer(name="  小明\u3000")

    assert created["player"]["name"] == "小明"
    assert Client(api.transport, created["token"]).me() == created["player"]


@pytest.mark.parametrize("name", ["x", "x" * 40, "🐷" * 40, "👩‍🌾", "<b>{name}</b> %s", 'O\'Neil "Jr"'])
def test_a_name_stays_text(rest, name):
    player = rest.sign_up(name)
    assert player.history(seat([player], seats=2))[0]["text"] == f"{name} joins."


@pytest.mark.parametrize("name", ["", "   ", "x" * 41, "a\nb", "a\0b", "a\x7fb", "a\u202eb"])
def test_a_bad_name_is_refused_with_its_path(api, name):
    with refused("INVALID_REQUEST", 422) as caught:
        api.createPlayer(name=name)
    assert [fault["path"] for fault in caught.value.problem["errors"]] == ["name"]


def test_a_new_name_shows_in_waiting_matches_and_those_joined_later(ada):
    before = seat([ada], seats=2)
    assert ada.renamePlayer(name="Grace") == {"id": ada.id, "name": "Grace", "automated": False}

    assert ada.match(id=before["id"])["seats"][0]["name"] == "Grace"
    assert seat([ada], seats=2)["seats"][0]["name"] == "Grace"


def test_each_device_has_its_own_token(ada, bob):
    made = ada.createToken()
    phone = Client(ada.transport, made["token"])
    assert phone.me()["id"] == ada.id
    listed = ada.myTokens()["items"]
    assert sorted((token["id"] == made["id"], token["current"]) for token in listed) == [
        (False, True),
        (True, False),
    ]
    first = ada.myTokens(limit=1)
    assert first["items"] + ada.myTokens(cursor=first["nextCursor"])["items"] == listed

    with refused("NOT_FOUND"):
        bob.revokeToken(id=made["id"])
    ada.revokeToken(id=made["id"])

    with refused("UNAUTHENTICATED"):
        phone.me()
    assert len(ada.myTokens()["items"]) == 1


def test_a_token_is_stored_only_as_a_digest(redis, start, connect):
    ada = connect(start(redis_url=redis.url)).sign_up()
    assert ada.id in str(redis.contents())
    assert ada.token.partition(".")[2] not in str(redis.contents())


def test_deleting_a_player_leaves_resigns_and_erases(api, bob):
    ada, cy = api.sign_up("Ada"), api.sign_up("Cy")
    phone = Client(api.transport, ada.createToken()["token"])
    waiting, running, over = seat([bob, ada], seats=3), seat([bob, ada, cy]), finished([ada, bob])

    ada.deletePlayer()

    for device in (ada, phone):
        with refused("UNAUTHENTICATED"):
            device.me()
    assert bob.match(id=waiting["id"])["seats"][1]["playerId"] is None
    gone = {"playerId": ada.id, "name": None, "bot": None, "ratingChange": None, "automated": False}
    assert bob.match(id=running["id"])["seats"][1] == gone | {"seat": 1, "resigned": True}
    assert bob.match(id=over["id"])["seats"][0] == gone | {"seat": 0, "resigned": False}
    for match in (waiting, running, over):
        assert bob.match(id=match["id"])["version"] == match["version"] + 1
        assert "Ada" not in str(bob.history(match))


def test_a_deleted_players_name_is_nowhere_in_redis(sandbox, sandbox_redis, controls):
    ada, bob = sandbox.sign_up("Lovelace"), sandbox.sign_up("Bob")
    left = seat([bob, ada], seats=3)
    ada.leaveMatch(id=left["id"])
    seat([ada, bob]), finished([ada, bob]), seat([ada], seats=2, hotSeat=True), seat([ada], seats=2)
    ada.quickMatch(game="drecksau", seats=2, idempotencyKey="one")
    assert "Lovelace leaves." in str(bob.history(left))

    ada.deletePlayer()

    assert "Lovelace" not in str(sandbox_redis.contents())
    assert "Bob" in str(sandbox_redis.contents())
    controls.advance(minutes=1)
    assert not [key for key in sandbox_redis.contents() if f":matches:{ada.id}" in key]


@pytest.mark.parametrize("blank", ["", "Bearer", "bearer"])
def test_a_blank_authorization_header_is_as_good_as_none(api, blank):
    headers = {"Authorization": blank}
    assert api.transport.call("games", headers) == api.games()
    assert api.transport.call("createPlayer", headers, name="Ada")["token"]
    with refused("UNAUTHENTICATED", 401) as caught:
        api.transport.call("me", headers)
    assert "needs a token" in caught.value.problem["detail"]


@pytest.mark.parametrize("blank", ["", " ", "Bearer "])
def test_a_socket_takes_a_blank_authorization_as_none(replicas, blank):
    with Socket(replicas[0], {"Authorization": blank}) as socket:
        assert socket.receive() == {"type": "connection_ack"}


def test_a_stale_token_does_not_stop_a_sign_up(api):
    stale = Client(api.transport, "null")
    with refused("UNAUTHENTICATED", 401):
        stale.games()
    assert stale.sign_up().me()["name"] == "Ada"
