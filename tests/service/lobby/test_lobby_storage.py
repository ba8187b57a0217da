"""What needs a look into Redis: quotas, presence across replicas, and what is left behind."""

import json
import re
from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace

import pytest

from piggery_service.players import quotas
from piggery_service.players.people_lists import MOST_OPPONENTS
from piggery_service.storage.keys import key
from tests.harness.controls import Controls
from tests.harness.players import Client, finished, refused, seat
from tests.harness.processes import RedisServer, eventually
from tests.harness.receiver import Receiver
from tests.harness.streams import by_events
from tests.harness.threads import ThreadServer
from tests.harness.transports import Rest
from tests.service.lobby.helpers import ids, lobby, open_player, quick, seated

OWN_KEYS = re.compile(r":(invitations|(in-)?blocks|(in-)?opponents|reports|quick-extras):")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Two replicas with the limits on. Only `hooked` has webhooks."""
    folder = tmp_path_factory.mktemp("lobby")
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer(folder))
        receiver = stack.enter_context(Receiver(lambda _: (204, b"")))
        hooks = {"webhook_url": receiver.url, "webhook_secret": "whsec_" + "A" * 44}
        servers = [
            stack.enter_context(ThreadServer(folder, redis_url=redis.url, rate_limit="on", **more))
            for more in ({}, hooks)
        ]
        plain, hooked = (stack.enter_context(Rest(server.url)) for server in servers)
        yield SimpleNamespace(redis=redis, stored=redis.client, api=Client(plain), hooked=hooked)


@pytest.fixture
def api(site):
    return site.api


def waits_of(site, player):
    return site.stored.hget(key("player", player.id).name, "waits")


def fall_silent(site, player, ms=60_000):
    seen_at, matches = json.loads(waits_of(site, player))
    site.stored.hset(key("player", player.id).name, "waits", json.dumps([seen_at - ms, matches]))


def fill(site, kind, player, count):
    site.stored.zadd(key(kind, player.id).name, {f"{number:020x}": number + 1 for number in range(count)})


def set_progress(site, match, **changes):
    """The new commit id keeps a replica from using its cached copy."""
    name = key("match", match["id"]).name
    progress = json.loads(site.stored.hget(name, "progress")) | changes
    site.stored.hset(name, mapping={"progress": json.dumps(progress), "commit": "changed"})


def own_keys(redis):
    return {name: value for name, value in redis.contents().items() if OWN_KEYS.search(name)}


def entangle(ada, bob):
    """Put each of two players into everything of the other's."""
    seat([ada, bob])
    for one, other in (ada, bob), (bob, ada):
        lobby(one, invite=[other.id])
        one.reportPlayer(playerId=other.id, reason="NAME")
    ada.blockPlayer(playerId=bob.id)
    assert lobby(bob, invite=[ada.id])["invited"]
    bob.blockPlayer(playerId=ada.id)


def test_a_request_or_a_stream_on_another_replica_keeps_a_waiter(site, ada, bob):
    elsewhere = ada.through(site.hooked)
    quick(ada)
    fall_silent(site, ada, 20_000)
    elsewhere.me()
    fall_silent(site, ada, 20_000)
    assert seated(quick(bob)) == [ada.id, bob.id]
    assert waits_of(site, ada) is waits_of(site, bob) is None

    with by_events(elsewhere, quick(ada)["id"]) as updates:
        next(updates)
        eventually(lambda: site.stored.pubsub_shardnumsub(key("player", ada.id).name)[0][1])
        fall_silent(site, ada)
        assert seated(quick(bob)) == [ada.id, bob.id]


def test_with_webhooks_an_absent_waiter_loses_the_seat_too(site, ada, bob):
    bob = bob.through(site.hooked)
    quick(ada)
    fall_silent(site, ada)
    match = quick(bob)
    assert seated(match) == [bob.id, None]
    bob.leaveMatch(id=match["id"])


def test_nothing_is_left_of_deleted_quick_matches(site, ada, bob):
    ada.blockPlayer(playerId=bob.id)
    matches = [(ada, quick(ada)), (bob, quick(bob)), (ada, quick(ada, turnSeconds=30))]
    assert site.stored.keys("*:quick*")

    for player, match in matches:
        player.deleteMatch(id=match["id"])

    assert not site.stored.keys("*:quick*")


def test_only_the_last_opponents_are_kept(site, ada, bob):
    fill(site, "opponents", ada, MOST_OPPONENTS)

    seat([ada, bob])

    kept = site.stored.zrange(key("opponents", ada.id).name, 0, -1)
    assert (len(kept), kept[0], kept[-1]) == (MOST_OPPONENTS, b"%020x" % 1, bob.id.encode())


def test_blocks_have_a_quota(site, api, ada, bob):
    fill(site, "blocks", ada, quotas.BLOCKS.most - 1)
    cat = api.sign_up("Cat")
    for _ in range(2):
        ada.blockPlayer(playerId=bob.id)

    with refused("RATE_LIMITED", 429):
        ada.blockPlayer(playerId=cat.id)
    ada.unblockPlayer(playerId=bob.id)
    ada.blockPlayer(playerId=cat.id)


