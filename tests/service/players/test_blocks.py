import pytest

from tests.harness.home import home_messages
from tests.harness.players import finished, refused, seat
from tests.harness.streams import WAYS
from tests.service.lobby.helpers import cannot_see, ids, lobby, open_player, quick, seated, types


@pytest.fixture
def api(sandbox):
    return sandbox


def test_blocks_are_listed_by_present_name_until_they_are_lifted(controls, api, ada, bob):
    cat = api.sign_up("Cat")
    for other in (bob, cat, bob):
        controls.advance(1)
        assert ada.blockPlayer(playerId=other.id) is None
    bob.renamePlayer(name="Rob")

    first = ada.myBlocks(limit=1)

    assert first["items"] == [{"id": cat.id, "name": "Cat"}]
    assert ada.myBlocks(cursor=first["nextCursor"]) == {
        "items": [{"id": bob.id, "name": "Rob"}],
        "nextCursor": None,
    }
    assert ids(bob.myBlocks()) == []
    for _ in range(2):
        assert ada.unblockPlayer(playerId=cat.id) is None
    assert ids(ada.myBlocks()) == [bob.id]


def test_only_another_player_who_exists_can_be_blocked(ada):
    with refused("INVALID_REQUEST", 422):
        ada.blockPlayer(playerId=ada.id)
    with refused("NOT_FOUND", 404):
        ada.blockPlayer(playerId="nobody")


def test_neither_can_join_a_match_that_the_other_hosts(ada, bob):
    ada.blockPlayer(playerId=bob.id)
    for host, guest in (ada, bob), (bob, ada):
        match = lobby(host, visibility="PUBLIC")
        for way in ({"id": match["id"]}, {"inviteCode": match["inviteCode"]}):
            with refused("NOT_FOUND", 404):
                guest.joinMatch(**way)

    ada.unblockPlayer(playerId=bob.id)

    assert ada.joinMatch(id=match["id"])["you"] == 1


def test_a_blocked_players_invitation_looks_usual_and_is_never_shown(controls, api, ada, bob):
    cat = open_player(api, "Cat")
    cat.blockPlayer(playerId=bob.id)
    match, public = seat([ada, bob], seats=3), lobby(bob, visibility="PUBLIC", invite=[cat.id])

    answer = bob.invitePlayer(matchId=match["id"], playerId=cat.id)

    assert answer["invited"] == public["invited"] == [{"id": cat.id, "name": "Cat"}]
    cat.unblockPlayer(playerId=bob.id)
    assert (
        ids(cat.myInvitations())
        == cat.match(id=public["id"])["invited"]
        == controls.webhooks("match.invited")
        == []
    )
    cannot_see(cat, match)
    ada.invitePlayer(matchId=match["id"], playerId=cat.id)
    assert (ids(cat.myInvitations()), len(controls.webhooks("match.invited"))) == ([match["id"]], 1)


def test_a_block_hides_an_earlier_invitation_and_stops_ones_own(api):
    bob, cat = open_player(api, "Bob"), open_player(api, "Cat")
    lobby(bob, invite=[cat.id])

    cat.blockPlayer(playerId=bob.id)

    assert ids(cat.myInvitations()) == []
    with refused("CANNOT_INVITE", 403):
        lobby(cat, invite=[bob.id])


def test_a_rematch_honours_blocks(ada, bob):
    games = finished([ada, bob]), finished([ada, bob])
    ada.blockPlayer(playerId=bob.id)

    for over, (host, guest) in zip(games, [(ada, bob), (bob, ada)], strict=True):
        host.rematch(matchId=over["id"])
        assert ids(guest.myInvitations()) == []
        with refused("NOT_FOUND", 404):
            guest.rematch(matchId=over["id"])


@pytest.mark.parametrize("follow", WAYS)
def test_a_blocked_players_offer_reaches_no_open_stream_of_the_blocker(ada, bob, follow):
    over = finished([ada, bob])
    ada.blockPlayer(playerId=bob.id)
    with follow(ada, over["id"]) as hers, follow(bob, over["id"]) as his:
        next(hers), next(his)

        offer = bob.rematch(matchId=over["id"])
        offered = next(hers), next(his)
        bob.cancelMatch(matchId=offer["id"])
        withdrawn = next(hers), next(his)

    assert [update["match"]["rematchId"] for update in offered] == [None, offer["id"]]
    assert [[event["type"] for event in update["events"]] for update in offered + withdrawn] == [
        *([], ["REMATCH_OFFERED"]),
        *([], ["REMATCH_WITHDRAWN"]),
    ]


