import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from piggery_client import FileStore, MovePending, OutOfDate, Refused
from piggery_client.bots import from_arena
from piggery_engine import Level, new_game
from piggery_engine.registry import games

MATCHES = {"drecksau": {"seats": 2, "bots": ["EASY"]}, "happy-pigs": {"seats": 3, "bots": ["EASY", "EASY"]}}


def first_legal(match):
    return match["legalCommands"][0]


def history(client, match_id):
    return [event for frame in client.items("frames", match_id) for event in frame["events"]]


@pytest.mark.parametrize("game", MATCHES)
def test_a_whole_game_through_every_fault(piggery, game, caplog):
    client = piggery.client("ada")
    match_id = client.api.create_match(game=game, seed="faults", **MATCHES[game])["id"]
    choose = from_arena(games()[game].bots[Level.NORMAL])
    for operation in ("play", "updates"):
        for kind in ("LOST_REPLY", "DELAY", "UNAVAILABLE", "RATE_LIMITED"):
            piggery.fault(operation, kind, delay_ms=10)
    live, events, versions, played = client.live_match(match_id), [], [], []

    for update in live.updates(timeout=30):
        events += update.events
        versions.append(update.match["version"])
        if update.match["legalCommands"]:
            played += (codes := choose(update.match))
            live.play(codes)

    assert live.match["result"]["reason"] == "COMPLETED"
    assert events == live.events == history(client, match_id)
    assert versions == sorted(set(versions))
    assert [move["code"] for move in client.api.record(match_id)["moves"] if move["seat"] == 0] == played
    assert sum(record.name == "piggery_client" for record in caplog.records) == 6


@pytest.mark.parametrize("game", MATCHES)
def test_a_hot_seat_game_goes_on_after_cuts_of_its_poll(piggery, game, caplog):
    client = piggery.client("ada")
    match_id = client.api.create_match(game=game, seats=MATCHES[game]["seats"], hot_seat=True)["id"]
    watching = piggery.client("ada").live_match(match_id, seat=1)
    with ThreadPoolExecutor(1) as threads:
        watched = threads.submit(
            lambda: [event for one in watching.updates(timeout=30) for event in one.events]
        )
        while "STORE_UNAVAILABLE" not in caplog.text:
            assert not watched.done()
            piggery.fault("updates", "CUT_STREAM", delay_ms=20)
        ended = client.live_match(match_id).play_out(from_arena(games()[game].bots[Level.EASY]))

    assert ended["result"]["reason"] == "COMPLETED"
    # This history fills several pages.
    whole = next(iter(client.live_match(match_id, seat=1))).events
    assert [(one["version"], one["index"]) for one in watched.result()] == [
        (one["version"], one["index"]) for one in whole
    ]
    assert whole[-1]["version"] == ended["version"]


class Dying(httpx.HTTPTransport):
    """The program is interrupted during a move, before or after the service has got it."""

    def __init__(self, delivered):
        super().__init__(verify=False)
        self.delivered = delivered

    def handle_request(self, request):
        if request.method != "POST":
            return super().handle_request(request)
        if self.delivered:
            super().handle_request(request).close()
        raise KeyboardInterrupt


@pytest.fixture
def interrupted(piggery, tmp_path):
    """A match whose first purchase has no answer. Buying again would be legal."""

    def interrupt(delivered):
        match = piggery.match("ada", "bob", "cy", game="happy-pigs", first_seat=0)
        with httpx.Client(transport=Dying(delivered)) as http, pytest.raises(KeyboardInterrupt):
            piggery.client("ada", store=FileStore(tmp_path), http=http).live_match(match.id).play_out(
                lambda _: "BUY PIGLET"
            )
        return match

    return interrupt


def pigs(match):
    return len(match["state"]["happyPigs"]["farms"][0]["pigs"])


@pytest.mark.parametrize("delivered", [False, True])
@pytest.mark.parametrize("hours", [0, 25])
def test_a_move_survives_a_restart_and_happens_once(piggery, interrupted, tmp_path, delivered, hours):
    match, store = interrupted(delivered), FileStore(tmp_path)
    [(key, move)] = store.items()
    store[key] = json.dumps(json.loads(move) | {"chosenAt": json.loads(move)["chosenAt"] - hours * 3600})
    piggery.advance(hours=hours)
    piggery.client("bob", store=store).ensure_player("bob")
    assert list(store) == [key]

    update = next(iter(piggery.client("ada", store=store).live_match(match.id)))

    assert (pigs(update.match), list(store)) == (1, [])


