"""Receipts and reservations hold fingerprints for a day, so an upgrade must compute the same ones."""

from dataclasses import fields

import pytest

from piggery_engine import Level
from piggery_schema.contract import arranging, emotes, hosting, invitations, lobby, playing
from piggery_schema.contract.operations import OPERATIONS
from piggery_service.storage.idempotency import KeyedRequest, fingerprint

KEYED = {"match_id": "m", "idempotency_key": "k"}
# Each request, with the name and the arguments that its stored fingerprints are made of.
RELEASED = [
    (lobby.CreateMatch(game="drecksau", seats=2, idempotency_key="k"), "create", []),
    (lobby.QuickMatch(game="drecksau", seats=2, idempotency_key="k"), "quickMatch", []),
    (lobby.JoinMatch(id="m", idempotency_key="k"), "join", []),
    (lobby.LeaveMatch(id="m", idempotency_key="k"), "leave", []),
    (lobby.AddBot(level=Level.NORMAL, **KEYED), "addBot", [Level.NORMAL.value]),
    (lobby.Rematch(**KEYED), "rematch", []),
    (invitations.InvitePlayer(player_id="p", **KEYED), "invitePlayer", ["p"]),
    (invitations.DeclineInvitation(**KEYED), "declineInvitation", []),
    (hosting.ClearSeat(seat=1, expected_version=2, **KEYED), "clearSeat", [1, 2]),
    (hosting.StartMatch(expected_version=2, **KEYED), "startMatch", [2]),
    (hosting.CancelMatch(**KEYED), "cancelMatch", []),
    (playing.Play(commands=(), seat=1, expected_turn=2, expected_version=3, **KEYED), "play", [1, 2, 3]),
    (playing.Resign(seat=1, **KEYED), "resign", [1]),
    (playing.Claim(**KEYED), "claim", []),
    (playing.Undo(seat=1, expected_version=2, **KEYED), "undo", [1, 2]),
    (emotes.SendEmote(emote="WOW", seat=1, **KEYED), "emote", ["WOW", 1]),
    (
        arranging.OperatorCreateMatch(game="drecksau", players=("p", "q"), tag="cup", idempotency_key="k"),
        "arrange",
        [["p", "q"], "cup"],
    ),
]


@pytest.mark.parametrize(("asked", "name", "arguments"), RELEASED, ids=[name for _, name, _ in RELEASED])
def test_a_request_keeps_its_fingerprint(asked, name, arguments):
    assert KeyedRequest.of("ada", asked) == ("ada", fingerprint("ada", name, "k"), fingerprint(*arguments))


def test_every_operation_that_takes_a_key_is_covered():
    requests = {operation.arguments for operation in OPERATIONS.values()}
    keyed = {one for one in requests if any(field.name == "idempotency_key" for field in fields(one))}
    assert keyed == {type(asked) for asked, _, _ in RELEASED}
