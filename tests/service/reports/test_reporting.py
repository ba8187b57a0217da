import pytest

from piggery_service.reports.events import REPORTS_OWNER
from piggery_service.storage.keys import key
from tests.harness.controls import OPERATOR_KEY
from tests.harness.players import Client, refused, seat


@pytest.fixture
def api(sandbox):
    return sandbox


@pytest.fixture
def operator(api):
    return Client(api.transport, OPERATOR_KEY)


def test_the_operator_sees_a_report_once_with_the_name_of_that_time(controls, operator, ada, bob):
    match = seat([ada, bob])
    for _ in range(2):
        assert ada.reportPlayer(playerId=bob.id, matchId=match["id"], reason="NAME") is None
    bob.renamePlayer(name="Rob")

    [report] = operator.operatorReports()["items"]

    wanted = {"reporterId": ada.id, "playerId": bob.id, "playerName": "Bob", "matchId": match["id"]}
    wanted |= {"resolved": False, "resolvedAt": None}
    assert report == wanted | {"id": report["id"], "reason": "NAME", "createdAt": controls.advance()}
    assert len(controls.webhooks("player.reported")) == 1


def test_reports_come_in_pages_and_go_with_either_player(controls, api, operator, ada, bob):
    cat = api.sign_up("Cat")
    for reporter, other, reason in (ada, bob, "NAME"), (bob, cat, "CHEATING"), (cat, ada, "OTHER"):
        controls.advance(1)
        reporter.reportPlayer(playerId=other.id, reason=reason)
    first = operator.operatorReports(limit=2)
    rest = operator.operatorReports(cursor=first["nextCursor"])
    assert [one["reason"] for one in first["items"] + rest["items"]] == ["OTHER", "CHEATING", "NAME"]

    bob.deletePlayer()

    assert operator.operatorReports()["items"] == first["items"][:1]


def test_a_report_names_another_player_and_a_match_that_the_reporter_has_seen(api, ada, bob):
    cat, match = api.sign_up("Cat"), seat([ada, bob], seats=3)
    with refused("INVALID_REQUEST", 422):
        cat.reportPlayer(playerId=cat.id, reason="OTHER")
    for wrong in ({"playerId": "nobody"}, {"matchId": "nothing"}, {"matchId": match["id"]}):
        with refused("NOT_FOUND", 404):
            cat.reportPlayer(**{"playerId": ada.id, "reason": "OTHER"} | wrong)

    ada.clearSeat(matchId=match["id"], seat=1)

    assert bob.reportPlayer(playerId=ada.id, matchId=match["id"], reason="OTHER") is None


def test_a_report_that_can_not_be_read_fails_no_list_and_is_kept(sandbox_redis, operator, ada, bob):
    for reason in ("NAME", "OTHER"):
        ada.reportPlayer(playerId=bob.id, reason=reason)
    newer, known = sorted(operator.operatorReports()["items"], key=lambda report: report["reason"])
    client, reports = sandbox_redis.client, key("reports", REPORTS_OWNER).name
    client.hset(reports, newer["id"], client.hget(reports, newer["id"]).replace(b'"NAME"', b'"NOVEL"'))

    assert operator.operatorReports()["items"] == ada.myData()["reports"] == [known]
    with refused("UNKNOWN_FORMAT", 503):
        operator.operatorDeleteReport(id=newer["id"])
