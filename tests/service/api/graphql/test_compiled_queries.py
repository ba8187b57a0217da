"""A compiled query must answer exactly as graphql-core's own executor does."""

import asyncio
import itertools
from contextlib import suppress
from functools import partial

import graphql
import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from piggery_engine import Chance, Refusal
from piggery_engine.registry import games
from piggery_schema.codecs.reading import read
from piggery_schema.contract.following import Update
from piggery_schema.contract.operations import OPERATIONS
from piggery_schema.contract.records import Mover
from piggery_schema.generators.graphql_types import schema
from piggery_schema.shapes import Flag, ListOf, Object, OneOf, shape_of, spread
from piggery_service.api import refusals
from piggery_service.api.graphql.execution import Execution
from piggery_service.api.graphql.language.tokens import InvalidQuery
from piggery_service.api.graphql.queries import make_plan, read_query
from piggery_service.common.replies import Reply
from piggery_service.matches.draft import Draft
from piggery_service.matches.model import Entry, MatchSettings, Seat, StoredMatch
from piggery_service.matches.views.showing import show_events, show_match
from piggery_service.players.caller import Caller
from tests.service.api.graphql.documents import SWITCHES, queries


def an_update(game, seats, sitting, moves):
    game, chance = games()[game], Chance("moves")
    given = {"setup": None, "seed": "s", "first_seat": 0, "scripted": True, "quick": False, "invite": "X"}
    settings = MatchSettings(game=game, options=game.options_type(), created_at=0, **given)
    draft = Draft(
        StoredMatch(id="id", settings=settings, seats=(Seat(),) * seats, changed_at=0, expires_at=0), 0
    )
    for number in range(sitting):
        draft.sit(f"player {number}", "小明")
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


class Canned:
    """Stands in for the service: every operation gives one Update or its match, and is noted."""

    def __init__(self, update):
        self.update, self.asked = update, []

    def answer(self, operation, given):
        self.asked.append((operation.name, read(operation.arguments, given)))
        if "missing" in given.values():
            raise refusals.no_route()
        if "refused" in given.values():
            raise refusals.too_large()
        return self.update if operation.answer is Update else self.update.match()

    async def run(self, transport, operation, caller, given, render):
        return render(Reply(self.answer(operation, given())))

    async def in_thread(self, caller, work):
        return work()

    async def count(self, *_):
        pass

    identify = count


def resolvers(shape, found):
    """A plain resolver for each field of a shape, and of the shapes within it."""
    while isinstance(shape, ListOf):
        shape = shape.item
    if isinstance(shape, Object | OneOf):
        for field, get in spread(shape):
            found[shape.name, field.name] = partial(flag, get) if isinstance(field.shape, Flag) else get
            resolvers(field.shape, found)
    return found


def flag(get, parent):
    return None if get(parent) is None else True


RESOLVERS = resolvers(shape_of(Update), {})


def resolve(parent, info, **given):
    if info.path.prev is not None:
        return RESOLVERS[info.parent_type.name, info.field_name](parent)
    operation = OPERATIONS[info.field_name]
    try:
        return info.context.answer(operation, given.pop("input") | given if operation.wrapped else given)
    except Refusal as refusal:
        if operation.nullable and refusal.code == "NOT_FOUND":
            return None
        raise


def by_graphql_core(service, document, variables):
    result = graphql.execute_sync(
        schema(), document, None, service, variables, field_resolver=resolve
    ).formatted
    if any("path" not in error for error in result.get("errors", ())):
        return "invalid"
    return orjson.dumps(result["data"]), places(result)


async def compiled(service, query, variables):
    with suppress(InvalidQuery):
        values = query.values(variables)
        result = await Execution(
            service, service, Caller(None, "en", ""), make_plan(query, values), values
        ).result()
        return orjson.dumps(result["data"]), places(result)
    return "invalid"


def places(result):
    return [error["path"] for error in result.get("errors", ())]


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(queries(), st.fixed_dictionaries({name: st.booleans() for name in SWITCHES}))
def test_a_compiled_query_answers_as_graphql_cores_executor_does(text, variables):
    query, document = read_query(text, None), graphql.parse(text)
    for update in UPDATES:
        ours = asyncio.run(compiled(Canned(update), query, variables))
        assert ours == by_graphql_core(Canned(update), document, variables) != "invalid"


def test_mutations_run_in_order_until_one_is_refused():
    fields = [f'{name}: resign(matchId: "{name}") {{ cursor }}' for name in ("first", "refused", "never")]
    text, service = f"mutation {{ {' '.join(fields)} }}", Canned(UPDATES[1])
    assert asyncio.run(compiled(service, read_query(text, None), {})) == (b"null", [["refused"]])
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
def test_arguments_are_what_graphql_cores_executor_makes_of_them(text):
    query, document = read_query(text, None), graphql.parse(text)

    async def compare():
        accepted = 0
        for values in itertools.product(SCALARS[:6], [ABSENT, "x", 3, True], WITH_VARIABLES[text]):
            variables = {name: one for name, one in zip("abc", values, strict=True) if one is not ABSENT}
            ours, theirs = Canned(UPDATES[1]), Canned(UPDATES[1])
            assert await compiled(ours, query, variables) == by_graphql_core(theirs, document, variables)
            assert ours.asked == theirs.asked
            accepted += len(ours.asked)
        return accepted

    assert asyncio.run(compare()) >= 3


@pytest.mark.parametrize(
    "text",
    [
        graphql.get_introspection_query(True, True, True, True, True, one_of=True),
        """{ a: __type(name: "Match") { __typename fields { n: name type { ofType { kind } } } }
             b: __type(name: "Nothing here") { name } __typename match(id: "x") { id } }""",
    ],
    ids=["whole", "mixed"],
)
def test_introspection_answers_as_graphql_cores_executor_does(text):
    ours = asyncio.run(compiled(Canned(UPDATES[1]), read_query(text, None), {}))
    assert ours == by_graphql_core(Canned(UPDATES[1]), graphql.parse(text), {}) != "invalid"


def test_long_polls_in_one_query_wait_together():
    class Waiting(Canned):
        both = asyncio.Barrier(2)

        async def run(self, *given):
            await asyncio.wait_for(self.both.wait(), 5)
            return await super().run(*given)

    query = read_query("{ a: updates(matchId: 1) { cursor } b: updates(matchId: 2) { cursor } }", None)
    assert asyncio.run(compiled(Waiting(UPDATES[1]), query, {}))[1] == []
