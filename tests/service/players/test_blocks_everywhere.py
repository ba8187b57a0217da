"""The rule of blocks, over every operation and stream.

Each scene lets Bob reach Ada, and returns a request that Ada can repeat. If she blocks him, its answer loses
every trace of that. If he blocks her, it stays exactly the same.
"""

from functools import partial

import pytest
from graphql import get_named_type, is_abstract_type, is_object_type

from piggery_schema.contract.operations import OPERATIONS
from tests.harness.home import home_messages
from tests.harness.players import Client, at_any_time, seat
from tests.harness.streams import by_events, by_subscription
from tests.harness.transports import GraphQL, Refused, Rest, schema
from tests.service.lobby.helpers import lobby, open_player, quick

TITLE = "A rude title"
# A repeat with an idempotency key is answered with the match as it is now.
KEY = {"idempotencyKey": "again"}


class Scene:
    def __init__(self, api, controls):
        self.ada, self.bob, self.controls = open_player(api, "Ada"), open_player(api, "Bob"), controls
        self.traces = [TITLE, "EMOTED", "REMATCH_OFFERED", "REMATCH_WITHDRAWN"]

    def pester(self, match):
        """Bob ends the match, sends an emote, and offers a rematch twice."""
        bob, given = self.bob, {"matchId": match["id"]}
        if bob.match(id=match["id"])["status"] == "PLAYING":
            bob.resign(**given)
        bob.sendEmote(emote="OINK", **given)
        bob.cancelMatch(matchId=bob.rematch(**given)["id"])
        self.traces.append(bob.rematch(**given)["id"])

    def after(self, name, argument="matchId", **given):
        """A request about a running match, which is made once before Bob's pestering."""
        match = seat([self.ada, self.bob], "drecksau", firstSeat=0)
        request = partial(getattr(self.ada, name), **{argument: match["id"]} if argument else {}, **given)
        request()
        self.pester(match)
        return request

    def in_lobby(self, name, **given):
        """The same for a request of the host, while the match waits."""
        match = seat([self.ada, self.bob], seats=3, autoStart=False)
        request = partial(getattr(self.ada, name), matchId=match["id"], **given, **KEY)
        answer = request()
        if name == "addBot":
            self.ada.clearSeat(matchId=match["id"], seat=2)
        if answer["status"] == "WAITING":
            self.ada.startMatch(matchId=match["id"])
        self.pester(match)
        return request

    def offered(self, name, **given):
        lobby(self.bob, name=TITLE, visibility="PUBLIC", invite=[self.ada.id])
        return partial(getattr(self.ada, name), **given)


def preview(scene):
    return partial(scene.ada.invite, code=lobby(scene.bob, name=TITLE)["inviteCode"])


def create(scene):
    request = partial(lobby, scene.ada, 2, **KEY)
    scene.pester(scene.bob.joinMatch(inviteCode=request()["inviteCode"]))
    return request


def quick_match(scene):
    request = partial(quick, scene.ada, **KEY)
    request()
    scene.pester(quick(scene.bob))
    return request


def rematch(scene):
    first = seat([scene.ada, scene.bob])
    scene.bob.resign(matchId=first["id"])
    request = partial(scene.ada.rematch, matchId=first["id"], **KEY)
    scene.pester(scene.bob.joinMatch(id=request()["id"]))
    return request


def move(name, scene):
    cat = scene.ada.sign_up("Cat")
    match = seat([scene.ada, scene.bob, cat], "happy-pigs", firstSeat=0)
    play = partial(scene.ada.send, match, "BUY PIGLET", idempotencyKey="play")
    undo = partial(scene.ada.undo, matchId=match["id"], **KEY)
    play(), undo()
    cat.resign(matchId=match["id"])
    scene.pester(match)
    return {"play": play, "undo": undo}[name]


def claim(scene):
    match = seat([scene.ada, scene.bob], firstSeat=1)
    scene.controls.advance(days=4)
    request = partial(scene.ada.claim, matchId=match["id"], **KEY)
    request()
    scene.pester(match)
    return request


def match_stream(scene):
    match = seat([scene.ada, scene.bob])
    scene.pester(match)
    follow = by_subscription if isinstance(scene.ada.transport, GraphQL) else by_events

    def first_message():
        with follow(scene.ada, match["id"], after=0) as updates:
            return next(updates)

    return first_message


