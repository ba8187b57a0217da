from piggery_service.players.store import PLAYER
from tests.harness.players import seat


def test_one_unreadable_player_fails_no_list(sandbox, controls, sandbox_redis):
    ada, bob = sandbox.crowd(2)
    match = seat([ada, bob], rated=True)
    for _ in range(2):
        mover = (ada, bob)[match["toMove"][0]]
        match = mover.send(match, mover.match(id=match["id"])["legalCommands"][0]["code"])["match"]
    bob.resign(matchId=match["id"])
    ada.blockPlayer(playerId=bob.id)
    controls.advance()

    sandbox_redis.client.hset(PLAYER.key(bob.id).name, "format", 99)

    assert ada.myOpponents()["items"] == ada.myBlocks()["items"] == ada.myData()["blocks"] == []
    assert [one["playerId"] for one in ada.leaderboard(game="drecksau")["items"]] == [ada.id]
