// Who is playing. The name stays in this browser, beside the token that the client keeps there.
import { say } from "../language.js";
import { api, isSharedPage } from "./client.js";

const SUGGESTIONS = [
  ["Truffle", "豆花"],
  ["Clover", "麻糬"],
  ["Pickle", "湯圓"],
  ["Maple", "布丁"],
];

export const hasPlayer = () => !isSharedPage && Boolean(localStorage.token);

/** The name as the player last typed it. A newcomer is offered one. */
export function playerName() {
  localStorage.name ??= say(...SUGGESTIONS[Math.floor(Math.random() * SUGGESTIONS.length)]);
  // A suggestion follows the page's language until a player has been created under it.
  const suggestion = !hasPlayer() && SUGGESTIONS.find((names) => names.includes(localStorage.name));
  return localStorage.newName ?? (suggestion ? say(...suggestion) : localStorage.name);
}

/** Remember what is being typed. `saveName` and `asPlayer` send it to the service. */
export function typeName(name) {
  if (name.trim()) localStorage.newName = name;
  else delete localStorage.newName;
}

async function sendName(operation) {
  const name = playerName();
  await operation({ name });
  localStorage.name = name;
  if (localStorage.newName === name) delete localStorage.newName;
}

export async function saveName() {
  if (!hasPlayer() || !localStorage.newName) return;
  await sendName(api.renamePlayer).catch(ignoreLostPlayer);
}

/** The player's `id` and `name`, if there is one. The operator may have changed the name. */
export async function me() {
  const player = hasPlayer() ? await api.me().catch(ignoreLostPlayer) : undefined;
  if (player) localStorage.name = player.name;
  return player;
}

/** Do something that needs a player. A newcomer gets one first, and so does one whose player has expired. */
export async function asPlayer(action) {
  await saveName();
  if (hasPlayer()) {
    const result = await action().catch(ignoreLostPlayer);
    if (hasPlayer()) return result;
  }
  await sendName(api.createPlayer);
  return action();
}

function ignoreLostPlayer(refused) {
  if (refused.code !== "UNAUTHENTICATED") throw refused;
}
