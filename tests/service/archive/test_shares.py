import pytest

from tests.harness.players import Client, finished, refused


def share_keys(site):
    return site.redis.client.keys("piggery:*:share:*")


@pytest.mark.parametrize("shared_when", ["active", "archived"])
def test_a_share_follows_its_match_into_the_archive_and_leaves_nothing_in_redis(site, shared_when):
    (ada, bob), anybody = site.players, Client(site.worker)
    match = finished(site.players)
    if shared_when == "archived":
        site.idle()
    share_id = ada.shareMatch(matchId=match["id"])["shareId"]
    before = anybody.match(id=share_id), anybody.record(matchId=share_id), anybody.frames(matchId=share_id)
    assert share_keys(site)

    site.idle()

    after = anybody.match(id=share_id), anybody.record(matchId=share_id), anybody.frames(matchId=share_id)
    assert after == before
    assert not site.in_redis(match) and not share_keys(site)
    bob.sendEmote(matchId=match["id"], emote="HELLO")
    assert site.in_redis(match) and anybody.match(id=share_id)["version"] == before[0]["version"] + 1


@pytest.mark.parametrize("is_archived", [False, True])
@pytest.mark.parametrize("ending", ["unshareMatch", "deleteMatch", "deletePlayer"])
def test_a_share_goes_from_both_stores(site, ending, is_archived):
    ada = site.players[0]
    match = ada.createMatch(game="drecksau", seats=2, hotSeat=True)
    ada.resign(matchId=match["id"])
    share_id = ada.shareMatch(matchId=match["id"])["shareId"]
    site.idle() if is_archived else site.worker.work(after_seconds=3600)
    assert site.sql(f"SELECT 1 FROM match_listings WHERE list = 'share {share_id}'")

    given = {"unshareMatch": {"matchId": match["id"]}, "deleteMatch": {"id": match["id"]}}
    getattr(ada, ending)(**given.get(ending, {}))
    site.worker.work()

    with refused("NOT_FOUND"):
        Client(site.worker).match(id=share_id)
    assert not share_keys(site)
    site.idle()
    assert not site.sql("SELECT 1 FROM match_listings WHERE list LIKE 'share %'")
