"""`make baseline`: take this version's sample, replacing any that it has."""

import json
import shutil
import tempfile
from functools import partial
from importlib.metadata import version
from pathlib import Path

from piggery_schema.generators.files import contents
from tests.harness.players import Client, finished, play_on, seat
from tests.harness.processes import RedisServer, Server, eventually
from tests.harness.transports import Rest
from tests.promises import samples

# Long ago, so that no test can pass only because the sample is young.
MOMENT = 1_600_000_000


def matches(ada, ming):
    """By what each is a sample of."""
    for game, bots in (("drecksau", []), ("happy-pigs", ["EASY"])):
        seats = 2 + len(bots)
        public = {"visibility": "PUBLIC", "name": "星期五", "bots": bots, "turnSeconds": 3600}
        yield f"{game} public", ada.createMatch(game=game, seats=seats, **public)
        # With a day for each turn, a waiter who is away keeps the seat until the sample is opened.
        yield f"{game} quick", ada.quickMatch(game=game, seats=seats, turnSeconds=86400)

        private = ada.createMatch(game=game, seats=seats + 1, bots=bots)
        ming.joinMatch(inviteCode=private["inviteCode"])
        ming.leaveMatch(id=private["id"])
        yield f"{game} private", private

        running = seat([ada, ming], game, bots=bots, seed="running", turnSeconds=3600)
        yield f"{game} running", play_on([ada, ming], running, moves=12)

        finished = play_on([ada, ming], seat([ada, ming], game, bots=bots, seed="finished"))
        yield f"{game} finished", finished
        yield f"{game} rematch", ada.rematch(matchId=finished["id"])

    scripted = {"options": {"drecksau": {"handSize": 4}}, "setup": {"drecksau": {"drawPile": ["RAIN"]}}}
    hot_seat = ada.createMatch(game="drecksau", seats=3, hotSeat=True, **scripted)
    ada.resign(matchId=hot_seat["id"], seat=1)
    yield "drecksau hot seat", hot_seat

    scripted = {"options": {"happyPigs": {"openChoice": True}}, "setup": {"happyPigs": {}}}
    hot_seat = ada.createMatch(game="happy-pigs", seats=3, hotSeat=True, **scripted)
    yield "happy-pigs hot seat", play_on([ada], hot_seat, moves=1)

    abandoned = seat([ada, ming], turnSeconds=1, seed="abandoned")
    yield "drecksau rated finished", play_on([ada, ming], seat([ada, ming], rated=True))
    yield "drecksau abandoned finished", ada.wait_for(abandoned, lambda match: match["result"])
    yield "drecksau invitation", seat([ada], seats=3, autoStart=False, hints=False, invite=[ming.id])

    fewer = ada.createMatch(game="happy-pigs", seats=6, bots=["EASY"])
    ming.joinMatch(inviteCode=fewer["inviteCode"])
    ada.startMatch(matchId=fewer["id"])
    ming.sendEmote(matchId=fewer["id"], emote="HELLO")
    yield "happy-pigs fewer seats", fewer

    named = ada.createMatch(game="happy-pigs", seats=3, hotSeat=True, names=["A", "B", "C"])
    for code in "BUY PIGLET", "BUY SMALL":
        ada.send(named, code)
    yield "happy-pigs undone", ada.undo(matchId=named["id"])["match"]


def archived_matches(ada, ming, operator):
    """The matches that are to lie only in the archive."""
    for game, bots in (("drecksau", []), ("happy-pigs", ["EASY"])):
        over = play_on([ada, ming], seat([ada, ming], game, bots=bots, seed="archived"))
        ada.shareMatch(matchId=over["id"])
        yield f"archived {game} finished", over
        idle = seat([ada, ming], game, bots=bots, seed="idle")
        yield f"archived {game} idle", play_on([ada, ming], idle, moves=4)
    arranged = operator.operatorCreateMatch(game="drecksau", players=[ada.id, ming.id], tag="Cup", rated=True)
    yield "archived arranged finished", play_on([ada, ming], ada.match(id=arranged["id"]))


def other_people(ada, ming, operator):
    """Friends, requests, a ban, reports and a sign-in."""
    ada.addFriend(playerId=ming.id)
    ming.addFriend(playerId=ada.id)
    robot = Client(ada.transport).createPlayer(name="Robot", automated=True)
    Client(ada.transport, robot["token"]).addFriend(code=ada.myFriendCode()["code"])
    rude = Client(ada.transport).sign_up("Rude")
    finished([ada, rude])
    ada.reportPlayer(playerId=rude.id, reason="NAME")
    operator.operatorChangeReport(
        id=operator.operatorReports(playerId=rude.id)["items"][0]["id"], resolved=True
    )
    operator.operatorChangePlayer(id=rude.id, bannedUntil="2999-01-01T00:00:00Z", banReason="Insults")
    operator.operatorSignIn(subject="a user", name="Signed")


