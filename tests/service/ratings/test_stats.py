import pytest

from tests.benchmarks.history import rate_bots
from tests.harness.controls import OPERATOR_KEY
from tests.harness.players import Client, finished, play_on, refused, seat
from tests.harness.processes import LONG, eventually


def rated(players, game="drecksau", **settings):
    """A rated match that the first player wins, once it is counted."""
    match = seat(players, game, rated=True, **settings)
    play_on(players, match, moves=len(players))
    for loser in players[1:]:
        loser.resign(matchId=match["id"])
    return players[0].wait_for(match, lambda match: match["seats"][0]["ratingChange"] is not None)


def stats(player):
    return player.player(id=player.id)["stats"]


def entry(game="drecksau", played=1, won=0, rated_played=0, rating=None):
    return {"game": game, "played": played, "won": won, "ratedPlayed": rated_played, "rating": rating}


def test_stats_count_unscripted_matches_of_two_or_more_people(ada, bob):
    assert bob.player(id=ada.id) == {"id": ada.id, "name": "Ada", "stats": [], "automated": False}
    finished([ada, bob])
    ada.resign(matchId=seat([ada], bots=["EASY"])["id"])
    ada.resign(matchId=seat([ada], seats=2, hotSeat=True)["id"])
    ada.resign(matchId=seat([ada, bob], "happy-pigs", seats=3, bots=["EASY"])["id"])
    bob.resign(matchId=bob.myMatches()["items"][0]["id"])
    bob.resign(matchId=seat([ada, bob])["id"])
    eventually(lambda: stats(ada) == [entry(won=1), entry("happy-pigs")])
    eventually(lambda: stats(bob) == [entry(), entry("happy-pigs")])


def test_a_rated_match_changes_ratings_in_a_later_version(api, ada, bob):
    cy = api.sign_up("Cy")
    match = rated([ada, bob, cy])
    gain, loss, equal_loss = (one["ratingChange"] for one in match["seats"])
    assert gain > 0 > loss == equal_loss
    assert stats(ada) == [entry(won=1, rated_played=1, rating=1000 + gain)]
    assert stats(bob) == [entry(rated_played=1, rating=1000 + loss)]
    *_, end, rating = ada.history(match)
    assert (end["type"], rating["type"], rating["version"]) == ("MATCH_FINISHED", "RATED", end["version"] + 1)


def test_a_match_in_which_a_seat_never_moved_changes_no_rating(ada, bob):
    match = play_on([ada, bob], seat([ada, bob], rated=True), moves=1)
    bob.resign(matchId=match["id"])
    later = rated([ada, bob])
    eventually(lambda: stats(ada)[0]["played"] == 2)
    assert stats(ada) == [
        entry(played=2, won=2, rated_played=1, rating=1000 + later["seats"][0]["ratingChange"])
    ]
    assert ada.match(id=match["id"])["seats"][0]["ratingChange"] is None


def test_the_leaderboard_has_present_names_and_loses_a_deleted_player(api, ada, bob):
    rated([ada, bob])
    ada.renamePlayer(name="Ada L.")
    (shown,) = api.leaderboard(game="drecksau", around=ada.id, limit=1)["items"]
    rating = stats(ada)[0]["rating"]
    assert shown == {
        "rank": shown["rank"], "playerId": ada.id, "name": "Ada L.", "rating": rating, "ratedPlayed": 1
    }  # fmt: skip
    ada.deletePlayer()
    with refused("NOT_FOUND", 404):
        bob.player(id=ada.id)
    with refused("NOT_FOUND", 404):
        api.leaderboard(game="drecksau", around=ada.id)


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"game": "chess"}, "NOT_FOUND"),
        ({"game": "drecksau", "around": "0" * 20}, "NOT_FOUND"),
        ({"game": "drecksau", "cursor": "+"}, "INVALID_REQUEST"),
    ],
)
def test_a_wrong_request_for_a_leaderboard_is_refused(api, given, code):
    with refused(code):
        api.leaderboard(**given)


def test_the_operator_renames_and_bans_a_player_whose_match_is_packed(controls, sandbox):
    ada, bob = sandbox.crowd(2)
    operator, match = Client(ada.transport, OPERATOR_KEY), rated([ada, bob])
    for change, listed in (
        ({"name": "Piglet"}, ["Piglet", "Farmer 1"]),
        ({"banned": True}, ["Farmer 1"]),
        ({"banned": False}, ["Piglet", "Farmer 1"]),
    ):
        controls.advance(20)
        operator.operatorChangePlayer(id=ada.id, **change)
        controls.advance(20)
        page = bob.leaderboard(game="drecksau")["items"]
        assert [(one["rank"], one["name"]) for one in page] == list(enumerate(listed, 1))
    assert bob.record(matchId=match["id"])["names"] == ["Piglet", "Farmer 1"]


@pytest.mark.skipif(not LONG, reason="takes about a minute")
@pytest.mark.parametrize(("game", "seats", "matches"), [("drecksau", [2], 900), ("happy-pigs", [3, 4], 20)])
def test_ratings_put_the_bots_in_order(game, seats, matches):
    easy, normal, hard = rate_bots(game, seats, matches).values()
    assert easy < normal < hard
