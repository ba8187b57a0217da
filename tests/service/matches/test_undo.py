import pytest

from piggery_engine import load_record
from piggery_service.matches import model
from tests.harness.players import at_any_time, play_on, refused, seat


def table(match):
    return {field: match[field] for field in ("state", "toMove", "legalCommands")}


def test_among_people_only_this_turns_harmless_changes_are_taken_back(sandbox, controls):
    ada, bob, cy = sandbox.crowd(3)
    start = seat([ada, bob, cy], "happy-pigs", firstSeat=0, turnSeconds=600)
    one = ada.send(start, "BUY PIGLET")["match"]
    two = ada.send(start, "BUY SMALL", "BUY VACCINE")["match"]
    assert (start["canUndo"], two["canUndo"], bob.match(id=start["id"])["canUndo"]) == (False, True, False)
    with refused("CANNOT_UNDO", 409):
        bob.undo(matchId=start["id"])
    with refused("VERSION_CONFLICT"):
        ada.undo(matchId=start["id"], expectedVersion=one["version"])
    controls.advance(seconds=100)

    undone = ada.undo(matchId=start["id"], expectedVersion=two["version"], idempotencyKey="k")

    assert [(event["type"], event["seat"]) for event in undone["events"]] == [("UNDONE", 0)]
    assert (table(undone["match"]), undone["cursor"]) == (table(one), two["version"] + 1)
    repeat = ada.undo(matchId=start["id"], expectedVersion=two["version"], idempotencyKey="k")
    assert repeat == at_any_time(undone) | {"replayed": True}
    back = ada.undo(matchId=start["id"])["match"]
    assert table(back) == table(start)
    assert (back["turn"], back["deadline"], back["canUndo"]) == (start["turn"], start["deadline"], False)
    assert not ada.send(start, "BUY PIGLET", "END_TURN")["match"]["canUndo"]


def test_a_secret_pick_or_a_drawn_card_is_never_taken_back_among_people(sandbox):
    players = ada, bob, _ = sandbox.crowd(3)
    cards = seat([ada, bob], firstSeat=0)
    hot_seat = seat([ada], seats=2, hotSeat=True)
    picks = seat(players, "happy-pigs", setup={"happyPigs": {"round": 1}})
    for match in cards, hot_seat, picks:
        ada.send(match, match["legalCommands"][0]["code"])
        with refused("CANNOT_UNDO"):
            ada.undo(matchId=match["id"], seat=match["you"])


@pytest.mark.parametrize("game", ["drecksau", "happy-pigs"])
def test_alone_any_change_is_taken_back_with_the_bots_replies(sandbox, controls, game):
    ada = sandbox.sign_up()
    match, seen = seat([ada], game, bots=["EASY", "NORMAL"], seed="undo"), []
    for _ in range(12):
        controls.advance()
        seen.append(match := ada.match(id=match["id"]))
        ada.send(match, match["legalCommands"][-1]["code"])
    controls.advance()
    turns = [ada.match(id=match["id"])["turn"]]

    for earlier in reversed(seen):
        match = ada.undo(matchId=match["id"])["match"]
        assert match["state"] == earlier["state"] or match["toMove"] != earlier["toMove"]
        assert match["legalCommands"] == earlier["legalCommands"]
        turns.append(match["turn"])

    assert turns == sorted(turns) and turns[-1] > turns[0] and not match["canUndo"]
    assert "PLAYER" not in [move["by"] for move in ada.record(matchId=match["id"])["moves"]]
    over = play_on([ada], match)
    assert load_record(ada.record(matchId=match["id"])).result.winners == tuple(over["result"]["winners"])
    assert not over["canUndo"]


def test_a_timeout_or_a_resignation_ends_undo(sandbox, controls):
    ada = sandbox.sign_up()
    late, resigned = (
        seat([ada], "happy-pigs", bots=["EASY"] * 2, firstSeat=0, turnSeconds=60) for _ in range(2)
    )
    for match in late, resigned:
        ada.send(match, "BUY PIGLET")
    assert not ada.resign(matchId=resigned["id"])["match"]["canUndo"]
    controls.advance(seconds=60)
    with refused("CANNOT_UNDO"):
        ada.undo(matchId=late["id"])


def test_undo_is_used_up(sandbox, monkeypatch):
    monkeypatch.setattr(model, "MOST_UNDOS", 5)
    ada = sandbox.sign_up()
    match = seat([ada], "happy-pigs", seats=3, hotSeat=True)
    for _ in range(model.MOST_UNDOS):
        ada.send(match, "BUY PIGLET")
        ada.undo(matchId=match["id"])
    assert not ada.send(match, "BUY PIGLET")["match"]["canUndo"]


def test_a_command_that_is_undone_does_not_end_a_run_of_timeouts(sandbox, controls):
    ada, *others = players = sandbox.crowd(3)
    match, undos = seat(players, "happy-pigs", firstSeat=0, turnSeconds=60, seed="idle"), 0
    for _ in range(3):
        while 0 not in (match := ada.match(id=match["id"]))["toMove"] or len(match["toMove"]) > 1:
            mover = others[match["toMove"][-1] - 1]
            mover.send(match, mover.hint(matchId=match["id"])["code"])
        codes = [one["code"] for one in match["legalCommands"]]
        if harmless := [code for code in codes if not code.startswith(("CHOOSE", "END_TURN"))]:
            ada.send(match, harmless[0])
            undos += ada.undo(matchId=match["id"])["match"]["toMove"] == [0]
        controls.advance(seconds=60)

    assert undos == 2
    assert ada.match(id=match["id"])["seats"][0]["resigned"]
