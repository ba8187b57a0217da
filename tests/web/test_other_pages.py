"""The two explorers, and a page of somebody else's."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from piggery_schema.contract.routes import routes
from tests.harness.players import NEARLY_WON, Client, seat
from tests.harness.processes import LONG


def test_swagger_ui_runs_its_examples_keeps_the_token_and_cuts_a_stream_short(visit):
    page = visit().page
    page.goto("/docs")

    def execute(operation, example=None, match=None):
        block = page.locator(f".opblock[id$='-{operation}']")
        block.locator(".opblock-summary-control").click()
        if example:
            block.locator(".examples-select select").select_option(example)
        if match:
            block.get_by_placeholder("id", exact=True).fill(match["id"])
        with page.expect_response("**/v1/**") as answer:
            block.get_by_role("button", name="Execute").click()
        expect(block.locator(".live-responses-table .response .response-col_status")).to_contain_text("20")
        return answer.value, block.locator(".live-responses-table")

    expect(page.locator(".opblock-tag").first).to_contain_text("first steps")
    shown = page.locator(".opblock").evaluate_all("(all) => all.map(({ id }) => id.split('-').at(-1))")
    assert shown[:5] == ["createPlayer", "games", "createMatch", "match", "play"]
    assert sorted(shown) == sorted(route.id for route in routes())
    assert shown[-1].startswith("operator")
    execute("createPlayer")
    page.goto("/docs")
    match = execute("createMatch", "A scripted position")[0].json()
    assert execute("play", match=match)[0].json()["events"][0]["type"] == "CARD_PLAYED"
    if LONG:
        _, shown = execute("matchUpdates", match=match)
        expect(shown).to_contain_text("This stream never ends")
        expect(shown).to_contain_text(f'"id":"{match["id"]}"')


def test_graphiql_runs_its_examples_and_follows_from_other_tabs(visit, api):
    visitor = visit()
    page = visitor.page
    page.goto("/graphql")

    def run(tab, answer):
        page.get_by_role("tab", name=tab).first.click()
        page.locator(".graphiql-execute-button").click()
        expect(page.locator(".result-window")).to_contain_text(answer)

    expect(page.locator(".graphiql-tab")).to_have_count(5)
    run("SignUp", '"token"')
    run("Start", '"legalCommands"')
    page = visitor.context.new_page()
    page.goto("/graphql")
    run("Follow", "The game begins.")
    run("Move", "Ada rolls pig 0 in the mud.")
    run("Games", "Happy Pigs")
    token, match_id = page.evaluate("['token', 'matchId'].map((name) => localStorage[`explorer ${name}`])")
    Client(api.transport, token).resign(matchId=match_id)
    expect(page.locator("#following")).to_contain_text("Ada resigns")
    page.locator("#following").get_by_role("button", name="Stop").click()
    expect(page.locator("#following")).to_be_hidden()
    # From here on, the socket goes to a path at which the server refuses it.
    page.evaluate(
        "void (WebSocket = class extends WebSocket { constructor(url, kind) { super(`${url}x`, kind) } })"
    )
    run("Follow", "The connection to the server was lost")
    page.get_by_label("Show Documentation Explorer").click()
    expect(page.locator(".graphiql-doc-explorer")).to_contain_text("Subscription")


@pytest.fixture
def other_site(tmp_path):
    """The port of a site with one empty page. As 127.0.0.1 and as localhost, it is two origins."""
    (tmp_path / "index.html").write_text("<!doctype html><title>Somebody's app</title>")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        Thread(target=site.serve_forever).start()
        yield site.server_port
        site.shutdown()


# Subscribe, then move by fetch: the move's status, and the first event that the socket brings.
APP = """async ({ url, token, id }) => {
  const headers = { Authorization: `Bearer ${token}`, "Idempotency-Key": "once" };
  const socket = { url: `${url.replace("http", "ws")}/graphql`, connectionParams: headers, retryAttempts: 0 };
  const query = `subscription { matchUpdates(matchId: "${id}") { events { type } } }`;
  const updates = graphqlWs.createClient(socket).iterate({ query });
  const firstEvent = ({ value }) => value.data.matchUpdates.events[0]?.type;
  const next = () => updates.next().then(firstEvent, () => "refused");
  const first = await next();
  const body = JSON.stringify({ commands: [{ code: "MUD 0" }] });
  const move = fetch(`${url}/v1/matches/${id}/commands`, { method: "POST", headers, body });
  return [await move.then(({ status }) => status, () => "refused"), first ?? (await next())];
}"""


def play_from(origin, browser, url, api):
    ada, bob = api.crowd(2)
    match = seat([ada, bob], **NEARLY_WON)
    with browser.new_page() as page:
        page.goto(origin)
        page.add_script_tag(url=f"{url}/static/vendor/graphql-ws/graphql-ws.min.js")
        return page.evaluate(APP, {"url": url, "token": ada.token, "id": match["id"]})


def test_a_page_on_any_origin_may_fetch_and_subscribe(browser, other_site, replicas, api):
    assert play_from(f"http://localhost:{other_site}", browser, replicas[0], api) == [200, "CARD_PLAYED"]


def test_a_setting_narrows_the_origins(browser, other_site, start, redis, connect):
    allowed, other = f"http://localhost:{other_site}", f"http://127.0.0.1:{other_site}"
    server = start(redis_url=redis.url, cors_origins=allowed)
    assert play_from(allowed, browser, server.url, connect(server)) == [200, "CARD_PLAYED"]
    assert play_from(other, browser, server.url, connect(server)) == ["refused", "refused"]
