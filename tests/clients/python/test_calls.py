import re
import stat
import subprocess
import sys
from datetime import UTC, datetime

import httpx
import pytest

from piggery_client import Aborted, Client, FileStore, Refused, Unreachable
from piggery_schema.contract.routes import routes


def test_it_loads_nothing_of_the_service(piggery):
    program = f"""import sys, piggery_client
print(*sys.modules)
piggery_client.Client({piggery.url!r}).api.games()
print(*sys.modules)"""
    lines = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    imported, used = ({name.partition(".")[0] for name in line.split()} for line in lines)
    assert {name for name in imported if name.startswith("piggery")} == {"piggery_client"}
    assert not used & {"piggery_service", "redis", "sqlalchemy", "starlette", "strawberry"}


def test_every_operation_reaches_its_route():
    sent = []

    def answer(request):
        sent.append((request.method, request.url.path, request.headers["Authorization"]))
        return httpx.Response(200, json={"token": "player"})

    calls = [route for route in routes() if not route.operation.streams]
    with httpx.Client(transport=httpx.MockTransport(answer)) as http:
        for route in calls:
            api = Client("http://pigs.test/game/", token="player", operator_key="operator", http=http).api
            name = re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", route.id)
            getattr(api, name)(*["x"] * len(route.in_path))
    assert sent == [
        (
            route.method,
            "/game" + re.sub(r"{\w+}", "x", route.path),
            "Bearer operator" if route.path.startswith("/v1/operator/") else "Bearer player",
        )
        for route in calls
    ]


def test_a_wrong_call_says_what_is_wrong(piggery):
    api = piggery.client("ada").api
    with pytest.raises(TypeError, match=r"no argument turn_second\. It takes: .*turn_seconds"):
        api.create_match(game="drecksau", turn_second=5)
    with pytest.raises(TypeError, match="needs a value for match_id"):
        api.resign()
    with pytest.raises(AttributeError, match="no operation create_game"):
        api.create_game()
    with pytest.raises(ValueError, match="url must be like"):
        Client("localhost:8000")
    with pytest.raises(ValueError, match="line break"):
        Client(piggery.url, token="a\nb")
    for unknown in ("", "..", "a?b"):
        with pytest.raises(Refused) as refused:
            api.match(unknown)
        assert refused.value.status in (404, 422)


def test_a_datetime_is_sent_as_text_with_its_zone(piggery):
    moment = datetime(2031, 1, 1, tzinfo=UTC)
    assert datetime.fromisoformat(piggery.client("ada").api.rename_player(name=moment)["name"]) == moment


def test_pasted_input_and_the_language(piggery):
    client = Client(f" {piggery.url}/ ", token=" test:小豬\n", language="zh-TW", http=piggery.http)
    assert client.api.me()["name"] == "小豬"
    with pytest.raises(Refused, match=r"NOT_FOUND: .*[一-鿿]"):
        client.api.game("chess")


def test_a_stored_session_lasts_and_belongs_to_one_service(piggery, replicas, tmp_path):
    def player():
        return piggery.client(store=FileStore(tmp_path / "store")).ensure_player("Ada")

    first = player()
    assert player() == first
    assert [stat.S_IMODE(file.stat().st_mode) for file in (tmp_path / "store").iterdir()] == [0o600]
    assert Client(replicas[0], store=FileStore(tmp_path / "store"), http=piggery.http).session.token is None

    piggery.client().api.operator_delete_player(first["id"])
    assert player()["id"] != first["id"]
    with pytest.raises(Refused, match="UNAUTHENTICATED"):
        piggery.client(token="revoked").ensure_player("Ada")


def test_a_new_phone_signs_in_and_the_operator_stays_signed_out(piggery):
    old, new, operator = piggery.client(), piggery.client(), piggery.client()
    ada = old.ensure_player("Ada")
    old.api.link_identity(id_token=piggery.id_token("ada"))
    new.api.sign_in(id_token=piggery.id_token("ada"))
    assert new.api.me() == ada
    assert operator.api.operator_sign_in(subject="bob")["token"]
    assert operator.session.token is None


def test_a_change_whose_reply_is_lost_happens_once(piggery):
    client = piggery.client("ada")
    piggery.fault("createMatch", "LOST_REPLY")
    piggery.fault("deleteMatch", "LOST_REPLY")
    match = client.api.create_match(game="drecksau", seats=2, bots=["EASY"])
    assert [one["id"] for one in client.items("my_matches")] == [match["id"]]
    client.api.delete_match(match["id"])
    assert not list(client.items("my_matches"))


def test_a_call_gives_up_with_the_cause(piggery):
    client = piggery.client("ada", retry_seconds=0)
    piggery.fault("me", "UNAVAILABLE")
    piggery.fault("me", "LOST_REPLY")
    with pytest.raises(Refused, match="STORE_UNAVAILABLE"):
        client.api.me()
    with pytest.raises(Unreachable):
        client.api.me()
    client.close()
    with pytest.raises(Aborted):
        client.api.me()


def test_a_proxys_pages_are_outages_and_a_quota_is_not_waited_for():
    quota = {"code": "RATE_LIMITED", "detail": "Close a match.", "retryAfter": 20}
    answers = [httpx.Response(429, json=quota), httpx.Response(200, text="<html>"), httpx.Response(502)]
    with (
        httpx.Client(transport=httpx.MockTransport(lambda _: answers.pop())) as http,
        pytest.raises(Refused, match="Close a match"),
    ):
        Client("http://pigs.test", http=http).api.create_match(game="drecksau")
    assert not answers


def test_a_review_is_waited_for_longer_than_an_outage():
    def review(code):
        problem = {"code": code, "detail": "Later.", "retryAfter": 1}
        answers = [httpx.Response(200, json={"items": []}), httpx.Response(503, json=problem)]
        with httpx.Client(transport=httpx.MockTransport(lambda _: answers.pop())) as http:
            return Client("http://pigs.test", http=http, retry_seconds=1).api.review("x")

    with pytest.raises(Refused, match="STORE_UNAVAILABLE"):
        review("STORE_UNAVAILABLE")
    assert review("NOT_READY") == {"items": []}


def test_lists_and_frames_go_across_their_pages(piggery):
    client = piggery.client("ada")
    made = [client.api.create_match(game="drecksau", seats=2, bots=["EASY"])["id"] for _ in range(5)]
    ended = client.api.resign(made[0])["match"]

    listed = client.items("my_matches", limit=2, statuses=["PLAYING", "FINISHED"])
    assert sorted(match["id"] for match in listed) == made
    frames = client.items("frames", made[0], limit=1)
    assert [frame["version"] for frame in frames] == list(range(1, ended["version"] + 1))
    assert len(list(client.items("operator_records", limit=1))) == 1
