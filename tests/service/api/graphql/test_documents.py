"""A document gets graphql-core's verdict, unless it is over a limit."""

import random
import re

import graphql
import pytest

from piggery_engine import Refusal
from piggery_schema.contract.operations import OPERATIONS
from piggery_service.api.graphql.documents import core_schema, read_document
from tests.harness.transports import full_query, schema

VALID = [
    "query A($s: Boolean! = true) { me { id ...P @skip(if: $s) } } fragment P on Player { id: id name }",
    'query A { a: game(id: 7) { id } a: game(id: 7) { key } } mutation B { deleteMatch(id: "x") }',
    'mutation($c: [CommandInput!]! $i: ID = "x") { play(matchId: $i, commands: $c) { after } }',
    "mutation($c: String!, $n: Int) { play(matchId: 1, seat: $n, commands: [{code: $c}]) { after } }",
    "mutation { play(matchId: 1, commands: {drecksau: {discard: {card: ROD}}}) { after } }",
    'mutation($b: [Level!] = [EASY]) { createMatch(input: {game: """x""", seats: -2, bots: $b}) { id } }',
    'subscription { ...S } fragment S on Subscription { ... { matchUpdates(matchId: "x") { now } } }',
    'subscription { matchUpdates(matchId: "x", after: null) { now @include(if: true) } }',
    '"Why." query("What." $d: Boolean) { __type(name: "A") { fields(includeDeprecated: $d) { name } } }',
    "{ ... on Query { __typename ...A } } fragment A on Query { ...B } fragment B on Query { me { } }",
]
PIECES = re.compile(r'"""x"""|"[^"]*"|\.\.\.|[$@]?[\w-]+|\S')
ODDITIES = ["1.5", "2147483648", '"', "#", "null", "on", "type", "__schema", "@oneOf", "@defer", "Match"]


def is_valid_to_us(text):
    try:
        read_document(text, None)
    except graphql.GraphQLError as error:
        return "operationName" in error.message
    except Refusal:
        return False
    return True


def is_valid_to_graphql_core(text):
    """The schema is the published one, built from its text."""
    try:
        return not graphql.validate(schema(), graphql.parse(text))
    except graphql.GraphQLError:
        return False


def changed(text, chance):
    """The text with a few pieces dropped, repeated, replaced or added."""
    pieces = PIECES.findall(text)
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        at = chance.randrange(len(pieces))
        source = chance.choice([pieces, pieces, PIECES.findall(chance.choice(VALID)), ODDITIES])
        start = chance.choice([at, chance.randrange(len(source))]) % len(source)
        added = source[start : start + (1 if source is ODDITIES else chance.choice([0, 1, 1, 1, 2, 3, 4, 6]))]
        pieces[at : at + chance.choice([0, 1, 1, len(added)])] = added
    return " ".join(pieces)


@pytest.mark.parametrize("text", VALID, ids=range(len(VALID)))
def test_a_changed_document_is_valid_exactly_if_graphql_core_says_so(text):
    assert is_valid_to_us(text)
    chance, verdicts = random.Random(text), set()
    for _ in range(40):
        document = changed(text, chance)
        verdicts.add(verdict := is_valid_to_us(document))
        assert verdict == is_valid_to_graphql_core(document), document
    assert verdicts == {True, False}


def test_the_limits_admit_every_field_of_every_operation():
    for name in OPERATIONS:
        # Most clients add `__typename` to each object.
        document = read_document(re.sub(r"{(?=\w)", "{__typename ", full_query(name)), None)
        assert document.operation.selection_set.selections[0].name.value == name


def test_the_limits_admit_a_query_made_of_many_small_fragments():
    fragments = "".join(f" fragment F{n} on Match {{ id seats {{ name }} }}" for n in range(20))
    assert read_document(
        '{ match(id: "x") { ' + " ".join(f"...F{n}" for n in range(20)) + " } }" + fragments, None
    )


def test_comparing_overlapping_fields_stops_at_the_lowered_budget():
    spreads = " ".join(f"...F{n}" for n in range(380))
    text = f"{{ me {{ {spreads} }} }}" + "".join(f" fragment F{n} on Player {{}}" for n in range(380))
    with pytest.raises(graphql.GraphQLError, match="Validation aborted"):
        read_document(text, None)


def test_documents_are_checked_against_the_published_schema():
    assert not graphql.find_breaking_changes(schema(), core_schema())
    assert not graphql.find_breaking_changes(core_schema(), schema())
    assert core_schema().get_type("CommandInput").is_one_of
