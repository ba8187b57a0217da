"""What each type of webhook holds, as test mode captures it."""

from tests.harness.players import Client, finished, seat


def data(controls, kind):
    return [message["data"] for message in controls.webhooks(kind)]


def test_a_matchs_messages_have_its_seats_deadline_and_result(rest_sandbox, controls):
    program = rest_sandbox.createPlayer(name="Ada", automated=True)
    ada = Client(rest_sandbox.transport, program["token"], id=program["player"]["id"])
    bob = rest_sandbox.sign_up("Bob")
    over = finished([ada, bob])
    running = seat([ada], bots=["EASY"], firstSeat=0, turnSeconds=60)

    assert [(one["result"], one["deadline"]) for one in data(controls, "match.finished")] == [
        (over["result"], None)
    ]
    assert data(controls, "match.your_turn")[-1] == {
        "matchId": running["id"],
        "game": "drecksau",
        "tag": None,
        "version": 1,
        "playerIds": [ada.id],
        "seats": [
            {"seat": 0, "playerId": ada.id, "name": "Ada", "bot": None, "automated": True},
            {"seat": 1, "playerId": None, "name": None, "bot": "EASY", "automated": False},
        ],
        "deadline": running["deadline"],
        "result": None,
    }


def test_a_long_clock_warns_once_a_turn_and_then_runs_out(rest_sandbox, controls):
    ada, bob = rest_sandbox.crowd(2)
    match, _ = (seat([ada, bob], firstSeat=0, turnSeconds=seconds) for seconds in (3600, 3599))
    controls.advance(minutes=53)
    ada.send(match, match["legalCommands"][0]["code"])
    controls.advance(minutes=54, seconds=-1)
    assert not data(controls, "match.time_low")

    controls.advance(minutes=6, seconds=1)

    assert [(one["matchId"], one["playerIds"]) for one in data(controls, "match.time_low")] == [
        (match["id"], [bob.id])
    ]
    timed_out = [
        one["playerIds"] for one in data(controls, "match.timed_out") if one["matchId"] == match["id"]
    ]
    assert timed_out == [[bob.id]]


def test_invitations_that_are_shown_and_reports_are_told(rest_sandbox, controls):
    ada, bob, cy = rest_sandbox.crowd(3)
    for guest in bob, cy:
        guest.changeSettings(openToInvitations=True)
    cy.blockPlayer(playerId=ada.id)
    match = seat([ada], seats=3, invite=[bob.id, cy.id])
    bob.reportPlayer(playerId=ada.id, reason="NAME")
    controls.advance()

    [invited], [reported] = data(controls, "match.invited"), data(controls, "player.reported")
    assert (invited["matchId"], invited["playerIds"], invited["invitedBy"]) == (match["id"], [bob.id], ada.id)
    assert (reported["reporterId"], reported["playerId"], reported["reason"]) == (bob.id, ada.id, "NAME")