def questions(players, named):
    """Each is who asks, the operation and its arguments. The operator asks after the players."""
    operator = len(players)
    for who, player in enumerate(players):
        yield who, "myFriends", {}
        yield who, "myFriendCode", {}
        for operation in ("me", "myTokens", "mySettings", "myBlocks", "myOpponents", "myInvitations"):
            yield who, operation, {}
        yield who, "player", {"id": player.id}
        for match in player.myMatches(limit=100)["items"]:
            yield who, "match", {"id": match["id"]}
            if who == 0:
                for after in range(0, match["version"], 100):
                    yield who, "updates", {"matchId": match["id"], "after": after}
    yield 1, "myMatches", {"status": "PLAYING"}
    yield 1, "matches", {}
    yield 1, "leaderboard", {"game": "drecksau"}
    yield 1, "leaderboard", {"game": "drecksau", "friends": True}
    yield operator, "operatorPlayers", {}
    yield operator, "operatorPlayers", {"name": "ru"}
    yield operator, "operatorMatches", {"tag": "Cup"}
    for resolved in True, False:
        yield operator, "operatorReports", {"resolved": resolved}
    for game in "drecksau", "happy-pigs":
        yield 1, "match", {"id": players[0].match(id=named[f"archived {game} finished"]["id"])["shareId"]}
    yield 1, "myData", {"limit": 1}
    for name in "drecksau rated finished", "happy-pigs undone":
        yield 0, "frames", {"matchId": named[name]["id"], "limit": 8}
    for name, match in named.items():
        if name.endswith(("finished", "hot seat")):
            yield 0, "record", {"matchId": match["id"]}


def fill_archive(redis, serve):
    """The two players and their archived matches, from a server that archives at once."""
    with serve(archive_after_seconds=1) as server, Rest(server.url) as transport:
        players = Client(transport).sign_up("Ada"), Client(transport).sign_up("小明")
        named = dict(archived_matches(*players, Client(transport, samples.OPERATOR_KEY)))
        eventually(lambda: not redis.client.keys("*}:match:*"), 120)
    return players, named


def take(folder, scratch, redis):
    archive = scratch / "archive.sqlite3"
    stores = {"redis_url": redis.url, "database_url": f"sqlite:///{archive}"}
    serve = partial(Server, scratch, **stores, operator_keys=samples.OPERATOR_KEY)
    players, named = fill_archive(redis, partial(serve, env=samples.at_moment(scratch, MOMENT - 600)))
    with serve(env=samples.at_moment(scratch, MOMENT)) as server, Rest(server.url) as transport:
        ada, ming = players = [player.through(transport) for player in players]
        operator = Client(transport, samples.OPERATOR_KEY)
        other_people(ada, ming, operator)
        recovery_code = ming.createRecoveryCode()["code"]
        revoked = ada.createToken()
        ada.revokeToken(id=revoked["id"])
        named |= matches(ada, ming)
        stranger = Client(transport).sign_up("Cy")
        ming.changeSettings(openToInvitations=True)
        ming.blockPlayer(playerId=stranger.id)
        ming.reportPlayer(playerId=stranger.id, reason="NAME")

        repeat = {"game": "drecksau", "seats": 2, "hotSeat": True, "idempotencyKey": "create"}
        match = named["drecksau with keys"] = ada.createMatch(**repeat)
        move = {"matchId": match["id"], "commands": [{"code": match["legalCommands"][0]["code"]}]}
        move["idempotencyKey"] = "move"
        ada.play(**move)

        for match in named.values():
            ada.wait_for(match, lambda match: not any(match["seats"][n]["bot"] for n in match["toMove"]))
        eventually(lambda: "matches.pack" not in str(redis.contents()))
        ada.review(matchId=named["drecksau finished"]["id"], seat=0)
        askers = [*players, operator]
        answers = [
            (who, operation, given, samples.without_prose(getattr(askers[who], operation)(**given)))
            for who, operation, given in questions(players, named)
        ]
        samples.write_lines(folder / "answers.jsonl", answers)
        # With its heartbeat, the time until the sample is opened would count as an outage.
        rows = (
            row for row in samples.dump(redis.client) if not row[1].endswith((b":heartbeat", b":outages"))
        )
        samples.write_lines(folder / "redis.jsonl", rows)
        (folder / "archive.sql").write_text(samples.dump_archive(archive), encoding="utf-8")

    about = {
        "moment": MOMENT + 600,
        "players": [{"token": player.token, "id": player.id} for player in players],
        "revoked": revoked["token"],
        "recovery": recovery_code,
        "matches": {name: match["id"] for name, match in named.items()},
        "repeats": {"createMatch": repeat, "play": move},
    }
    for name, text in (contents() | {"sample.json": json.dumps(about, indent=2) + "\n"}).items():
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, RedisServer(Path(scratch)) as redis:
        (taken := Path(scratch, "taken")).mkdir()
        take(taken, Path(scratch), redis)
        shutil.copytree(taken, samples.HERE / version("piggery"), dirs_exist_ok=True)
