from contextlib import suppress
from itertools import cycle, islice

import pytest
from redis import ResponseError

from piggery_service.players.store import PLAYER
from piggery_service.storage.keys import digest
from tests.harness.home import home_messages
from tests.harness.players import Client, at_any_time, finished, play_on, refused, seat
from tests.harness.streams import WAYS, Socket, by_events, by_subscription
from tests.harness.transports import Rest

every_way = pytest.mark.parametrize("follow", WAYS)


@pytest.fixture
def transports(replicas, stack):
    """One for each replica."""
    return [stack.enter_context(Rest(url)) for url in replicas]


def until(updates, version):
    """The events up to this version, checking that each Update begins where the last one ended."""
    events, cursor = [], None
    for update in updates:
        assert cursor in (None, update["after"])
        events, cursor = events + update["events"], update["cursor"]
        if cursor == version:
            return events
    raise AssertionError("the stream ended")


@every_way
def test_a_stream_starts_with_the_present_match_and_then_brings_each_change(follow, ada, bob):
    match = seat([ada, bob], firstSeat=0, seed="live")
    with follow(bob, match["id"]) as updates:
        first = next(updates)
        assert (first["match"], first["events"]) == (bob.match(id=match["id"]), [])
        for _ in range(4):
            match = play_on([ada, bob], match, moves=1)
            assert next(updates) == at_any_time(bob.updates(matchId=match["id"], after=match["version"] - 1))


@every_way
def test_following_the_cursor_gives_every_event_once_over_reconnects(follow, api):
    players = api.crowd(3)
    match, events, cursor = seat(players, "happy-pigs", seed="resume"), [], 0
    for moves in (5, 120, 1):
        with follow(players[0], match["id"], after=cursor) as updates:
            match = play_on(players, match, moves)
            events += until(updates, cursor := match["version"])
    assert events == players[0].history(match)


@every_way
def test_an_update_holds_at_most_100_versions(follow, ada):
    match = play_on([ada], ada.createMatch(game="happy-pigs", seats=3, hotSeat=True, seed="long"), moves=104)
    with follow(ada, match["id"], after=0) as updates:
        spans = [(one["after"], one["cursor"], one["match"]["version"]) for one in islice(updates, 2)]
    assert spans == [(0, 100, 105), (100, 105, 105)]


@every_way
def test_a_cursor_from_the_future_is_refused(follow, ada):
    with refused("VERSION_CONFLICT", 409), follow(ada, seat([ada], seats=2)["id"], after=2):
        pass


@every_way
def test_a_hot_seat_stream_looks_from_whoever_is_to_move(follow, ada):
    match = ada.createMatch(game="happy-pigs", seats=3, hotSeat=True, firstSeat=1)
    with follow(ada, match["id"]) as moving, follow(ada, match["id"], seat=0) as fixed:
        assert (next(moving)["match"]["you"], next(fixed)["match"]["you"]) == (1, 0)
        ada.send(match, "END_TURN")
        assert (next(moving)["match"]["you"], next(fixed)["match"]["you"]) == (2, 0)


@every_way
def test_a_stream_stays_open_for_a_rematch_offer(follow, ada, bob):
    match = finished([ada, bob])
    with follow(bob, match["id"]) as updates:
        next(updates)
        offered = ada.rematch(matchId=match["id"])
        assert next(updates)["match"]["rematchId"] == offered["id"]


@every_way
@pytest.mark.parametrize("cause", ["revoked", "player deleted", "match deleted", "left"])
def test_a_stream_ends_with_the_right_to_look(follow, cause, ada, bob):
    made = ada.createToken()
    match = seat([ada] if cause == "match deleted" else [ada, bob], seats=3)
    with follow(Client(ada.transport, made["token"]), match["id"]) as updates:
        next(updates)
        {
            "revoked": lambda: ada.revokeToken(id=made["id"]),
            "player deleted": ada.deletePlayer,
            "match deleted": lambda: ada.deleteMatch(id=match["id"]),
            "left": lambda: ada.leaveMatch(id=match["id"]),
        }[cause]()
        assert list(updates) == []


def by_own_stream(player, _):
    return home_messages(player)


@pytest.mark.parametrize("follow", [by_events, by_subscription, by_own_stream])
@pytest.mark.parametrize("cause", ["revoked", "banned"])
@pytest.mark.parametrize("moved_on", [0, 1], ids=["same replica", "other replica"])
def test_a_token_gets_no_later_change_even_if_the_message_of_its_end_is_lost(
    follow, cause, moved_on, transports, shared_redis, ada, bob
):
    match = seat([ada, bob], "happy-pigs", seats=5, visibility="PUBLIC")
    mover, watcher = ada.through(transports[moved_on]), bob.through(transports[0])
    with follow(watcher, match["id"]) as updates:
        next(updates)
        # By the time that this change has come, the stream has finished its own first checks.
        mover.addBot(matchId=match["id"], level="EASY")
        next(updates)
        record = PLAYER.key(bob.id).name
        for node in getattr(shared_redis, "primaries", [shared_redis]):
            # In a Cluster, all nodes but one refuse.
            with suppress(ResponseError):
                if cause == "banned":
                    node.client.hset(record, mapping={"format": 2, "banned": 1})
                else:
                    node.client.hdel(record, f"token:{digest(bob.token)}")
        mover.addBot(matchId=match["id"], level="EASY")
        assert list(updates) == []


