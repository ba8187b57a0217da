// A move is played exactly once. It is kept until the service has answered, even over a reload; its
// idempotency key makes sending it again harmless, and `expectedTurn` keeps it out of a later turn.
import { ask, newKey } from "./ask.js";

const PLAY = `mutation ($matchId: ID!, $code: String!, $seat: Int, $turn: Int, $key: String) {
  play(
    matchId: $matchId, commands: [{ code: $code }], seat: $seat, expectedTurn: $turn, idempotencyKey: $key
  ) { cursor }
}`;

const slot = (matchId) => `move ${matchId}`;

export function keepMove({ id, you, turn }, code) {
  sessionStorage[slot(id)] = JSON.stringify({ matchId: id, code, seat: you, turn, key: newKey() });
}

export const hasKeptMove = (matchId) => slot(matchId) in sessionStorage;

/** Send the kept move, and give the version that it made. */
export async function sendKeptMove(matchId) {
  try {
    return (await ask(PLAY, JSON.parse(sessionStorage[slot(matchId)]))).play.cursor;
  } finally {
    delete sessionStorage[slot(matchId)];
  }
}
