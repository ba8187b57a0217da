import pytest

from tests.harness.controls import OPERATOR_KEY
from tests.harness.players import Client, finished, play_on, refused, seat
from tests.harness.streams import WAYS

each_way = pytest.mark.parametrize("follow", WAYS)


def sign_in(operator, subject="user-17", **more):
    answer = operator.operatorSignIn(subject=subject, **more)
    return Client(operator.transport, answer["token"], id=answer["player"]["id"])


def test_a_subject_is_always_the_same_player(operator):
    phone, tablet = sign_in(operator, name="Ada"), sign_in(operator, name="Other")

    assert phone.me() == tablet.me() == {"id": phone.id, "name": "Ada", "automated": False}
    assert sign_in(operator, "User-17").id != phone.id
    assert [one["issuer"] for one in phone.myIdentities()["items"]] == ["operator"]


def test_a_day_token_ends_after_a_day_and_its_player_stays(operator, controls):
    early = sign_in(operator)
    controls.advance(hours=23, minutes=59)
    late = sign_in(operator)
    assert len(early.myTokens()["items"]) == 2

    controls.advance(minutes=1)

    with refused("UNAUTHENTICATED", 401):
        early.me()
    assert [token["current"] for token in late.myTokens()["items"]] == [True]


def test_a_day_token_gains_no_lasting_way_in_and_can_be_revoked(operator):
    ada = sign_in(operator)
    with refused("DAY_TOKEN", 403):
        ada.createToken()
    with refused("DAY_TOKEN", 403):
        ada.linkIdentity(idToken="x")
    with refused("DAY_TOKEN", 403):
        ada.unlinkIdentity(id=ada.myIdentities()["items"][0]["id"])
    with refused("UNAUTHENTICATED"):
        Client(ada.transport, ada.token.removesuffix(".day")).me()

    ada.revokeToken(id=ada.myTokens()["items"][0]["id"])
    with refused("UNAUTHENTICATED"):
        ada.me()


@each_way
def test_a_stream_ends_with_its_day_token(sandbox, controls, follow):
    ada = sign_in(Client(sandbox.transport, OPERATOR_KEY))
    with follow(ada, seat([ada], seats=2)["id"]) as updates:
        next(updates)
        controls.advance(days=1)
        assert list(updates) == []


@each_way
def test_a_ban_ends_even_the_stream_of_a_match_that_it_does_not_change(sandbox, follow):
    ada, bob = sandbox.crowd(2)
    with follow(ada, seat([bob], seats=2, visibility="PUBLIC")["id"]) as updates:
        next(updates)
        Client(ada.transport, OPERATOR_KEY).operatorChangePlayer(id=ada.id, banned=True)
        assert list(updates) == []


def test_a_ban_ends_the_stream_of_all_a_players_matches(sandbox):
    ada = sandbox.sign_up()
    with ada.transport.http.stream(
        "GET", f"{ada.transport.url()}/v1/players/me/stream", headers=ada.headers
    ) as stream:
        messages = (line for line in stream.iter_lines() if '"matches"' in line)
        next(messages)
        Client(ada.transport, OPERATOR_KEY).operatorChangePlayer(id=ada.id, banned=True)
        assert list(messages) == []


def test_the_operator_sees_who_is_automated(sandbox, operator, bob):
    program = sandbox.createPlayer(name="Program", automated=True)["player"]

    assert [operator.operatorPlayer(id=one)["automated"] for one in (program["id"], bob.id)] == [True, False]


def test_a_ban_resigns_and_refuses_until_it_is_lifted(sandbox, operator, bob, controls):
    ada = sign_in(operator, name="Ada")
    waiting, running, over = seat([bob, ada], seats=3), seat([bob, ada]), finished([ada, bob])

    banned = operator.operatorChangePlayer(id=ada.id, banned=True)

    assert banned == operator.operatorPlayer(id=ada.id)
    assert banned.items() >= {"id": ada.id, "name": "Ada", "banned": True, "bannedUntil": None}.items()
    for call in (ada.me, ada.games, ada.deletePlayer, lambda: sign_in(operator)):
        with refused("BANNED", 403):
            call()
    assert bob.match(id=waiting["id"])["seats"][1]["playerId"] is None
    assert bob.match(id=running["id"])["result"]["winners"] == [0]
    assert bob.match(id=over["id"])["version"] == over["version"]
    assert operator.operatorChangePlayer(id=ada.id, name="Grace")["banned"]

    assert not operator.operatorChangePlayer(id=ada.id, banned=False)["banned"]

    again = seat([ada, bob])
    controls.advance(minutes=1)
    assert sign_in(operator).match(id=again["id"]) == again


