from tests.harness.players import finished, seat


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
