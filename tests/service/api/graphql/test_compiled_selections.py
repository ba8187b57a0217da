"""The extension that compiles selections must answer exactly as Strawberry does without it."""

import asyncio
import itertools

import graphql
import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strawberry.types.execution import PreExecutionError

from piggery_engine import Chance
from piggery_engine.registry import games
from piggery_schema.codecs.reading import read
from piggery_schema.contract.following import Update
from piggery_schema.contract.records import Mover
from piggery_schema.generators import graphql_types
from piggery_service.api import refusals
from piggery_service.api.graphql import selection_writer
from piggery_service.api.graphql.context import Context
from piggery_service.api.graphql.schema import build_schema
from piggery_service.common.replies import Reply
from piggery_service.common.shared_answer import SharedAnswer
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import Entry, MatchSettings, Seat, StoredMatch
from piggery_service.matches.views.showing import show_events, show_match
from piggery_service.players.caller import Caller
from tests.harness.transports import full_query
from tests.service.api.graphql.documents import SWITCHES, queries


def an_update(game, seats, sitting, moves):
    game, chance = games()[game], Chance("moves")
    given = {"setup": None, "seed": "s", "first_seat": 0, "scripted": True, "quick": False, "invite": "X"}
    settings = MatchSettings(game=game, options=game.options_type(), created_at=0, **given)
    draft = Draft(
        StoredMatch(id="id", settings=settings, seats=(Seat(),) * seats, changed_at=0, expires_at=0), 0
    )
    for number in range(sitting):
        draft.sit(f"player {number}", "小明", automated=False)
    while moves and (to_move := draft.match.to_move):
        legal = draft.match.settings.game.legal_commands(draft.match.state, to_move[0])
        draft.play(to_move[0], chance.choice(legal), Mover.PLAYER)
        moves -= 1
    seat, entries = (draft.match.to_move or [0])[0], [Entry(1, "commit", 0, [], draft.events[-25:])]
    events = show_events(draft.match, entries, seat, "en")
    return Update(lambda: show_match(draft.match, seat, "en"), 0, 1, False, lambda: events, "now", "1.comm")


UPDATES = [
    an_update("drecksau", 3, 2, 0),
    an_update("drecksau", 3, 3, 12),
    an_update("happy-pigs", 3, 3, 50),
    an_update("happy-pigs", 3, 3, 9999),
]


SERVED, PLAIN = build_schema(), graphql_types.schema()


class Canned:
    """Stands in for the dispatcher and the threads: every operation gives one Update or its match."""

    def __init__(self, update=UPDATES[1]):
        self.update, self.asked = update, []

    async def run(self, transport, operation, caller, given, render):
        self.asked.append((operation.name, read(operation.arguments, given())))
        if "missing" in given().values():
            raise refusals.no_route()
        if "refused" in given().values():
            raise refusals.too_large()
        if operation.streams:
            return render(Reply(self.stream()))
        return render(Reply(self.update if operation.answer is Update else self.update.match()))

    async def stream(self):
        for update in UPDATES:
            yield SharedAnswer(update)

    async def read(self, caller, tokens, work):
        return work()

    async def in_thread(self, caller, work):
        return work()

    async def charge(self, caller, operations):
        pass

    def context(self):
        return Context(self, self, Caller(None, "en", ""))


def comparable(result):
    if isinstance(result, PreExecutionError) or any(not error.path for error in result.errors or ()):
        return "invalid"
    # Where the whole answer is null, Strawberry has run a query's fields side by side, and may name others.
    paths = sorted(error.path for error in result.errors or ()) if result.data else bool(result.errors)
    return orjson.dumps(result.data), paths


async def answer(schema, service, text, variables=None):
    return comparable(await schema.execute(text, variables, context_value=service.context()))


@pytest.fixture(autouse=True)
def quiet_plain_schema(monkeypatch):
    monkeypatch.setattr(PLAIN, "process_errors", lambda *_: None)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(queries(), st.fixed_dictionaries({name: st.booleans() for name in SWITCHES}))
def test_a_query_is_answered_as_by_plain_strawberry(text, variables):
    for update in UPDATES:
        ours, theirs = (asyncio.run(answer(one, Canned(update), text, variables)) for one in (SERVED, PLAIN))
        assert ours == theirs != "invalid"


def test_so_is_each_update_of_a_subscription_to_every_field(monkeypatch):
    monkeypatch.setattr(selection_writer, "MOST_CACHED_LISTS", 3)

    async def answers(schema):
        results = await schema.stream(
            full_query("matchUpdates"), {"matchId": 1}, context_value=Canned().context()
        )
        return [comparable(result) async for result in results]

    *ours, stopping = asyncio.run(answers(SERVED))
    assert ours == asyncio.run(answers(PLAIN))
    assert (len(ours), stopping) == (len(UPDATES), "invalid")
    assert 0 < len(selection_writer._cached_lists) <= 3


