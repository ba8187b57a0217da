"""Media types, persisted queries, batches, and subscriptions as streamed responses."""

import json
import uuid
from contextlib import contextmanager
from functools import partial
from hashlib import sha256

import pytest

from tests.harness.players import seat
from tests.harness.processes import eventually
from tests.harness.streams import multipart

MODERN = "application/graphql-response+json"
FOLLOW = "subscription($id: ID!) { matchUpdates(matchId: $id) { cursor match { name } } }"


@pytest.fixture
def api(graphql):
    return graphql


def post(client, body, **headers):
    return client.transport.request("POST", "/graphql", json=body, headers=client.headers | headers)


def code(result):
    return result["errors"][0]["extensions"]["code"]


@pytest.mark.parametrize(
    ("accept", "kind"),
    [
        (MODERN, MODERN),
        (f"{MODERN},application/json;q=0.9", MODERN),
        (f"{MODERN}; charset=utf-8, */*", MODERN),
        (f"{MODERN}, application/json", "application/json"),
        (f"{MODERN};q=0.5, */*", "application/json"),
        (f"{MODERN};q=0", "application/json"),
        (f"{MODERN};q=high", "application/json"),
        ("*/*", "application/json"),
        ("text/plain", "application/json"),
    ],
)
def test_the_preferred_media_type_is_served_with_its_statuses(api, accept, kind):
    for query, status in ("{ __typename }", 200), ("{ me { id } }", 200), ("{ nope }", 400):
        response = post(api, {"query": query}, Accept=accept)
        assert response.headers["content-type"] == kind
        assert response.status_code == (status if kind == MODERN else 200)
        assert ("errors" in response.json()) == (query != "{ __typename }")


@pytest.mark.parametrize("accept", [MODERN, "application/json", "text/html", "text/event-stream"])
def test_a_mutation_by_get_is_405_and_is_not_run(ada, accept):
    asked, headers = {"query": "mutation { deletePlayer }"}, ada.headers | {"Accept": accept}
    response = ada.transport.request("GET", "/graphql", params=asked, headers=headers)
    assert (response.status_code, response.headers["allow"]) == (405, "POST")
    assert code(response.json()) == "INVALID_REQUEST" and ada.me()


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data"])
def test_a_body_is_read_whatever_its_content_type(api, kind):
    assert post(api, {"query": "{ __typename }"}, **{"Content-Type": kind}).json()["data"]


def test_a_repeated_idempotency_key_is_marked(ada):
    query = 'mutation { createMatch(input: {game: "drecksau", seats: 2}, idempotencyKey: "k") { id } }'
    assert [post(ada, {"query": query}).headers.get("idempotent-replayed") for _ in "12"] == [None, "true"]


def persisted(text):
    return {"persistedQuery": {"version": 1, "sha256Hash": sha256(text.encode()).hexdigest()}}


def test_each_replica_learns_a_persisted_query_from_the_clients_retry(ada, replicas):
    query = f"query Q{uuid.uuid4().hex} {{ me {{ name }} }}"
    by_hash, answer = {"extensions": persisted(query)}, {"data": {"me": {"name": "Ada"}}}
    for replica in replicas:
        send = partial(
            ada.transport.http.request, url=f"{replica}/graphql", headers=ada.headers | {"Accept": MODERN}
        )
        response = send("POST", json=by_hash)
        assert (response.status_code, code(response.json())) == (200, "PERSISTED_QUERY_NOT_FOUND")
        assert response.json()["errors"][0]["message"] == "PersistedQueryNotFound"
        assert send("POST", json=by_hash | {"query": query}).json() == answer
        assert send("POST", json=by_hash).json() == answer
        assert send("GET", params={"extensions": json.dumps(persisted(query))}).json() == answer


def test_a_text_that_does_not_match_its_hash_is_refused(ada):
    other = {"extensions": persisted(uuid.uuid4().hex)}
    for _ in range(2):
        assert code(post(ada, other | {"query": "{ __typename }"}).json()) == "INVALID_REQUEST"
    assert code(post(ada, other).json()) == "PERSISTED_QUERY_NOT_FOUND"
    assert code(post(ada, {"extensions": {"persistedQuery": {"version": 2}}}).json()) == "INVALID_REQUEST"