def test_the_offer_of_a_third_player_reaches_the_blocker(api, ada, bob):
    cat = api.sign_up("Cat")
    over = seat([ada, bob, cat])
    for player in (ada, bob):
        player.resign(matchId=over["id"])
    ada.blockPlayer(playerId=bob.id)
    bob.cancelMatch(matchId=bob.rematch(matchId=over["id"])["id"])

    offer = cat.rematch(matchId=over["id"])
    assert ada.match(id=over["id"])["rematchId"] == offer["id"]
    cat.cancelMatch(matchId=offer["id"])

    assert types(ada, over)[-3:] == ["MATCH_FINISHED", "REMATCH_OFFERED", "REMATCH_WITHDRAWN"]


def test_a_block_outdates_a_cached_match_that_shows_the_offer(rest_sandbox):
    ada, bob = rest_sandbox.crowd(2)
    over = finished([ada, bob])
    bob.rematch(matchId=over["id"])
    http, url = ada.transport.http, f"{ada.transport.url()}/v1/matches/{over['id']}"
    headers = ada.headers | {"If-None-Match": http.get(url, headers=ada.headers).headers["etag"]}
    assert http.get(url, headers=headers).status_code == 304

    ada.blockPlayer(playerId=bob.id)

    assert http.get(url, headers=headers).json()["rematchId"] is None


def test_the_public_list_fills_its_pages_without_the_blocked_players_matches(controls, api, ada, bob):
    cat, wanted = api.sign_up("Cat"), []
    for _ in range(3):
        wanted.insert(0, lobby(cat, visibility="PUBLIC")["id"])
        controls.advance(1)
        lobby(bob, visibility="PUBLIC")
        controls.advance(1)
    ada.blockPlayer(playerId=bob.id)

    first = ada.matches(limit=2)

    assert [ids(first), ids(ada.matches(limit=2, cursor=first["nextCursor"]))] == [wanted[:2], wanted[2:]]


def test_only_the_seated_and_the_invited_see_who_is_invited(api, ada, bob):
    cat, dan = open_player(api, "Cat"), open_player(api, "Dan")
    cat.blockPlayer(playerId=bob.id)
    match = lobby(bob, visibility="PUBLIC", invite=[cat.id, dan.id])

    for stranger in (api, ada):
        reads = [stranger.match(id=match["id"]), stranger.updates(matchId=match["id"])["match"]]
        assert [one["invited"] for one in reads + stranger.matches()["items"]] == [[], [], []]
    assert dan.match(id=match["id"])["invited"] == match["invited"]
    assert [one["id"] for one in match["invited"]] == [cat.id, dan.id]


def test_inviting_again_tells_the_blocked_player_nothing(api):
    def story(blocks):
        ada, bob, cat = api.sign_up("Ada"), api.sign_up("Bob"), open_player(api, "Cat")
        match = seat([ada, bob], seats=3)
        if blocks:
            cat.blockPlayer(playerId=bob.id)
        answers = [sender.invitePlayer(matchId=match["id"], playerId=cat.id) for sender in (bob, ada, ada)]
        cat.unblockPlayer(playerId=bob.id)
        answers.append(bob.invitePlayer(matchId=match["id"], playerId=cat.id))
        assert ids(cat.myInvitations()) == [match["id"]]
        return [(one["version"], len(one["invited"])) for one in answers], types(bob, match)

    assert story(blocks=True) == story(blocks=False)


def test_a_match_that_nobody_could_join_gives_no_block_away(api, ada, bob):
    cat = api.sign_up("Cat")
    match = seat([ada, cat], visibility="PUBLIC")
    ada.blockPlayer(playerId=bob.id)

    with refused("MATCH_FULL"):
        bob.joinMatch(id=match["id"])
    cat.resign(matchId=match["id"])
    with refused("MATCH_OVER"):
        bob.joinMatch(id=match["id"])


@pytest.mark.parametrize("blocker_seat", [0, 1])
def test_a_waiter_who_blocks_another_leaves_the_quick_match_at_once(ada, bob, blocker_seat):
    match, _ = (quick(player, 3) for player in (ada, bob))
    blocker, other = (bob, ada) if blocker_seat else (ada, bob)
    with home_messages(blocker) as messages:
        next(messages)

        blocker.blockPlayer(playerId=other.id)

        assert next(messages)["removed"] == [match["id"]]
    assert set(seated(other.addBot(matchId=match["id"], level="EASY"))) == {other.id, "EASY", None}
    assert quick(blocker, 3)["id"] != match["id"]
