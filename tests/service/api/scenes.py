"""What `test_parity.py` plays through both APIs. A new operation, or a new argument, needs a call here.

A scene names the operations that it covers. It must get an answer from each, pass each of their arguments,
and meet a refusal in each that declares errors. `recording.py` adds the calls that all operations share:
no token, a wrong one, an unknown id, a repeated idempotency key, a broken cursor and another language.
"""

from piggery_engine.registry import games
from tests.harness.players import NEARLY_WON, Client, finished, play_on, refused, seat

SCENES = {}


def covers(names):
    def register(scene):
        SCENES[scene] = names.split()
        return scene

    return register


@covers(
    "createPlayer me renamePlayer deletePlayer createToken myTokens revokeToken mySettings changeSettings"
)
def accounts(api, **_):
    ada = api.sign_up("小明")
    with refused("INVALID_REQUEST"):
        api.createPlayer(name=" ")
    api.createPlayer(name="Muddy", automated=True)
    ada.me()
    ada.renamePlayer(name="Ada", automated=False)
    with refused("INVALID_REQUEST"):
        ada.renamePlayer(name="a\nb")
    made = ada.createToken()
    ada.myTokens(cursor=ada.myTokens(limit=1)["nextCursor"])
    ada.revokeToken(id=made["id"])
    ada.changeSettings(openToInvitations=True)
    ada.mySettings()
    ada.deletePlayer()


@covers("createRecoveryCode recoverPlayer operatorRecoveryCode")
def recovering(api, operator, **_):
    ada = api.sign_up()
    first = ada.createRecoveryCode()["code"]
    api.recoverPlayer(code=first.lower())
    operator.operatorRecoveryCode(id=ada.id)
    with refused("NOT_OPERATOR"):
        ada.operatorRecoveryCode(id=ada.id)
    with refused("UNAUTHENTICATED"):
        api.recoverPlayer(code=first)


@covers("signIn linkIdentity myIdentities unlinkIdentity")
def signing_in(api, id_tokens, **_):
    api.signIn(idToken=id_tokens["ada"], name="Ada", nonce="n")
    with refused("UNAUTHENTICATED"):
        api.signIn(idToken=id_tokens["ada"], nonce="other")
    with refused("INVALID_REQUEST"):
        api.signIn(idToken=id_tokens["ada"], name=" ")
    bob = api.sign_up("Bob")
    linked = bob.linkIdentity(idToken=id_tokens["bob"], nonce="n")
    with refused("IDENTITY_TAKEN"):
        bob.linkIdentity(idToken=id_tokens["ada"])
    bob.myIdentities()
    bob.unlinkIdentity(id=linked["id"])


@covers("games game emotes")
def catalogues(api, **_):
    api.games(cursor=api.games(limit=1)["nextCursor"])
    api.emotes()
    for game in games():
        api.game(id=game)


@covers("blockPlayer myBlocks unblockPlayer myOpponents reportPlayer myData player leaderboard")
def people(api, **_):
    ada, bob = api.crowd(2)
    match = play_on([ada, bob], seat([ada, bob], rated=True), moves=8)
    bob.resign(matchId=match["id"])
    ada.myOpponents()
    ada.player(id=bob.id)
    ada.leaderboard(game="drecksau")
    ada.leaderboard(game="drecksau", around=bob.id)
    ada.leaderboard(game="drecksau", friends=True)
    ada.reportPlayer(playerId=bob.id, reason="STALLING", matchId=match["id"])
    ada.blockPlayer(playerId=bob.id)
    ada.myBlocks()
    ada.myData()
    ada.unblockPlayer(playerId=bob.id)


@covers("myFriendCode renewFriendCode addFriend myFriends removeFriend withdrawFriendRequest")
def friends(api, **_):
    ada, bob = api.crowd(2)
    ada.withdrawFriendRequest(requestId=ada.addFriend(**bob.myFriendCode())["requestId"])
    with refused("CANNOT_INVITE"):
        bob.addFriend(playerId=ada.id)
    ada.addFriend(**bob.renewFriendCode())
    bob.myFriends(status="RECEIVED")
    bob.addFriend(playerId=ada.id)
    ada.myFriends()
    ada.removeFriend(playerId=bob.id)


@covers("createMatch quickMatch matches myMatches deleteMatch rematch")
def creating(api, **_):
    ada, bob = api.crowd(2)
    over = finished([ada, bob], name="豬", seed="s", hints=False, turnSeconds=60)
    ada.rematch(matchId=over["id"])
    own = seat([ada], seats=2, hotSeat=True, names=["A", "B"], options={"drecksau": {"handSize": 4}})
    seat([ada], seats=2, invite=[bob.id], autoStart=False, rated=True)
    running = seat(
        [ada, bob],
        "happy-pigs",
        bots=["EASY"],
        visibility="PUBLIC",
        options={"happyPigs": {"openChoice": True}},
    )
    for wrong in ({"seats": 9}, {"game": "chess"}, {"options": {"drecksau": {"handSize": 99}}}):
        with refused("INVALID_REQUEST"):
            ada.createMatch(**{"game": "drecksau", "seats": 2} | wrong)
    with refused("INVALID_REQUEST"):
        ada.quickMatch(game="drecksau", seats=9)
    for player in (ada, bob):
        player.quickMatch(game="drecksau", seats=2, rated=True, turnSeconds=60)
    for read in (api.matches, ada.myMatches):
        read(game="drecksau", status="PLAYING")
        read(statuses=["WAITING", "PLAYING"])
    ada.myMatches(yourTurn=True)
    with refused("NOT_FINISHED"):
        ada.rematch(matchId=running["id"])
    with refused("NOT_ALONE"):
        ada.deleteMatch(id=running["id"])
    ada.deleteMatch(id=own["id"])


