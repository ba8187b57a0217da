"""Whom a rated match counts for, and what it says if it counts for nobody."""

import pytest

from tests.harness.players import play_on, seat


@pytest.fixture
def api(sandbox):
    return sandbox


def counted(player, match):
    """Each seat's change of rating and the match's `unratedReason`, once it has either."""

    def outcome(match):
        return [one["ratingChange"] for one in match["seats"]], match["unratedReason"]

    waiting = [None] * len(match["seats"]), None
    return outcome(player.wait_for(match, lambda match: match["result"] and outcome(match) != waiting))


def win(players, match=None):
    """Everybody moves, and then all but the first player resign."""
    match = play_on(players, match or seat(players, rated=True), moves=len(players))
    for loser in players[1:]:
        loser.resign(matchId=match["id"])
    return counted(players[0], match)


def stats(player):
    (one,) = player.player(id=player.id)["stats"]
    return one["played"], one["ratedPlayed"], one["rating"]


def test_those_who_played_are_rated_without_a_no_show(api):
    *players, absent = api.crowd(4)
    match = seat([*players, absent], rated=True)
    absent.resign(matchId=match["id"])

    changes, reason = win(players, players[0].match(id=match["id"]))

    assert (changes, reason) == ([105, -53, -53, None], None)
    assert (stats(players[0]), stats(absent)) == ((1, 1, 1105), (1, 0, None))
    standings = absent.match(id=match["id"])["result"]["standings"]
    assert [one["rank"] for one in standings] == [1, 2, 2, 2]


@pytest.mark.parametrize("moves", [0, 1])
def test_a_match_that_fewer_than_two_played_says_so(ada, bob, moves):
    match = play_on([ada, bob], seat([ada, bob], rated=True), moves=moves)
    assert match["unratedReason"] is None
    bob.resign(matchId=match["id"])
    assert counted(ada, match) == ([None, None], "NO_SHOW")
    assert "RATED" not in [event["type"] for event in ada.history(match)]


@pytest.mark.parametrize(("rated", "reason"), [(True, "ABANDONED"), (False, None)])
def test_an_abandoned_match_gives_a_reason_if_it_was_rated(ada, bob, controls, rated, reason):
    match = play_on([ada, bob], seat([ada, bob], rated=rated, turnSeconds=30), moves=2)
    controls.advance(hours=1)
    over = ada.match(id=match["id"])
    assert (over["result"]["reason"], over["unratedReason"]) == ("ABANDONED", reason)


def test_throw_away_guests_lift_a_rating_to_1200_and_no_further(api, ada):
    gains = [win([ada, guest])[0][0] for guest in api.crowd(4)]
    assert (sum(gains), gains[-1], stats(ada)) == (200, 0, (4, 4, 1200))


def test_two_people_are_compared_ten_times_a_day(api, ada, bob, controls):
    begun_early = seat([ada, bob], rated=True)
    assert [win([ada, bob])[1] for _ in range(10)] == [None] * 10
    rating = stats(ada)[2]
    assert win([ada, bob], begun_early) == ([None, None], "PAIR_LIMIT")

    controls.advance(hours=23)
    warned = ada.wait_for(seat([bob, ada], rated=True), lambda match: match["unratedReason"])
    assert (warned["status"], warned["unratedReason"]) == ("PLAYING", "PAIR_LIMIT")
    # With a third player, the two are compared only with that one. Bob's tie with a newcomer earns nothing.
    cy = api.sign_up()
    (_, bobs, cys), reason = win([ada, bob, cy])
    assert (bobs, reason, stats(ada)[:2]) == (0, None, (12, 11))
    assert cys < 0 and stats(ada)[2] >= rating

    controls.advance(hours=1)
    assert win([ada, bob], warned) == ([None, None], "PAIR_LIMIT")
    (gain, loss), reason = win([ada, bob])
    assert gain > 0 > loss and reason is None
