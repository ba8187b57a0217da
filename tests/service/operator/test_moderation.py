"""Timed bans, resolved reports, resetting ratings, a match's log, and the daily figures."""

from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from piggery_service.common.clock import HOUR, rfc3339
from piggery_service.players import quotas
from tests.harness.in_process import Worker
from tests.harness.players import Client, at_any_time, finished, play_on, refused, seat

KEY = "k" * 32


def later(controls, **span):
    moment = datetime.fromisoformat(controls.advance()) + timedelta(**span)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def play_rated(controls, winner, loser):
    loser.resign(matchId=play_on([winner, loser], seat([winner, loser], rated=True), moves=2)["id"])
    controls.advance()


def ranked(client):
    return [one["name"] for one in client.leaderboard(game="drecksau")["items"]]


def ban_of(player):
    return player["banned"], player["bannedUntil"], player["banReason"]


def test_a_timed_ban_says_when_it_ends_and_then_does(operator, controls, ada, bob):
    play_rated(controls, ada, bob)
    until, code = later(controls, days=2), ada.createRecoveryCode()["code"]

    banned = operator.operatorChangePlayer(id=ada.id, bannedUntil=until, banReason="Stalling")

    assert ban_of(banned) == (True, until, "Stalling")
    controls.advance(days=2, seconds=-1)
    for call in ada.me, ada.speaking("zh").me, lambda: bob.recoverPlayer(code=code):
        with refused("BANNED", 403) as refusal:
            call()
        assert until in str(refusal.value) and "Stalling" not in str(refusal.value)
    assert ranked(bob) == ["Bob"]
    controls.advance(1)
    assert ranked(bob) == ["Ada", "Bob"]
    assert ban_of(operator.operatorPlayer(id=ada.id)) == (False, None, None)
    assert ada.me()["name"] == "Ada"


def test_a_later_ban_replaces_the_term_of_an_earlier_one(operator, controls, ada, bob):
    for player in ada, bob:
        operator.operatorChangePlayer(id=player.id, bannedUntil=later(controls, hours=1), banReason="Rude")
    operator.operatorChangePlayer(id=ada.id, banned=True)
    operator.operatorChangePlayer(id=bob.id, bannedUntil=" 2999-01-01 08:00+08:00 ")
    operator.operatorChangePlayer(id=bob.id, banReason="Cheating")
    controls.advance(hours=2)
    assert ban_of(operator.operatorPlayer(id=ada.id)) == (True, None, "Rude")
    assert ban_of(operator.operatorPlayer(id=bob.id)) == (True, "2999-01-01T00:00:00.000Z", "Cheating")


def test_a_ban_ends_on_time_when_jobs_are_late_and_goes_with_its_player(redis):
    with Worker(redis, operator_keys=KEY) as worker:
        operator, (ada, bob) = Client(worker, KEY), Client(worker).crowd(2)
        operator.operatorChangePlayer(id=ada.id, bannedUntil=rfc3339(worker.clock.time + HOUR))
        operator.operatorChangePlayer(id=bob.id, bannedUntil=rfc3339(worker.clock.time + 9 * HOUR))
        operator.operatorDeletePlayer(id=bob.id)
        worker.clock.time += HOUR
        assert ada.me()["id"] == ada.id
        worker.work()
        assert "end-ban" not in str(redis.contents())


@pytest.mark.parametrize(
    "change",
    [
        {"bannedUntil": "tomorrow"},
        {"bannedUntil": "2999-01-01T00:00:00"},
        {"bannedUntil": "9999-12-31T23:59:59-05:00"},
        {"bannedUntil": "2001-01-01T00:00:00Z"},
        {"bannedUntil": "2999-01-01T00:00:00Z", "banned": False},
        {"banReason": "Rude"},
    ],
)
def test_a_ban_that_makes_no_sense_changes_nothing(operator, ada, change):
    with refused("INVALID_REQUEST", 422) as refusal:
        operator.operatorChangePlayer(id=ada.id, name="Grace", **change)
    assert next(iter(change)) in str(refusal.value)
    assert ada.me()["name"] == "Ada"


def test_a_reset_erases_one_players_ratings_and_keeps_their_stats(operator, controls, ada, bob):
    play_rated(controls, ada, bob)
    operator.operatorChangePlayer(id=ada.id, resetRatings=True)
    (stats,) = ada.player(id=ada.id)["stats"]
    assert (stats["won"], stats["ratedPlayed"], stats["rating"]) == (1, 0, None)
    assert [(one["rank"], one["name"]) for one in ada.leaderboard(game="drecksau")["items"]] == [(1, "Bob")]
    play_rated(controls, ada, bob)
    assert ranked(ada) == ["Ada", "Bob"]


