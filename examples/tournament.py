"""A weekend's Swiss tournament of duels, on matches that the operator arranges.

    PIGGERY_OPERATOR_KEY=… python tournament.py URL NAME PLAYER_ID... [--rounds 3]

Players find each round's match in their app. A round begins when the last has ended, and the turn clock
sees to it that every match ends. Stop this program at any time: the same command carries on from the
pairings and results in its folder, and the matches go on meanwhile.
"""

import argparse
import json
import math
import os
import sys
import time
from collections import Counter
from hashlib import sha256

from piggery_client import Client, FileStore, PiggeryError, Refused


def pair_up(ranked, met):
    """Pair each player with the next in rank whom they haven't met. None if that can't be done."""
    if not ranked:
        return []
    first, *others = ranked
    for other in others:
        if {first, other} not in met:
            rest = pair_up([one for one in others if one != other], met)
            if rest is not None:
                return [[first, other], *rest]
    return None


def pair_round(ranked, earlier):
    """The round's tables. With an odd number, the lowest in rank who has had the fewest byes sits alone."""
    met = [set(table["players"]) for table in earlier]
    byes = [[one] for one in sorted(ranked, key=lambda one: (met.count({one}), -ranked.index(one)))]
    # Players meet for a second time only if there is no other way.
    for avoided in met, []:
        for bye in byes if len(ranked) % 2 else [[]]:
            pairs = pair_up([one for one in ranked if one not in bye], avoided)
            if pairs is not None:
                return [{"players": one, "winners": None} for one in [*pairs, bye] if one]
    raise AssertionError("Anybody can be paired once no opponent is avoided.")


def standings(entrants, tables):
    """Each entrant's points and their opponents' points (Buchholz), best first. A draw shares the point."""
    points, opposition = Counter(), Counter()
    for table in tables:
        for winner in table["winners"]:
            points[winner] += 1 / len(table["winners"])
    for table in tables:
        for one in table["players"]:
            opposition[one] += sum(points[other] for other in table["players"] if other != one)
    ranked = sorted(entrants, key=lambda one: (-points[one], -opposition[one]))
    return {one: (points[one], opposition[one]) for one in ranked}


class Tournament:
    def __init__(self, client, given):
        self.client, self.given, self.store = client, given, FileStore(given.folder)

    def run(self):
        entrants = list(dict.fromkeys(self.given.players))
        if self.store.get(self.given.name) is None:
            # A mistyped game or id must stop the tournament before it begins.
            self.client.api.game(self.given.game)
            if missing := [one for one in entrants if not self.player(one)]:
                sys.exit(f"There is no player with the id {missing[0]}.")
        terms = json.dumps([entrants, self.given.game, self.given.turn_seconds, self.given.rated])
        if self.store.setdefault(self.given.name, terms) != terms:
            sys.exit(f"{self.given.name} began with other players or settings. Use those, or another name.")
        played = []
        for number in range(1, (self.given.rounds or math.ceil(math.log2(len(entrants)))) + 1):
            tag = f"{self.given.name}, round {number}"
            if tag not in self.store:
                self.store[tag] = json.dumps(pair_round(self.active(standings(entrants, played)), played))
            played += self.play_round(tag)
            self.print_standings(tag, standings(entrants, played))

    def play_round(self, tag):
        tables = json.loads(self.store[tag])
        while True:
            matches = {match["name"]: match for match in self.client.items("operator_matches", tag=tag)}
            for number, table in enumerate(tables, 1):
                if table["winners"] is None:
                    table["winners"] = self.winners(tag, f"Table {number}", table["players"], matches)
            self.store[tag] = json.dumps(tables)
            if all(table["winners"] is not None for table in tables):
                return tables
            time.sleep(self.given.poll_seconds)

    def winners(self, tag, title, players, matches):
        """The table's winners, or None while they play. Its match is created if it doesn't exist yet."""
        if len(players) == 1:
            return players
        try:
            match = matches.get(title) or self.client.api.operator_create_match(
                game=self.given.game,
                players=players,
                tag=tag,
                name=title,
                turn_seconds=self.given.turn_seconds,
                rated=self.given.rated,
                idempotency_key=sha256(json.dumps([tag, players]).encode()).hexdigest(),
            )
        except Refused as refusal:
            # If a player was banned or deleted, the other wins. If the match was deleted, it is a draw.
            if (present := self.active(players)) == players and refusal.code != "NOT_FOUND":
                raise
            return present
        return [players[seat] for seat in match["result"]["winners"]] if match["result"] else None

    def player(self, player_id):
        try:
            return self.client.api.operator_player(player_id)
        except Refused as refusal:
            if refusal.code != "NOT_FOUND":
                raise
            return None

    def active(self, player_ids):
        return [one for one in player_ids if (player := self.player(one)) and not player["banned"]]

    def print_standings(self, tag, scores):
        print(f"{tag}\nRank  Points  Opponents' points  Player")
        for player_id, (points, opposition) in scores.items():
            rank = 1 + sum(other > (points, opposition) for other in scores.values())
            name = player["name"] if (player := self.player(player_id)) else "(deleted)"
            print(f"{rank:4}  {points:6g}  {opposition:17g}  {name}")
        print(flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("url")
    parser.add_argument("name", type=str.strip, help="the tournament's own name, which begins each tag")
    parser.add_argument("players", type=str.strip, nargs="+", help="their ids, the strongest first")
    parser.add_argument("--rounds", type=int, help="by default, enough to leave one player unbeaten")
    parser.add_argument("--game", default="drecksau")
    parser.add_argument("--turn-seconds", type=int, default=300)
    parser.add_argument("--rated", action="store_true")
    parser.add_argument("--folder", default="tournaments", help="where pairings and results are kept")
    parser.add_argument("--poll-seconds", type=float, default=5)
    given = parser.parse_args()
    if len(set(given.players)) < 2:
        parser.error("a tournament needs two players or more")
    if not (key := os.environ.get("PIGGERY_OPERATOR_KEY")):
        parser.error("set PIGGERY_OPERATOR_KEY to one of the service's operator keys")
    # A wrong address or key shows at once, but later an hour's outage doesn't end the weekend.
    with Client(given.url, operator_key=key, retry_seconds=3) as client:
        client.api.operator_matches(limit=1)
    with Client(given.url, operator_key=key, retry_seconds=3600) as client:
        Tournament(client, given).run()


if __name__ == "__main__":
    try:
        main()
    except PiggeryError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command carries on.")
