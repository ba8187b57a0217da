"""A private match is 404 to all who have no place in it, but those who had one are told why."""

from tests.harness.players import finished, refused, seat


def reason(player, match):
    with refused("NOT_FOUND", 404) as caught:
        player.updates(matchId=match["id"], after=0)
    return caught.value.problem.get("reason")


def test_those_who_had_a_seat_learn_why_they_have_none(api, ada, bob):
    cy, stranger = api.crowd(2)
    match = seat([ada, bob, cy], seats=4)
    ada.clearSeat(matchId=match["id"], seat=1)
    cy.leaveMatch(id=match["id"])
    assert [reason(one, match) for one in (bob, cy, stranger, api)] == ["REMOVED", "LEFT", None, None]
    ada.addBot(matchId=match["id"], level="EASY")
    ada.startMatch(matchId=match["id"])
    assert [reason(one, match) for one in (bob, cy, stranger)] == ["STARTED", "STARTED", None]


def test_a_waiter_learns_that_the_search_has_ended(sandbox):
    ada = sandbox.sign_up()
    match = ada.quickMatch(game="drecksau", seats=2)
    ada.leaveMatch(id=match["id"])
    assert reason(ada, match) == "SEARCH_ENDED"


def test_invitees_learn_of_a_cancellation_unless_they_never_saw_the_invitation(api, ada, bob):
    cy = api.sign_up("Cy")
    seat([ada, bob, cy])
    cy.blockPlayer(playerId=ada.id)
    match = ada.createMatch(game="drecksau", seats=3, invite=[bob.id, cy.id])
    ada.cancelMatch(matchId=match["id"])
    assert [reason(one, match) for one in (bob, cy)] == ["CANCELLED", None]


def test_a_blocked_player_is_told_of_a_rematch_what_one_who_declined_is(api, ada, bob):
    blocked = api.sign_up("Blocked")
    matches = [finished([ada, player]) for player in (bob, blocked)]
    ada.blockPlayer(playerId=blocked.id)
    with_bob, with_blocked = (ada.rematch(matchId=match["id"]) for match in matches)
    bob.declineInvitation(matchId=with_bob["id"])
    for player, rematch in ((bob, with_bob), (blocked, with_blocked)):
        assert reason(player, rematch) is None
        ada.addBot(matchId=rematch["id"], level="EASY")
        assert reason(player, rematch) == "STARTED"
