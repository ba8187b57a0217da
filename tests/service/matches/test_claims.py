from datetime import datetime, timedelta

from piggery_engine import load_record
from tests.harness.players import refused, seat


def test_after_three_days_the_one_who_waits_may_resign_the_one_who_vanished(sandbox, controls):
    ada, bob = sandbox.crowd(2)
    match = seat([ada, bob], firstSeat=1)
    assert datetime.fromisoformat(match["claimableAt"]) - datetime.fromisoformat(
        match["updatedAt"]
    ) == timedelta(days=3)
    controls.advance(days=3, seconds=-1)
    assert (
        bob.sendEmote(matchId=match["id"], emote="THINKING")["match"]["claimableAt"] == match["claimableAt"]
    )
    with refused("TOO_EARLY", 409):
        ada.claim(matchId=match["id"])
    controls.advance(seconds=1)
    with refused("TOO_EARLY"):
        bob.claim(matchId=match["id"])

    over = ada.claim(matchId=match["id"], idempotencyKey="k")["match"]

    assert (over["result"]["winners"], over["claimableAt"]) == ([0], None)
    assert ada.claim(matchId=match["id"], idempotencyKey="k")["replayed"]
    record = ada.record(matchId=match["id"])
    assert record["moves"] == [{"seat": 1, "code": "RESIGN", "by": "CLOCK", "at": over["finishedAt"]}]
    assert load_record(record).result.winners == (0,)


def test_a_claim_is_not_told_as_a_resignation(sandbox, controls):
    ada, bob, cy = (sandbox.sign_up(name) for name in ("ada", "bob", "cy"))
    match = seat([ada, bob, cy], firstSeat=2)
    bob.resign(matchId=match["id"])
    controls.advance(days=3)
    ada.claim(matchId=match["id"])

    def told(language):
        events = ada.speaking(language).history(match)
        return [event["text"] for event in events if event["type"] == "RESIGNED"]

    assert told("en") == [
        "bob resigns.",
        "cy is out, after not moving for three days: another player has ended the wait.",
    ]
    assert told("zh-TW") == ["bob 認輸。", "cy 三天沒有行動，其他玩家結束等待，因此出局了。"]


def test_a_late_move_starts_the_wait_again(sandbox, controls):
    players = ada, bob, cy = sandbox.crowd(3)
    match = seat(players, firstSeat=0)
    controls.advance(days=4)
    ada.send(match, match["legalCommands"][0]["code"])
    with refused("TOO_EARLY"):
        cy.claim(matchId=match["id"])
    cy.resign(matchId=match["id"])
    controls.advance(days=3)
    with refused("TOO_EARLY"):
        cy.claim(matchId=match["id"])
    assert ada.claim(matchId=match["id"])["match"]["result"]["winners"] == [0]
    assert bob.match(id=match["id"])["seats"][1]["resigned"]


def test_only_a_match_of_several_people_and_no_clock_can_be_claimed(sandbox):
    ada, bob = sandbox.crowd(2)
    matches = seat([ada, bob], turnSeconds=60), seat([ada], bots=["EASY"]), seat([ada], seats=2, hotSeat=True)
    assert [match["claimableAt"] for match in (*matches, seat([ada], seats=2))] == [None] * 4