def play_rated(ada, bob):
    match = seat([ada, bob], rated=True)
    play_on([ada, bob], match, moves=4)
    bob.resign(matchId=match["id"])
    return match


def leaders(anybody):
    return [entry["name"] for entry in anybody.leaderboard(game="drecksau")["items"]]


def test_a_ban_hides_a_player_from_the_leaderboard(sandbox, operator, ada, bob, controls):
    play_rated(ada, bob)
    controls.advance()

    operator.operatorChangePlayer(id=ada.id, banned=True)
    assert leaders(sandbox) == ["Bob"]
    operator.operatorChangePlayer(id=ada.id, banned=False)
    assert leaders(sandbox) == ["Ada", "Bob"]


def test_a_forced_name_replaces_the_old_one_in_every_match(operator, ada, bob, controls):
    over, running, left = finished([ada, bob]), seat([ada, bob]), seat([bob, ada], seats=3)
    ada.leaveMatch(id=left["id"])
    controls.advance(hours=1)
    invited = seat([bob], seats=2, invite=[ada.id])
    # A name that the player has changed since is still in their older matches.
    ada.renamePlayer(name="Grace")

    assert operator.operatorChangePlayer(id=ada.id, name=" Grace ")["name"] == ada.me()["name"] == "Grace"

    for match in (over, running, left, invited):
        shown = [bob.match(id=match["id"]), bob.history(match)]
        assert "Ada" not in str(shown) and "Grace" in str(shown)
        assert shown[0]["expiresAt"] == match["expiresAt"]
    assert operator.operatorRecord(matchId=over["id"])["names"] == ["Grace", "Bob"]


def test_an_empty_change_changes_nothing_and_a_bad_name_is_refused(operator, ada):
    assert operator.operatorChangePlayer(id=ada.id).items() >= {"name": "Ada", "banned": False}.items()
    with refused("INVALID_REQUEST", 422):
        operator.operatorChangePlayer(id=ada.id, name=" ", banned=True)
    assert ada.me()["name"] == "Ada"


def test_a_players_matches_can_be_filtered_and_paged(operator, ada, bob, controls):
    over = finished([ada, bob])
    controls.advance(1)
    waiting = seat([ada], seats=2)

    first = operator.operatorPlayerMatches(id=ada.id, limit=1)
    second = operator.operatorPlayerMatches(id=ada.id, cursor=first["nextCursor"])

    assert [match["id"] for match in first["items"] + second["items"]] == [waiting["id"], over["id"]]
    assert operator.operatorPlayerMatches(id=ada.id, status="FINISHED") == second


def test_reports_are_listed_until_they_are_deleted(operator, ada, bob):
    bob.reportPlayer(playerId=ada.id, reason="NAME")
    (report,) = operator.operatorReports()["items"]
    assert (report["reporterId"], report["playerId"], report["reason"]) == (bob.id, ada.id, "NAME")

    operator.operatorDeleteReport(id=report["id"])

    assert operator.operatorReports() == {"items": [], "nextCursor": None}


@pytest.mark.parametrize("who", ["the operator", "the player"])
def test_deleting_a_player_removes_them_from_everything(sandbox, operator, bob, controls, who):
    ada, cy = sign_in(operator, name="Ada"), sandbox.sign_up("Cy")
    rated = play_rated(ada, bob)
    invitation = seat([bob], seats=2, invite=[ada.id])
    seat([ada], seats=2, invite=[bob.id])
    for one, other in ((ada, cy), (cy, ada)):
        one.blockPlayer(playerId=other.id)
        one.reportPlayer(playerId=other.id, reason="OTHER")
    controls.advance()

    def traces():
        return [
            bool(ada.id in str(answer) or "Ada" in str(answer))
            for answer in (
                sandbox.leaderboard(game="drecksau"),
                cy.myBlocks(),
                cy.myData()["reports"],
                bob.myOpponents(),
                bob.myInvitations(),
                bob.match(id=invitation["id"])["invited"],
                operator.operatorReports(),
                bob.record(matchId=rated["id"]),
                operator.operatorRecords(),
            )
        ]

    assert all(traces())

    operator.operatorDeletePlayer(id=ada.id) if who == "the operator" else ada.deletePlayer()
    controls.advance()

    assert not any(traces())
    with refused("NOT_FOUND"):
        bob.player(id=ada.id)
    reborn = sign_in(operator)
    assert reborn.id != ada.id and reborn.myData()["profile"]["stats"] == []
