"""A share's id opens one finished match for reading, and gives away nobody but the sharer."""

import json

import pytest

from piggery_engine import RecordError, load_record
from piggery_service.players import quotas
from tests.harness.controls import OPERATOR_KEY
from tests.harness.players import Client, finished, play_on, refused, seat
from tests.harness.recording import arguments_of
from tests.harness.streams import by_events, by_subscription
from tests.service.api.test_access import ABOUT_A_MATCH, MORE, attempt

READS = {"match", "updates", "matchUpdates", "frames", "record", "review"}


def share(player, match):
    return player.shareMatch(matchId=match["id"])["shareId"]


def about(name, match_id):
    return {"id" if "id" in arguments_of(name) else "matchId": match_id}


def everything_told(client, share_id):
    """Every answer and refusal that the share's id can be made to give, as one text."""
    told = []
    for name in sorted(READS):
        outcome, answer = attempt(client, name, **about(name, share_id))
        assert outcome == "OK", (name, answer)
        told.append(answer)
        odd = [{"seat": 1}, {"seat": 7}, {"after": 9999}, {"checkpoint": "1.AAAA"}, {"cursor": "?"}]
        for given in odd if name != "matchUpdates" else ():
            if given.keys() <= arguments_of(name):
                told.append(attempt(client, name, **about(name, share_id), **given))
    return json.dumps([told, client.history({"id": share_id})], ensure_ascii=False)


@pytest.mark.parametrize("game", ["drecksau", "happy-pigs"])
def test_no_answer_holds_an_id_a_title_a_code_or_another_players_name(rest, graphql, game):
    ada, bob, cy, dee = people = [rest.sign_up(name) for name in ("Adelheid", "Bartholomew", "Cyrus", "小明")]
    earlier = finished([ada, bob])
    dee.changeSettings(openToInvitations=True)
    match = seat([bob, cy], game, seats=4, name="Birthday party", autoStart=False, visibility="PUBLIC")
    code = match["inviteCode"]
    bob.invitePlayer(matchId=match["id"], playerId=dee.id)
    for player in (dee, ada):
        player.joinMatch(inviteCode=code)
    cy.leaveMatch(id=match["id"])
    bob.clearSeat(matchId=match["id"], seat=2)
    bob.addBot(matchId=match["id"], level="EASY")
    play_on([ada, bob], bob.startMatch(matchId=match["id"]), moves=6)
    bob.sendEmote(matchId=match["id"], emote="HELLO")
    for player in (bob, ada):
        player.resign(matchId=match["id"])
    rematch = bob.rematch(matchId=match["id"])
    share_id, bobs = share(ada, match), share(bob, match)

    secrets = [match["id"], earlier["id"], rematch["id"], code, rematch["inviteCode"], bobs, "Birthday"]
    secrets += ["Bartholomew", "Cyrus", "小明", *(player.id for player in people)]
    # A token changes nothing, not even that of somebody who played.
    for client in (rest, graphql.speaking("zh-TW"), bob.speaking("zh-TW"), cy.through(graphql.transport)):
        told = everything_told(client, share_id)
        assert [secret for secret in secrets if secret in told] == []
        assert "Adelheid" in told
    headers = rest.transport.request("GET", f"/v1/matches/{share_id}").headers
    assert [secret for secret in secrets if secret in str(headers)] == []
    texts = [event["text"] for event in rest.history({"id": share_id})]
    assert {"Player 0 joins.", "Adelheid joins.", "Player 1 leaves.", "Player 0 resigns."} <= {*texts}
    assert "Adelheid" not in everything_told(rest, bobs)


def test_a_rematch_and_an_arranged_match_give_away_neither_link_nor_tag(sandbox):
    ada, bob = sandbox.crowd(2)
    operator = Client(sandbox.transport, OPERATOR_KEY)
    arranged = operator.operatorCreateMatch(
        game="drecksau", seats=2, players=[ada.id, bob.id], tag="Class 4b"
    )
    first = finished([ada, bob])
    rematch = [player.rematch(matchId=first["id"]) for player in (ada, bob)][-1]

    for match, secret in [(arranged, "Class 4b"), (rematch, first["id"])]:
        bob.resign(matchId=match["id"])
        assert secret in str(ada.match(id=match["id"]))
        assert secret not in everything_told(sandbox, share(ada, match))


