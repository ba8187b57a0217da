"""One stream for all of a player's matches. Requests go to two replicas by turns."""

import asyncio
import threading

import pytest

from piggery_service.ratings.counting import Counting
from tests.harness.home import home_messages
from tests.harness.players import NEARLY_WON, Client, finished, play_on, seat

NO_REQUESTS = {"friendRequests": [], "removedFriendRequests": [], "newFriends": []}


class Home:
    """What an app would show."""

    def __init__(self, messages):
        self.messages, self.matches, self.invitations = messages, {}, {}
        self.first = self.take()

    def take(self):
        message = next(self.messages)
        for match_id in (*message["removed"], *(match["id"] for match in message["matches"])):
            self.matches.pop(match_id, None)
            self.invitations.pop(match_id, None)
        self.matches |= {match["id"]: match for match in message["matches"]}
        self.invitations |= {match["id"]: match for match in message["invitations"]}
        return message

    def until(self, matches=(), invitations=()):
        wanted = [{match["id"]: match for match in some} for some in (matches, invitations)]
        while [self.matches, self.invitations] != wanted:
            self.take()


@pytest.fixture(params=["rest", "graphql"])
def home(request, stack):
    """Opens a player's stream, by server-sent events or by subscription."""
    transport = request.getfixturevalue(request.param).transport
    return lambda player: Home(stack.enter_context(home_messages(player.through(transport))))


def test_it_starts_with_every_open_match_and_invitation_and_then_brings_only_changes(ada, bob, home):
    finished([ada, bob])
    waiting, running = seat([ada], seats=2), seat([ada, bob], **NEARLY_WON)
    invitation = ada.match(id=seat([bob], seats=2, invite=[ada.id])["id"])

    screen = home(ada)

    assert screen.first == NO_REQUESTS | {
        "matches": [running, waiting],
        "invitations": [invitation],
        "removed": [],
    }
    over = ada.send(running, "MUD 0")["match"]
    assert screen.take() == NO_REQUESTS | {"matches": [over], "invitations": [], "removed": []}
    bob.sendEmote(matchId=over["id"], emote="WELL_PLAYED")
    ada.deleteMatch(id=waiting["id"])
    assert screen.take() == NO_REQUESTS | {"matches": [], "invitations": [], "removed": [waiting["id"]]}


def test_it_hears_of_matches_joined_and_left_on_another_device(ada, bob, home):
    phone, screen = Client(ada.transport, ada.createToken()["token"]), home(ada)
    assert screen.first == NO_REQUESTS | {"matches": [], "invitations": [], "removed": []}

    created = seat([phone], seats=3)
    screen.until([created])
    code = seat([bob], seats=3)["inviteCode"]
    for _ in range(2):
        joined = phone.joinMatch(inviteCode=code)
        screen.until([created, joined])
        phone.leaveMatch(id=joined["id"])
        screen.until([created])
    bob.joinMatch(inviteCode=created["inviteCode"])
    screen.until([ada.match(id=created["id"])])


def test_an_invitation_comes_and_is_accepted_declined_cancelled_or_blocked(ada, bob, home):
    ada.changeSettings(openToInvitations=True)
    screen, seated = home(ada), []
    for end in (
        lambda match: seated.append(ada.joinMatch(id=match["id"])),
        lambda match: ada.declineInvitation(matchId=match["id"]),
        lambda match: bob.cancelMatch(matchId=match["id"]),
        lambda match: ada.blockPlayer(playerId=bob.id),
    ):
        invitation = ada.match(id=seat([bob], seats=3, invite=[ada.id])["id"])
        screen.until(seated, [invitation])
        end(invitation)
        screen.until(seated)


def test_it_ends_when_its_token_is_revoked(ada, stack):
    made = ada.createToken()
    screen = Home(stack.enter_context(home_messages(Client(ada.transport, made["token"]))))
    ada.revokeToken(id=made["id"])
    seat([ada], seats=2)
    assert list(screen.messages) == []


@pytest.mark.parametrize(("moves", "change", "reason"), [(2, 105, None), (0, None, "NO_SHOW")])
def test_a_rated_match_is_followed_until_it_is_counted(ada, bob, home, monkeypatch, moves, change, reason):
    seen_over, rate = threading.Event(), Counting._rate

    async def rate_later(self, finished):
        await asyncio.to_thread(seen_over.wait, 10)
        await rate(self, finished)

    monkeypatch.setattr(Counting, "_rate", rate_later)
    match = play_on([ada, bob], seat([ada, bob], rated=True), moves=moves)
    screen = home(ada)
    bob.resign(matchId=match["id"])
    screen.until([over := ada.match(id=match["id"])])
    assert (over["status"], over["seats"][0]["ratingChange"], over["unratedReason"]) == (
        "FINISHED",
        None,
        None,
    )
    seen_over.set()

    [counted] = screen.take()["matches"]

    assert (counted["seats"][0]["ratingChange"], counted["unratedReason"]) == (change, reason)