def test_subscribers_with_the_same_document_share_the_json_of_an_update():
    shared = SharedAnswer(UPDATES[1])

    class Sharing(Canned):
        async def stream(self):
            yield shared

    async def first(match_id):
        text = "subscription($id: ID!) { matchUpdates(matchId: $id) { cursor } }"
        results = await SERVED.stream(text, {"id": match_id}, context_value=Sharing().context())
        return (await anext(results)).data["matchUpdates"]

    assert asyncio.run(first("a")) is asyncio.run(first("b"))


def test_mutations_run_in_order_until_one_is_refused():
    fields = [f'{name}: resign(matchId: "{name}") {{ cursor }}' for name in ("first", "refused", "never")]
    service = Canned()
    assert asyncio.run(answer(SERVED, service, f"mutation {{ {' '.join(fields)} }}")) == (b"null", True)
    assert [asked.match_id for _, asked in service.asked] == ["first", "refused"]


ABSENT = object()
SCALARS = [ABSENT, None, "x", 3, 3.0, 2**31, True]
CODE, RAIN = {"code": "MUD 0"}, {"drecksau": {"rain": True}}
COMMANDS = [
    [CODE, RAIN],
    CODE,
    [],
    [None],
    [[CODE]],
    {},
    CODE | RAIN,
    CODE | {"drecksau": None},
    {"code": None},
]
COMMANDS += [
    {"drecksau": {"discard": card}} for card in ({"card": "ROD"}, {"card": "rod"}, {}, {"cart": "ROD"})
]
WITH_VARIABLES = {
    """mutation($a: ID!, $b: String!, $c: Int) { play(matchId: $a, expectedTurn: $c, seat: 1,
        commands: [{code: $b}, {drecksau: {discard: {card: ROD}}}, {drecksau: {rain: true}}])
        { after } }""": SCALARS,
    """mutation($a: Int!, $b: Boolean, $c: String) { play(matchId: 7, idempotencyKey: $c,
        commands: {happyPigs: {feed: {pig: $a, supplement: $b}}}) { after } }""": SCALARS,
    r'''mutation($a: String!, $b: Int!, $c: Boolean) { createMatch(input: {game: $a, seats: $b, hotSeat: $c,
        bots: EASY, name: "'{}\"\\u{1}\u{1F437}\uD83D\uDC37", seed: """
            a \""" \n
              b"""}) { id } }''': SCALARS,
    """query($a: ID! = "x", $b: Int, $c: Int = 5) {
        updates(matchId: $a, after: $b, wait: $c) { cursor } }""": SCALARS,
    """mutation($a: ID = "x", $b: Int, $c: [CommandInput!]!) {
        play(matchId: $a, seat: $b, commands: $c) { after } }""": SCALARS + COMMANDS,
}


@pytest.mark.parametrize("text", WITH_VARIABLES, ids=range(len(WITH_VARIABLES)))
def test_arguments_are_what_plain_strawberry_makes_of_them(text):
    async def compare():
        accepted = 0
        usual = [("x", "x"), ("x", 3), (3, True), (3.0, ABSENT), (ABSENT, ABSENT), (None, 3)]
        for pair, last in itertools.product(usual, WITH_VARIABLES[text]):
            variables = {
                name: one for name, one in zip("abc", (*pair, last), strict=True) if one is not ABSENT
            }
            ours, theirs = Canned(), Canned()
            await answer(SERVED, ours, text, variables)
            await answer(PLAIN, theirs, text, variables)
            assert ours.asked == theirs.asked, variables
            accepted += len(ours.asked)
        return accepted

    assert asyncio.run(compare()) >= 2


@pytest.mark.parametrize(
    "text",
    [
        graphql.get_introspection_query(True, True, True, True, True, one_of=True),
        """query($name: String!, $more: Boolean!, $id: ID = "x") { __typename match(id: $id) { id }
             a: __type(name: $name) { fields(includeDeprecated: $more) { n: name type { ofType { kind } } } }
             b: __type(name: "Nothing here") @include(if: $more) { name } }""",
    ],
    ids=["whole", "mixed"],
)
def test_introspection_is_answered_as_by_plain_strawberry(text):
    for variables in {"name": "Match", "more": True}, {"name": "Level", "more": False}:
        ours, theirs = (asyncio.run(answer(one, Canned(), text, variables)) for one in (SERVED, PLAIN))
        assert ours == theirs != "invalid"


def test_long_polls_in_one_query_wait_together():
    class Waiting(Canned):
        both = asyncio.Barrier(2)

        async def run(self, *given):
            await asyncio.wait_for(self.both.wait(), 5)
            return await super().run(*given)

    text = "{ a: updates(matchId: 1) { cursor } b: updates(matchId: 2) { cursor } }"
    assert asyncio.run(answer(SERVED, Waiting(), text))[1] == []