def test_the_names_given_to_hot_seats_are_not_shared(api, ada):
    match = ada.createMatch(game="drecksau", seats=2, hotSeat=True, names=["Mummy", "Timothy"])
    ada.resign(matchId=match["id"])

    told = everything_told(api, share(ada, match))

    assert "Mummy" not in told and "Timothy" not in told


def test_a_share_shows_the_same_game_and_its_record_verifies(api, ada, bob):
    match = play_on([ada, bob], seat([ada, bob], seed="shared"))
    share_id = share(bob, match)

    shown, record = api.match(id=share_id), api.record(matchId=share_id)

    assert (shown["id"], shown["you"], shown["result"]) == (share_id, None, match["result"])
    assert [(one["playerId"], bool(one["name"])) for one in shown["seats"]] == [(None, False), (None, True)]
    assert record["moves"] == ada.record(matchId=match["id"])["moves"]
    assert load_record(record).result.winners == tuple(match["result"]["winners"])
    with pytest.raises(RecordError):
        load_record(record | {"seed": "another"})
    mine, theirs = (ada.frames(matchId=one, seat=1, after=3)["items"] for one in (match["id"], share_id))
    assert [frame["state"] for frame in mine] == [frame["state"] for frame in theirs]


def test_a_share_is_its_players_own_until_they_revoke_it(api, ada, bob):
    match = finished([ada, bob])
    first, bobs = share(ada, match), share(bob, match)
    assert first == share(ada, match) != bobs
    assert [player.match(id=match["id"])["shareId"] for player in (ada, bob)] == [first, bobs]
    assert ada.myData()["matches"]["items"][0]["shareId"] == first
    assert bobs not in str([ada.myData(), ada.history(match)])
    assert ada.match(id=match["id"])["expiresAt"] == match["expiresAt"]

    for _ in range(2):
        ada.unshareMatch(matchId=match["id"])

    assert ada.match(id=match["id"])["shareId"] is None
    assert share(ada, match) != first
    assert api.match(id=bobs)["id"] == bobs
    assert {attempt(api, name, **about(name, first))[0] for name in READS} == {"NOT_FOUND"}
    with refused("NOT_FOUND"):
        api.match(id=match["id"])


def test_a_share_as_people_paste_it_opens_too(api, ada, bob):
    share_id = share(ada, finished([ada, bob]))

    assert api.match(id=f" {share_id.upper()} ") == api.match(id=share_id)


def test_a_shares_id_changes_nothing(api, ada, bob):
    match = finished([ada, bob])
    share_id, stranger = share(ada, match), api.sign_up()
    before = ada.match(id=match["id"])

    for name in ABOUT_A_MATCH.keys() - READS:
        for client in (ada, stranger):
            outcome, told = attempt(client, name, **about(name, share_id), **MORE.get(name, {}))
            assert (name, outcome) == (name, "NOT_FOUND")
            assert match["id"] not in str(told)

    assert ada.match(id=match["id"]) == before


@pytest.mark.parametrize("follow", [by_events, by_subscription])
def test_a_stream_stays_anonymous_and_ends_with_the_share(api, ada, follow):
    bob = api.sign_up("Bartholomew")
    match = finished([ada, bob])
    share_id = share(ada, match)

    with follow(api, share_id) as updates:
        next(updates)
        bob.sendEmote(matchId=match["id"], emote="HELLO")
        update = next(updates)
        assert (update["match"]["id"], update["events"][0]["text"][:9]) == (share_id, "Player 1:")
        ada.unshareMatch(matchId=match["id"])
        assert list(updates) == []


def test_sharing_again_and_again_uses_up_only_ones_own_quota(start, connect):
    api = connect(start(rate_limit="on"))
    ada, bob = api.crowd(2)
    match = finished([ada, bob])
    for _ in range(quotas.SHARES_PER_SEAT.most):
        share(ada, match)
        ada.unshareMatch(matchId=match["id"])

    with refused("RATE_LIMITED"):
        share(ada, match)
    assert api.match(id=share(bob, match))["status"] == "FINISHED"