@pytest.mark.parametrize("moved_on", [0, 1], ids=["same replica", "other replica"])
def test_readers_who_are_served_together_each_get_their_own_view(moved_on, transports, stack, api):
    here, there = transports[0], transports[moved_on]
    players = [player.through(there) for player in api.crowd(3)]
    match = seat(players, visibility="PUBLIC")
    everybody = [one.through(here) for one in (*players, Client(here))]
    viewers = [one.speaking(language) for one in everybody for language in ("en", "zh")]
    ways = cycle([by_events, by_subscription, by_subscription])
    streams = [stack.enter_context(next(ways)(viewer, match["id"])) for viewer in viewers]
    for updates in streams:
        next(updates)
    for _ in range(3):
        match = play_on(players, match, moves=1)
        for viewer, updates in zip(viewers, streams, strict=True):
            assert next(updates) == at_any_time(
                viewer.updates(matchId=match["id"], after=match["version"] - 1)
            )


@every_way
def test_a_stream_never_shows_the_hand_of_who_took_the_seat(follow, api, ada, bob):
    match = ada.createMatch(game="drecksau", seats=3, visibility="PUBLIC", firstSeat=0)
    bob.joinMatch(id=match["id"])
    with follow(bob, match["id"]) as updates:
        assert next(updates)["match"]["you"] == 1
        bob.leaveMatch(id=match["id"])
        api.sign_up().joinMatch(id=match["id"])
        ada.addBot(matchId=match["id"], level="EASY")
        started = next(update["match"] for update in updates if update["match"]["state"])
    assert (started["you"], started["state"]["drecksau"]["hand"]) == (None, None)


def test_an_emote_is_hidden_only_from_the_reader_who_blocked_its_sender(transports, stack, api):
    ada, bob, blocker, other = (one.through(transports[0]) for one in api.crowd(4))
    match = seat([ada, bob], visibility="PUBLIC")
    blocker.blockPlayer(playerId=ada.id)
    streams = [stack.enter_context(by_events(one, match["id"])) for one in (blocker, other)]
    for updates in streams:
        next(updates)
    ada.sendEmote(matchId=match["id"], emote="HELLO")
    assert [len(next(updates)["events"]) for updates in streams] == [0, 1]


def test_a_long_poll_with_no_change_answers_when_its_time_is_up(ada):
    match = seat([ada], seats=2)
    update = ada.updates(matchId=match["id"], after=1, wait=1)
    assert (update["match"], update["cursor"], update["events"]) == (match, 1, [])
    with refused("INVALID_REQUEST"):
        ada.updates(matchId=match["id"], wait=31)


def test_last_event_id_beats_after(ada, bob):
    match = seat([ada, bob], seats=3)
    with by_events(ada, match["id"], {"Last-Event-ID": "1"}, after=0) as updates:
        assert [event["version"] for event in next(updates)["events"]] == [2]


def test_quiet_streams_get_heartbeats_and_a_lost_link_to_redis_loses_nothing(redis, start, connect):
    watched, other = start(redis_url=redis.url, heartbeat_seconds=0.2), start(redis_url=redis.url)
    ada = connect(other).sign_up()
    viewer = ada.through(connect(watched).transport)
    match = ada.createMatch(game="happy-pigs", seats=3, hotSeat=True)
    path = f"{watched.url}/v1/matches/{match['id']}/stream"
    with viewer.transport.http.stream("GET", path, headers=ada.headers) as response:
        assert ": heartbeat" in islice(response.iter_lines(), 4)
    with Socket(watched.url) as socket:
        assert socket.receive() == {"type": "connection_ack"}
        socket.send(type="ping")
        assert socket.receive() == {"type": "pong"}

    # This replica's sweep comes only every 15 s, so the changes must come by subscribing again.
    with by_subscription(ada, match["id"], after=0) as updates:
        for _ in range(3):
            redis.client.client_kill_filter(_type="pubsub")
            redis.client.client_kill_filter(_type="normal")
            version = viewer.send(match, "END_TURN")["cursor"]
        assert until(updates, version) == ada.history(match)


def test_an_etag_covers_the_version_the_viewer_and_the_language(ada, bob):
    match = seat([ada, bob], seats=3)

    def read(client, etag=""):
        headers = client.headers | {"If-None-Match": etag}
        return client.transport.request("GET", f"/v1/matches/{match['id']}", headers=headers)

    first = read(ada)
    etag = first.headers["etag"]
    assert first.headers["cache-control"] == "private, no-cache"
    assert [read(ada, tag).status_code for tag in (etag, f"W/{etag}", f'"x", {etag}')] == [304] * 3
    assert [read(other, etag).status_code for other in (bob, ada.speaking("zh"))] == [200, 200]
    bob.leaveMatch(id=match["id"])
    assert (read(ada, etag).status_code, read(bob, "*").status_code) == (200, 404)