@covers(
    "invite joinMatch leaveMatch addBot clearSeat startMatch cancelMatch "
    "invitePlayer myInvitations declineInvitation"
)
def waiting_room(api, **_):
    ada, bob, cat = api.crowd(3)
    cat.changeSettings(openToInvitations=True)
    match = seat([ada], seats=4, visibility="PUBLIC", autoStart=False)
    here = {"matchId": match["id"]}
    api.invite(code=match["inviteCode"])
    with refused("NOT_FOUND"):
        api.invite(code="AAAAAAAA")
    bob.joinMatch(inviteCode=match["inviteCode"])
    bob.leaveMatch(id=match["id"])
    bob.joinMatch(id=match["id"])
    ada.invitePlayer(**here, playerId=cat.id)
    cat.myInvitations()
    cat.declineInvitation(**here)
    version = ada.addBot(**here, level="EASY")["version"]
    ada.clearSeat(**here, seat=2, expectedVersion=version)
    ada.startMatch(**here, expectedVersion=ada.match(id=match["id"])["version"])
    for call, more in [
        (ada.addBot, {"level": "EASY"}),
        (ada.clearSeat, {"seat": 1}),
        (ada.invitePlayer, {"playerId": cat.id}),
        (ada.cancelMatch, {}),
    ]:
        with refused("ALREADY_STARTED"):
            call(**here, **more)
    with refused("ALREADY_STARTED"):
        bob.leaveMatch(id=match["id"])
    with refused("MATCH_FULL"):
        cat.joinMatch(id=match["id"])
    alone = seat([ada], seats=3)
    with refused("TOO_FEW_PLAYERS"):
        ada.startMatch(matchId=alone["id"])
    ada.cancelMatch(matchId=alone["id"])


@covers("hint checkCommand play undo resign sendEmote record")
def playing(api, **_):
    ada = api.sign_up()
    match = seat([ada], bots=["EASY"], **NEARLY_WON)
    here = {"matchId": match["id"], "seat": 0}
    ada.hint(**here)
    for code in ("MUD 0", "MUD 1"):
        ada.checkCommand(**here, code=code)
    since = here | {"after": match["version"], "checkpoint": ada.updates(matchId=match["id"])["checkpoint"]}
    expected = {"expectedTurn": match["turn"], "expectedVersion": match["version"]}
    with refused("INVALID_REQUEST"):
        ada.play(**here, commands=[{"code": "FLY"}])
    with refused("INVALID_TARGET"):
        ada.play(**here, commands=[{"code": "MUD 1"}])
    ada.play(**since, **expected, commands=[{"code": "RAIN"}])
    with refused("TURN_CONFLICT"):
        ada.play(**since, **expected, commands=[{"code": "RAIN"}])
    ada.undo(**since, expectedVersion=ada.match(id=match["id"])["version"])
    with refused("CANNOT_UNDO"):
        ada.undo(**here)
    ada.sendEmote(**since, emote="HELLO")
    ada.resign(**since)
    with refused("MATCH_OVER"):
        ada.hint(**here)
    ada.record(matchId=match["id"])


@covers("claim")
def claiming(api, controls, **_):
    ada, bob = api.crowd(2)
    match = seat([ada, bob], firstSeat=1)
    with refused("TOO_EARLY"):
        ada.claim(matchId=match["id"])
    with refused("NOT_FINISHED"):
        ada.record(matchId=match["id"])
    controls.advance(days=14)
    seen = ada.updates(matchId=match["id"])
    ada.claim(matchId=match["id"], after=seen["cursor"], checkpoint=seen["checkpoint"])


@covers("shareMatch unshareMatch")
def sharing(api, **_):
    ada, bob = api.crowd(2)
    match = finished([ada, bob])
    share_id = ada.shareMatch(matchId=match["id"])["shareId"]
    api.match(id=share_id)
    for read in (api.updates, api.frames, api.record):
        read(matchId=share_id)
    ada.unshareMatch(matchId=match["id"])
    with refused("NOT_FOUND"):
        api.record(matchId=share_id)


