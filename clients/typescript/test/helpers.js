import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { memoryStore } from "piggery-client";

/** The first snapshot for which `holds` is true. */
export function until(view, holds) {
  return new Promise((resolve) => {
    const check = () => holds(view.getSnapshot()) && resolve(view.getSnapshot());
    view.subscribe(check);
    check();
  });
}

/** A store that answers later, as a phone's does. */
export function asyncStore() {
  const methods = Object.entries(memoryStore());
  return Object.fromEntries(
    methods.map(([name, method]) => [name, (...given) => setImmediate().then(() => method(...given))]),
  );
}

/** A `fetch` whose network fails the requests, or drops the replies, that a test picks by their URL. */
export function network() {
  const line = {
    blocks: () => false,
    losesReply: () => false,
    async fetch(url, init) {
      if (line.blocks(url)) throw new TypeError("offline");
      const response = await fetch(url, init);
      if (line.losesReply(url)) throw new TypeError("cut");
      return response;
    },
  };
  return line;
}

/** Every event of a match, read with no help from a live view. */
export async function history(client, id) {
  const events = [];
  for (let after = 0; ; ) {
    const update = await client.api.updates({ id, after, wait: 0 });
    events.push(...update.events);
    if (update.cursor === update.match.version) return events;
    after = update.cursor;
  }
}

/** A command that brings the game nearer to its end. In Happy Pigs it buys, which the rules allow twice. */
export function choose({ legalCommands }, count) {
  const coded = (pattern) => legalCommands.find(({ code }) => pattern.test(code));
  return (count % 3 === 0 && coded(/^BUY VACCINE/)) || coded(/^(END_TURN|MUD)/) || legalCommands[0];
}

/** The codes that seat 0 played, by the match's record. */
export async function recordedCodes(client, id) {
  const { moves } = await client.api.record({ id });
  return moves.filter(({ seat }) => seat === 0).map(({ code }) => code);
}

/** Checks a log that was put together from updates against the service's own. */
export async function assertWholeLog(client, id, log) {
  assert.deepEqual(log, await history(client, id));
}
