import pytest

from tests.harness.players import Client, finished, seat


def test_deleting_a_player_lengthens_the_life_of_no_match_that_it_only_renames(sandbox, controls):
    ada, bob = sandbox.crowd(2)
    over, left = finished([ada, bob]), seat([bob, ada], seats=3)
    ada.leaveMatch(id=left["id"])
    before = [bob.match(id=match["id"]) for match in (over, left)]
    controls.advance(days=1)

    ada.deletePlayer()

    for match in before:
        now = bob.match(id=match["id"])
        assert (now["version"], now["expiresAt"]) == (match["version"] + 1, match["expiresAt"])


def test_a_deleted_players_id_and_title_leave_the_public_list_and_every_rematch(sandbox):
    ada, bob, cy = sandbox.crowd(3)
    public = {"visibility": "PUBLIC", "name": "Ada's birthday"}
    over, running = seat([ada, bob], **public), seat([ada, bob, cy], **public)
    left = seat([ada, bob], seats=3, **public)
    ada.leaveMatch(id=left["id"])
    kept = seat([bob, ada], visibility="PUBLIC", name="Bob's barn")
    ada.resign(matchId=over["id"])
    rematch = bob.rematch(matchId=over["id"])
    assert rematch["name"] == "Ada's birthday"

    ada.deletePlayer()

    listed = sandbox.matches()["items"]
    assert {one["id"]: one["name"] for one in listed} == {
        **{one["id"]: None for one in (over, running, left)},
        kept["id"]: "Bob's barn",
    }
    rematch = bob.wait_for(rematch, lambda now: now["name"] is None)
    shown = str([listed, rematch, bob.myMatches(), bob.record(matchId=over["id"]), bob.history(left)])
    assert ada.id not in shown and "birthday" not in shown


def test_a_title_is_erased_from_a_rematch_that_has_outlived_the_first_match(sandbox):
    ada = sandbox.sign_up()
    first = ada.createMatch(game="drecksau", seats=2, hotSeat=True, name="Ada's birthday")
    ada.resign(matchId=first["id"])
    rematch = ada.rematch(matchId=first["id"])
    ada.deleteMatch(id=first["id"])

    ada.deletePlayer()

    operator = Client(sandbox.transport, "test-operator")
    assert (rematch["name"], operator.operatorMatch(id=rematch["id"])["name"]) == ("Ada's birthday", None)


@pytest.mark.parametrize("fate", ["waits", "starts", "is cancelled"])
def test_a_title_leaves_a_rematch_that_its_author_never_joined(sandbox, controls, fate):
    ada, bob, cy = sandbox.crowd(3)
    first = finished([ada, bob], name="Ada's birthday")
    rematch = bob.rematch(matchId=first["id"])
    if fate == "starts":
        cy.joinMatch(inviteCode=rematch["inviteCode"])
    elif fate == "is cancelled":
        bob.cancelMatch(matchId=rematch["id"])
    Client(sandbox.transport, "test-operator").operatorDeleteMatch(id=first["id"])

    ada.deletePlayer()

    controls.advance(10)
    assert (rematch["name"], bob.match(id=rematch["id"])["name"]) == ("Ada's birthday", None)


def test_a_rematch_that_the_titles_author_joins_keeps_it(ada, bob):
    first = finished([ada, bob], name="Ada's birthday")
    bob.rematch(matchId=first["id"])
    rematch = ada.rematch(matchId=first["id"])
    assert (rematch["status"], rematch["name"]) == ("PLAYING", "Ada's birthday")
