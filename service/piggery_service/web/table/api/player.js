// Who is playing. The token and the name stay in this browser.
import { say } from "../language.js";
import { ask } from "./ask.js";

export const hasPlayer = () => Boolean(localStorage.token);

const NAMES = say(["Truffle", "Clover", "Pickle", "Maple"], ["豆花", "麻糬", "湯圓", "布丁"]);

export const playerName = () => localStorage.name ?? NAMES[Math.floor(Math.random() * NAMES.length)];

/** Have a player of this name: the present one, or else a new one. */
export async function playAs(name) {
  try {
    if (hasPlayer()) await ask(`mutation ($name: String!) { renamePlayer(name: $name) { id } }`, { name });
  } catch (refused) {
    if (refused.code !== "UNAUTHENTICATED") throw refused;
  }
  if (!hasPlayer()) {
    const data = await ask(`mutation ($name: String!) { createPlayer(name: $name) { token } }`, { name });
    localStorage.token = data.createPlayer.token;
  }
  localStorage.name = name;
}
