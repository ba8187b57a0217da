import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { after, before, beforeEach, describe, test } from "node:test";
import { Client, isRefused, MovePending, memoryStore, Refused, Unreachable } from "piggery-client";
import { setUpPiggery, TestServer } from "piggery-client/testing";
import { assertWholeLog, asyncStore, choose, history, network, recordedCodes, until } from "./helpers.js";

const isMove = (url) => url.endsWith("/commands");
const isStream = (url) => url.includes("/stream");
const pigsOf = (match) => match.state.happyPigs.farms[0].pigs.length;
const loaded = (live) => until(live, ({ match }) => match);

describe("against a server in test mode", { timeout: 170_000 }, () => {
  const piggery = setUpPiggery({
    beforeAll: (hook, timeout) => before(hook, { timeout }),
    beforeEach,
    afterAll: after,
  });

  /** A match in which Ada is about to go shopping, and Bob is next. */
  async function shopping(ada, more) {
    const settings = { game: "happy-pigs", seats: 3, bots: ["EASY"], firstSeat: 0, ...more };
    const { inviteCode } = await ada.api.createMatch(settings);
    return (await piggery.player("bob").api.joinByInvite({ code: inviteCode })).id;
  }

  const FAULTS = [
    ["play", "LOST_REPLY"],
    ["matchUpdates", "CUT_STREAM"],
    ["play", "UNAVAILABLE"],
    ["matchUpdates", "UNAVAILABLE"],
    ["matchUpdates", "LOST_REPLY"],
    ["matchUpdates", "RATE_LIMITED"],
    ["matchUpdates", "DELAY", { delayMs: 50 }],
    ["matchUpdates", "CUT_STREAM"],
    ["play", "RATE_LIMITED"],
    ["play", "DELAY", { delayMs: 50 }],
  ];

  for (const [game, seats] of Object.entries({ drecksau: 4, "happy-pigs": 3 })) {
    test(`${game} is played to its end through every fault, with each move and event once`, async () => {
      const ada = piggery.player("ada");
      await piggery.fault("createMatch", "LOST_REPLY");
      const bots = Array(seats - 1).fill("EASY");
      const { id } = await ada.api.createMatch({ game, seats, bots, seed: "faults" });
      const live = ada.liveMatch(id);
      const [faults, log, played, versions] = [[...FAULTS], [], [], []];
      for await (const { match, events, reset } of live) {
        assert.equal(reset, versions.length === 0);
        versions.push(match.version);
        log.push(...events);
        if (match.result) break;
        if (!match.legalCommands.length) continue;
        for (const fault of faults.splice(0, 3)) await piggery.fault(...fault);
        const command = choose(match, played.length);
        await live.play(command);
        played.push(command.code);
      }
      assert.deepEqual(faults, []);
      assert.deepEqual(
        versions,
        [...new Set(versions)].sort((a, b) => a - b),
      );
      assert.deepEqual(await recordedCodes(ada, id), played);
      await assertWholeLog(ada, id, log);
      assert.equal((await ada.api.myMatches()).items.length, 1);

      const late = await loaded(ada.liveMatch(id));
      assert.deepEqual(late.events, log);
      const frames = [];
      for await (const { version } of ada.items("frames", { id, limit: 50 })) frames.push(version);
      assert.deepEqual(
        frames,
        Array.from({ length: late.match.version }, (_, index) => index + 1),
      );
    });
  }

  for (const lost of ["blocks", "losesReply"]) {
    test(`a move survives a restart of the app, when the network ${lost}`, async () => {
      const [store, line] = [asyncStore(), network()];
      const app = piggery.client({ store, fetch: line.fetch });
      const player = await app.ensurePlayer({ name: "Ada" });
      const id = await shopping(app);
      const live = app.liveMatch(id);
      await loaded(live);
      line[lost] = isMove;
      const playing = live.play("BUY PIGLET");
      await until(app.connection, ({ online }) => !online);
      assert.equal(live.getSnapshot().pendingMove.label, "BUY PIGLET");
      await assert.rejects(live.play("BUY PIGLET"), MovePending);
      app.close();
      await assert.rejects(playing, { name: "AbortError" });

      const restarted = piggery.client({ store });
      for await (const { match } of restarted.liveMatch(id)) {
        assert.equal(pigsOf(match), 1);
        break;
      }
      assert.deepEqual(await restarted.ensurePlayer({ name: "Somebody else" }), player);
      assert.equal(pigsOf(await restarted.api.match({ id })), 1);
    });
  }

  /** Leaves an unsent purchase in a store, and gives a function that starts the app again. */
  async function closeWithUnsentMove(id) {
    const [store, line] = [memoryStore(), network()];
    line.blocks = isMove;
    const app = piggery.player("ada", { store, fetch: line.fetch });
    const live = app.liveMatch(id);
    await loaded(live);
    live.play("BUY PIGLET").catch(() => {});
    await until(app.connection, ({ online }) => !online);
    app.close();
    return () =>
      new Promise((resolve) => {
        piggery.player("ada", { store, onMoveRefused: (move, { code }) => resolve([move.label, code]) });
      });
  }

  test("a kept move is not played in a later turn, and the app hears of it", async () => {
    const ada = piggery.player("ada");
    const id = await shopping(ada);
    const restart = await closeWithUnsentMove(id);
    await ada.api.play({ id, commands: [{ code: "END_TURN" }] });
    assert.deepEqual(await restart(), ["BUY PIGLET", "TURN_CONFLICT"]);
  });

  test("a kept move that has outlived its key is played only if nothing has changed", async (t) => {
    const ada = piggery.player("ada");
    const id = await shopping(ada);
    const restart = await closeWithUnsentMove(id);
    await ada.api.play({ id, commands: [{ code: "BUY PIGLET" }] });
    const { now } = Date;
    t.mock.method(Date, "now", () => now() + 25 * 3600 * 1000);
    assert.deepEqual(await restart(), ["BUY PIGLET", "VERSION_CONFLICT"]);
  });

  test("a command is played only in the turn that offered it", async () => {
    const ada = piggery.player("ada");
    const { id } = await ada.api.createMatch({ game: "happy-pigs", seats: 3, hotSeat: true, firstSeat: 0 });
    const live = ada.liveMatch(id);
    const end = (await loaded(live)).match.legalCommands.find(({ code }) => code === "END_TURN");
    await live.play(end);
    assert.equal(live.getSnapshot().match.you, 1);
    await assert.rejects(live.play(end), { code: "TURN_CONFLICT" });
    await live.play([{ happyPigs: { buy: { item: "PIGLET" } } }, "end_turn"]);
    assert.equal(live.getSnapshot().match.you, 2);
  });

  test("lost history starts the match anew, and refuses a move that was chosen in it", async () => {
    const line = network();
    const ada = piggery.player("ada", { fetch: line.fetch });
    const id = await shopping(ada);
    const live = ada.liveMatch(id);
    const updates = [];
    live.onUpdate((update) => updates.push(update));
    await loaded(live);
    await live.play("BUY PIGLET");
    const [offeredInLostHistory] = live.getSnapshot().match.legalCommands;

    // After a reset, the same requests make the same match again, without the purchase.
    line.blocks = () => true;
    await fetch(`${piggery.url}/v1/test/reset`, { method: "POST" });
    assert.equal(await shopping(piggery.player("ada")), id);
    const playing = live.play("BUY VACCINE");
    await until(live, ({ pendingMove }) => pendingMove);
    line.blocks = () => false;
    await assert.rejects(playing, { code: "VERSION_CONFLICT" });
    await assert.rejects(live.play(offeredInLostHistory), { code: "VERSION_CONFLICT" });
    const told = updates.map(({ match, reset }) => [pigsOf(match), reset]);
    assert.deepEqual(told, [
      [0, true],
      [1, false],
      [0, true],
    ]);
    await assertWholeLog(ada, id, live.getSnapshot().events);
  });

  /** A `fetch` whose first stream goes dead after its first chunk, with no error and no end. */
  function goesDead() {
    let streams = 0;
    return async (url, init) => {
      const response = await fetch(url, init);
      if (!isStream(url) || streams++) return response;
      let chunks = 0;
      const transform = (chunk, to) => chunks++ === 0 && to.enqueue(chunk);
      return new Response(response.body.pipeThrough(new TransformStream({ transform })));
    };
  }

  const REVIVALS = {
    "the watchdog": [{ silenceSeconds: 0.3 }, () => {}],
    "a call of wake": [{ silenceSeconds: 3000 }, (client) => client.connection.wake()],
    "the clock's jump after a sleep": [
      { silenceSeconds: 3000 },
      (_, t) => {
        const { now } = Date;
        t.mock.method(Date, "now", () => now() + 3600 * 1000);
      },
    ],
  };
  for (const [name, [options, revive]] of Object.entries(REVIVALS)) {
    test(`a dead stream is opened anew by ${name}`, async (t) => {
      const ada = piggery.player("ada");
      const id = await shopping(ada);
      const bob = piggery.player("bob", { fetch: goesDead(), ...options });
      const live = bob.liveMatch(id);
      await loaded(live);
      await ada.api.play({ id, commands: [{ code: "BUY PIGLET" }] });
      revive(bob, t);
      await assertWholeLog(bob, id, (await until(live, ({ match }) => pigsOf(match) === 1)).events);
    });
  }

  test("a snapshot is stable, and following goes on from where the last listener left", async () => {
    const ada = piggery.player("ada");
    const id = await shopping(ada);
    const { subscribe, getSnapshot } = ada.liveMatch(id);
    const listenUntil = (holds) =>
      new Promise((resolve) => {
        const leave = subscribe(() => holds(getSnapshot()) && resolve(leave()));
      });
    subscribe(() => {})();
    await listenUntil(({ match }) => match);
    const first = getSnapshot();
    const { events } = await ada.api.play({ id, commands: [{ code: "BUY PIGLET" }] });
    assert.equal(getSnapshot(), first);
    await listenUntil(({ match }) => pigsOf(match) === 1);
    await assertWholeLog(ada, id, getSnapshot().events);
    assert.deepEqual((await loaded(ada.liveMatch(id, { checkpoint: first.checkpoint }))).events, events);
    assert.deepEqual((await loaded(ada.liveMatch(id, { history: 1 }))).events, events);
    assert.ok(Math.abs(ada.now() - Date.parse("2030-01-01T00:00:00Z")) < 600_000);
  });

  test("a loop ends with its signal, and throws when the match goes", async () => {
    const ada = piggery.player("ada");
    const { id } = await ada.api.createMatch({ game: "drecksau", seats: 2 });
    const leaving = new AbortController();
    for await (const _ of ada.liveMatch(id).updates({ signal: leaving.signal })) leaving.abort();
    const loop = async () => {
      for await (const _ of ada.liveMatch(id)) await ada.api.deleteMatch({ id });
    };
    await assert.rejects(loop, { code: "NOT_FOUND" });
  });

  test("the live list follows invitations and matches across a cut, and is its player's own", async () => {
    const [ada, bob] = [piggery.player("ada"), piggery.player("bob")];
    const list = bob.liveList();
    const shows = (...wanted) =>
      until(list, ({ loaded, matches, invitations }) => {
        const ids = [matches, invitations].map((some) => some.map(({ id }) => id));
        return loaded && JSON.stringify(ids) === JSON.stringify(wanted);
      });
    await shows([], []);
    await bob.api.changeSettings({ openToInvitations: true });
    const invite = [(await bob.api.me()).id];
    const { id } = await ada.api.createMatch({ game: "drecksau", seats: 2, invite });
    await shows([], [id]);
    await bob.api.joinMatch({ id });
    await shows([id], []);
    await piggery.fault("myMatchUpdates", "CUT_STREAM");
    await bob.api.resign({ id });
    await shows([], []);

    await ada.api.addFriend(await bob.api.myFriendCode());
    await until(list, ({ friendRequests }) => friendRequests.length === 1);
    await bob.api.addFriend({ playerId: list.getSnapshot().friendRequests[0].id });
    await until(list, ({ friendRequests }) => friendRequests.length === 0);
    await until(list, ({ newFriends }) => newFriends.length === 1);

    const own = await ada.api.createMatch({ game: "drecksau", seats: 2 });
    await bob.session.setToken("test:ada");
    await shows([own.id], []);
  });

  test("lists are paged as they are read", async () => {
    const urls = [];
    const ada = piggery.player("ada", { fetch: (url, init) => urls.push(url) && fetch(url, init) });
    const made = [];
    for (let count = 0; count < 5; count++)
      made.push((await ada.api.createMatch({ game: "drecksau", seats: 2 })).id);
    const listed = [];
    for await (const { id } of ada.items("myMatches", { status: ["WAITING", "PLAYING"], limit: 2 }))
      listed.push(id);
    assert.deepEqual(listed.sort(), made.sort());
    urls.length = 0;
    for await (const _ of ada.items("myMatches", { limit: 2 })) break;
    assert.equal(urls.length, 1);
  });

  test("every operation of the service is a method", async () => {
    const { paths } = await (await fetch(`${piggery.url}/openapi.json`)).json();
    const names = Object.values(paths).flatMap((path) => Object.values(path).map((one) => one.operationId));
    const methods = [...Object.keys(piggery.client().api), "matchUpdates", "myMatchUpdates"];
    assert.deepEqual(methods.sort(), names.sort());
  });

  test("a refusal has its code and its detail in the player's language", async () => {
    const ada = piggery.player("ada", { language: "zh-TW" });
    const refusal = await ada.api.createMatch({ game: "drecksau", seats: "two" }).catch((error) => error);
    assert.ok(refusal instanceof Refused && isRefused(refusal, "INVALID_REQUEST"));
    assert.deepEqual([refusal.status, refusal.problem.errors[0].path], [422, "seats"]);
    assert.match(refusal.message, /\p{Script=Han}/u);
    await assert.rejects(ada.api.myMatches({ your_turn: true }), { code: "INVALID_REQUEST" });
    await assert.rejects(ada.api.match({}), /needs a value for id/);
    for (const id of ["", ".", "..", "a/b?c#d"])
      await assert.rejects(ada.api.match({ id }), { code: "NOT_FOUND" });
  });

  test("calls wait out a short rate limit, and a deletion whose reply was lost succeeds", async () => {
    const ada = piggery.player("ada");
    await piggery.fault("createMatch", "RATE_LIMITED");
    const { id } = await ada.api.createMatch({ game: "drecksau", seats: 2 });
    await piggery.fault("deleteMatch", "LOST_REPLY");
    await ada.api.deleteMatch({ id });
    await assert.rejects(ada.api.deleteMatch({ id }), { code: "NOT_FOUND" });
  });

  test("a token is forgotten when it is dead, and never for somebody else's 401", async () => {
    const app = piggery.client();
    const [player, same] = await Promise.all([
      app.ensurePlayer({ name: "Ada" }),
      app.ensurePlayer({ name: "Ada" }),
    ]);
    assert.deepEqual(same, player);
    await assert.rejects(app.api.recoverPlayer({ code: "WRONG" }), { status: 401 });
    await assert.rejects(app.api.operatorReports(), Refused);
    assert.deepEqual(await app.api.me(), player);

    await piggery.operator().api.operatorDeletePlayer({ id: player.id });
    assert.ok((await app.api.games()).items.length);
    assert.equal(await app.session.token(), null);
    assert.notEqual((await app.ensurePlayer({ name: "Ada" })).id, player.id);
  });

  test("an operator stays the operator after signing a player in, and the key is not stored", async () => {
    const store = { ...memoryStore(), setItem: () => assert.fail("stored") };
    const operator = piggery.operator({ store });
    const { player } = await operator.api.operatorSignIn({ subject: "ada", name: "Ada" });
    assert.equal((await operator.api.operatorPlayer({ id: player.id })).name, "Ada");
  });

  test("a guest who has linked a sign-in is the same player on a new phone", async () => {
    const [phone, newPhone] = [piggery.client(), piggery.client()];
    const player = await phone.ensurePlayer({ name: "Ada" });
    await phone.api.linkIdentity({ idToken: await piggery.idToken("ada") });
    await assert.rejects(phone.api.linkIdentity({ idToken: "forged" }), Refused);
    await newPhone.api.signIn({ idToken: await piggery.idToken("ada") });
    assert.deepEqual([await phone.api.me(), await newPhone.api.me()], [player, player]);
  });

  test("the helper moves the clock and reads the webhooks", async () => {
    const ada = piggery.player("ada");
    const id = await shopping(ada, { turnSeconds: 60 });
    assert.deepEqual(await piggery.advance({ minutes: 1 }), new Date("2030-01-01T00:01:00Z"));
    assert.ok((await history(ada, id)).some(({ type }) => type === "TIMED_OUT"));
    assert.ok((await piggery.webhooks()).some(({ type }) => type === "match.started"));
  });
});

