"""A search for the costliest documents, and a check that a client who sends them holds up nobody else."""

import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import graphql
import orjson
import psutil
import pytest
from graphql import get_introspection_query
from websockets.exceptions import ConnectionClosed

from piggery_engine import Refusal
from piggery_service.api.graphql.documents import core_schema, read_document
from piggery_service.api.graphql.plans import make_plan
from tests.harness.players import play_on
from tests.harness.streams import Socket
from tests.harness.transports import GraphQL, everything, schema

pytestmark = pytest.mark.skipif(not os.environ.get("PIGGERY_LONG_TESTS"), reason="`make soak` runs it")

MOST_CPU_SECONDS = 0.5
MOST_WAIT_SECONDS = 1
MOST_GROWTH_BYTES = 300 * 2**20
TYPE_REFERENCE = "kind name ofType { kind name ofType { kind name ofType { name } } }"
# In each form, `%` is filled with repeats of its pieces, and `#` in a piece is the number of the repeat.
FORMS = {
    "{ me { % } }": ["id", "nope#", "a#: id", "... { id }", "id @skip(if: true)", "f# {}", "a { b }", "{"],
    "{ % }": ["me { id }", "a#: __typename", "match(id: #) { id }", "... on Nope# { a }", "...F#"],
    "% { nope }": ["query Q# { me { id } }", "query Q#($a: ID!) { game(id: $a) { id } }", "query Q# {}"],
    "query(%) { me { id } }": ["$a#: ID", "$a#: Nope#", "$a#: [[ID!]!] = [[1]]", "$a#: Level = HARD"],
    "{ games(%) { nextCursor } }": ["a#: 1", "limit: 1", "a#: {b: [1]}"],
    "mutation { play(matchId: 1, commands: [%]) { nope } }": [
        '{code: "A"}',
        "{drecksau: {discard: {card: ROD}}}",
        "{code: $a#}",
        "1",
    ],
    'mutation { createMatch(input: {game: "", seats: 2, bots: [%]}) { nope } }': ["EASY", "$a#", "[]"],
    '{ game(id: "%") { nope } }': ["a", "\\u{61}", '\\"', "豬", "\\u0061"],
    '{ game(id: """%""") { nope } }': ["\n", " a\n", '\\"""', '"'],
    "{ % nope }": ["\n", ",", "\x23\n", "a" * 200 + "#"],
    "% fragment F on Query { " + "me { id name } " * 19 + "}": [
        "query Q# { ...F }",
        "query Q# { a#: me { id } ...F }",
    ],
    "% fragment F on Query { " + "".join(f"f{n} {{ a }} " for n in range(300)) + "}": ["query Q# { ...F }"],
    "{ ...F0 nope } %": ["fragment F# on Query { me { id } }", "fragment F# on Query { ...F0 }"],
    "{ __schema { types { % } } } fragment F on __Field { name description type { "
    + TYPE_REFERENCE
    + " } }": [
        "a#: fields { ...F }",
        "fields { ...F a#: description }",
        "...{ fields { ...F type { fields { ...F } } } }",
    ],
    "{ __schema { types { % } } }": [
        "a#: description",
        "a#: fields { type { ofType { ofType {} } } }",
        "a#: fields {}",
    ],
    "query { % }": ['a#: __type(name: "Match") { fields { type { ofType { fields { name } } } } }'],
    get_introspection_query() + "%": [
        "query Q# { __typename }",
        "query Q# { __schema { types { ...FullType } } }",
    ],
}
COMMANDS = "mutation($c: [CommandInput!]!) { play(matchId: 1, commands: $c) { after } }"


def cpu_seconds(text):
    """What a worker spends on a new document before it runs an operation."""
    began = time.thread_time()
    with suppress(graphql.GraphQLError, Refusal):
        document = read_document(text, "Q0" if "query Q0" in text else None)
        make_plan(document, graphql.get_variable_values(core_schema(), (), {}))
    return time.thread_time() - began


def document(form, pieces, repeats, chance):
    drawn = [chance.choice(pieces).replace("#\n", "\0").replace("#", str(n)) for n in range(repeats)]
    return form.replace("%", (" " if '"%' not in form else "").join(drawn)).replace("\0", "#\n")


