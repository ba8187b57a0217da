from tests.harness.players import seat


def test_a_blocked_players_offer_stays_hidden_after_they_leave_the_rematch(api, ada, bob):
    cy = api.sign_up("Cy")
    match = seat([ada, bob, cy])
    for player in (ada, bob):
        player.resign(matchId=match["id"])
    ada.blockPlayer(playerId=bob.id)
    rematch = bob.rematch(matchId=match["id"])
    cy.rematch(matchId=match["id"])

    bob.leaveMatch(id=rematch["id"])

    assert ada.match(id=match["id"])["rematchId"] is None
    cy.invitePlayer(matchId=rematch["id"], playerId=ada.id)
    assert ada.match(id=ada.match(id=match["id"])["rematchId"])["id"] == rematch["id"]
