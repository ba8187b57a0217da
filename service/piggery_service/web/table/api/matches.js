// Finding a match, and everything that can be done in one except moving.
import { ask, newKey } from "./ask.js";
import { hasPlayer } from "./player.js";

/** Call one mutation under a new idempotency key. Each argument is given as [its type, its value]. */
async function change(name, given, selection = "{ id }") {
  const all = Object.entries({ ...given, idempotencyKey: ["String", newKey()] });
  const declared = all.map(([key, [type]]) => `$${key}: ${type}`);
  const passed = all.map(([key]) => `${key}: $${key}`);
  const variables = Object.fromEntries(all.map(([key, [, value]]) => [key, value]));
  return (await ask(`mutation (${declared}) { ${name}(${passed}) ${selection} }`, variables))[name];
}

export const createMatch = (input) => change("createMatch", { input: ["CreateMatchInput!", input] });
export const quickMatch = (game, seats) =>
  change("quickMatch", { game: ["String!", game], seats: ["Int!", seats] });
export const joinPublic = (id) => change("joinMatch", { id: ["ID", id] });
export const joinInvited = (code) => change("joinMatch", { inviteCode: ["String", code] });
export const addBot = (id, level) => change("addBot", { matchId: ["ID!", id], level: ["Level!", level] });
export const leaveMatch = (id) => change("leaveMatch", { id: ["ID!", id] }, "");
export const rematch = (id) => change("rematch", { matchId: ["ID!", id] });
export const resign = (id, seat) =>
  change("resign", { matchId: ["ID!", id], seat: ["Int", seat] }, "{ cursor }");

export async function hint(id, seat) {
  const query = `query ($id: ID!, $seat: Int) { hint(matchId: $id, seat: $seat) { code label } }`;
  return (await ask(query, { id, seat })).hint;
}

export async function catalogue() {
  const { games } = await ask(`{
    games(limit: 100) { items {
      id key name text designer minSeats maxSeats options { name label text } pieces { code kind name text }
    } }
  }`);
  return games.items;
}

/** The player's unfinished matches, and everybody else's public ones. */
export async function openMatches() {
  const query = `query ($known: Boolean!) {
    minePlaying: myMatches(status: PLAYING) @include(if: $known) { ...rows }
    mineWaiting: myMatches(status: WAITING) @include(if: $known) { ...rows }
    waiting: matches(status: WAITING, limit: 8) { ...rows }
    playing: matches(status: PLAYING, limit: 8) { ...rows }
  }
  fragment rows on MatchPage {
    items { id game name status you toMove seats { seat name playerId bot } }
  }`;
  const { minePlaying, mineWaiting, waiting, playing } = await ask(query, { known: hasPlayer() });
  const rows = (...pages) => pages.flatMap((page) => page?.items ?? []);
  const open = rows(waiting, playing).filter(({ you }) => you === null);
  return { mine: rows(minePlaying, mineWaiting), open };
}