def reasons(operator, **filters):
    found, cursor = [], None
    while True:
        page = operator.operatorReports(**filters, limit=1, cursor=cursor)
        found += [one["reason"] for one in page["items"]]
        if not (cursor := page["nextCursor"]):
            return found


def test_a_resolved_report_stays_in_the_players_history(operator, controls, ada, bob):
    for reporter, player, reason in (bob, ada, "NAME"), (ada, bob, "OTHER"), (bob, ada, "STALLING"):
        now = controls.advance(1)
        reporter.reportPlayer(playerId=player.id, reason=reason)
    first = operator.operatorReports()["items"][-1]

    resolved = operator.operatorChangeReport(id=first["id"], resolved=True)

    assert resolved == first | {"resolved": True, "resolvedAt": now}
    controls.advance(1)
    assert operator.operatorChangeReport(id=first["id"], resolved=True) == resolved
    assert reasons(operator) == ["STALLING", "OTHER", "NAME"]
    assert reasons(operator, resolved=False) == ["STALLING", "OTHER"]
    assert reasons(operator, playerId=ada.id) == ["STALLING", "NAME"]
    assert reasons(operator, resolved=True) == reasons(operator, resolved=True, playerId=ada.id) == ["NAME"]
    assert operator.operatorChangeReport(id=first["id"], resolved=False) == first
    assert reasons(operator, resolved=True) == []


def test_a_resolved_report_frees_its_reporter_to_report_again(redis, monkeypatch):
    monkeypatch.setattr(quotas, "STORED_REPORTS", replace(quotas.STORED_REPORTS, most=1))
    with Worker(redis, operator_keys=KEY, rate_limit=True) as worker:
        operator, (ada, bob) = Client(worker, KEY), Client(worker).crowd(2)
        bob.reportPlayer(playerId=ada.id, reason="STALLING")
        with refused("RATE_LIMITED"):
            bob.reportPlayer(playerId=ada.id, reason="OTHER")
        operator.operatorChangeReport(id=operator.operatorReports()["items"][0]["id"], resolved=True)
        for hours, expected in (1, [True]), (24, [False, True]), (24, [False, True]):
            worker.work(after_seconds=hours * 3600)
            bob.reportPlayer(playerId=ada.id, reason="STALLING")
            assert [one["resolved"] for one in operator.operatorReports()["items"]] == expected

        bob.deletePlayer()
        worker.work()
        assert not redis.client.keys("*:reports:*")


def test_a_private_matchs_log_has_its_times_and_is_the_same_from_the_archive(redis, tmp_path):
    with Worker(redis, operator_keys=KEY, database_url=f"sqlite:///{tmp_path}/archive.sqlite3") as worker:
        worker.run(worker.service.archiving.start())
        operator, players, began = Client(worker, KEY), Client(worker).crowd(2), worker.clock.time
        match = seat(players)
        worker.clock.time += HOUR
        players[0].resign(matchId=match["id"])
        worker.work()
        log, frames = operator.operatorUpdates(matchId=match["id"]), players[1].frames(matchId=match["id"])
        times = {event["type"]: event["at"] for event in log["events"]}
        assert (times["MATCH_STARTED"], times["RESIGNED"]) == (rfc3339(began), rfc3339(began + HOUR))

        worker.work(after_seconds=8 * 86_400)

        assert not redis.client.keys(f"*:match:{match['id']}")
        assert operator.operatorUpdates(matchId=match["id"]) == at_any_time(log)
        assert operator.operatorFrames(matchId=match["id"], seat=1) == frames


def test_the_figures_count_each_day(sandbox, operator, controls, ada, bob):
    finished([ada, bob]), seat([ada], seats=2)
    running, first_day = seat([ada, bob]), controls.advance()[:10]
    today = controls.advance(days=2)[:10]
    ada.resign(matchId=running["id"])
    for _ in range(2):
        bob.reportPlayer(playerId=ada.id, reason="NAME")
    sandbox.sign_up().deletePlayer()

    figures = operator.operatorFigures(days=3)

    assert (figures["players"], figures["openReports"], figures["today"]) == (2, 1, figures["days"][-1])
    names = "newPlayers", "matchesStarted", "matchesFinished", "reports"
    assert [[day[name] for name in names] for day in figures["days"]] == [[2, 2, 1, 0], [0] * 4, [1, 0, 1, 1]]
    assert [day["date"] for day in figures["days"][::2]] == [first_day, today]