def test_reports_have_a_quota_that_repeats_do_not_use(api, ada):
    *others, last = api.crowd(quotas.REPORTS_PER_DAY.most // 4 + 1)
    for other in [*others, others[0]]:
        for reason in ("NAME", "CHEATING", "STALLING", "OTHER"):
            ada.reportPlayer(playerId=other.id, reason=reason)

    with refused("RATE_LIMITED", 429):
        ada.reportPlayer(playerId=last.id, reason="NAME")


def test_invitations_have_quotas_for_each_match_and_each_sender(site, api, ada):
    *guests, last = (open_player(api, "Guest").id for _ in range(quotas.INVITATIONS_PER_MATCH.most + 1))
    full = lobby(ada, invite=guests)
    with refused("RATE_LIMITED", 429):
        ada.invitePlayer(matchId=full["id"], playerId=last)

    site.stored.incrby(
        key("count", ada.id, "invitations").name,
        quotas.INVITATIONS_SENT.most - quotas.INVITATIONS_PER_MATCH.most - 1,
    )
    lobby(ada, invite=[last])
    ada.invitePlayer(matchId=full["id"], playerId=guests[0])
    with refused("RATE_LIMITED", 429):
        lobby(ada, invite=[last])


def test_a_rematch_can_not_be_offered_and_withdrawn_for_ever(site, ada, bob):
    over = finished([ada, bob])
    set_progress(site, over, rematch_offers=quotas.REMATCH_OFFERS.most - 2)
    ada.deleteMatch(id=ada.rematch(matchId=over["id"])["id"])
    last = ada.rematch(matchId=over["id"])
    assert ada.rematch(matchId=over["id"])["id"] == last["id"]
    ada.deleteMatch(id=last["id"])

    with refused("RATE_LIMITED", 429):
        ada.rematch(matchId=over["id"])


def test_a_very_long_match_takes_emotes_only_once_it_has_ended(site, ada, bob):
    match = seat([ada, bob])
    set_progress(site, match, version=quotas.VERSIONS_WITH_EMOTES.most - 1)
    ada.sendEmote(matchId=match["id"], emote="HELLO")

    with refused("RATE_LIMITED", 429):
        bob.sendEmote(matchId=match["id"], emote="HELLO")
    bob.resign(matchId=match["id"])
    bob.sendEmote(matchId=match["id"], emote="WELL_PLAYED")
    # Its log has a gap, so it could never be packed.
    site.stored.delete(key("match", match["id"]).name)


def test_the_last_match_of_the_budget_can_be_joined_again(start, connect):
    """A join that loses a race has listed the match already, as one who has left has."""
    ada, bob = connect(start(rate_limit=True, stored_matches_per_player=1)).crowd(2)
    code = lobby(bob)["inviteCode"]
    ada.leaveMatch(id=ada.joinMatch(inviteCode=code)["id"])

    assert ada.id in seated(ada.joinMatch(inviteCode=code))

    with refused("RATE_LIMITED", 429):
        lobby(ada)


def test_a_block_makes_room_in_a_full_list_of_invitations(api, ada, bob, monkeypatch):
    monkeypatch.setattr(quotas, "INVITATIONS_RECEIVED", replace(quotas.INVITATIONS_RECEIVED, most=5))
    cat = open_player(api, "Cat")
    for _ in range(quotas.INVITATIONS_RECEIVED.most):
        lobby(bob, invite=[cat.id])
    with refused("RATE_LIMITED", 429):
        lobby(ada, invite=[cat.id])

    cat.blockPlayer(playerId=bob.id)

    match = lobby(ada, invite=[cat.id])
    assert ids(cat.myInvitations()) == [match["id"]]


def test_a_wrong_code_in_a_preview_counts_as_a_guess(ada):
    for _ in range(20):
        with refused("NOT_FOUND"):
            ada.invite(code="AAAAAAAA")

    with refused("RATE_LIMITED", 429):
        ada.invite(code="AAAAAAAA")


def test_nothing_is_left_of_a_deleted_player(site, api, bob):
    zed = api.sign_up("Zedekiah")
    entangle(zed, bob)
    assert zed.id in str(own_keys(site.redis))

    zed.deletePlayer()

    eventually(lambda: not re.search(f"{zed.id}|{bob.id}", str(own_keys(site.redis))))
    assert "Zedekiah" not in str(site.redis.contents())


def test_nothing_is_left_once_players_and_matches_have_expired(start, connect):
    server = start(test_mode=True, player_ttl_seconds=365 * 86_400)
    entangle(*connect(server).crowd(2))
    assert own_keys(server.redis)

    with Controls(server.url) as controls:
        controls.advance(days=400)

    assert not own_keys(server.redis)