def test_a_batch_runs_in_order_and_each_part_by_itself(ada):
    queries = ['mutation { renamePlayer(name: "Grace") { id } }', "{ nope }", FOLLOW, "{ me { name } }"]
    results = post(ada, [{"query": query, "variables": {"id": "x"}} for query in queries] + [7]).json()
    assert [code(result) for result in results if "errors" in result] == ["INVALID_REQUEST"] * 3
    assert results[3] == {"data": {"me": {"name": "Grace"}}}
    assert code(post(ada, [{"query": "{ __typename }"}] * 26).json()) == "INVALID_REQUEST"


def test_a_subscription_runs_as_a_multipart_response_until_it_is_refused(ada):
    match = seat([ada], seats=3, name="--graphql")

    def pushed(cursor):
        return {"payload": {"data": {"matchUpdates": {"cursor": cursor, "match": {"name": "--graphql"}}}}}

    with multipart(ada, {"query": FOLLOW, "variables": {"id": match["id"]}}, "multipart/mixed") as parts:
        assert next(parts) == pushed(1)
        ada.addBot(matchId=match["id"], level="EASY")
        assert next(parts) == pushed(2)
        ada.deleteMatch(id=match["id"])
        (last,) = parts
        assert (last["payload"], code(last)) == (None, "NOT_FOUND")
    refused = post(ada, {"query": FOLLOW, "variables": {"id": match["id"]}}, Accept="multipart/mixed")
    assert code(refused.json()) == "NOT_FOUND"


@contextmanager
def events(client, request):
    """The name and the data of each event, as a graphql-sse client gets them. A heartbeat is None."""

    def read(lines):
        for line in lines:
            if line.startswith("event: "):
                yield line.removeprefix("event: "), json.loads(next(lines).removeprefix("data: ") or "null")
            elif line.startswith(":"):
                yield None

    url, headers = f"{client.transport.url()}/graphql", client.headers | {"Accept": "text/event-stream"}
    with client.transport.http.stream("POST", url, json=request, headers=headers) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        yield read(response.iter_lines())


def test_a_subscription_runs_as_server_sent_events_until_it_is_refused(ada):
    match = seat([ada], seats=3)
    with events(ada, {"query": FOLLOW, "variables": {"id": match["id"]}}) as stream:
        assert next(stream)[1]["data"]["matchUpdates"]["cursor"] == 1
        ada.addBot(matchId=match["id"], level="EASY")
        assert next(stream)[1]["data"]["matchUpdates"]["cursor"] == 2
        ada.deleteMatch(id=match["id"])
        (_, refusal), last = stream
        assert (code(refusal), last) == ("NOT_FOUND", ("complete", None))


def test_a_query_is_an_event_only_for_a_client_that_takes_nothing_else(api):
    with events(api, {"query": "{ __typename }"}) as stream:
        assert list(stream) == [("next", {"data": {"__typename": "Query"}}), ("complete", None)]
    with events(api, {"query": "{ nope }"}) as stream:
        assert code(next(stream)[1]) == "INVALID_REQUEST"
    as_urql = f"{MODERN}, application/json, text/event-stream, multipart/mixed"
    assert post(api, {"query": "{ __typename }"}, Accept=as_urql).json()["data"]


def test_streams_have_heartbeats_end_with_their_clients_and_do_not_complete_at_shutdown(start, connect):
    server = start(heartbeat_seconds=0.05, rate_limit=True, streams_per_player=3)
    ada = connect(server).sign_up()
    follow = {"query": FOLLOW, "variables": {"id": seat([ada], seats=2)["id"]}}

    def is_admitted():
        with events(ada, follow) as stream:
            return "errors" not in next(stream)[1]

    for _ in range(4):
        eventually(is_admitted)
    with events(ada, follow) as stream, multipart(ada, follow) as parts:
        assert next(stream)[0] == "next" and next(stream) is None and next(parts)["payload"]
        server.stop()
        assert not any(stream)
        assert [code(part) for part in parts] == ["STORE_UNAVAILABLE"]
