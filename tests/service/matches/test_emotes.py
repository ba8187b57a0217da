from tests.harness.players import NEARLY_WON, refused, seat


def test_the_emotes_are_listed_in_both_languages(sandbox):
    english, chinese = sandbox.emotes()["items"], sandbox.speaking("zh").emotes()["items"]
    assert {"HELLO", "WELL_PLAYED"} <= {emote["code"] for emote in english}
    assert all(
        one["text"].isascii() and not other["text"].isascii()
        for one, other in zip(english, chinese, strict=True)
    )
    first = sandbox.emotes(limit=3)
    assert first["items"] + sandbox.emotes(cursor=first["nextCursor"])["items"] == english


def test_three_a_turn_and_three_after_the_end_which_move_no_deadline_or_expiry(sandbox, controls):
    ada, bob = sandbox.sign_up("Ada"), sandbox.sign_up("Bob")
    match = seat([ada, bob], turnSeconds=600, **NEARLY_WON)

    for _ in "running", "finished":
        controls.advance(seconds=1)
        for _ in range(3):
            update = bob.sendEmote(matchId=match["id"], emote="HELLO")
        with refused("RATE_LIMITED", 429):
            bob.sendEmote(matchId=match["id"], emote="HELLO")
        [event] = update["events"]
        assert (event["type"], event["seat"], event["emote"], event["text"]) == (
            "EMOTED",
            1,
            "HELLO",
            "Bob: 👋 Hello!",
        )
        assert all(update["match"][time] == match[time] for time in ("deadline", "expiresAt", "finishedAt"))
        assert ada.sendEmote(matchId=match["id"], emote="OINK")["cursor"] == match["version"] + 4
        if match["status"] == "PLAYING":
            match = ada.send(match, "MUD 0")["match"]


def test_there_is_no_free_text_and_no_emote_before_the_start(sandbox):
    ada, bob = sandbox.crowd(2)
    with refused("INVALID_REQUEST", 422):
        ada.sendEmote(matchId=seat([ada, bob])["id"], emote="you smell")
    with refused("NOT_STARTED"):
        ada.sendEmote(matchId=seat([ada], seats=2)["id"], emote="HELLO")


def test_a_blocked_players_emotes_are_not_shown_to_the_blocker(sandbox):
    players = ada, bob, cy = sandbox.crowd(3)
    match = seat(players)
    ada.blockPlayer(playerId=bob.id)
    for player in bob, cy:
        player.sendEmote(matchId=match["id"], emote="WOW")

    def emoters(events):
        return [event["seat"] for event in events if event["emote"]]

    assert (emoters(ada.history(match)), emoters(cy.history(match))) == ([2], [1, 2])
    assert emoters(
        event for frame in ada.frames(matchId=match["id"])["items"] for event in frame["events"]
    ) == [2]
