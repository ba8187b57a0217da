"""Who may do what, for every operation through both transports."""

import pytest

from piggery_schema.contract.operations import OPERATIONS
from tests.harness.home import home_messages
from tests.harness.players import Client
from tests.harness.streams import by_events, by_subscription
from tests.harness.transports import GraphQL, Refused, schema

OK, NO_TOKEN, HIDDEN, NO_SEAT = "OK", "UNAUTHENTICATED", "NOT_FOUND", "NOT_SEATED"

# About a running match in which seat 0 is to move. Each row gives the outcome for: no token, in a
# public match; a stranger or one who left, in a public match; and the player in seat 1.
# In a private match, all but that player get NOT_FOUND, or UNAUTHENTICATED first.
ABOUT_A_MATCH = {
    "match": (OK, OK, OK),
    "updates": (OK, OK, OK),
    "matchUpdates": (OK, OK, OK),
    "record": ("NOT_FINISHED", "NOT_FINISHED", "NOT_FINISHED"),
    "review": ("NOT_FINISHED", "NOT_FINISHED", "NOT_FINISHED"),
    "hint": (NO_TOKEN, NO_SEAT, "NOT_YOUR_TURN"),
    "play": (NO_TOKEN, NO_SEAT, "NOT_YOUR_TURN"),
    "resign": (NO_TOKEN, NO_SEAT, OK),
    "rematch": (NO_TOKEN, NO_SEAT, "NOT_FINISHED"),
    "addBot": (NO_TOKEN, NO_SEAT, "ALREADY_STARTED"),
    "joinMatch": (NO_TOKEN, "MATCH_FULL", OK),
    "leaveMatch": (NO_TOKEN, NO_SEAT, "ALREADY_STARTED"),
    "deleteMatch": (NO_TOKEN, NO_SEAT, "NOT_ALONE"),
    "shareMatch": (NO_TOKEN, NO_SEAT, "NOT_FINISHED"),
    "unshareMatch": (NO_TOKEN, NO_SEAT, "NOT_FINISHED"),
    "frames": (OK, OK, OK),
    "checkCommand": (NO_TOKEN, NO_SEAT, OK),
    "undo": (NO_TOKEN, NO_SEAT, "CANNOT_UNDO"),
    "claim": (NO_TOKEN, NO_SEAT, "TOO_EARLY"),
    "sendEmote": (NO_TOKEN, NO_SEAT, OK),
    "invitePlayer": (NO_TOKEN, NO_SEAT, "ALREADY_STARTED"),
    "declineInvitation": (NO_TOKEN, HIDDEN, HIDDEN),
    "clearSeat": (NO_TOKEN, NO_SEAT, "NOT_HOST"),
    "startMatch": (NO_TOKEN, NO_SEAT, "NOT_HOST"),
    "cancelMatch": (NO_TOKEN, NO_SEAT, "NOT_HOST"),
}
# The outcome with no token, and the arguments.
OTHERS = {
    "createPlayer": (OK, {"name": "Ada"}),
    "signIn": (HIDDEN, {"idToken": "x"}),
    "recoverPlayer": (NO_TOKEN, {"code": "x"}),
    "createRecoveryCode": (NO_TOKEN, {}),
    "games": (OK, {}),
    "game": (OK, {"id": "drecksau"}),
    "matches": (OK, {}),
    "me": (NO_TOKEN, {}),
    "renamePlayer": (NO_TOKEN, {"name": "Ada"}),
    "deletePlayer": (NO_TOKEN, {}),
    "myTokens": (NO_TOKEN, {}),
    "createToken": (NO_TOKEN, {}),
    "revokeToken": (NO_TOKEN, {"id": "x"}),
    "myMatches": (NO_TOKEN, {}),
    "createMatch": (NO_TOKEN, {"game": "drecksau", "seats": 2}),
    "quickMatch": (NO_TOKEN, {"game": "drecksau", "seats": 2}),
    "emotes": (OK, {}),
    "leaderboard": (OK, {"game": "drecksau"}),
    "invite": (HIDDEN, {"code": "x"}),
    "player": (NO_TOKEN, {"id": "x"}),
    "linkIdentity": (NO_TOKEN, {"idToken": "x"}),
    "unlinkIdentity": (NO_TOKEN, {"id": "x"}),
    "changeSettings": (NO_TOKEN, {"openToInvitations": True}),
    "blockPlayer": (NO_TOKEN, {"playerId": "x"}),
    "unblockPlayer": (NO_TOKEN, {"playerId": "x"}),
    "reportPlayer": (NO_TOKEN, {"playerId": "x", "reason": "OTHER"}),
    **dict.fromkeys(["myIdentities", "myInvitations", "myOpponents", "myBlocks"], (NO_TOKEN, {})),
    "addFriend": (NO_TOKEN, {"code": "x"}),
    "removeFriend": (NO_TOKEN, {"playerId": "x"}),
    "withdrawFriendRequest": (NO_TOKEN, {"requestId": "x"}),
    **dict.fromkeys(["myFriendCode", "renewFriendCode", "myFriends"], (NO_TOKEN, {})),
    **dict.fromkeys(["mySettings", "myData", "myMatchUpdates"], (NO_TOKEN, {})),
}
MORE = {
    "review": {"seat": 0},
    "play": {"commands": [{"code": "RAIN"}]},
    "addBot": {"level": "EASY"},
    "checkCommand": {"code": "RAIN"},
    "sendEmote": {"emote": "HELLO"},
    "invitePlayer": {"playerId": "x"},
    "clearSeat": {"seat": 2},
}


