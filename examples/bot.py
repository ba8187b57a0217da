"""A bot that accepts every invitation, and plays all of its matches at once.

    python bot.py URL [INVITE_CODE]

It prints the player id to invite. To be the same player next time, set BOT_TOKEN to the token that it prints.
"""

import os
import sys
from contextlib import suppress

from piggery_client import Client, PiggeryError, Refused
from piggery_client.bots import from_arena

FAVOURITES = ["LOCK", "ROD", "MUD", "BARN", "FARMER", "LIGHTNING", "EXCHANGE", "DISCARD", "RAIN"]


def muddy(sight, chance):
    """In Drecksau, play the first favourite that is legal. In any other game, play at random."""
    if sight.game.id == "drecksau":
        return min(sight.legal_codes, key=lambda code: FAVOURITES.index(code.split()[0]))
    return chance.choice(sight.legal_codes)


def main(url, invite_code=None):
    choose = from_arena(muddy)
    with Client(url, token=os.environ.get("BOT_TOKEN")) as client:
        player = client.ensure_player("Muddy", automated=True)
        if not os.environ.get("BOT_TOKEN"):
            print(f"BOT_TOKEN={client.session.token}", file=sys.stderr)
        client.api.change_settings(open_to_invitations=True)
        if invite_code:
            client.api.join_by_invite(invite_code)
        print(f"Invite player {player['id']}", flush=True)
        for update in client.live_list():
            for match in update.invitations:
                # The match may have filled up, or been cancelled.
                with suppress(Refused):
                    client.api.join_match(match["id"])
            for match in update.changed:
                if match["legalCommands"]:
                    try:
                        client.play(match, choose(match))
                    except Refused as refusal:
                        # Most likely the match has moved on, and the next update says how.
                        print(refusal, file=sys.stderr)
                elif match["result"]:
                    won = match["you"] in match["result"]["winners"]
                    print(f"I {'won' if won else 'lost'} match {match['id']}.", flush=True)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except PiggeryError as error:
        sys.exit(str(error))