def player_stream(scene):
    scene.pester(seat([scene.ada, scene.bob]))

    def first_message():
        with home_messages(scene.ada) as messages:
            return next(messages)

    return first_message


SCREENED = {
    "match": lambda scene: scene.after("match", "id"),
    "updates": lambda scene: scene.after("updates", after=0),
    "frames": lambda scene: scene.after("frames", after=0),
    "myMatches": lambda scene: scene.after("myMatches", None),
    "myData": lambda scene: partial(lambda export: export()["matches"], scene.after("myData", None)),
    "joinMatch": lambda scene: scene.after("joinMatch", "id"),
    "resign": lambda scene: scene.after("resign", **KEY),
    "sendEmote": lambda scene: scene.after("sendEmote", emote="HELLO", **KEY),
    "addBot": lambda scene: scene.in_lobby("addBot", level="EASY"),
    "invitePlayer": lambda scene: scene.in_lobby("invitePlayer", playerId=scene.bob.id),
    "startMatch": lambda scene: scene.in_lobby("startMatch"),
    "matches": lambda scene: scene.offered("matches"),
    "myInvitations": lambda scene: scene.offered("myInvitations"),
    "invite": preview,
    "createMatch": create,
    "quickMatch": quick_match,
    "rematch": rematch,
    "play": partial(move, "play"),
    "undo": partial(move, "undo"),
    "claim": claim,
    "matchUpdates": match_stream,
    "myMatchUpdates": player_stream,
}
# These carry nothing from one player to another that a block hides, and bring no two players together.
UNAFFECTED = """
    blockPlayer cancelMatch changeSettings checkCommand clearSeat createPlayer createRecoveryCode createToken
    declineInvitation deleteMatch deletePlayer emotes game games hint leaderboard leaveMatch linkIdentity me
    myBlocks myIdentities myOpponents mySettings myTokens player record recoverPlayer renamePlayer
    reportPlayer review revokeToken shareMatch signIn unblockPlayer unlinkIdentity unshareMatch
""".split()  # noqa: SIM905
# tests/service/friends tries these against blocks.
ABOUT_FRIENDS = [
    "addFriend",
    "myFriendCode",
    "myFriends",
    "removeFriend",
    "renewFriendCode",
    "withdrawFriendRequest",
]


def types_in(kind, found):
    kind = get_named_type(kind)
    if kind.name not in found:
        found.add(kind.name)
        for field in kind.fields.values() if is_object_type(kind) else ():
            types_in(field.type, found)
        for member in schema().get_possible_types(kind) if is_abstract_type(kind) else ():
            types_in(member, found)
    return found


def test_every_operation_is_classified():
    # The operator is nobody whom a player could block.
    players = [name for name in OPERATIONS if not name.startswith("operator")]
    assert sorted([*SCREENED, *UNAFFECTED, *ABOUT_FRIENDS]) == sorted(players)


def test_exactly_the_screened_operations_can_show_a_match_or_an_event():
    roots = (schema().query_type, schema().mutation_type, schema().subscription_type)
    showing = {
        name
        for root in roots
        for name, field in root.fields.items()
        if types_in(field.type, set()) & {"Match", "Event", "Invite"} and not name.startswith("operator")
    }
    assert showing == set(SCREENED)


def answer_to(request):
    try:
        return at_any_time(request())
    except Refused as refusal:
        return refusal.code


def traces_in(answer, scene):
    # Ada's own emote is no trace of Bob.
    text = str(answer).replace("'type': 'EMOTED', 'seat': 0", "")
    return [trace for trace in scene.traces if trace in text]


@pytest.fixture(params=[Rest, GraphQL])
def scene(request, controls):
    with request.param(controls.url) as transport:
        yield Scene(Client(transport), controls)


@pytest.mark.parametrize("name", SCREENED)
def test_a_block_hides_things_from_the_blocker_and_nothing_from_the_blocked(scene, name):
    ada, bob, request = scene.ada, scene.bob, SCREENED[name](scene)
    usual = answer_to(request)
    assert traces_in(usual, scene)

    bob.blockPlayer(playerId=ada.id)
    assert answer_to(request) == usual

    ada.blockPlayer(playerId=bob.id)
    assert traces_in(answer_to(request), scene) == []

    ada.unblockPlayer(playerId=bob.id)
    assert answer_to(request) == usual