def attempt(client, name, /, **given):
    """The outcome, and all that the client was told."""
    try:
        if name == "myMatchUpdates":
            with home_messages(client) as messages:
                return OK, next(messages)
        if name != "matchUpdates":
            return OK, getattr(client, name)(**given)
        follow = by_subscription if isinstance(client.transport, GraphQL) else by_events
        with follow(client, given.pop("matchId"), after=0, **given) as updates:
            return OK, next(updates)
    except Refused as refusal:
        return refusal.code, refusal.problem


def values_of(key, value):
    if isinstance(value, list):
        return [found for item in value for found in values_of(key, item)]
    if not isinstance(value, dict):
        return []
    return ([value[key]] if key in value else []) + values_of(key, list(value.values()))


@pytest.fixture(params=["rest", "graphql"])
def api(request, replicas):
    return request.getfixturevalue(request.param)


@pytest.fixture
def revoked(api):
    player = api.sign_up()
    made = player.createToken()
    player.revokeToken(id=made["id"])
    return Client(api.transport, made["token"])


def test_the_tables_cover_every_operation():
    roots = (schema().query_type, schema().mutation_type, schema().subscription_type)
    assert set(OPERATIONS) == {name for root in roots for name in root.fields}
    # The operator's have a matrix of their own, in tests/service/operator.
    assert {*ABOUT_A_MATCH, *OTHERS} == {name for name in OPERATIONS if not name.startswith("operator")}


@pytest.mark.parametrize("name", OTHERS)
def test_what_needs_a_token(api, revoked, name):
    expected, given = OTHERS[name]
    assert attempt(api, name, **given)[0] == expected
    # Signing up or in ignores a stale token.
    assert attempt(revoked, name, **given)[0] == (
        expected if name in ("createPlayer", "signIn") else NO_TOKEN
    )


@pytest.mark.parametrize("visibility", ["PUBLIC", "PRIVATE"])
@pytest.mark.parametrize("name", ABOUT_A_MATCH)
def test_who_may_do_what_in_a_match(api, name, visibility):
    mover, other, stranger, leaver = api.crowd(4)
    made = mover.createToken()
    mover.revokeToken(id=made["id"])
    match = mover.createMatch(game="drecksau", seats=3, visibility=visibility, firstSeat=2)
    leaver.joinMatch(inviteCode=match["inviteCode"])
    leaver.leaveMatch(id=match["id"])
    other.joinMatch(inviteCode=match["inviteCode"])
    mover.addBot(matchId=match["id"], level="EASY")
    before = mover.wait_for(match, lambda match: match["toMove"] == [0])
    hand = other.match(id=match["id"])["state"]["drecksau"]["hand"]
    arguments = OPERATIONS[name].arguments.__dataclass_fields__
    given = {"id" if "id" in arguments else "matchId": match["id"]}
    given |= MORE.get(name, {})

    anonymous, unseated, seated = ABOUT_A_MATCH[name]
    if visibility == "PRIVATE":
        anonymous, unseated = anonymous if anonymous == NO_TOKEN else HIDDEN, HIDDEN
    ghost = Client(api.transport, made["token"])
    for client, expected in [(api, anonymous), (stranger, unseated), (leaver, unseated), (ghost, NO_TOKEN)]:
        outcome, told = attempt(client, name, **given)
        assert outcome == expected
        assert not any(values_of("hand", told) + values_of("legalCommands", told) + values_of("seed", told))
        assert not any(values_of("card", values_of("cardDrawn", told)) + values_of("inviteCode", told))
    if "seat" in arguments and "seat" not in given:
        assert attempt(other, name, **given, seat=0)[0] == NO_SEAT
    assert mover.match(id=match["id"]) == before

    outcome, told = attempt(other, name, **given)
    assert outcome == seated
    assert all(shown in (hand, []) for shown in values_of("hand", told))
    assert not any(values_of("card", values_of("cardDrawn", told)))


@pytest.mark.parametrize("header", ["Bearer null", "Basic abc", "Bearer x.y", "Bearer .", "Bearer {a}:\xff"])
def test_a_wrong_token_is_never_taken_for_a_spectator(rest, header):
    response = rest.transport.request(
        "GET", "/v1/matches", headers={b"Authorization": header.encode("latin-1")}
    )
    assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")


def test_tokens_seeds_and_invites_stay_out_of_logs_metrics_and_errors(redis, serve, connect):
    server = serve(redis_url=redis.url, access_log="on")
    ada = connect(server).sign_up()
    told, codes = [], []
    for client in (ada, ada.through(connect(server, transport=GraphQL).transport)):
        match = client.createMatch(game="drecksau", seats=2, seed="the-secret-seed")
        client.joinMatch(inviteCode=match["inviteCode"])
        codes.append(match["inviteCode"])
        told.append(attempt(client, "createMatch", game="drecksau", seats=9, seed="the-secret-seed"))
        told.append(attempt(Client(client.transport, ada.token + "x"), "me"))
        codes.append(client.createRecoveryCode()["code"])
        client.recoverPlayer(code=codes[-1])
        told.append(attempt(client, "recoverPlayer", code=codes[-1] + "7"))
        told.append(attempt(client, "recoverPlayer", code=codes[-1] * 50))

    said = str(told) + ada.transport.request("GET", "/metrics").text + server.log_path.read_text()
    assert "/v1/invites/{code}/join" in said
    for secret in ("the-secret-seed", ada.token.partition(".")[2], *codes):
        assert secret not in said