@pytest.fixture(scope="module")
def costliest():
    """The CPU time of each document that fits in a request, the costliest first."""
    chance, texts = random.Random(0), set()
    for form, pieces in FORMS.items():
        for mixture in [*([piece] for piece in pieces), pieces]:
            texts |= {
                document(form, mixture, repeats, chance) for repeats in (5, 19, 49, 200, 450, 950, 30_000)
            }
    # As in a worker, documents are read in a thread.
    core_schema()
    fitting = sorted(text for text in texts if len(orjson.dumps(text)) < 65_000)
    with ThreadPoolExecutor(1) as thread:
        found = list(zip(thread.map(cpu_seconds, fitting), fitting, strict=True))
    return sorted(found, reverse=True)


def test_no_document_is_very_costly_to_read(costliest):
    worst = (f"{seconds * 1000:4.0f} ms  {text[:90]!r}" for seconds, text in costliest[:8])
    print(f"\nOf {len(costliest)} documents:", *worst, sep="\n")
    assert costliest[0][0] < MOST_CPU_SECONDS


def costly_queries(match_id):
    """Valid queries near the limits. `%` makes each a new text, which has to be read and compiled."""
    match = everything(schema().get_type("Match"))
    texts = " ".join(f"a{n}: legalCommands {{ code __typename }}" for n in range(40))
    moves = " ".join(f"a{n}: moves {{ seat code }}" for n in range(40))
    yield "{ myMatches(limit: 100) { items " + match + " } } %"
    yield "{ myMatches(limit: 100) { items { " + texts + " } } } %"
    yield "{" + " ".join(f"a{n}: myMatches(limit: 100) {{ items {{ id }} }}" for n in range(10)) + "} %"
    yield "{" + " ".join(f'a{n}: match(id: "{match_id}") {match}' for n in range(8)) + "} %"
    yield f'{{ record(matchId: "{match_id}") {{ {moves} }} }} %'


def test_a_greedy_client_makes_nobody_wait_a_second_and_memory_stays_bounded(serve, connect, costliest):
    """The rate limit is off, so the greedy client is never turned away."""
    server = serve()
    ada, bob = connect(server).sign_up(), connect(server, transport=GraphQL).sign_up()
    table = {"game": "happy-pigs", "seats": 6, "hotSeat": True}
    finished = play_on([ada], ada.createMatch(**table))
    for _ in range(99):
        ada.createMatch(**table)
    requests = [{"query": text + " %"} for _, text in costliest[:10]]
    requests += [{"query": text} for text in costly_queries(finished["id"])]
    requests += [{"query": COMMANDS, "variables": {"c": [{"code": ""}] * 4000 + [0]}}]
    process, done = psutil.Process(server.process.pid), threading.Event()
    before = most = process.memory_info().rss

    def send(request):
        while not done.is_set():
            text = request["query"].replace(" %", f" #{random.random()}")
            ada.transport.request("POST", "/graphql", json=request | {"query": text}, headers=ada.headers)

    def never_read():
        with ExitStack() as stack:
            for _ in range(30):
                socket = stack.enter_context(Socket(server.url, ada.headers, max_queue=1, close_timeout=0))
                with suppress(ConnectionClosed):
                    for number in range(200):
                        socket.subscribe(get_introspection_query(), id=str(number))
            done.wait()

    with ThreadPoolExecutor(2 * len(requests) + 1) as pool:
        greedy = [pool.submit(never_read), *(pool.submit(send, request) for request in requests * 2)]
        waits, end = [], time.monotonic() + 10
        while (began := time.monotonic()) < end:
            new = {"query": f"{{ me {{ id }} }} #{began}"}
            assert (
                "errors"
                not in bob.transport.request("POST", "/graphql", json=new, headers=bob.headers).json()
            )
            waits.append(time.monotonic() - began)
            most = max(most, process.memory_info().rss)
        done.set()
        for sent in greedy:
            sent.result()
    print(f"\nLongest wait: {max(waits):.2f} s. Growth: {(most - before) / 2**20:.0f} MiB.")
    assert max(waits) < MOST_WAIT_SECONDS and most - before < MOST_GROWTH_BYTES
