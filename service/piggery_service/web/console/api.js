// The console's client. The operator's key is kept in sessionStorage, which no other tab can read.
import { language, say } from "../table/language.js";
import { Client, isRefused, memoryStore, Unreachable } from "../table/libraries.js";

const STORED_KEY = "operatorKey";

export const WRONG_KEY = say(
  "That key doesn't work. Check that you have all of it, or ask whoever runs the service for a new one.",
  "這把金鑰無法使用。請確認是否完整，或向服務的管理者索取新的。",
);
const NO_ANSWER = say(
  "The service doesn't answer. Check your connection, and try again.",
  "服務沒有回應。請檢查網路連線，再試一次。",
);

const connect = (key) => new Client({ url: location.origin, token: key, language, retrySeconds: 3 });

let client = sessionStorage.getItem(STORED_KEY) && connect(sessionStorage.getItem(STORED_KEY));

/** Fires "signed-out". Its `detail` says why, unless the operator asked for it. */
export const session = new EventTarget();

export const isSignedIn = () => Boolean(client);

export async function signIn(typed) {
  // A key that was copied from a message may come with invisible or full-width characters.
  const key = typed
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .trim();
  if (!/^[ -~]+$/.test(key)) throw new Error(WRONG_KEY);
  const candidate = connect(key);
  await candidate.api.operatorReports({ limit: 1 });
  sessionStorage.setItem(STORED_KEY, key);
  client = candidate;
}

export function signOut(why = null) {
  sessionStorage.removeItem(STORED_KEY);
  client?.close();
  client = null;
  session.dispatchEvent(new CustomEvent("signed-out", { detail: why }));
}

/** Calls an operation by its name in the OpenAPI document. A key that was withdrawn is forgotten. */
export async function call(name, input) {
  try {
    return await client.api[name](input);
  } catch (error) {
    if (isRefused(error, "UNAUTHENTICATED")) signOut(WRONG_KEY);
    throw error;
  }
}

/** As `call`, but null if the id is of nothing, or is no id at all. */
export const find = (name, id) =>
  call(name, { id }).catch((error) => {
    if (isRefused(error) && [400, 404, 422].includes(error.status)) return null;
    throw error;
  });

/** The table after each version, as `seat` saw it. Without a seat, it is what a spectator saw. */
export async function readFrames(id, seat) {
  const frames = [];
  for await (const page of client.pages("operatorFrames", { id, seat })) frames.push(...page.items);
  return frames;
}

export async function readGames() {
  const games = [];
  // The list of games is public, and takes no operator key.
  const anybody = new Client({ url: location.origin, store: memoryStore(), language, retrySeconds: 3 });
  for await (const game of anybody.items("games")) games.push(game);
  return games;
}

/** A player's data, with every page of their matches. */
export async function readPlayerData(id) {
  const data = await call("operatorPlayerData", { id, limit: 100 });
  while (data.matches.nextCursor) {
    const { matches } = await call("operatorPlayerData", { id, limit: 100, cursor: data.matches.nextCursor });
    data.matches = { ...matches, items: [...data.matches.items, ...matches.items] };
  }
  return data;
}

/** An error, in words for somebody who is no programmer. */
export function explain(error) {
  if (error instanceof Unreachable || error.code?.startsWith("HTTP_5")) return NO_ANSWER;
  if (isRefused(error, "UNAUTHENTICATED", "NOT_OPERATOR")) return WRONG_KEY;
  // For a bad value, the whole message begins with the path of a field.
  return error.problem?.errors?.[0]?.message ?? error.message;
}