def test_a_second_move_does_not_overtake_a_stored_one(piggery, interrupted, tmp_path):
    match = interrupted(delivered=False)
    with pytest.raises(MovePending):
        piggery.client("ada", store=FileStore(tmp_path)).play(match.view(), "BUY PIGLET")
    assert pigs(match.view()) == 1


def test_a_refused_move_is_followed_by_an_update(piggery):
    match = piggery.match("ada", "bob", first_seat=0, turn_seconds=60)
    live = piggery.client("ada").live_match(match.id)
    updates = live.updates(timeout=0)
    seen = next(updates).match
    with pytest.raises(Refused, match="INVALID_REQUEST"):
        live.play("FLY")
    assert next(updates).match == seen

    piggery.advance(120)
    with pytest.raises(OutOfDate):
        live.play(first_legal(seen))
    assert next(updates).match["turn"] == seen["turn"] + 2
    with pytest.raises(TimeoutError):
        next(updates)


def test_a_checkpoint_gives_what_is_new_or_starts_again_if_its_history_is_lost(piggery):
    def since(checkpoint):
        return next(iter(piggery.client("ada").live_match(match.id, checkpoint=checkpoint)))

    match = piggery.match("ada", "bob", first_seat=0)
    checkpoint = match.play(0, match.legal_codes(0)[0])["checkpoint"]
    reply = match.play(1, match.legal_codes(1)[0])
    assert not since(checkpoint).reset
    assert {event["version"] for event in since(checkpoint).events} == {reply["cursor"]}

    piggery.reset()
    match = piggery.match("ada", "bob", first_seat=0)
    match.play(0, match.legal_codes(0)[-1])
    assert (since(checkpoint).reset, since(checkpoint).events) == (True, match.events())


def test_the_live_list_catches_up_after_a_cut(piggery):
    ada, bob = piggery.client("ada"), piggery.client("bob")
    ada.api.change_settings(open_to_invitations=True)
    gone = ada.api.create_match(game="drecksau", seats=2, bots=["EASY"])
    updates = ada.live_list()

    def until(condition):
        return next(update for update in updates if condition(update))

    assert [match["id"] for match in next(updates).matches] == [gone["id"]]
    piggery.fault("myMatchUpdates", "CUT_STREAM")
    piggery.fault("myMatchUpdates", "UNAVAILABLE")
    ada.api.resign(gone["id"])
    match = bob.api.create_match(game="drecksau", seats=2, invite=[ada.api.me()["id"]])
    assert not until(lambda update: update.invitations).matches
    ada.api.join_match(match["id"])
    assert not until(lambda update: update.matches).invitations
    bob.api.resign(match["id"])
    assert until(lambda update: not update.matches).changed[0]["result"]["winners"] == [1]
    bob.api.add_friend(**ada.api.my_friend_code())
    [request] = until(lambda update: update.friend_requests).friend_requests
    ada.api.add_friend(player_id=request["id"])
    accepted = until(lambda update: update.new_friends)
    assert (accepted.friend_requests, accepted.new_friends[0]["id"]) == ([], request["id"])
    ada.close()
    assert not [update for update in updates if update.matches]


@pytest.mark.parametrize("game", MATCHES)
def test_an_arena_bot_sees_on_a_server_what_it_sees_in_the_library(piggery, game):
    sights = []

    def watching(sight, chance):
        sights.append((sight.seat, sight.options, sight.view, list(sight.legal)))
        return sight.legal_codes[0]

    seats = MATCHES[game]["seats"]
    # With open picks, the library too shows a bot who has picked.
    options = {"openChoice": True} if game == "happy-pigs" else {"handSize": 4}
    served = piggery.match("ada", game=game, seats=seats, hot_seat=True, seed="sight", options=options)
    local = new_game(game, seats=seats, seed="sight", options=options)
    while len(local.moves) < 30 and not local.result:
        seat = local.to_move[0]
        [code] = from_arena(watching)(served.view(seat))
        local.bot_move(seat, watching)
        assert sights[-2] == sights[-1]
        served.play(seat, code)
        local.play(seat, code)
