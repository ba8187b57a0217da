"""A program that plays one match to its end: `player.py URL GAME STORE`. A second run goes on with it.

It prints a line before each move, and plays that move when its input gives a line or has ended.
"""

import json
import sys

from piggery_client import Client, FileStore
from piggery_client.bots import from_arena

url, game, folder = sys.argv[1:]
# This bot ignores who has picked already, so its moves don't depend on timing.
bot = from_arena(lambda sight, chance: chance.choice(sight.legal_codes), seed="player")


def choose(match):
    print(json.dumps({"version": match["version"]}), flush=True)
    sys.stdin.readline()
    return bot(match)


with Client(url, store=FileStore(folder)) as client:
    client.ensure_player("Ada")
    match = next(client.items("my_matches"), None) or client.api.create_match(
        game=game, seats=3, bots=["EASY", "EASY"], seed="player"
    )
    live = client.live_match(match["id"])
    result = live.play_out(choose)["result"]
    history = [event for frame in client.items("frames", live.id) for event in frame["events"]]
    moves = [move["code"] for move in client.api.record(live.id)["moves"] if move["seat"] == 0]
    print(json.dumps({"reason": result["reason"], "events": live.events, "history": history, "moves": moves}))