test("a proxy's pages are outages, and a call gives up after its time", async (t) => {
  const statuses = [502, 200];
  const proxy = createServer((_, response) => response.writeHead(statuses.shift() ?? 200).end("<html>"));
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());
  const url = ` http://127.0.0.1:${proxy.address().port}/ `;
  await assert.rejects(new Client({ url, retrySeconds: 0 }).api.games(), { code: "HTTP_502" });
  await assert.rejects(new Client({ url, retrySeconds: 0.2 }).api.games(), Unreachable);

  const [patient, leaving] = [new Client({ url, retrySeconds: Infinity }), new AbortController()];
  const call = patient.api.games({}, { signal: leaving.signal });
  await until(patient.connection, ({ online }) => !online);
  leaving.abort();
  await assert.rejects(call, { name: "AbortError" });
  assert.deepEqual(patient.connection.getSnapshot(), { online: true, error: null });
});

test("a review is waited for longer than an outage", async () => {
  function review(code) {
    const problem = { code, detail: "Later.", retryAfter: 1 };
    const answers = [Response.json({ items: [] }), Response.json(problem, { status: 503 })];
    const client = new Client({ url: "http://pigs.test", retrySeconds: 1, fetch: async () => answers.pop() });
    return client.api.review({ id: "x" });
  }
  await assert.rejects(review("STORE_UNAVAILABLE"), { code: "STORE_UNAVAILABLE" });
  assert.deepEqual(await review("NOT_READY"), { items: [] });
});

test("bad options are refused with their cause", async () => {
  assert.throws(() => new Client({ url: "pigs.example" }), /url must be like/);
  assert.throws(() => new Client({ url: "https://pigs.example", token: "豬" }), /token has a character/);
  await assert.rejects(new TestServer({ command: ["no-such-piggery"] }).start(), /Install piggery/);
});

test("the package can be required, as jest does", () => {
  const require = createRequire(import.meta.url);
  assert.equal(typeof require("piggery-client").Client, "function");
  assert.equal(typeof require("piggery-client/testing").setUpPiggery, "function");
});