@covers("review")
def reviewing(api, **_):
    ada, bob = api.crowd(2)
    match = seat([ada, bob], **NEARLY_WON)
    with refused("NOT_FINISHED"):
        ada.review(matchId=match["id"])
    for player, code in ((ada, "BARN 0"), (bob, "MUD 0"), (ada, "MUD 0")):
        player.send(match, code)
    first = bob.review(matchId=match["id"], seat=0, limit=1)
    ada.review(matchId=match["id"], cursor=first["nextCursor"])


@covers("match updates frames matchUpdates myMatchUpdates")
def following(api, **_):
    ada, bob = api.crowd(2)
    match = seat([ada, bob], **NEARLY_WON)
    first = ada.updates(matchId=match["id"], after=0, wait=1, seat=0)
    ada.send(match, "RAIN")
    ada.match(id=match["id"], seat=0)
    with refused("NOT_SEATED"):
        ada.match(id=match["id"], seat=1)
    since = {"matchId": match["id"], "after": first["cursor"], "checkpoint": first["checkpoint"], "seat": 0}
    for name in ("updates", "frames", "matchUpdates"):
        ada.transport.call(name, ada.headers, **since)
        with refused("NOT_SEATED"):
            ada.transport.call(name, bob.headers, **since)
    ada.frames(matchId=match["id"], limit=1)
    ada.transport.call("myMatchUpdates", ada.headers)


@covers(
    "operatorSignIn operatorPlayer operatorPlayerMatches operatorPlayerData operatorChangePlayer "
    "operatorDeletePlayer operatorMatch operatorRecord operatorRecords operatorDeleteMatch "
    "operatorReports operatorDeleteReport operatorChangeReport operatorPlayers operatorUpdates "
    "operatorFrames operatorFigures"
)
def operating(api, operator, **_):
    signed_in = operator.operatorSignIn(subject="ada", name="Ada")
    ada, bob = Client(api.transport, signed_in["token"], id=signed_in["player"]["id"]), api.sign_up("Bob")
    over, running = finished([ada, bob]), seat([ada, bob], firstSeat=0)
    bob.reportPlayer(playerId=ada.id, reason="NAME")
    operator.operatorPlayer(id=ada.id)
    with refused("NOT_OPERATOR"):
        bob.operatorSignIn(subject="ada")
    operator.operatorPlayerMatches(id=ada.id, game="drecksau", status="PLAYING", yourTurn=True)
    operator.operatorPlayerMatches(id=ada.id, statuses=["FINISHED"])
    operator.operatorPlayerData(id=ada.id)
    operator.operatorMatch(id=running["id"])
    operator.operatorRecord(matchId=over["id"])
    with refused("NOT_FINISHED"):
        operator.operatorRecord(matchId=running["id"])
    operator.operatorRecords()
    operator.operatorPlayers(name="ad")
    operator.operatorUpdates(matchId=running["id"], after=1)
    checkpoint = operator.operatorUpdates(matchId=over["id"])["checkpoint"]
    operator.operatorFrames(matchId=over["id"], seat=1, after=1, limit=5, checkpoint=checkpoint)
    operator.operatorFigures(days=2)
    with refused("INVALID_REQUEST"):
        operator.operatorFigures(days=0)
    with refused("INVALID_REQUEST"):
        operator.operatorPlayers(cursor="?")
    (report,) = operator.operatorReports(resolved=False, playerId=ada.id)["items"]
    operator.operatorChangeReport(id=report["id"], resolved=True)
    operator.operatorDeleteReport(id=report["id"])
    operator.operatorChangePlayer(id=bob.id, name="Robert", banned=True)
    operator.operatorChangePlayer(
        id=bob.id, bannedUntil="2999-01-01T00:00:00Z", banReason="Rude", resetRatings=True
    )
    with refused("BANNED"):
        bob.me()
    operator.operatorDeleteMatch(id=over["id"])
    operator.operatorDeletePlayer(id=ada.id)


@covers("operatorCreateMatch operatorMatches")
def arranging(api, operator, **_):
    asked = {"game": "drecksau", "players": [one.id for one in api.crowd(2)], "tag": "Cup"}
    choices = {"name": "Final", "visibility": "PRIVATE", "turnSeconds": 60, "rated": False, "hints": False}
    for _ in range(2):
        operator.operatorCreateMatch(**asked, **choices, **NEARLY_WON, seed="s", idempotencyKey="one")
    operator.operatorCreateMatch(**asked, seats=3, bots=["EASY"], firstSeat=0, options={"drecksau": {}})
    with refused("INVALID_REQUEST"):
        operator.operatorCreateMatch(**asked, hotSeat=True, autoStart=False)
    operator.operatorMatches(tag="Cup", status="PLAYING")
    with refused("INVALID_REQUEST"):
        operator.operatorMatches(cursor="?")


@covers("")
def whole_games(api, **_):
    """Each game's own commands, events and views, from the deal to the record."""
    ada = api.sign_up()
    for game in games().values():
        bots = ["NORMAL"] * (min(game.seats) - 1)
        match = play_on([ada], seat([ada], game.id, bots=bots, seed="parity"))
        assert match["status"] == "FINISHED"
        ada.history(match)
        ada.record(matchId=match["id"])
